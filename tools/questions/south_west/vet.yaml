name: Red Mesa Animal Clinic
timezone: America/Phoenix
phone: (928) 555-0140
address: 1560 Willow Creek Road, Prescott, Arizona
hours:
  Mon-Fri: 7:30am-5:30pm
  Sat: 8am-noon
closed: [Jan 1, Jul 4, Thanksgiving, Dec 25]
services:
  - name: wellness exam
    minutes: 30
    price: $68
    also_called: [annual, checkup]
    description: The yearly once-over for a healthy pet, or a first visit for a new one.
    staff: [Dr. Joan Hatcher, Dr. Luis Arvizu]
    asks: [pet]
  - name: sick pet exam
    minutes: 30
    price: $82
    description: Upset stomach, coughing, lumps, runny eyes, or changes in appetite, thirst or behavior.
    staff: [Dr. Joan Hatcher, Dr. Luis Arvizu]
    asks: [pet, problem]
  - name: skin and ear exam
    minutes: 30
    price: $82
    description: Itching, hair loss, hot spots, allergies and ear infections.
    staff: [Dr. Joan Hatcher, Dr. Luis Arvizu]
    asks: [pet]
  - name: mobility exam
    minutes: 45
    price: $95
    also_called: [lameness exam]
    description: Limping, stiffness and arthritis.
    staff: [Dr. Luis Arvizu]
    asks: [pet]
  - name: vaccines
    minutes: 15
    price: $26 to $48 each
    also_called: [shots, boosters]
    description: Rabies, distemper-parvo, kennel cough, rattlesnake and cat vaccines.
    asks: [pet]
  - name: dental assessment
    minutes: 30
    price: $55
    description: Bad breath, tartar, red gums or trouble chewing.
    staff: [Dr. Joan Hatcher]
    asks: [pet]
  - name: spay or neuter
    per_day: 4
    price: from $190 for cats and $340 for dogs
    also_called: [spay, neuter]
    asks: [pet]
  - name: nail trim
    minutes: 15
    price: $22
    staff: [Kaylee]
    asks: [pet]
  - name: anal gland expression
    minutes: 15
    price: $30
    description: For dogs that scoot or lick under the tail.
    staff: [Kaylee]
    asks: [pet]
  - name: microchip
    minutes: 15
    price: $45
    description: Permanent ID in case your pet is lost.
    asks: [pet]
questions:
  - name: pet
    ask: What's your pet's name?
    type: pet
  - name: problem
    ask: What have you been noticing?
staff:
  - name: Dr. Joan Hatcher
  - name: Dr. Luis Arvizu
    hours:
      Mon-Fri: 8:30am-5:30pm
  - name: Kaylee
    also_called: [the tech]
booking:
  every_minutes: 15
  notice_hours: 1
handoff: (928) 555-0141
urgent:
  when: [snake bite, heat stroke, poisoning, hit by a car, trouble breathing, seizure, unable to pee, bloat]
  on_call: (928) 555-0149
emergency:
  say: If your pet's life is in danger, drive straight to Granite Basin Pet Emergency on Highway 69.
facts:
  - ask: What animals do you treat?
    say: We treat dogs, cats, rabbits and guinea pigs. We do not see horses, livestock, birds or reptiles.
  - ask: What payment do you take?
    say: We take cash, cards and Scratchpay, but no personal checks.
  - ask: Do you bill pet insurance?
    say: You pay us at the visit, and we email an itemized invoice for you to send to your insurer.
  - ask: Do you board pets?
    say: We do not board, but we recommend Thumb Butte Kennels.
  - ask: Do you offer discounts?
    say: Veterans and active military get ten percent off services.
  - ask: Is there room to park a trailer?
    say: The gravel lot behind the clinic has pull-through room for RVs and trailers.
knowledge: vet-docs
