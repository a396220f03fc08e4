name: Ortega & Daughters Plumbing
timezone: America/Los_Angeles
phone: (503) 555-0180
address: 6120 Southeast Foster Road, Portland, Oregon
hours:
  Mon-Fri: 7am-5pm
closed: [Thanksgiving, Christmas Day, Jan 1]
services:
  - name: leak repair
    minutes: 90
    price: from $165
    also_called: [drip, leaky faucet, leaking pipe]
    asks: [job address]
  - name: drain clearing
    minutes: 90
    price: $195
    also_called: [clog, snaking, rooter]
    asks: [job address]
  - name: toilet repair
    minutes: 60
    price: from $145
    asks: [job address]
  - name: water heater repair
    minutes: 120
    price: from $185
    also_called: [no hot water, hot water tank]
    asks: [job address]
  - name: fixture installation
    minutes: 120
    price: from $210
    also_called: [install, hookup]
    asks: [job address]
  - name: sewer camera inspection
    minutes: 60
    price: $225
    asks: [job address]
  - name: general service call
    minutes: 60
    price: $95
    asks: [job address]
questions:
  - name: job address
    ask: What address should the plumber come to?
staff: [Luis, Carmen, Inez]
booking:
  every_minutes: 60
handoff: (503) 555-0181
urgent:
  when: [burst pipe, flooding, sewage backup, gas smell, no water at all, water near electrical]
  on_call: (503) 555-0189
emergency:
  say: If there's gas in the air or water near anything electrical, get everyone outside and call 9 1 1. Otherwise close your main water valve if you can reach it safely.
facts:
  - ask: What is your service area?
    say: We cover Portland east of the river, Gresham, Milwaukie and Happy Valley. We don't go to Beaverton or into Washington.
  - ask: Are you licensed?
    say: We're a licensed and bonded Oregon contractor, with two million dollars of liability insurance.
  - ask: What payment do you accept?
    say: Check, card or Zelle, due when the job is finished.
  - ask: Do you give free estimates?
    say: Estimates are free for repipes and remodels. For repairs we have to see the job before we can name a firm price.
  - ask: Do you charge more after hours?
    say: Nights, weekends and holidays carry an extra $150.
knowledge: plumber-docs
