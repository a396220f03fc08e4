# Model-labelled. The search's weights and threshold are set on these alone.
# The right passage for an answerable question holds the words after it.
dental:
  answerable:
    "What should I bring to my first visit?": photo ID
    "Do you need to see my ID?": photo ID
    "Is there paperwork to do as a new patient?": medical history form
    "I'm switching dentists, how do I transfer my charts to you?": previous dentist
    "Do I need a referral to come see you?": do not need a referral
    "Is there a cancellation fee?": "$50"
    "So how much notice do I have to give so I don't get charged?": 24 hours
    "What's your policy on being late?": ten minutes late
    "Do you take Discover?": Discover
    "Which credit cards do you accept?": Mastercard
    "When do I have to pay?": due on the day
    "Can I just pay cash?": accept cash
    "Do you still take checks?": personal checks
    "Do you offer payment plans?": six monthly payments
    "Do you charge interest if I pay monthly?": no interest
    "I'm seventy, do older people get anything off?": 65 and over
    "I don't have insurance, is there some kind of plan I can join?": membership plan
    "How much is the membership?": "$299"
    "Can I drop my teenager off or does a parent have to stay?": legal guardian
    "Is there a fee for a copy of my dental records?": records are free
    "Is your office handicap accessible?": ramp
    "What floor are you on?": ground floor
    "Can I bring my service dog?": Service dogs
    "Do you have wifi?": Wi-Fi
    "Can I get there by bus?": number 22
    "I get really anxious at the dentist, is there anything you can give me?": nitrous oxide
    "Will I be okay to drive after the nitrous?": drive yourself home
    "Do you offer sedation?": nitrous oxide
    "Can I have X-rays if I'm pregnant?": after the birth
    "How often do I need to get X-rays taken?": once a year
    "How long does Invisalign take?": twelve to eighteen months
    "Hi, yeah, I wanted to ask if you do regular metal braces.": orthodontist
    "My wisdom tooth is impacted, can you take it out there?": oral surgeon
    "Are your fillings white or silver?": tooth-colored
    "Are your gloves latex free?": latex-free
    "I'm on blood thinners, is that an issue?": Keep taking blood thinners
    "Where did Dr. Okafor study?": University of Michigan
    "What languages do your staff speak?": speaks Spanish
    "How soon can I eat after a filling?": before you eat
    "My tooth's sensitive to cold since the filling, is that normal?": up to two weeks
    "How long do I keep the gauze in?": 45 minutes
    "Can I use a straw after my extraction?": 72 hours
    "What can I eat after getting a tooth out?": soft foods
    "When can I work out again after an extraction?": Avoid the gym
    "How long do the stitches take to dissolve?": ten days
    "How long does teeth whitening last?": one to two years
    "Is red wine okay after whitening?": Avoid coffee
    "Do you charge to put a temporary crown back on?": glue it back
    "Um, could you tell me how much a crown is?": "$1,150"
    "What does it cost to have a tooth pulled?": "$180"
    "How much is the whitening kit you take home?": "$220"
    "I grind my teeth, do you make guards for that?": "$425"
    "What do you charge for fluoride?": "$35"
    "Will I get an estimate before you start?": written estimate
    "What happens if my crown breaks after a couple of years?": within five years
    "Another dentist says I need a lot of work, can I get a second opinion?": second opinion
    "How quickly can you repair dentures?": repaired the same day
    "Do you do root canals?": "$850"
  unanswerable:
    - How much is a bridge?
    - What does an implant cost?
    - How much do X-rays cost?
    - How much are metal braces?
    - Do you take Apple Pay?
    - Do you accept Medicaid?
    - Are you in network with Delta Dental?
    - Do you have a military discount?
    - Do students get money off?
    - Does anybody speak Polish?
    - Do you have a sign language interpreter?
    - Do you do Botox?
    - Do you treat sleep apnea?
    - How long does an extraction take?
    - How long do sealants last?
    - How long has Marisol worked there?
    - Can I take ibuprofen after a filling?
    - Can I drink beer after an extraction?
    - Should I stop my insulin before treatment?
    - Is whitening safe for teenagers?
    - What should I eat after a root canal?
    - Is there a TV in the waiting room?
    - Do you have a bike rack?
    - Does the membership plan cover my whole family?
    - Who makes your crowns?
    - What color are the night guards?
    - Do you sell electric toothbrushes?
    - Um, I was wondering if you do gum surgery.
    - Are you hiring hygienists?
    - How often should I floss?
    - Can I pay my bill online?
    - What's the weather like today?
    - Is a root canal painful?
    - Do I have to wear a mask in the building?
salon:
  answerable:
    "How long does balayage take?": 3 hours
    "What's the price of the keratin treatment?": "£160"
    "How much is an Olaplex treatment?": "£25"
    "How much would a toner be?": "£22"
    "Do you trim beards?": Beard trim
    "What do kids' haircuts cost?": "£18"
    "Which days is the student discount?": Tuesdays and Wednesdays
    "Is there an NHS discount?": NHS staff
    "Have you got a loyalty scheme?": loyalty card
    "How many stamps do I need for the free blow-dry?": six stamps
    "What brands do you carry?": Davines
    "Can I buy Kerastase from you?": Davines
    "What's your returns policy on products?": within 14 days
    "Do I need to wash my hair before I come in for highlights?": washed a day or two before
    "What shampoo should I use on coloured hair?": sulphate-free
    "How long should I leave it before washing after a colour?": 48 hours
    "I'm pregnant, can I still get highlights?": During pregnancy
    "How old do you have to be to get your hair dyed?": under sixteen
    "I used henna a while ago, is that a problem for colouring?": over henna
    "Do any of your stylists do Afro hair?": Niamh is trained
    "What sort of extensions do you do?": tape-in
    "Who does the hair extensions?": Priya fits
    "Hiya, I was just wondering, do you do perms at all?": perms
    "How many months will the keratin last me?": three months
    "I'm vegan, is the colour you use okay for me?": vegan
    "Do you test on animals?": not tested on animals
    "I'd like to donate my ponytail, do you do that?": twelve inches
    "How much is the deposit?": "£20 deposit"
    "Does the deposit get taken off what I pay at the end?": final bill
    "What happens if I don't turn up?": half the price
    "What's your cancellation policy?": half the price
    "I'm stuck in traffic, how late can I be?": fifteen minutes
    "Do you take Apple Pay?": Apple Pay
    "Can I pay by card?": debit and credit cards
    "How do I tip my stylist?": Tips can be added
    "How long are the vouchers valid for?": twelve months
    "Can I get my money back if I hate my haircut?": do not give refunds
    "What if I'm not happy with the cut?": adjust your cut or colour
    "Are there any steps to get in?": one step
    "Do you cater for women who wear a hijab?": private room
    "Are you dog friendly?": dogs are welcome
    "Do you have oat milk?": oat milk
    "Can I get a coffee while I'm there?": on the house
    "I'm not one for small talk, can I have a silent appointment?": quiet appointment
    "What's the nearest station?": Temple Meads
    "Are you taking on any apprentices?": every September
    "What should I bring to my bridal trial?": Bring your veil
    "How much is the bride's hair on the day itself?": "£180"
    "What about flower girls, how much are they?": flower girls
    "Do you charge for travel to a wedding?": 50p a mile
    "What's the earliest you could start on the wedding morning?": 6 AM
    "Can you recommend a make-up artist?": two local artists
    "How do I reserve my wedding date?": booking fee
    "When do I pay the rest for the wedding?": balance is due
  unanswerable:
    - How much is a hot towel shave?
    - What do you charge for a relaxer?
    - How much is a colour correction?
    - Do you stock Aveda?
    - Do you sell GHD straighteners?
    - Do teachers get a discount?
    - Is there a birthday offer?
    - Can I pay by bank transfer?
    - Do you accept PayPal?
    - Do you do nails?
    - Do you do lash extensions?
    - Can you do box braids?
    - Do you do home visits for the elderly?
    - How long does balayage last?
    - How long does it take to fit extensions?
    - Where does the hair for your extensions come from?
    - Can I have keratin smoothing while breastfeeding?
    - Is your colour ammonia free?
    - Can you cut my hair if I've got head lice?
    - Is there a toilet I can use?
    - Do you have baby changing?
    - Can I bring my cat?
    - Do you do sandwiches or anything to eat?
    - How far are you from the airport?
    - I've lost my gift voucher, can you replace it?
    - Can I rent a chair in your salon?
    - How much is the mother of the bride?
    - Do you sell veils?
    - Where did Niamh train?
    - Erm, do you know if Callum does skin fades?
    - Can I use a sunbed after a colour?
    - Who won the football last night?
    - How much is the Davines shampoo?
garage:
  answerable:
    "Can you work on a Honda?": Honda
    "What makes of car do you service?": Chevrolet
    "I drive a Jeep Wrangler, do you work on those?": Jeep
    "Do you service electric vehicles?": not fully electric
    "Can you fit an RV in there?": RVs
    "What's the heaviest truck you can lift?": 10,000 pounds
    "How much is a tire rotation?": "$25"
    "What do you charge for repairing a flat tire?": "$30"
    "Do you recharge air conditioning?": "$149"
    "What's the price on changing transmission fluid?": "$189"
    "I've got a headlight out, how much to replace the bulb?": "$35"
    "How much for a cabin filter?": "$45"
    "Does the check engine fee go toward the repair?": "$95"
    "Do I need an appointment for a battery test?": test batteries
    "How much is a pre-purchase inspection?": pre-purchase
    "Do you do body work?": bodywork
    "Can you repaint my bumper?": bodywork
    "Where do I go for an emissions test?": testing stations
    "What qualifications do your technicians have?": ASE certified
    "Who owns the shop?": Alvarez
    "How long have you guys been in business?": "1998"
    "How long is an estimate good for?": 30 days
    "Will you call me before you do anything extra?": your approval
    "How much do you charge for labor?": "$135"
    "Can I bring my own parts?": customers supply
    "Do you use OEM parts?": original manufacturer
    "How long does it take for special order parts to come in?": two business days
    "Can I keep the old parts?": old parts back
    "Can I pay by check?": checks
    "What forms of payment do you take?": Mastercard
    "It's a big repair, can I pay it off over time?": financed
    "Do you do a military discount?": Veterans
    "I have an extended warranty, do you deal with them?": extended warranty
    "Can I pick up my car after hours?": lockbox
    "Is it okay if a friend collects the car?": Someone else can collect
    "Do you charge storage if I leave the car for a week?": "$20 a day"
    "Is there anything for my kids to do while we wait?": play corner
    "Can I go in the bay and watch you work?": not allowed
    "When's the last shuttle?": "4:30"
    "Do you have a towing service?": Mesa Towing
    "Yeah, so, how often am I supposed to change my oil?": 5,000 miles
    "Is the oil synthetic?": full synthetic
    "What's included in an oil change?": five quarts
    "My truck takes seven quarts, how much is the extra oil?": "$9"
    "Do you recycle old batteries?": recycling
    "How often should tires be rotated?": 6,000 miles
    "How much is tire storage?": "$80"
    "When should I put my snow tires on?": middle of October
    "I've got a nail in the sidewall, can that be patched?": sidewall
    "How many miles do brake pads last?": 30,000
    "The check engine light is blinking, what do I do?": pull over
    "Do you do the water pump with the timing belt?": water pump
    "Do you have accounts for businesses with several vans?": three or more
    "How does billing work for fleets?": one invoice a month
    "What discount do fleet customers get?": "12%"
    "Will you pick up our company vehicles?": from your yard
    "How long do you keep service records?": seven years
  unanswerable:
    - Do you work on Volkswagens?
    - Can you service an Audi?
    - I've got a Kia, do you work on those?
    - Do you fix boats?
    - How much is an alternator?
    - What does a new clutch cost?
    - How much are new tires?
    - How much is a brake fluid flush?
    - What do you charge for wiper blades?
    - How much is an AC compressor?
    - How much is a timing belt?
    - Do you take Discover?
    - Can I pay with Zelle?
    - Is there a senior discount?
    - Do triple A members get anything off?
    - Do you do detailing?
    - Can you install a trailer hitch?
    - Can you make me a spare key?
    - How long does a tire rotation take?
    - How long do batteries last?
    - How often should I replace the cabin air filter?
    - What pressure should my tires be at?
    - What brand of oil do you use?
    - The ABS light came on, what does that mean?
    - Does the shuttle take wheelchairs?
    - Is there a vending machine in the waiting room?
    - What's the phone number for Mesa Towing?
    - Do you take old tires for recycling?
    - Are you hiring technicians?
    - Do any of your mechanics speak Spanish?
    - Do you handle recalls?
    - Uh, do you guys sell snow chains?
    - Can you tell me a joke?
    - Will you match another shop's estimate?
