# Model-written and model-labelled.
# The right passage for an answerable question holds the words after it.
dental:
  file: ../../../voice_agent/simulation/scenarios/businesses/dental.yaml
  answerable:
    "I've never been to you before, what do I need to have with me?": photo ID
    "How early should I get there for my first appointment?": fifteen minutes early
    "Can you get my X-rays sent over from my old dentist?": previous dentist
    "Does my doctor have to refer me?": do not need a referral
    "What do you charge if I don't show up?": "$50"
    "Um, what happens if I'm running like twenty minutes late?": ten minutes late
    "Can I pay with my HSA card?": HSA
    "Is it okay if I write you a check?": personal checks
    "I was wondering whether I could pay in installments.": six monthly payments
    "Is there a discount for seniors?": 65 and over
    "What does the membership plan include?": two cleanings
    "Can I go in the room with my daughter while she's being treated?": sit in the treatment room
    "How long does it take to get a copy of my records?": five business days
    "My husband uses a wheelchair, will he be able to get in?": ramp
    "Which bus goes to your office?": number 22
    "How much extra is the laughing gas?": "$75"
    "I'm six months pregnant, can I still get my teeth cleaned?": throughout pregnancy
    "Do you guys do Invisalign?": clear aligners
    "Can you pull a wisdom tooth?": removes wisdom teeth
    "Is there any mercury in the fillings you use?": mercury amalgam
    "I'm allergic to latex, what kind of gloves do you use?": latex-free
    "I take warfarin, do I need to come off it?": Keep taking blood thinners
    "Does anyone there speak Spanish?": speaks Spanish
    "How long is my mouth going to be numb?": two to three hours
    "When can I smoke again after having a tooth pulled?": 72 hours
    "Do I have to come back to get the stitches out?": Stitches dissolve
    "Can I drink coffee after getting my teeth whitened?": Avoid coffee
    "My temporary crown fell out, what should I do?": glue it back
    "What would a root canal run me?": "$850"
    "How much is a night guard?": "$425"
    "How many appointments does it take to get a crown?": two visits
    "Do you charge for a second opinion?": second opinion
    "Can you fix a broken denture?": repaired the same day
    "What's the price for sealants?": "$45"
  unanswerable:
    - How much are veneers?
    - Do you take CareCredit?
    - Can I pay with Venmo?
    - Is there a discount for teachers?
    - Does anyone there speak Mandarin?
    - How much does Invisalign cost?
    - Can you put me under general anesthesia?
    - How long does a root canal take?
    - What does a set of dentures cost?
    - Where did Dr. Lindgren go to school?
    - Which train station is closest to you?
    - Can I fly the day after an extraction?
    - What's the Wi-Fi password?
    - I'm allergic to penicillin, is that a problem?
    - Do you take Aetna?
    - Does whitening hurt?
    - How do I cancel my membership plan?
salon:
  file: ../../../voice_agent/simulation/scenarios/businesses/salon.yaml
  answerable:
    "What do you charge for balayage?": "£130"
    "How long would I be in for a keratin smoothing?": 2.5 hours
    "How much is it to get my hair put up for prom?": "£55"
    "My son's eight, how much would his haircut be?": "£18"
    "Do you do anything off for students?": "15%"
    "I work for the NHS, do I get a discount?": NHS staff
    "Do I get anything if I refer a friend?": Recommend a friend
    "Do you sell Moroccanoil?": Moroccanoil
    "I bought a shampoo and haven't opened it, can I bring it back?": within 14 days
    "Should I come in with clean hair for my colour?": washed a day or two before
    "Erm, I had it dyed yesterday, when am I allowed to wash it?": 48 hours
    "Is it alright to dye my hair when I'm expecting a baby?": During pregnancy
    "My daughter's fourteen, is she old enough to have her hair coloured?": under sixteen
    "I've got henna on my hair, can you bleach it?": over henna
    "Have you got anyone who's good with curly hair?": Niamh is trained
    "How often do the extensions need redoing?": six to eight weeks
    "Could I get a perm with you?": perms
    "Can I go swimming after the keratin treatment?": swimming pools
    "Is your hair dye cruelty free?": not tested on animals
    "How long does my hair have to be to give it to charity?": twelve inches
    "Will I have to pay a deposit?": "£20 deposit"
    "What's the charge if I cancel last minute?": half the price
    "Can I pay in cash?": cashless
    "Can I leave a tip on my card?": Tips can be added
    "When does my gift voucher run out?": twelve months
    "I don't like how my colour turned out, will you fix it?": adjust your cut or colour
    "Is the salon wheelchair accessible?": portable ramp
    "I wear a headscarf, is there somewhere private I could have it done?": private room
    "Am I allowed to bring my dog along?": dogs are welcome
    "How far are you from the train station?": Temple Meads
    "How far ahead of the wedding should I have the trial?": six to eight weeks before
    "How much do you charge per bridesmaid?": "£50"
    "Would someone be able to come out to our wedding venue?": thirty miles
    "Do you do makeup as well?": do not offer make-up
  unanswerable:
    - How much are extensions?
    - Do you sell Redken?
    - Is there a discount for pensioners?
    - Do you take Klarna?
    - Do you do eyebrow threading?
    - How much is a scalp massage?
    - How long does toner last?
    - Can I have my hair coloured while I'm on chemotherapy?
    - Do you do dreadlocks?
    - Which bus stops near the salon?
    - Have you got Wi-Fi?
    - How much for the groom's hair on the wedding day?
    - Can I buy a gift voucher online?
    - What do you pay your apprentices?
    - Do you serve prosecco?
    - Is there formaldehyde in the keratin treatment?
    - Do you sell wigs?
garage:
  file: ../../../voice_agent/simulation/scenarios/businesses/garage.yaml
  answerable:
    "Do you guys work on Subarus?": Subaru
    "I've got a hybrid, is that something you can service?": service hybrids
    "Could you take a look at my motorcycle?": motorcycles
    "What do you charge to rotate tires?": "$25"
    "How much to fix a flat?": "$30"
    "Uh, how much is it to get the AC recharged?": "$149"
    "What's a coolant flush cost?": "$119"
    "My check engine light's on, what do you charge to diagnose it?": "$95"
    "Can you check whether my battery's any good?": test batteries
    "I'm looking at a used car, can you check it over before I buy it?": pre-purchase
    "Do you replace windshields?": windshield replacement
    "Can I get my emissions test done with you?": testing stations
    "Are your mechanics certified?": ASE certified
    "Does it cost anything to get a quote?": estimates are free
    "What's your hourly rate?": "$135"
    "If I buy the part myself will you put it in?": customers supply
    "Do you use aftermarket parts or the real ones?": original manufacturer
    "Do you take American Express?": American Express
    "Is there an extra fee for using a credit card?": surcharge
    "Do you have any kind of financing?": financed
    "I'm a veteran, do you have a discount for that?": Veterans
    "How do I get my car if I can't be there until after you close?": lockbox
    "Can my wife pick the car up for me?": Someone else can collect
    "Is there internet in the waiting area?": Wi-Fi
    "What time does the shuttle stop running?": "4:30"
    "How much would it be to get it towed to you?": Mesa Towing
    "What kind of oil do you put in?": full synthetic
    "Can I bring you my old oil to get rid of?": recycling
    "Can you keep my winter tires over the summer?": off-season tires
    "My new brakes are squeaking, is that normal?": first 200 miles
    "Is it safe to drive with the engine light on?": keep driving
    "At what mileage does the timing belt need doing?": 90,000 miles
    "How many vehicles do I need for a fleet account?": three or more
    "Could you send me my car's service history?": service history
  unanswerable:
    - Do you work on BMWs?
    - How much is a new battery?
    - What does a new transmission cost?
    - Do you take PayPal?
    - Do you give a student discount?
    - How much are spark plugs?
    - Do you do window tinting?
    - What time is the first shuttle in the morning?
    - How long does a coolant flush take?
    - What brands of tires do you sell?
    - What's the interest rate on the financing?
    - How often should I change the transmission fluid?
    - Can I bring my dog into the waiting room?
    - Do you buy used cars?
    - How much does a water pump cost?
    - Do you work on diesel engines?
    - My airbag light is on, can I keep driving?
