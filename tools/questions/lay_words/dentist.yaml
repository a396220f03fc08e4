name: Juniper Hill Family Dentistry
timezone: America/Denver
phone: (970) 555-0110
address: 418 Remington Street, Suite 210, Fort Collins, Colorado
hours:
  Mon-Fri: 8am-5pm
closed: [Thanksgiving, Christmas Day, Jan 1]
services:
  - name: checkup and cleaning
    minutes: 60
    price: $165
    description: Routine exam with scaling and polishing to remove plaque and tartar.
    also_called: [cleaning, checkup, hygiene visit]
  - name: problem exam
    minutes: 30
    price: $85
    description: The dentist looks into pain, sensitivity, sore gums or anything else that is bothering you.
    also_called: [toothache, limited exam]
  - name: filling
    minutes: 60
    price: from $190
    description: Repairs a cavity or small chip, or replaces an old filling.
  - name: crown
    minutes: 90
    price: $1,250
    description: A porcelain cover for a weak or heavily worn tooth, new or replacement.
    also_called: [cap]
  - name: whitening
    minutes: 90
    price: $395
    description: In-office treatment to lighten stained or yellowed teeth.
    also_called: [bleaching, zoom]
  - name: aligner consultation
    minutes: 30
    price: free
    description: A scan and a talk about straightening crooked, crowded or gapped teeth.
  - name: night guard fitting
    minutes: 30
    price: $450
    description: A custom guard for people who grind or clench in their sleep.
staff: [Dr. Helen Okafor, Dr. Sam Reyes]
handoff: (970) 555-0111
urgent:
  when: [knocked-out tooth, facial swelling, bleeding that won't stop, severe pain, abscess, broken jaw]
  on_call: (970) 555-0119
emergency:
  say: If you are having trouble breathing or swallowing, or have had a serious injury, hang up and call 9 1 1.
facts:
  - ask: What insurance do you accept?
    say: We are in network with Delta Dental, Cigna and MetLife. We are not a Medicaid provider.
  - ask: Are you accepting new patients?
    say: We are, and new patients can usually be seen within two weeks.
  - ask: Where do I park?
    say: Use the lot off the alley, in any space with a green sign.
  - ask: What forms of payment do you take?
    say: Cash, personal checks, credit cards and HSA or FSA cards are all fine.
  - ask: Do you see children?
    say: Yes, we see children from their first birthday, and a parent is welcome to stay in the room.
knowledge: dentist-docs
