name: Pecan Grove Veterinary Clinic
timezone: America/Chicago
phone: (512) 555-0140
address: 1902 Williams Drive, Georgetown, Texas
hours:
  Mon-Fri: 7:30am-6pm
  Sat: 8am-noon
closed: [Thanksgiving, Christmas Day]
services:
  - name: annual exam
    minutes: 30
    price: $68
    description: A nose-to-tail check for a healthy pet, including new puppies and kittens.
    also_called: [checkup, wellness visit]
    asks: [pet name]
  - name: sick visit
    minutes: 30
    price: $79 plus tests
    description: For a pet that is unwell, itchy, limping, or just not acting right.
    also_called: [sick pet, problem visit]
    asks: [pet name, problem]
  - name: vaccinations
    minutes: 15
    price: $26 to $48 each
    description: Rabies, distemper, kennel cough and other boosters.
    also_called: [shots, boosters]
    asks: [pet name]
  - name: dental consult
    minutes: 30
    price: $55
    description: A look at bad breath, tartar or sore gums, with an estimate for cleaning.
    asks: [pet name, problem]
  - name: spay or neuter
    minutes: 90
    price: from $230
    description: Surgery so that your pet cannot breed.
    also_called: [fixed, altered]
    asks: [pet name]
  - name: nail trim
    minutes: 15
    price: $18
    description: A technician clips overgrown claws.
    asks: [pet name]
  - name: microchip
    minutes: 15
    price: $50
    description: Permanent ID under the skin, in case your pet gets lost.
    asks: [pet name]
questions:
  - name: pet name
    ask: What is the name of your pet?
  - name: problem
    ask: What's the trouble you've noticed?
staff: [Dr. Lacey Trahan, Dr. Ravi Menon]
booking:
  every_minutes: 15
handoff: (512) 555-0141
urgent:
  when: [hit by a car, poisoning, snake bite, seizure, can't breathe, heatstroke, bloat, unable to urinate]
  on_call: (512) 555-0149
emergency:
  say: Please don't wait. Take your pet to Round Rock Animal ER at 300 Chisholm Trail, which never closes.
facts:
  - ask: What kinds of animals do you treat?
    say: We treat dogs, cats, rabbits and guinea pigs. We don't treat horses, livestock or reptiles.
  - ask: What payments do you accept?
    say: We accept cash, cards and Scratchpay financing. We can't take personal checks.
  - ask: Do you work with pet insurance?
    say: You settle the bill with us, and we send an itemized invoice to your insurer so they can reimburse you.
  - ask: Do you board pets?
    say: We have no boarding here. We recommend Lazy Paws Ranch.
  - ask: Do you make house calls?
    say: Dr. Trahan makes house calls within ten miles, for a $90 travel fee.
knowledge: vet-docs
