name: Millbrook Family Medicine
timezone: America/New_York
phone: (614) 555-0120
address: 3075 Indianola Avenue, Columbus, Ohio
hours:
  Mon-Fri: 7:30am-5:30pm
closed: [Thanksgiving, Christmas Day, Jan 1, Jul 4]
services:
  - name: sick visit
    minutes: 20
    price: $110 without insurance
    also_called: [office visit, problem visit, illness]
  - name: annual physical
    minutes: 40
    price: $195 without insurance
    also_called: [checkup, wellness visit, yearly exam]
  - name: medication follow-up
    minutes: 20
    price: $95 without insurance
    also_called: [med check, recheck]
  - name: immunization
    minutes: 15
    price: from $35
    also_called: [shots, vaccine, flu shot]
  - name: blood draw
    minutes: 15
    price: $20 plus lab fees
  - name: well-child visit
    minutes: 30
    price: $140 without insurance
  - name: sports physical
    minutes: 20
    price: $45
staff: [Dr. Miriam Feld, Dr. Kwame Boateng]
booking:
  every_minutes: 20
handoff: (614) 555-0121
urgent:
  when: [chest pain, difficulty breathing, signs of stroke, heavy bleeding, overdose, suicidal thoughts, fever in a newborn]
  on_call: (614) 555-0129
emergency:
  say: Please hang up and dial 9 1 1 now, or go to the nearest emergency room. For a mental health crisis, call or text 9 8 8.
facts:
  - ask: Which insurance plans do you take?
    say: We participate with Anthem, Aetna, UnitedHealthcare, Medicare and Ohio Medicaid.
  - ask: Can I become a new patient?
    say: Dr. Boateng is accepting new patients. Dr. Feld's list is full.
  - ask: Do you take walk-ins?
    say: We see people by appointment only, but we hold a few same-day slots each morning.
  - ask: Is there parking?
    say: Patients park free on the north side of the building.
  - ask: What is your fax number?
    say: Our fax is 614 555 0125.
  - ask: When is my copay due?
    say: Copays are collected at check-in, by cash or card.
knowledge: clinic-docs
