# A made-up clinic, which asks for a date of birth before it says anything of an appointment.
name: Wrenfield Physiotherapy
timezone: America/New_York
phone: (617) 555-0130
address: 33 Orchard Street, Boston

hours:
  Mon-Fri: 8am-6pm

services:
  - name: assessment
    minutes: 60
    price: $140
    asks: [new patient, what is wrong]
  - name: follow-up
    minutes: 30
    price: $85
  - name: sports massage
    minutes: 60
    price: $110
    also_called: [massage]

questions:
  - name: date of birth
    ask: What's the date of birth?
    type: date_of_birth
  - name: new patient
    ask: Is this a first visit?
    type: yes_no
  - name: what is wrong
    ask: And what's the trouble?
identity: [date of birth]

staff:
  - name: Maria
    phone: (617) 555-0132
  - name: Tobias

booking:
  cancel_notice_hours: 48

handoff:
  - number: (617) 555-0131

facts:
  - ask: Do I need a referral?
    say: No, you don't need a referral.
