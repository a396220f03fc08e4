# Model-written and model-labelled.
dentist:
  answerable:
    "Do you take Delta Dental?": "in network with Delta"
    "I've got Cigna through work, are you guys in with them?": "in network with Delta"
    "do you accept medicaid": "not a Medicaid provider"
    "Are you taking new patients?": "seen within two weeks"
    "We just moved here from Omaha and haven't found a dentist yet. Do you have room for us?": "seen within two weeks"
    "Where do I leave my car?": "lot off the alley"
    "Can I use my health savings card?": "HSA or FSA cards"
    "Can I write you a check?": "personal checks"
    "How old does my kid have to be to come to you?": "from their first birthday"
    "My daughter's pretty clingy. Can I go back there with her?": "stay in the room"
    "What's your cancellation policy?": "two business days' notice"
    "If I forget and don't show, do I get billed?": "charged $60"
    "What do I need to bring the first time?": "photo ID"
    "I lost my dental coverage when I retired. Do you have a membership or anything for people like me?": "$349 a year"
    "Do you do payment plans?": "six monthly payments"
    "I can't come up with the whole thing at once. Could I spread it out?": "six monthly payments"
    "Is your office wheelchair accessible?": "in your own wheelchair"
    "My dad's not good on stairs. Will he be able to get up to you?": "elevator just inside"
    "Does anybody there speak Spanish?": "fluent in Spanish"
    "I'm moving away. How do I get my files sent to my new dentist?": "sign a release"
    "Do you have laughing gas?": "nitrous oxide"
    "can you put me completely to sleep": "do not offer IV sedation"
    "I had a bad experience as a kid and I get really panicky in the chair. Is there anything you can do for that?": "nitrous oxide"
    "How often do you take x-rays?": "bitewings taken once a year"
    "I'm five months along. Is it okay to get my teeth cleaned?": "safe throughout pregnancy"
    "How long will my lip be numb?": "two to three hours"
    "Can I eat lunch right after a filling?": "Don't chew until"
    "Do you use the white fillings or the metal ones?": "tooth-colored composite resin"
    "Can you do a crown all in one day?": "takes two visits"
    "Is there a warranty on crowns?": "fails within five years"
    "How long does whitening last?": "twelve to eighteen months"
    "Can I have my latte after I get my teeth bleached?": "Stay away from coffee"
    "Do you pull wisdom teeth?": "Poudre Oral Surgery"
    "Do you do root canals there?": "Dr. Whitlock"
  unanswerable:
    - "Do you take Guardian insurance?"  # near miss
    - "Does anyone there speak Mandarin?"  # near miss
    - "How much are X-rays if I pay out of pocket?"  # near miss
    - "Is whitening safe while I'm breastfeeding?"  # near miss
    - "Is there a warranty on the night guard?"  # near miss
    - "Does the savings plan have a family rate?"  # near miss
    - "What does a root canal cost?"  # near miss
    - "Which lab makes your crowns?"  # near miss
    - "Is laughing gas okay if I have asthma?"  # near miss
    - "Do you make dentures?"
    - "Where did Dr. Okafor go to school?"
    - "Are your gloves latex free?"
    - "Is there wifi in the waiting room?"
    - "Which bus stops near you?"
    - "Are you hiring dental assistants?"
    - "What electric toothbrush do you recommend?"
    - "I have an artificial hip. Do I need antibiotics before I come?"
clinic:
  answerable:
    "Do you take Medicare?": "Anthem, Aetna, UnitedHealthcare"
    "My job just switched us over to Aetna. Can I still come to you?": "Anthem, Aetna, UnitedHealthcare"
    "Is Dr. Feld taking new patients?": "list is full"
    "I'm looking for a primary care doctor. Is anybody there taking people on?": "Boateng is accepting new patients"
    "Can I just show up without an appointment?": "by appointment only"
    "Do I have to pay to park?": "park free"
    "what's your fax number": "614 555 0125"
    "Do I pay my copay up front or do you bill me?": "collected at check-in"
    "How do I get a refill?": "Ask your pharmacy"
    "Walgreens says they sent my prescription over to you. How long does that usually take?": "two business days"
    "How often do I have to come in to keep getting my Adderall?": "every three months"
    "How long do lab results take?": "three to five days"
    "I had some tests done and haven't heard a peep. Would somebody call if it was bad?": "nurse will phone you"
    "Do I have to fast before my blood work?": "water for ten hours"
    "can i eat breakfast before they check my cholesterol": "water for ten hours"
    "I can't log in to MyChart. What do I do?": "reset link"
    "Do you do telehealth?": "offer video visits"
    "I spend winters in Florida. Could I see the doctor over the computer from there?": "physically in Ohio"
    "How do I get a referral to a dermatologist?": "past six months"
    "Is there a charge for FMLA paperwork?": "cost $25"
    "My boss wants something in writing saying I was out sick. Can you do that?": "excuse notes are free"
    "Will the doctor write an ESA letter for my cat?": "do not write letters"
    "What happens if I'm running late?": "more than fifteen minutes late"
    "Is there a no-show fee?": "$40 fee"
    "My son's seventeen and drives himself. Do I need to be there?": "signed parental consent form"
    "My grandmother only speaks Somali. Can someone translate?": "interpreters in any language"
    "Can you do X-rays there?": "no X-ray or ultrasound"
    "Where would I go for a sonogram?": "Riverside Imaging"
    "I got laid off and money's really tight. Is there any help with the cost?": "sliding scale"
    "How do I get a copy of my records?": "Fill out a release"
    "Do you give the yellow fever shot?": "county health department"
    "I'm going to India in a few months. Do you have the typhoid vaccine?": "stock hepatitis A"
    "Do I have to wear a mask?": "Masks are optional"
    "My husband's deaf. Can you get someone who signs for his visit?": "American Sign Language"
  unanswerable:
    - "Do you take Tricare?"  # near miss
    - "How much is a video visit?"  # near miss
    - "How much will my copay be?"  # near miss
    - "Which cardiologist do you usually refer to?"  # near miss
    - "Do I need to fast before an ultrasound?"  # near miss
    - "What time does Riverside Imaging close?"  # near miss
    - "Can I get access to my mother's MyChart from my own account?"  # near miss
    - "Does the typhoid vaccine have side effects?"  # near miss
    - "Do you do DOT exams for truck drivers?"
    - "Which hospital are your doctors affiliated with?"
    - "Can you put in an IUD?"
    - "Is there somewhere I can drop off used needles?"
    - "Do you have a dietitian on staff?"
    - "Is there a changing table in the restroom?"
    - "Do you take medical students for shadowing?"
    - "Do the doctors visit nursing homes?"
    - "Can you do a drug screen for my new job?"
vet:
  answerable:
    "Do you see guinea pigs?": "rabbits and guinea pigs"
    "My son's got a bearded dragon. Is that something y'all would look at?": "horses, livestock or reptiles"
    "Can I pay with a check?": "can't take personal checks"
    "Do you have any kind of financing?": "Scratchpay financing"
    "I have Trupanion. How does that work with you?": "itemized invoice"
    "We're going out of town for a week. Can he stay with you?": "no boarding here"
    "Do you do house calls?": "within ten miles"
    "It's a wrestling match getting my old Lab in the truck. Could the vet come out to us?": "within ten miles"
    "Can he eat the morning of his surgery?": "Take food away"
    "is she allowed to drink before she's put under": "Water can stay down"
    "What time do I drop her off for surgery?": "between 7:30 and 8:15"
    "Will he have to spend the night after he's neutered?": "home the same afternoon"
    "How long does she have to wear the cone?": "for fourteen days"
    "Do we need to come back to get the sutures taken out?": "dissolve on their own"
    "How old does a kitten need to be to get fixed?": "around six months"
    "My dog's thirteen and I worry about him going under. Is that safe?": "bloodwork and an ECG"
    "How much notice do you need for a refill?": "Give us 24 hours"
    "Can I get her meds through Chewy?": "approve requests from Chewy"
    "My shepherd goes nuts around other dogs. Is there a way to skip the lobby?": "wait in your car"
    "Can you give my cat something to take the edge off before she comes in?": "calming medicine"
    "Does my cat have to be in a carrier?": "must be in a carrier"
    "What should I bring to our first appointment?": "previous vaccine records"
    "When do puppies get their first shots?": "start at eight weeks"
    "When's it safe to take my puppy to the dog park?": "until the series is finished"
    "Can I skip the heartworm pill in the winter?": "all twelve months"
    "When it's time to put her down, can I be with her?": "stay the whole time"
    "How long does it take to get the ashes back?": "about ten days"
    "We're flying to Seattle and the airline wants a paper from the vet. Do you do those?": "issue health certificates"
    "Can you do the forms to take my dog to Germany?": "do not do international paperwork"
    "Do you have a military discount?": "ten percent off"
    "We just got him from the county pound. Is it true the first visit's on the house?": "first exam is free"
    "This dog showed up on my porch with no collar. Can you check whether he belongs to somebody?": "scan for a chip"
    "do you do boarding": "no boarding here"
  unanswerable:
    - "Do you see parakeets?"  # near miss
    - "How much does cremation cost?"  # near miss
    - "Which pet insurance company do you recommend?"  # near miss
    - "Is there a discount for bringing in more than one pet?"  # near miss
    - "What does Lazy Paws Ranch charge a night?"  # near miss
    - "What brand of heartworm prevention do you carry?"  # near miss
    - "How much is a health certificate?"  # near miss
    - "Do you use a laser for surgery?"  # near miss
    - "How do I change the address on my dog's microchip?"  # near miss
    - "Do you offer obedience classes?"
    - "Do you do acupuncture?"
    - "Is grain-free food bad for dogs?"
    - "Can my teenager volunteer there?"
    - "Do you declaw cats?"
    - "Is there a fee if I cancel?"
    - "Does anyone on staff speak Spanish?"
    - "Can you do a DNA test to tell what breed she is?"
salon:
  answerable:
    "Where do I park?": "deck on Iredell Street"
    "Do you validate?": "validate your ticket"
    "Could I just pop in for a trim without booking?": "whenever a chair is open"
    "Do you take Apple Pay?": "cards and Apple Pay"
    "I'd love to treat my sister for her birthday. Can I buy her a certificate or something?": "in any amount"
    "I found a gift card from three years ago in a drawer. Is it still good?": "they never expire"
    "do you do guys": "cut everybody's hair"
    "What's your cancellation policy?": "24 hours ahead"
    "If my sitter bails and I have to back out last minute, what do I owe?": "half the service price"
    "Do I have to put any money down to book?": "$50 deposit"
    "Is there a grace period if I'm stuck in traffic?": "for ten minutes"
    "Can I put the tip on my card?": "cash or Venmo"
    "What if I get home and hate it?": "adjust it for free"
    "Do I need a patch test?": "skin test 48 hours"
    "Should I show up with clean or dirty hair for color?": "dry, day-old hair"
    "I did my own with a kit from CVS a while back. Is that a problem?": "work over drugstore color"
    "Can you lighten hair that's had henna on it?": "bleach over henna"
    "I'm expecting. Can I still get my roots done?": "ammonia-free line"
    "Can I get keratin while I'm breastfeeding?": "pregnant or nursing"
    "How soon can I wash my hair after keratin?": "loose for 72 hours"
    "How long does the smoothing treatment last?": "three to five months"
    "Do you have anyone who's good with curly hair?": "our texture specialist"
    "I have natural Black hair, really tight coils, and I've been turned away before. Can somebody there do it?": "our texture specialist"
    "I'm getting married and there's six of us. Would you come to the hotel?": "travel to your venue"
    "When should I do my bridal trial?": "about six weeks before"
    "Will you cut a three-year-old's hair?": "ages five and up"
    "Can I bring my toddler along while I get my hair done?": "another adult to watch"
    "What brands do you carry?": "Davines and Olaplex"
    "I bought the wrong conditioner and haven't opened it. Can I bring it back?": "returned within 30 days"
    "I cover my hair for religious reasons. Is there somewhere men won't see me?": "private room"
    "How long does my ponytail need to be to donate it?": "at least twelve inches"
    "Can I get a manicure there too?": "don't do nails"
    "do y'all put in extensions": "Perms and extensions"
  unanswerable:
    - "How much do you charge to come out for a wedding?"  # near miss
    - "Is a child's cut cheaper than an adult's?"  # near miss
    - "Does your keratin have formaldehyde in it?"  # near miss
    - "What's the height limit in the parking deck?"  # near miss
    - "How many years has Tasha been doing hair?"  # near miss
    - "Can you replace a gift card that I lost?"  # near miss
    - "Can you ship products to my house?"  # near miss
    - "Do you wax upper lips as well?"  # near miss
    - "Do you have a student discount?"
    - "Do you rent out booths to stylists?"
    - "Can I bring my dog?"
    - "Are there steps to get in?"
    - "Do you do ear piercing?"
    - "What's your Instagram?"
    - "Do you serve wine?"
    - "Do you have a loyalty program?"
    - "Can you treat head lice?"
garage:
  answerable:
    "Do you work on Subarus?": "domestic and Asian makes"
    "I've got a BMW. Is that something you'd take?": "other European cars"
    "Do you have loaners?": "two loaners"
    "If you keep it a couple days, is there something I could borrow to drive?": "two loaners"
    "Is there a fee for using a credit card?": "three percent surcharge"
    "What kind of warranty do you give on repairs?": "24 months or 24,000 miles"
    "Do you have a tow truck?": "Westside Wrecker"
    "Can I drop it off the night before?": "through the slot"
    "I start work at six, way before you open. How do I leave the car with you?": "through the slot"
    "I don't get off till seven. How would I get my car back?": "keys in a lockbox"
    "Is there somewhere to sit while it's being done?": "waiting room has"
    "do you have wifi": "Wi-Fi, coffee"
    "Can somebody give me a ride to the office?": "within five miles"
    "The last place did a bunch of stuff I never asked for. Will you check with me first?": "until you approve it"
    "What's your hourly rate?": "$135 an hour"
    "If I go ahead with the fix, do I still pay for the diagnosis?": "credited toward it"
    "I already ordered an alternator online. Will you put it on?": "don't install customer-supplied parts"
    "Do you use OEM or aftermarket?": "NAPA premium parts"
    "Can I have my old parts back?": "save the old ones"
    "Do you offer financing?": "Synchrony Car Care"
    "If it turns out to be a big bill, can I make payments?": "Synchrony Car Care"
    "Do you take CarShield?": "CarShield and Endurance"
    "The dealer told me I have to go to them or I lose my coverage. Is that true?": "any qualified shop"
    "Do you work on hybrids?": "trained on hybrids"
    "What can you do on an EV?": "brakes and alignments only"
    "Somebody dinged my door at Meijer. Do you fix that kind of thing?": "Alpine Collision"
    "Do you replace windshields?": "Great Lakes Glass"
    "would you look at my harley": "don't service motorcycles"
    "I'll be out of town when it's done. Can it sit there for a week?": "storage is $20"
    "How many miles can I go between oil changes?": "every 5,000 miles"
    "Is the oil you use synthetic?": "use full synthetic"
    "Are your techs certified?": "ASE certified"
    "Can my dog come in with me while I wait?": "leashed dogs are welcome"
  unanswerable:
    - "How much does Westside Wrecker charge for a tow?"  # near miss
    - "Is the loaner all-wheel drive?"  # near miss
    - "What credit score do I need for the financing?"  # near miss
    - "Does your warranty transfer if I sell the car?"  # near miss
    - "What brands of tires do you sell?"  # near miss
    - "Can you store my winter tires over the summer?"  # near miss
    - "Can the shuttle take a wheelchair?"  # near miss
    - "Can I drop off my used motor oil for recycling?"  # near miss
    - "Do you give a AAA discount?"
    - "Do you install remote starters?"
    - "Do you do rustproofing?"
    - "Can you program a new key fob?"
    - "Do you buy junk cars?"
    - "Are you looking for an apprentice?"
    - "Do you tint windows?"
    - "How long have you been in business?"
plumber:
  answerable:
    "Do you come out to Gresham?": "east of the river"
    "I'm over in Beaverton. Is that too far?": "don't go to Beaverton"
    "Are you licensed and insured?": "licensed and bonded"
    "Can I pay with Zelle?": "card or Zelle"
    "Do I pay on the spot or do you send a bill?": "when the job is finished"
    "Do you do free estimates?": "free for repipes"
    "Is it more if you come on a Sunday?": "extra $150"
    "Will I get a heads-up before they show up?": "thirty minutes away"
    "Am I going to be stuck waiting around all day?": "two-hour window"
    "Do I need to be home?": "18 or over"
    "I'll be at work but my fifteen-year-old will be there. Is that okay?": "18 or over"
    "Anything I should do to get ready before you come?": "Empty the cabinet"
    "I have two big dogs. What should I do with them while you're here?": "pets in another room"
    "Do you charge by the hour?": "flat rate"
    "Do you guarantee your work?": "guaranteed for two years"
    "What if you snake it and it plugs up again a month later?": "covered for 60 days"
    "I don't own the place, I just rent. Can I still have you out?": "landlord's written go-ahead"
    "I picked up a faucet at Home Depot. Will you install one I bought myself?": "toilet that you bought"
    "Will you take the old toilet with you?": "haul the old one away"
    "Who takes care of the permit?": "meet the inspector"
    "Is there a senior discount?": "$25 off"
    "I served in the Navy. Does that get me anything?": "$25 off"
    "Can I make monthly payments on a big job?": "financed through Wisetack"
    "If you cut a hole in my wall, do you close it back up?": "don't patch drywall"
    "We just put in white carpet. Are your guys going to track mud in?": "wear shoe covers"
    "Do you install tankless water heaters?": "Navien tankless units"
    "How long is a water heater supposed to last?": "eight to twelve years"
    "is it ok to try drano first": "eats old pipes"
    "Just so I know for the future, where do I turn off the water to the house?": "wall facing the street"
    "How do I keep my pipes from freezing?": "disconnect garden hoses"
    "Do you pump septic tanks?": "don't handle septic tanks"
    "Do you work on boilers?": "Tabor Heating"
    "I run a little cafe on Division. Do you do businesses?": "homes only"
  unanswerable:
    - "What's the interest rate on the financing?"  # near miss
    - "How much is a city permit for a water heater?"  # near miss
    - "Are there any rebates for going tankless?"  # near miss
    - "How many days does a whole-house repipe take?"  # near miss
    - "Do you repipe with copper or PEX?"  # near miss
    - "What's the phone number for Tabor Heating?"  # near miss
    - "Do I get a copy of the video from the sewer camera?"  # near miss
    - "What brand of toilet do you recommend?"  # near miss
    - "Do you install water softeners?"
    - "Can you test my water for lead?"
    - "Is there a charge if I cancel?"
    - "Do you do backflow testing for sprinklers?"
    - "Do any of your plumbers speak Russian?"
    - "Are you a union shop?"
    - "Do you work with American Home Shield?"
    - "Do you have a yearly maintenance plan?"
