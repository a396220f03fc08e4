name: Ocotillo Family Dentistry
timezone: America/Phoenix
phone: (520) 555-0110
address: 4820 East Pima Street, Suite 6, Tucson, Arizona
hours:
  Mon-Thu: 7:30am-12pm, 1pm-5pm
  Fri: 8am-2pm
closed: [Jan 1, Memorial Day, Jul 4, Labor Day, Thanksgiving, Dec 25]
services:
  - name: cleaning
    minutes: 60
    price: $105
    also_called: [prophy, hygiene appointment]
    description: Routine removal of tartar, plaque and surface stain, with a polish.
    staff: [Yesenia, Dr. Carla Bustamante]
  - name: checkup
    minutes: 30
    price: $65
    also_called: [routine exam, new patient exam]
    description: A look over the whole mouth, with x-rays when they are due.
    staff: [Dr. Carla Bustamante, Dr. Neil Okafor]
  - name: problem exam
    minutes: 30
    price: $80
    also_called: [limited exam]
    description: For one thing that is bothering you, like a toothache, sensitivity, a chip or a sore spot.
    staff: [Dr. Carla Bustamante, Dr. Neil Okafor]
    asks: [problem]
  - name: filling
    minutes: 60
    price: from $175
    description: Repairs a cavity, a small chip or an old filling that has come out.
    staff: [Dr. Carla Bustamante, Dr. Neil Okafor]
  - name: crown visit
    minutes: 90
    price: from $1,150 for a new crown, $95 to recement
    also_called: [cap]
    description: A new crown, or cementing a loose one back on.
    staff: [Dr. Neil Okafor]
  - name: gum evaluation
    minutes: 45
    price: $90
    also_called: [perio exam]
    description: For bleeding, tender or receding gums and persistent bad breath.
    staff: [Yesenia, Dr. Carla Bustamante]
  - name: whitening
    minutes: 90
    price: $375
    also_called: [bleaching]
    staff: [Yesenia]
  - name: night guard fitting
    minutes: 30
    price: $420
    description: A custom guard for people who grind or clench.
    staff: [Dr. Carla Bustamante]
  - name: denture adjustment
    minutes: 30
    price: $60
    description: For dentures and partials that rub, rock or slip.
    staff: [Dr. Neil Okafor]
  - name: aligner consultation
    minutes: 30
    price: free
    also_called: [Invisalign consult]
    description: To talk about straightening crooked, crowded or gapped teeth.
    staff: [Dr. Carla Bustamante]
questions:
  - name: problem
    ask: What's been bothering you?
staff:
  - name: Dr. Carla Bustamante
    also_called: [Dr. B]
  - name: Dr. Neil Okafor
  - name: Yesenia
    also_called: [the hygienist]
booking:
  every_minutes: 30
  notice_hours: 2
handoff: (520) 555-0111
urgent:
  when: [knocked-out tooth, facial swelling, bleeding that won't stop, severe pain, abscess with fever, jaw injury]
  on_call: (520) 555-0119
emergency:
  say: If you are having trouble breathing or swallowing, hang up and call 9 1 1.
facts:
  - ask: What insurance do you accept?
    say: We are in network with Delta Dental, MetLife, Cigna and Guardian PPO plans. We do not accept AHCCCS or any HMO plan.
  - ask: Where do I park?
    say: Park free in the shaded lot on the north side of the building.
  - ask: Are you accepting new patients?
    say: Yes, we welcome new patients, and no referral is needed.
  - ask: Do you speak Spanish?
    say: Dr. Bustamante and Yesenia are both fluent in Spanish.
  - ask: Is the office wheelchair accessible?
    say: We are on the ground floor with no steps, and one room is set up to treat you in your own wheelchair.
  - ask: How can I pay?
    say: We take cash, checks, Visa, Mastercard and HSA or FSA cards.
knowledge: dentist-docs
