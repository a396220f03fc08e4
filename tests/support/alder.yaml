name: Alder Dental
timezone: America/Los_Angeles
phone: (415) 555-0100
address: 4 Alder Lane, Oakland
hours:
  mon-fri: 9-12, 1pm-5pm
  sat: 9-1
closed: [2027-03-12]
services:
  - {name: cleaning, minutes: 30, price: $80, also_called: [hygiene visit]}
  - {name: check-up, minutes: 30, price: $50, also_called: [exam]}
  - {name: filling, minutes: 60, staff: [Dr. Okafor]}
  - {name: crown, minutes: 90, staff: [Dr. Okafor], needs_approval: true}
staff:
  - name: Dr. Okafor
  - name: Dr. Lindqvist
    hours: {wed: 1pm-5pm}
booking: {every_minutes: 30, notice_hours: 2, horizon_days: 60}
emergency:
  say: If someone's life is in danger, hang up and dial 9 1 1.
facts:
  - ask: Is there somewhere to park?
    say: We have a car park at the back.
