name: Juniper Ridge Family Dentistry
timezone: America/Denver
phone: (208) 555-0110
address: 1840 North Camas Street, Boise, Idaho
hours:
  Mon-Thu: 8am-12pm, 1pm-5pm
  Fri: 8am-2pm
closed: [Thanksgiving, Christmas Day, Jan 1, Jul 4]
services:
  - name: cleaning
    minutes: 60
    price: $115
    also_called: [prophy, hygiene visit]
    description: Routine removal of plaque, tartar and surface stain, with a polish.
    staff: [Renata]
  - name: checkup and x-rays
    minutes: 30
    price: $135
    also_called: [checkup, new patient exam]
    description: A full look at teeth and gums for new or returning adults.
    staff: [Dr. Helen Voss, Dr. Samir Haddad]
  - name: problem exam
    minutes: 30
    price: $80
    also_called: [limited exam]
    description: The dentist looks into one thing that is bothering you, like an ache, sensitivity or a sore spot.
    staff: [Dr. Helen Voss, Dr. Samir Haddad]
    asks: [problem]
  - name: filling
    minutes: 60
    price: from $190
    description: Tooth-colored repair of a cavity, a small chip or a worn-out filling.
    staff: [Dr. Helen Voss, Dr. Samir Haddad]
  - name: crown
    minutes: 90
    price: $1,250
    also_called: [cap]
    staff: [Dr. Helen Voss]
  - name: gum treatment
    minutes: 90
    price: $260 a quadrant
    also_called: [deep cleaning, scaling and root planing]
    description: For bleeding, receding or infected gums.
    staff: [Renata]
  - name: whitening
    minutes: 90
    price: $425
    also_called: [bleaching]
    description: In-office treatment to lighten discolored teeth.
    staff: [Renata]
  - name: night guard fitting
    minutes: 30
    price: $480
    description: A custom guard for people who clench or grind.
    staff: [Dr. Samir Haddad]
  - name: denture adjustment
    minutes: 30
    price: $70
    description: Easing or relining full and partial dentures that no longer fit.
    staff: [Dr. Helen Voss]
  - name: child visit
    minutes: 30
    price: $95
    description: Exam, gentle polish and fluoride for kids twelve and under.
    staff: [Dr. Samir Haddad]
questions:
  - {name: problem, ask: "What's been bothering you?", type: problem}
staff:
  - Dr. Helen Voss
  - Dr. Samir Haddad
  - name: Renata
    also_called: [the hygienist]
handoff: (208) 555-0111
urgent:
  when: [knocked-out tooth, facial swelling, severe toothache, bleeding that won't stop, broken tooth with pain, abscess]
  on_call: (208) 555-0112
emergency:
  say: If you are having trouble breathing or swallowing, hang up and dial 9 1 1.
facts:
  - ask: Which insurance do you accept?
    say: We are in network with Delta Dental, MetLife and Blue Cross of Idaho. We do not accept Medicaid.
  - ask: Where do I park?
    say: Park free in the lot on the south side, in any space with a green curb.
  - ask: Are you accepting new patients?
    say: Yes, both dentists are welcoming new patients.
  - ask: What forms of payment do you take?
    say: We take cash, checks, credit cards, and HSA or FSA cards.
  - ask: Is the office wheelchair accessible?
    say: We are on the ground floor with a ramp and an automatic door.
  - ask: Does anyone speak another language?
    say: Renata speaks Spanish and Dr. Haddad speaks Arabic.
knowledge: dentist-docs
