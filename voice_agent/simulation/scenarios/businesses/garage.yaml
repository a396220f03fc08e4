# A made-up garage: no named staff, two bays, one alignment rack, long jobs, and drop-offs.
name: Redrock Auto Care
timezone: America/Denver
phone: (303) 555-0170
address: 905 Quarry Road, Denver

hours:
  Mon-Fri: 7:30am-5:30pm
  Sat: 8am-12pm
closed: [Jan 1, Jul 4, Dec 25]

services:
  - name: oil change
    minutes: 30
    price: 59
    also_called: [oil and filter, lube]
    needs: [bay]
  - name: inspection
    minutes: 60
    price: 85
    also_called: [safety check]
    needs: [bay]
  - name: wheel alignment
    minutes: 60
    buffer_minutes: 30
    price: 120
    also_called: [alignment]
    needs: [bay, rack]
  - name: brake job
    minutes: 180
    price: from $340
    also_called: [brake pads, new brakes]
    needs: [bay]
  - name: timing belt
    minutes: 360
    also_called: [cam belt]
    needs: [bay]
    needs_approval: yes
  - name: full service
    per_day: 2
    price: 260
    also_called: [annual service, major service]
    asks: [registration]
  - name: repair
    per_day: 3
    also_called: [diagnosis]
    asks: [registration, what is wrong]

questions:
  - name: registration
    ask: What's the license plate?
    type: code
  - name: what is wrong
    ask: What seems to be wrong with it?

resources:
  bay: 2
  rack: 1

booking:
  notice_hours: 3
  horizon_days: 30

handoff:
  - number: (303) 555-0171
  - number: (303) 555-0172
    hours: {Mon-Fri: 7am-7pm}
urgent:
  when: [broken down, stranded, brakes failed, need a tow]
emergency:
  say: If anyone is hurt or in danger, please hang up and dial 9 1 1.

facts:
  - ask: Do you have a loaner car?
    say: We have no loaner cars, but our shuttle goes anywhere within five miles.
  - ask: Can I drop the car off before you open?
    say: Yes, leave your keys in the drop box by the side door.
  - ask: Is the work under warranty?
    say: Parts and labor are under warranty for two years.

knowledge: garage-documents
