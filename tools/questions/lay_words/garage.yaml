name: Kowalczyk Auto Service
timezone: America/Detroit
phone: (616) 555-0160
address: 1440 Leonard Street Northwest, Grand Rapids, Michigan
hours:
  Mon-Fri: 7:30am-5:30pm
closed: [Thanksgiving, Christmas Day, Jul 4]
services:
  - name: oil change
    minutes: 30
    price: $64
    description: New oil and filter, fluids topped off and the maintenance reminder reset.
    also_called: [lube, oil and filter]
    asks: [vehicle]
  - name: brake service
    minutes: 120
    price: from $220 an axle
    description: Pads and rotors, for squealing, grinding or shaking when you stop.
    also_called: [brakes, pads, rotors]
    asks: [vehicle]
  - name: diagnostic
    minutes: 60
    price: $125
    description: We track down warning lights, noises, leaks and starting or running problems.
    also_called: [check engine light, scan]
    asks: [vehicle]
  - name: tire service
    minutes: 45
    price: from $35
    description: Rotation, balancing, puncture repair and seasonal changeovers.
    also_called: [rotation, flat repair]
    asks: [vehicle]
  - name: wheel alignment
    minutes: 60
    price: $110
    description: For a car that pulls to one side or wears its tires unevenly.
    asks: [vehicle]
  - name: heating and AC service
    minutes: 90
    price: from $150
    description: For when the cabin won't get cold or won't get warm.
    asks: [vehicle]
  - name: pre-purchase inspection
    minutes: 60
    price: $140
    description: A full going-over of a used car before you buy it.
    asks: [vehicle]
questions:
  - name: vehicle
    ask: What's the make and model?
staff: [Stan, Deshawn, Marta]
handoff: (616) 555-0161
urgent:
  when: [brake failure, stranded, overheating, smoke from the engine, fuel leak, lost steering]
  on_call: (616) 555-0169
emergency:
  say: Stop driving, get yourself well away from the car and from traffic, and call 9 1 1 if there is fire or anyone is in danger.
facts:
  - ask: What makes do you work on?
    say: We work on all domestic and Asian makes, plus Volkswagen. We don't take other European cars.
  - ask: Do you have loaner cars?
    say: We have two loaners for overnight jobs. You must be 25 and carry full coverage.
  - ask: How can I pay?
    say: Cash, debit or credit. Credit cards carry a three percent surcharge.
  - ask: Is your work guaranteed?
    say: Parts and labor are covered for 24 months or 24,000 miles.
  - ask: Do you tow?
    say: We have no truck of our own. Call Westside Wrecker at 616 555 0188 and they'll bring it here.
knowledge: garage-docs
