name: Salt River Plumbing and Drain
timezone: America/Phoenix
phone: (480) 555-0180
address: 1144 West Birchwood Avenue, Mesa, Arizona
service_area: [Mesa, Tempe, Chandler, Gilbert, Apache Junction]
hours:
  Mon-Fri: 7am-5pm
  Sat: 8am-noon
closed: [Jan 1, Jul 4, Thanksgiving, Dec 25]
services:
  - name: drain clearing
    minutes: 90
    price: from $149
    also_called: [rooter, snaking]
    description: Slow or clogged sinks, tubs, showers and laundry drains.
    asks: [address]
  - name: faucet and fixture repair
    minutes: 60
    price: from $120
    description: Dripping or stiff faucets, shower valves, hose bibs and small leaks under sinks.
    asks: [address, problem]
  - name: toilet repair
    minutes: 60
    price: from $125
    description: Toilets that run, rock, or flush poorly.
    asks: [address]
  - name: water heater service
    minutes: 90
    price: from $139
    description: Lukewarm water, rumbling tanks, flushes and repairs, tank or tankless.
    staff: [Ruben, Cody]
    asks: [address]
  - name: leak detection
    minutes: 120
    price: $275
    description: Finds hidden leaks under slabs, in walls or in the yard. For high bills, warm floors and damp spots.
    staff: [Ruben]
    asks: [address]
  - name: softener and filter service
    minutes: 60
    price: $115
    also_called: [water softener, reverse osmosis, RO]
    description: Hard water, scale and bad-tasting water.
    asks: [address]
  - name: garbage disposal repair
    minutes: 60
    price: from $110
    also_called: [disposal]
    asks: [address]
  - name: sewer camera inspection
    minutes: 90
    price: $225
    also_called: [sewer scope]
    description: A video look down the main line, for repeat clogs, roots or a home purchase.
    staff: [Ruben, Dee]
    asks: [address]
  - name: estimate
    minutes: 60
    price: free
    also_called: [quote, bid]
    description: For remodels, repipes and new installations.
    staff: [Ruben]
    asks: [address, problem]
questions:
  - name: address
    ask: What's the address of the property?
    type: address
  - name: problem
    ask: Tell me a little about the job.
staff: [Ruben, Cody, Dee]
booking:
  every_minutes: 120
  arrival_window_minutes: 2 hours
  travel_minutes: 30
  notice_hours: 2
handoff: (480) 555-0181
urgent:
  when: [burst pipe, flooding, sewage backing up, no water to the house, gas leak]
  on_call: (480) 555-0189
emergency:
  say: If anyone is in danger, get out of the house and call 9 1 1.
hazards:
  - when: [smell of gas, gas leak]
    say: Get everyone outside without touching any switches, then call 9 1 1 and the gas company.
facts:
  - ask: Where do you work?
    say: We serve Mesa, Tempe, Chandler, Gilbert and Apache Junction. We do not go to Glendale or Peoria.
  - ask: Are you licensed?
    say: We are licensed with the Arizona Registrar of Contractors, bonded, and insured for two million dollars.
  - ask: Is there a trip charge?
    say: The trip charge is $59, and we waive it if you go ahead with the work.
  - ask: What does it cost after hours?
    say: Nights, Sundays and holidays cost an extra $150.
  - ask: How can I pay?
    say: We take cash, checks, cards and Zelle, due when the job is done.
  - ask: Do you give discounts?
    say: Seniors over 62 and veterans get $25 off any repair.
knowledge: plumber-docs
