"""The ways to say yes and no, and the words that take the force out of a yes."""

from voice_agent.call.booking import Change
from voice_agent.understanding.en.utterance import CLAUSE_END, CLAUSE_START, phrases, word_set
from voice_agent.understanding.en.vocabulary import HESITATION

_GOOD = (
    "(?:right|correct|fine|good|great|perfect|okay|alright|all right|ideal|lovely|wonderful|excellent|nice"
    "|fantastic|awesome|brilliant|super|cool|acceptable|true|accurate|spot on|splendid|grand|better|amazing"
    "|fabulous|marvell?ous|terrific|superb|outstanding|convenient|suitable|satisfactory|agreeable|doable"
    "|champion"
    "|perfecto|sweet|valid)"
)
_VERY = (
    "(?:(?:all|also|just|very|really|absolutely|exactly|quite|perfectly|totally|completely|entirely|about"
    "|pretty|much) )*"
)
_AFTER_GOOD = rf"(?:{CLAUSE_END}|(?= (?:thanks?|then|please|see|(?:by|with|for) me)\b))"

# These hold a word of refusal, change or doubt, and mean nothing of the sort.
NOT_A_NO = phrases(
    "no (?:problems?|worries|doubt|changes?(?: needed| required)?|objections?|complaints|corrections)"
    "|not a problem",
    "mov(?:e|ing) (?:ahead|forward)(?: with (?:it|that))?$|(?:(?<=yes )|(?<=yes , )|(?<=please , ))if "
    "(?:possible|you (?:can|could|would|will|please|dont mind))$",
    "nothing (?:to|needs) chang\\w+|dont change (?:a thing|anything)",
    f"why not{CLAUSE_END}|cant wait|(?:dont|wouldnt) mind|couldnt be better",
)
YES = phrases(
    "yes+|yeah?|yeh|yah?|yea?p|yup|aye|sure(?:ly| thing)?|okay|okey|okie(?: dokie)?|alrighty|righto|alright"
    "|all right|m+ ?h+m+|uh huh",
    "absolutely|definitely|certainly|exactly|precisely|indeed|of course|by all means|affirmative|roger",
    "agreed|confirmed|approved|accepted|i (?:agree|confirm|accept|approve)|you bet|you(?:ve)? got it",
    "go ahead|go on then|go for it|please do|proceed|(?:do|book|confirm|take|please try) (?:it|that)"
    "|lock it in|sign me up",
    "(?:that|it|thatll|itll|thatd)(?: will| would| should| can)? (?:work(?: out)?|do|suit)"
    "|(?<!what )works(?: out)?|suits me",
    f"(?:im|i am|were|we are) {_VERY}(?:{_GOOD}|happy) with (?:that|it|this|those|these)|(?:{_GOOD}|okay) "
    "(?:by|with|for)"
    " me",
    "(?:(?:thats|that is|it is|its|(?:seems|sounds) (?:like|as))(?: exactly| just)?|^just|^exactly) what "
    "(?:i (?:want|need|said|asked|would like)\\w*|id like|im (?:looking for|after))",
    "give (?:it|that) a (?:go|try|shot|whirl)|you (?:have|got) (?:it|that|everything)(?: all)? "
    "(?:right|correct)|nailed it",
    "(?:this|everything|all) works?|suits? (?:me|us)|make (?:it so|the (?:appointment|booking|reservation))"
    "|bingo|ten four",
    f"{CLAUSE_START}(?:true|totally|naturally|gladly|obviously|yer|yas|si|for sure|no doubt|go on"
    f"|carry on){CLAUSE_END}",
    "(?:you )?(?:heard|understood)(?: me| it| that)? (?:right|correctly)|good to go|in order|right on$"
    "|right you are",
    f"{CLAUSE_START}(?:i )?(?:like|love) (?:it|that)|(?:that|it) does work|sounds like a (?:winner|deal)"
    "|thats the ticket",
    "(?:put|pencil|book) me (?:in|down)|please (?:book|confirm|reserve)|(?:correct|right) on all counts"
    "|(?:good|great|nice) (?:job|work)",
    f"(?:im|i am) (?:free|available)(?: then| at that time)?{CLAUSE_END}",
    f"{CLAUSE_START}(?:very well|fair enough|good (?:enough|deal)|nice I+|confirming|(?:im|i am)"
    f" satisfied){CLAUSE_END}",
    "(?:id|i would) like to confirm$|go through with it|get it (?:done|booked)|make it happen|^k$",
    "will do|thats (?:it|the one)|that is it|(?:id|i would) (?:like|love) that|sounds like a plan",
    f"(?:thats?|its|is|are|be|sounds?|looks?|seems?|youre|everythings) {_VERY}{_GOOD}",
    "(?:got|have) (?:all (?:of )?)?(?:it|that|everything)(?: all)? (?:right|correct)",
    "(?:exactly|just) as i (?:said|asked|wanted)|you have my (?:permission|consent|blessing)",
    f"{CLAUSE_START}(?:(?:{HESITATION}|oh|okay|well) )?{_VERY}{_GOOD}{_AFTER_GOOD}",
    f"{CLAUSE_START}(?:i (?:(?:sure|certainly|really) )?(?:do|would|am|will)|it is|please|confirm|deal"
    f"|y){CLAUSE_END}",
)
NO = phrases(
    r"no+(?! (?:later|earlier|one|idea|preference)\b)|nope|nah|naw|uh uh|nuh uh|mm mm|^n$",
    "negatory|no way|nay|by no means|inaccurate|i (?:disagree|refuse|decline)|(?:not|isnt) so(?= [,.]|$)",
    "not (?:right )?(?:now|this (?:minute|moment))",
    "negative|incorrect|wrong|false|untrue|changed my mind|hold off|ill pass",
    f"(?:not|isnt|arent|doesnt (?:sound|look|seem)) (?:the )?{_VERY}(?:{_GOOD}|it|what i|going to work)",
    "not (?:really|quite|exactly|now|yet|at all|that|for me|interested|necessary|happening|the case)",
    "not (?:(?:at )?this (?:time|moment)|at the moment|for now|just (?:now|yet))",
    "(?:absolutely|definitely|certainly|of course|rather|prefer|better|afraid|probably|think|guess) not",
    "(?:dont|do not) (?:(?:think|believe)(?! (?:i|you) (?:got|have|gave|know|caught))|book|do (?:it|that)"
    "|(?:want|need) (?:it|that|to|an?)|go ahead)",
    "(?:dont|do not) (?:confirm|bother|agree)|cant (?:do|make)",
    "(?:doesnt|wont|wouldnt|does not|will not) (?:work|do|suit)",
    f"{CLAUSE_START}(?:please |i )?(?:dont|do not|cant|stop|never){CLAUSE_END}",
    f"{CLAUSE_START}(?:it isnt|(?:its|it is|thats|im|i am) not){CLAUSE_END}",
)
# Often no more than "I heard you".
ACKNOWLEDGEMENT = phrases(
    f"(?:{CLAUSE_START}|(?<=oh )|(?<=okay ))(?:okay|alright|all right|right)|m+ ?h+m+|uh huh"
)
PUT_OFF = phrases(
    "(?:maybe|may be|probably|perhaps|possibly|okay|do (?:it|that)) (?:later|in a (?:bit|while)|(?:some )?"
    "(?:an)?other time|not)",
    f"^not D+{CLAUSE_END}",
)
# Backing out politely, often after an "okay". What they will call back to do is not asked for now.
WITHDRAWAL = phrases(
    f"(?:{CLAUSE_START}|(?:ill|will|well|lets|just|better|case|then|okay|oh|please|we) )"
    "leave (?:it|that|that one|his|hers|theirs) for (?:now|the moment|the time being|I+)",
    # "Yes, leave it" is not one of these: it may agree to keep an appointment.
    f"(?:ill|lets|case|case ,)(?: just)? leave (?:it|that)(?: there| then| thanks)?{CLAUSE_END}",
    "(?:ill|i will|well|(?:i|id) (?:need|want|like|have) to)(?: just| have to| need to)* "
    "(?:think (?:about (?:it|that)|it over)|have a think|sleep on it|get back to you)",
    "(?:ill|i will|well|let me|i can)(?: just| have to| maybe)*"
    " (?:(?:call|ring|phone)(?: you)? (?:back|again|I+)|try(?: again)? I+|(?:call|try) another time)"
    "(?!(?: I+)?(?: ,)? if)(?: I+)?(?: (?:to|and) (?:re ?)?(?:book|schedule))?",
    "(?:lets not|i wont|i will not) bother",
)
NOTHING_MORE = phrases(
    "(?:im|i am|were) (?:all )?(?:good|fine|okay|set|alright)(?! with)|nothing (?:else|more|for now)",
    f"{CLAUSE_START}nothing{CLAUSE_END}|(?:covers|takes care of) (?:it|everything)",
    r"(?:thats|that is|(?:thatll|that will) be) (?:all|everything)(?! (?:right|correct|good|fine)\b)",
    "(?:dont|do not|wont) need anything",
)
_PAUSING = "let me (?:check|see|think|look|ask)|hold on|hang on|wait|one (?:moment|second|sec|minute)"
# Doubt that counts even inside a question.
PAUSING = phrases(_PAUSING, "not (?:so |too |really |quite )?(?:sure|certain)|maybe|perhaps")
UNSURE = phrases(
    "not (?:so |too |really |quite )?(?:sure|certain)|dont know|dunno|no idea",
    "maybe|perhaps|possibly|probably|might|i (?:guess|suppose|think)",
    _PAUSING,
)
RESERVATION = phrases(
    "but|though|although|however|except|unless|only|provided|providing|assuming|(?:as|so) long as",
    "depends|actually|sorry|not|dont|cant|wont|first|before",
)
CHANGE = phrases(
    "instead|rather|prefer|change|switch|different|another|other|meant?",
    f"should be(?! {_VERY}{_GOOD}\\b)",
    f"make (?:it|that)(?! (?:so|happen|appointment|booking|please)\\b)(?! as\\b)(?!{CLAUSE_END})",
)

# What may stand beside a yes without changing it.
HARMLESS = word_set("""
    a an the and so then that thats this it its is are was be will would ill i im id am me my us we you your
    youre to for on at in with of by all very much really just oh ah well um uh er hmm please thanks thank
    cheers good great fine perfect right correct lovely wonderful excellent nice best cool awesome fantastic
    sounds sound looks seems work works do does can could may should like love want wanted what need needed
    said asked see there bye goodbye now appreciate appreciated help helpful lot got have has everything
    details book booking booked appointment confirm time day date name number go ahead happy glad suits
    sir maam madam dear many kind thatll thatd itll lets schedule reserve one mine make try also
    further those these they again sure absolutely exactly definitely totally completely entirely
    seem sounding working suit fit fits agree agreed accept proceed continue finalize finalise complete
    choice option plan idea deal info indeed pretty whole amazing fabulous superb
    pleased delighted excited grateful thankful youve weve ive been convenient suitable
    certainly alright okay mentioned stated described requested slot spot visit
    nicely matches needs did checking consider
    were ta ever finally doctor dentist stylist salon place clinic office
    everythings kindly appreciation assistance
    helping doing making scheduling setting up youd wow yay hey buddy
    made correctly rightly properly
    ready set done too as perfectly quite way looking forward information arrangement reservation
""")
# Each of these agrees to its own kind of change, and to no other.
DOING = {
    Change.BOOK: phrases("(?:book|schedule|reserve) (?:it|that|me)(?: in)?"),
    Change.MOVE: phrases("(?:move|reschedule|change|switch|swap)(?: (?:it|that|me|over|from))*|moved"),
    Change.CANCEL: phrases(
        "cancel(?:led|ed)?|(?:delete|remove|scrap) (?:it|that)|(?:take|call) it off|get rid of it"
    ),
}
NOT_DOING = phrases(
    "(?:dont|do not|not|never|no need to)(?: (?:want|need|wish|you|to))* (?:cancel|move|reschedule)",
    "keep (?:it|that|my|the)|leave (?:it|that) (?:as|where|alone|be)",
)
