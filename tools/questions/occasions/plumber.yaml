name: Three Rivers Pipe & Drain
timezone: America/New_York
phone: (412) 555-0160
address: 509 Grant Avenue, Millvale, Pennsylvania
hours:
  Mon-Fri: 8am-6pm
closed: [Thanksgiving, Christmas Day, Jan 1, Jul 4]
service_area: [Pittsburgh, Millvale, Etna, Shaler, Sharpsburg, Glenshaw]
services:
  - name: leak repair
    minutes: 90
    price: from $160
    description: Drips and slow leaks from pipes, traps and valves.
    asks: [address, problem]
  - name: drain clearing
    minutes: 90
    price: from $185
    also_called: [snaking, clog]
    description: Slow or stopped sinks, tubs and showers.
    asks: [address]
  - name: toilet repair
    minutes: 60
    price: from $140
    description: Running, rocking or weak-flushing toilets.
    asks: [address]
  - name: faucet and fixture work
    minutes: 90
    price: from $150
    description: Repair or replace faucets, shower heads, sinks and hose bibs.
    asks: [address, problem]
  - name: water heater service
    minutes: 120
    price: from $175
    description: Repairs and flushing for tank and tankless heaters.
    staff: [Gus, Terrell]
    asks: [address]
  - name: garbage disposal
    minutes: 60
    price: from $130
    asks: [address]
  - name: sump pump service
    minutes: 90
    price: from $155
    description: Test, clean or replace a basement pump.
    asks: [address]
  - name: sewer camera inspection
    minutes: 90
    price: $275
    description: Video of the main line, for roots, repeat clogs or a home purchase.
    staff: [Terrell]
    asks: [address]
  - name: appliance hookup
    minutes: 60
    price: $145
    description: Connect a dishwasher, washing machine or ice maker.
    asks: [address]
  - name: project estimate
    minutes: 60
    price: free
    also_called: [quote]
    description: Pricing for remodels, repiping and other big jobs.
    staff: [Gus]
    asks: [address, problem]
questions:
  - {name: address, ask: "What's the address for the job?", type: address}
  - {name: problem, ask: "What do you need done?", type: problem}
staff: [Gus, Terrell, Annie]
booking:
  every_minutes: 120
  arrival_window_minutes: 2 hours
  travel_minutes: 30
handoff: (412) 555-0161
urgent:
  when: [burst pipe, flooding, sewage coming up, no water in the house, leak that can't be shut off]
  on_call: (412) 555-0162
hazards:
  - when: [gas smell, carbon monoxide alarm]
    say: Get everyone outside now, don't touch any switches, and dial 9 1 1 from there.
emergency:
  say: If anyone is in danger, get out of the house and dial 9 1 1.
facts:
  - ask: Are you licensed and insured?
    say: We are registered master plumbers in Allegheny County and carry two million dollars of liability insurance.
  - ask: Is there a trip charge?
    say: There is a $69 trip charge, which is waived if you go ahead with the repair.
  - ask: How can I pay?
    say: We take cash, checks, cards and Zelle.
  - ask: What does an after-hours call cost?
    say: Nights, weekends and holidays carry an extra $175.
  - ask: Is there a senior discount?
    say: Customers over 62 get $25 off any job.
  - ask: Do you do commercial work?
    say: We work on homes and small apartment buildings only, not restaurants or other businesses.
knowledge: plumber-docs
