# More model-labelled questions to tune on: other trades, looser prose, and answers typed by staff.
clinic:
  answerable:
    "How long does a refill take?": two working days
    "I need more of my pills, how do I get a refill?": Ask your pharmacy
    "Can I get my ADHD medication refilled without coming in?": controlled substances
    "Could the doctor just call in some antibiotics?": never prescribed
    "Do you draw blood there?": drawn on site
    "Do I have to fast before my cholesterol test?": nothing but water
    "When will my lab results be back?": within three days
    "Will somebody call me if my results are bad?": nurse will phone
    "Where do I go for an MRI?": Lakeside Imaging
    "How much is a flu shot?": "$30"
    "When do the flu shots come in?": late September
    "Hi there, I'm calling to find out if you have the shingles vaccine.": shingles
    "Can I get a yellow fever shot?": travel clinic
    "Do I need to download an app for the video visit?": no app
    "How do I get the link for my video appointment?": texted a link
    "Can I do a video visit if I'm out of state?": in the state
    "What's the fee for a sports physical?": "$40"
    "How long does disability paperwork take?": 7 days
    "Can I get a doctor's note for my job?": Sick note
    "How much is a sick note?": Sick note
    "How much would an interpreter cost me?": Interpreters
    "When do I pay my copay?": at check-in
    "Can I pay my bill online?": paid online
    "I can't afford my bill, is there any help?": sliding scale
    "Who do I talk to about billing?": Denise
    "What's the charge for a bounced check?": "$35"
    "I've got a cough, should I wear a mask?": side entrance
    "Can I ask for a chaperone?": chaperone
    "My mother is deaf, can you get a sign language interpreter?": Sign Language
    "Am I allowed to vape outside?": vaping
    "Do you have a lost and found?": Lost property
    "I forgot my password for the portal.": choose Reset
    "Why can't I see my son's portal account any more?": turns thirteen
    "How do I make a complaint?": Tom Reyes
    "Who's the practice manager?": Tom Reyes
  unanswerable:
    - Do you have the COVID vaccine?
    - How much is the shingles shot?
    - Does the flu shot have side effects?
    - How much is an MRI?
    - Do you do ultrasounds?
    - What's the number for Lakeside Imaging?
    - Which pharmacy is the cheapest?
    - How much does a video visit cost?
    - How long is a video visit?
    - Can you write a letter for jury duty?
    - How much is my copay?
    - Can I take my thyroid pill before the blood test?
    - What's a normal cholesterol level?
    - Do you do drug tests for employers?
    - How do I change my email address on the portal?
    - Is there an elevator?
    - Do you sell masks?
    - Can I get a female doctor?
    - When does Denise get back from vacation?
    - Do you prescribe Ozempic?
groomer:
  answerable:
    "Does my dog need to have had his shots?": rabies
    "Should I feed her before I bring her in?": big meal
    "How old does a puppy have to be?": twelve weeks
    "What's the price of a puppy's first groom?": "$25"
    "She's in heat at the moment, can she still come?": in heat
    "How much to get his nails clipped?": "$15"
    "Do you brush teeth?": Teeth brushing
    "He's got fleas, can you do anything about that?": Flea bath
    "What do you charge for deshedding?": "$30"
    "Do you clean ears?": Ear cleaning
    "How long does the grooming take?": two to three hours
    "How will I know when he's ready?": we text you
    "Can I stay with my dog?": stay to watch
    "Do you sedate the dogs?": never sedate
    "Would you ever put a muzzle on him?": soft muzzle
    "Do you use cage dryers?": dried by hand
    "Her fur's really matted, is that going to cost more?": adds $20
    "My dog has sensitive skin, what shampoo do you use?": oatmeal
    "Can I bring my own shampoo?": medicated shampoo
    "How often should a poodle be groomed?": every six weeks
    "Will you shave my husky?": double-coated
    "Do you do cats?": Monday mornings
    "Could you trim my rabbit's nails?": guinea pigs
    "What if I'm late picking him up?": $10 an hour
    "Can he stay overnight?": board overnight
    "Is there a discount for two dogs?": save $5
    "Is there a weight limit?": 120 pounds
  unanswerable:
    - How much is it to groom a cat?
    - Do you clip birds' wings?
    - Do you do ferrets?
    - How much is anal gland expression?
    - How long does a nail trim take?
    - Do you do puppy training classes?
    - Can you dye my poodle pink?
    - Do you sell dog food?
    - Where can I get a rabies vaccination?
    - Can you recommend a vet?
    - Do you groom dogs with epilepsy?
    - Do you remove ticks?
    - How often should I bathe my cat?
    - Do you have a mobile van?
    - Is there a discount for rescue dogs?
    - What conditioner do you use?
    - Do you offer dog walking?
staff:
  answers:
    "Do you have wifi?": Yes, the password is on the front desk.
    "Is there somewhere to lock up a bike?": There's a rack to the left of the door.
    "do you take delta dental": Yes, we're in network with their PPO plans.
    "How much are veneers?": They start at $900 a tooth.
    "Um, do you guys sell gift cards?": We do, at reception.
    "Can I bring my baby?": Of course. There is room for a stroller.
    "Are you hiring?": Not at the moment, but you can email us a resume.
    "How long does a deep cleaning take?": About ninety minutes.
    "Do you have an elevator?": No, there are twelve stairs.
    "Can I charge my electric car there?": The nearest charger is at the library.
    "Does anyone speak French?": Yes, Claire does.
    "Can I get a receipt for my taxes?": Ask at the desk and we'll print one for the whole year.
    "Do you do house calls?": Only for housebound clients within five miles.
    "What's your email address?": It's hello at example dot com.
  answerable:
    "Is there Wi-Fi I can use?": password
    "Can I get on the internet there?": password
    "Where can I leave my bicycle?": rack
    "Have you got a bike rack?": rack
    "Do you accept Delta Dental?": PPO
    "I have Delta Dental, are you in network?": PPO
    "What do veneers cost?": "$900"
    "I was wondering what the price is for a veneer.": "$900"
    "Can I buy a gift card?": at reception
    "Do you do gift certificates?": at reception
    "Is it okay if my baby comes with me?": stroller
    "Can I come with my newborn?": stroller
    "Do you have any job openings?": resume
    "Are you guys hiring right now?": resume
    "How long is a deep cleaning?": ninety
    "How much time should I allow for a deep clean?": ninety
    "Is there an elevator in the building?": twelve stairs
    "Are there stairs?": twelve stairs
    "Do you have a charger for electric cars?": library
    "Is there someone who speaks French?": Claire
    "I need a receipt for my tax return.": whole year
    "Do you make home visits?": housebound
    "What's the best email for you?": example dot com
    "Can I have your email?": example dot com
  unanswerable:
    - Do you take MetLife?
    - Do you take cards?
    - How much are crowns?
    - How long do veneers last?
    - Do gift cards expire?
    - Can I bring my dog?
    - How much is a deep cleaning?
    - Does a deep cleaning hurt?
    - Does anyone speak German?
    - Can I charge my phone there?
    - What's your fax number?
    - Do you do video calls?
    - Do you sell toothpaste?
    - Is there somewhere to leave my luggage?
    - Do you have a restroom?
    - How much is a house call?
    - Do you charge tax?
    - What's your mailing address?
