# A made-up practice: a lunch break, part-time staff, and an on-call dentist.
name: Alder Creek Dental
timezone: America/Chicago
phone: (312) 555-0110
address: 210 Larkspur Avenue, Chicago

hours:
  Mon-Fri: 8am-12pm, 1pm-5pm
  Sat: 9am-12pm
closed: [Jan 1, Jul 4, Dec 25, 2027-03-26]

services:
  - name: cleaning
    minutes: 30
    price: $110
    also_called: [hygiene visit, teeth cleaning]
    needs: [chair]
  - name: check-up
    minutes: 30
    price: $70
    also_called: [exam]
    needs: [chair]
  - name: filling
    minutes: 60
    price: from $190
    also_called: [cavity]
    needs: [chair]
  - name: implant consultation
    minutes: 60
    staff: [Dr. Okafor]
    needs: [chair]
    needs_approval: yes

staff:
  - name: Dr. Okafor
  - name: Dr. Lindgren
    hours:
      Tue, Thu: 8am-5pm
  - name: Marisol
    services: [cleaning]
    hours:
      Mon, Wed, Fri: 8am-5pm

resources:
  chair: 2

handoff:
  - number: (312) 555-0111
urgent:
  when: [broken tooth, knocked-out tooth, swelling, abscess]
  on_call: (312) 555-0112
emergency:
  say: If this is a medical emergency, please hang up and dial 9 1 1.

facts:
  - ask: Where can I park?
    say: There is free parking behind the building.
  - ask: Which insurance do you take?
    say: We take Cigna, Guardian and Humana.
  - ask: Do you see children?
    say: Yes, we see children from the age of two.

knowledge: dental-documents
