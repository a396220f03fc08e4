name: Tallgrass Family Medicine
timezone: America/Chicago
phone: (785) 555-0120
address: 402 East Kearney Avenue, Salina, Kansas
hours:
  Mon-Fri: 7:30am-5:30pm
closed: [federal holidays]
services:
  - name: annual physical
    minutes: 45
    price: $190 self-pay
    also_called: [wellness visit, yearly checkup]
    description: Yearly preventive exam for adults.
    staff: [Dr. Miriam Okafor, Paul Brandt]
  - name: sick visit
    minutes: 20
    price: $110 self-pay
    description: For a new illness such as a cough, sore throat, earache, stomach bug or urinary infection.
    staff: [Dr. Miriam Okafor, Paul Brandt]
    asks: [reason]
  - name: chronic care follow-up
    minutes: 30
    price: $120 self-pay
    also_called: [med check]
    description: Ongoing care and medication review for diabetes, blood pressure, thyroid, asthma and the like.
    staff: [Dr. Miriam Okafor, Paul Brandt]
  - name: well-child visit
    minutes: 30
    description: Growth and development checks, and school, camp and sports forms.
    staff: [Dr. Miriam Okafor]
  - name: immunization
    minutes: 15
    also_called: [vaccine, shots]
    staff: [Joanie]
  - name: lab draw
    minutes: 15
    also_called: [blood work]
    description: Blood or urine tests that a provider has already ordered.
    staff: [Joanie]
  - name: skin check
    minutes: 30
    description: Moles, warts, rashes and skin tags.
    staff: [Paul Brandt]
  - name: women's health visit
    minutes: 40
    also_called: [pap smear, well woman]
    description: Pap tests, birth control, period problems and menopause.
    staff: [Dr. Miriam Okafor]
  - name: mental health visit
    minutes: 40
    description: Talk with a provider about mood, anxiety, stress or sleep.
    staff: [Dr. Miriam Okafor, Paul Brandt]
  - name: joint and back visit
    minutes: 30
    description: Aches, strains and stiffness in muscles and joints.
    staff: [Paul Brandt]
questions:
  - {name: date of birth, ask: "What is the patient's date of birth?", type: date_of_birth}
  - {name: reason, ask: "Briefly, what's going on?", type: problem}
identity: [date of birth]
staff:
  - Dr. Miriam Okafor
  - Paul Brandt
  - name: Joanie
    also_called: [the nurse]
booking:
  every_minutes: 15
handoff: (785) 555-0121
urgent:
  when: [chest pain, trouble breathing, signs of stroke, fever in a newborn, heavy bleeding, severe allergic reaction, thoughts of suicide]
  on_call: (785) 555-0122
emergency:
  say: Please hang up and dial 9 1 1, or go to the nearest emergency room.
facts:
  - ask: What insurance do you take?
    say: We accept Medicare, KanCare, Blue Cross, Aetna and UnitedHealthcare.
  - ask: Do you take walk-ins?
    say: We do not take walk-ins, but we hold same-day slots that open each morning.
  - ask: Where is parking?
    say: Patient parking is free in the lot that we share with the credit union.
  - ask: What is your fax number?
    say: Our fax number is 785 555 0123.
  - ask: Are you taking new patients?
    say: Paul Brandt is taking new patients, and Dr. Okafor has a waiting list.
  - ask: Do you have interpreters?
    say: Free interpreters, including sign language, can be arranged with two days' notice.
knowledge: clinic-docs
