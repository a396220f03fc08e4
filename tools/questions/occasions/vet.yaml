name: Laurel Fork Veterinary Clinic
timezone: America/New_York
phone: (828) 555-0130
address: 77 Old Depot Road, Hendersonville, North Carolina
hours:
  Mon-Fri: 8am-6pm
  Sat: 8am-noon
closed: [Thanksgiving, Christmas Day, Jan 1]
services:
  - name: wellness exam
    minutes: 30
    price: $68
    also_called: [annual, checkup]
    description: Nose-to-tail check for healthy pets, including new puppies and kittens.
    staff: [Dr. Carla Nguyen, Dr. Wes Abernathy]
    asks: [pet]
  - name: sick pet exam
    minutes: 30
    price: $82
    description: For upset stomachs, coughs, limps, lumps, or a pet who is just not right.
    staff: [Dr. Carla Nguyen, Dr. Wes Abernathy]
    asks: [pet, problem]
  - name: vaccines
    minutes: 15
    price: $26 to $48 each
    also_called: [shots, boosters]
    asks: [pet]
  - name: skin and ear visit
    minutes: 30
    price: $82
    description: Itching, hair loss, hot spots, allergies and ear trouble.
    staff: [Dr. Carla Nguyen]
    asks: [pet]
  - name: dental evaluation
    minutes: 30
    price: $55
    description: A look at bad breath, tartar or loose teeth, with an estimate for cleaning.
    staff: [Dr. Wes Abernathy]
    asks: [pet]
  - name: spay or neuter
    per_day: 4
    price: from $240
    also_called: [spay, neuter]
    asks: [pet]
  - name: technician visit
    minutes: 15
    price: $24
    also_called: [nail trim]
    description: Nails, anal glands, stitch removal and weigh-ins.
    staff: [Shawna]
    asks: [pet]
  - name: microchip
    minutes: 15
    price: $45
    description: Permanent ID in case your pet is lost.
    staff: [Shawna]
    asks: [pet]
  - name: senior pet consult
    minutes: 45
    price: $105
    description: Arthritis, confusion, weight change and quality of life in older animals.
    staff: [Dr. Wes Abernathy]
    asks: [pet]
  - name: behavior consult
    minutes: 45
    price: $120
    description: Anxiety, aggression, chewing and house soiling.
    staff: [Dr. Carla Nguyen]
    asks: [pet]
questions:
  - {name: pet, ask: "What's your pet's name?", type: pet}
  - {name: problem, ask: "What have you noticed?", type: problem}
staff: [Dr. Carla Nguyen, Dr. Wes Abernathy, Shawna]
booking:
  every_minutes: 15
handoff: (828) 555-0131
urgent:
  when: [hit by a car, swallowed something toxic, difficulty breathing, seizures, unable to urinate, bloat, snake bite, trouble giving birth]
  on_call: (828) 555-0132
emergency:
  say: If your pet may be dying, drive straight to Blue Ridge Animal ER on Airport Road.
facts:
  - ask: What animals do you treat?
    say: We treat dogs, cats, rabbits and guinea pigs. We do not treat birds, reptiles or livestock.
  - ask: How can I pay?
    say: We accept cash, cards, CareCredit and Scratchpay, but no personal checks.
  - ask: Do you board pets?
    say: We don't board, but we recommend Happy Hollow Kennels.
  - ask: Do you accept pet insurance?
    say: You pay us in full, and we send the invoice to your insurer so that they can reimburse you.
  - ask: Do you offer any discounts?
    say: Veterans and active military get ten percent off.
  - ask: Do you do grooming?
    say: We do not offer haircuts or baths.
knowledge: vet-docs
