name: Sandia Vista Family Medicine
timezone: America/Denver
phone: (505) 555-0120
address: 7315 Comanche Road NE, Albuquerque, New Mexico
hours:
  Mon-Fri: 8am-12pm, 1pm-5:30pm
  Sat: 9am-noon
closed: [Jan 1, Memorial Day, Jul 4, Labor Day, Thanksgiving, Dec 25]
services:
  - name: sick visit
    minutes: 20
    price: $110 self-pay
    description: Coughs, colds, sore throats, earaches, stomach bugs, bladder infections and other new illness.
    staff: [Dr. Ramona Trujillo, Dr. Paul Whitaker, Leah Begay]
    asks: [problem]
  - name: annual physical
    minutes: 40
    price: $185 self-pay
    also_called: [wellness visit, yearly checkup]
    description: A yearly head-to-toe exam and screening for adults.
    staff: [Dr. Ramona Trujillo, Dr. Paul Whitaker, Leah Begay]
  - name: medication follow-up
    minutes: 20
    price: $95 self-pay
    also_called: [med check]
    description: Ongoing care for blood pressure, diabetes, thyroid, asthma and the prescriptions for them.
    staff: [Dr. Ramona Trujillo, Dr. Paul Whitaker]
  - name: joint and back visit
    minutes: 30
    price: $125 self-pay
    description: Aches, sprains and strains of the back, neck, knees, shoulders and other joints.
    staff: [Dr. Paul Whitaker]
  - name: skin check
    minutes: 20
    price: $110 self-pay
    description: Moles, warts, rashes, acne and spots that have changed.
    staff: [Dr. Ramona Trujillo, Leah Begay]
  - name: mental health visit
    minutes: 40
    price: $140 self-pay
    description: Low mood, anxiety, stress and trouble sleeping.
    staff: [Dr. Ramona Trujillo, Leah Begay]
  - name: sports physical
    minutes: 20
    price: $40
    also_called: [school physical, camp physical]
    staff: [Leah Begay]
  - name: immunization
    minutes: 10
    also_called: [shots, vaccine, flu shot]
    staff: [Gil]
  - name: blood draw
    minutes: 10
    also_called: [labs, blood work]
    description: Lab tests that a provider has already ordered.
    staff: [Gil]
questions:
  - name: problem
    ask: Briefly, what's going on?
  - name: date of birth
    ask: What's the patient's date of birth?
    type: date_of_birth
identity: [date of birth]
staff:
  - name: Dr. Ramona Trujillo
  - name: Dr. Paul Whitaker
    hours:
      Mon-Fri: 8am-5:30pm
  - name: Leah Begay
    also_called: [the nurse practitioner]
  - name: Gil
booking:
  every_minutes: 20
  notice_hours: 1
handoff: (505) 555-0121
urgent:
  when: [chest pain, trouble breathing, signs of stroke, heavy bleeding, fever in a newborn, overdose, thoughts of suicide]
  on_call: (505) 555-0129
emergency:
  say: If this is a medical emergency, hang up and call 9 1 1. For a mental health crisis, call or text 9 8 8.
staff_only: [billing dispute]
facts:
  - ask: Which insurance plans do you take?
    say: We take Presbyterian, Blue Cross, United, Medicare and New Mexico Medicaid. We are out of network with Tricare.
  - ask: Do you take walk-ins?
    say: We take walk-ins on Saturday mornings only, first come, first served.
  - ask: What is your fax number?
    say: Our fax number is 505 555 0122.
  - ask: Is there a bus stop nearby?
    say: The number 13 bus stops directly across the street.
  - ask: What ages do you see?
    say: We care for all ages, from newborns to great-grandparents.
  - ask: Do you have interpreters?
    say: We arrange free interpreters, including Navajo, Vietnamese and sign language, with two days of notice.
knowledge: clinic-docs
