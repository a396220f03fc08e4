name: Kowalczyk Auto Service
timezone: America/New_York
phone: (419) 555-0150
address: 2965 Lagrange Street, Toledo, Ohio
hours:
  Mon-Fri: 7:30am-5:30pm
closed: [Memorial Day, Jul 4, Labor Day, Thanksgiving, Christmas Day]
services:
  - name: oil change
    minutes: 45
    price: $54 blend, $84 full synthetic
    also_called: [lube oil filter]
    asks: [vehicle]
  - name: brake service
    minutes: 120
    price: from $210 an axle
    description: Pads, rotors and fluid. Squeaks or pulsing when you stop.
    asks: [vehicle]
  - name: diagnostic
    minutes: 60
    price: $125
    description: Tracking down warning lights, noises, leaks and rough running.
    asks: [vehicle, problem]
  - name: tire service
    minutes: 60
    price: from $30
    also_called: [rotation, new tires]
    description: Rotate, balance, patch or replace.
    asks: [vehicle]
  - name: wheel alignment
    minutes: 60
    price: $109
    description: For pulling, a crooked steering wheel or uneven tread wear.
    staff: [Luis]
    asks: [vehicle]
  - name: heating and AC service
    minutes: 90
    price: from $149
    description: Air conditioning, heater and defroster problems.
    staff: [Stan]
    asks: [vehicle]
  - name: battery and charging test
    minutes: 30
    price: $29
    description: Slow starts, dim lights, batteries and alternators.
    asks: [vehicle]
  - name: suspension work
    per_day: 2
    description: Shocks, struts and ball joints. Clunks and a bouncy ride.
    asks: [vehicle, problem]
  - name: exhaust repair
    minutes: 90
    also_called: [muffler]
    asks: [vehicle]
  - name: general inspection
    minutes: 60
    price: $99
    also_called: [pre-purchase inspection]
    description: Bumper-to-bumper look before you buy a car or take a long trip.
    asks: [vehicle]
questions:
  - {name: vehicle, ask: "What's the make and model?", type: vehicle}
  - {name: problem, ask: "What's it doing?", type: problem}
staff: [Stan, Luis, Becky]
handoff: (419) 555-0151
urgent:
  when: [brakes failed, stranded on the road, overheating, smoke or fire, fuel leak, lost steering]
  on_call: (419) 555-0152
emergency:
  say: Get yourself somewhere safe, away from the car and from traffic, and dial 9 1 1.
facts:
  - ask: Do you have loaner cars?
    say: We have two loaner cars, free to insured drivers over 25 when a job runs overnight.
  - ask: What is your labor rate?
    say: Labor is $128 an hour.
  - ask: What payment do you take?
    say: We take cash, debit and credit, with a three percent surcharge on credit cards.
  - ask: Do you tow?
    say: Our towing partner is Maumee Wrecker, at a flat $85 within the city.
  - ask: Are your mechanics certified?
    say: All three of our technicians are ASE certified.
  - ask: Do you do body work?
    say: We don't do body work, paint or windshields.
knowledge: garage-docs
