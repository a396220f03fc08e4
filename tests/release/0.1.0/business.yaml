# A made-up practice, as an owner might have written it for the first release.
format: 1
name: Alder Dental
timezone: America/Los_Angeles
phone: (415) 555-0100
address: 4 Alder Lane, Oakland
hours:
  Mon-Fri: 9-12, 1pm-5pm
  Sat: 9am-1pm
closed: [2027-03-12]
resources: {chair: 2}
services:
  - {name: cleaning, minutes: 30, price: $80, also_called: [hygiene visit], needs: [chair]}
  - {name: filling, minutes: 60, buffer_minutes: 15, staff: [Dr. Okafor], needs: [chair]}
  - {name: crown, minutes: 90, staff: [Dr. Okafor], needs_approval: yes}
staff:
  - name: Dr. Okafor
  - name: Dr. Lindqvist
    hours: {Wed: 1pm-5pm}
    away: [2027-03-17]
booking: {every_minutes: 30, notice_hours: 2, horizon_days: 60}
questions:
  - {name: date of birth, ask: "What is your date of birth?", type: date_of_birth}
identity: date of birth
handoff:
  - {number: (415) 555-0191, hours: {Mon-Fri: 8-6}}
urgent: {when: [broken tooth], on_call: (415) 555-0193}
emergency:
  say: If someone's life is in danger, hang up and dial 9 1 1.
facts:
  - {ask: "Is there somewhere to park?", say: We have a car park at the back.}
knowledge: documents
memory: yes
texts: {remind_hours: 24, quiet_hours: 9pm-8am}
notify: {text: (415) 555-0192}
retention_days: 365
wording:
  greeting: Good day, this is {business}, and I am its automated receptionist.
