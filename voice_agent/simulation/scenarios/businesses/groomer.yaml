# A made-up dog groomer whose diary is on paper, so it only takes requests.
name: Muddy Paws Grooming
timezone: America/Los_Angeles
phone: (503) 555-0150
address: 18 Cedar Court, Portland

hours:
  Tue-Sat: 9am-5pm

services:
  - {name: full groom, minutes: 90, price: $85, also_called: [groom]}
  - {name: bath, minutes: 45, price: $40, also_called: [wash]}
  - {name: nail trim, minutes: 15, price: $15}

booking:
  requests_only: yes
