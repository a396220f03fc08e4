name: Dry Lake Auto Repair
timezone: America/Los_Angeles
phone: (702) 555-0160
address: 905 South Boulder Highway, Henderson, Nevada
hours:
  Mon-Fri: 7am-5:30pm
  Sat: 8am-1pm
closed: [Jan 1, Memorial Day, Jul 4, Labor Day, Thanksgiving, Dec 25]
services:
  - name: oil change
    minutes: 45
    price: from $59
    also_called: [lube, oil and filter]
    description: Oil, filter, fluid top-off and maintenance reminder reset.
    asks: [vehicle]
  - name: brake inspection
    minutes: 60
    price: $39
    also_called: [brakes, brake job]
    description: Squealing, grinding or shuddering when you stop.
    asks: [vehicle]
  - name: diagnostic
    minutes: 60
    price: $135
    also_called: [check engine light]
    description: Tracks down warning lights, rough running, leaks and odd noises.
    staff: [Hector, Wade]
    asks: [vehicle, problem]
  - name: AC service
    minutes: 90
    price: from $149
    also_called: [air conditioning, recharge]
    description: For vents that blow warm, weak or musty.
    staff: [Hector]
    asks: [vehicle]
  - name: tire service
    minutes: 45
    price: from $30
    also_called: [rotation, flat repair]
    description: Rotation, balancing, slow leaks and new tires.
    asks: [vehicle]
  - name: alignment
    minutes: 60
    price: $109
    description: For a car that pulls, a crooked steering wheel or uneven tire wear.
    staff: [Wade, Junie]
    asks: [vehicle]
  - name: battery and charging test
    minutes: 30
    price: $25
    description: Slow cranking, dim lights or needing a jump.
    asks: [vehicle]
  - name: suspension check
    minutes: 60
    price: $49
    also_called: [shocks, struts]
    description: Clunks, bouncing and a rough ride.
    staff: [Wade]
    asks: [vehicle]
  - name: smog check
    minutes: 30
    price: $28
    also_called: [emissions test]
    staff: [Junie]
    asks: [vehicle]
  - name: full inspection
    minutes: 90
    price: $120
    also_called: [pre-purchase inspection]
    description: Bumper to bumper, before you buy a used car or take a long trip.
    staff: [Hector, Wade]
    asks: [vehicle]
questions:
  - name: vehicle
    ask: What's the make and model?
    type: vehicle
  - name: problem
    ask: What's it doing?
staff: [Hector, Wade, Junie]
resources:
  bay: 3
booking:
  every_minutes: 30
  notice_hours: 2
handoff: (702) 555-0161
urgent:
  when: [brake failure, stranded on the road, overheating, fuel leak, smoke or fire, lost steering]
  on_call: (702) 555-0169
emergency:
  say: If you are in danger, get away from the vehicle and from traffic, and call 9 1 1.
facts:
  - ask: What makes do you work on?
    say: We work on all American and Asian makes. We do not service European cars.
  - ask: What is your labor rate?
    say: Labor is $138 an hour.
  - ask: What payment do you accept?
    say: We take cash, debit and credit cards. Credit cards carry a three percent surcharge.
  - ask: Do you have a shuttle?
    say: Our free shuttle will take you anywhere within seven miles of the shop.
  - ask: Are your mechanics certified?
    say: All three technicians are ASE certified, and Hector is a Master Technician.
  - ask: Who do you use for towing?
    say: We use Black Mountain Towing, who charge our customers a flat $75 inside Henderson.
knowledge: garage-docs
