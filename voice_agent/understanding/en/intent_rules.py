"""The wordings that settle an intent outright.

Capitals stand for details already found: S a service, W a member of staff, D a day, T a time.
`Mark` lists the rest.
"""

from voice_agent.understanding.en.meaning import Intent
from voice_agent.understanding.en.utterance import CLAUSE_END, CLAUSE_START, Pattern, phrases

_WORD = r"(?: [^\s.?]+)"
_BOOKING = "(?:appointments?|bookings?|reservations?|visit|slot|session|meeting|table|S+)"
_SOMEONES = r"(?:his|her|their|N+|(?:[a-z]+ ){0,3}[a-z]+s)"
_ROLE = (
    "(?:person|humans?|human being|operator|receptionist|agents?|representatives?|rep|manager|supervisor|boss"
    "|reception|front desk|employee|colleague|staff member|member of (?:staff|the team|your team))"
)
_ANYONE = "(?:someone|somebody|anyone|anybody|whoevers?)"
_PERSON = f"(?:{_ROLE}|{_ANYONE}|people|assistant|owner|staff|team|office|desk|doctor|dentist|nurse|W+|H+)"
_MACHINE = (
    "(?:robot|bot|chatbot|machine|computer|recording|recorded|ai|a i|automated|artificial|program|software"
    "|virtual|synthetic|chat ?gpt|siri|alexa)"
)
_A_REAL = (
    "(?: (?:an?|just|really|actually|even|like|some|kind|sort|one|of|those|real|actual|live|someone"
    "|answering))*"
)
_LIVING = "(?:human|person|real|alive|flesh and blood|live (?:operator|agent|receptionist))"
_EITHER_KIND = f"(?:{_MACHINE}|{_LIVING})"
_SOMEWHAT = (
    "(?:I+|a|wee|bit|little|tad|few|minutes|slightly|really|very|so|just|probably|already|about"
    "|going to be|gonna be)"
)
_LEFT_WITH_US = (
    r"(?:my|our|the|his|her) (?:[a-z]+ ){0,2}(?:car|van|truck|vehicle|bike|results?|crown|dentures?|retainer"
    r"|aligners"
    r"|guard|prescription|glasses|lenses|parts?|order|x rays?|tests?|repairs?|tyres|tires|laptop"
    r"|S+(?= (?:done|passed)))"
)
_PROFESSIONAL = "(?:doctor|dentist|hygienist|nurse|stylist|hairdresser|barber|therapist|vet|mechanic|salon)"
_OUR_SIDE = "(?:you|youve|someone|somebody|W+|H+|this number|your (?:office|colleague|receptionist))"

# A request that is named in order to be refused, or only asked about.
NOT_REQUESTED = phrases(
    "(?:dont|do not|not|never|no need to|didnt|rather than|instead of)"
    "(?: (?:want|need|wish|like|trying|calling|looking|going|to|make))* "
    r"(?:cancel\w*|reschedul\w+|book|move|change|transfer|hang up|leave|an appointment"
    f"|(?:speak|talk) (?:to|with) (?:an? |the )?{_PERSON}|(?:want|need) an? {_ROLE}"
    f"|be (?:transferred|put through))",
    "(?:might|may) (?:have|need) to cancel(?=.* (?:fee|charge|cost|notice))",
    r"cancell?ation (?:policy|fees?|charges?|list)|(?:fee|charge|charged|happens) (?:\w+ ){0,3}cancel\w*",
)
# While a booking is being arranged, these are about that booking and start nothing new.
CARRYING_ON = phrases(
    "(?:book|schedule|move|push) (?:it|that|me)",
    "(?:make|change|move) the (?:appointment|booking|reservation)(?! i)",
)
# At the read-back of a cancellation, it is moving that would be something new.
CARRYING_ON_CANCELLING = phrases("cancel(?:led|ed)?(?! (?:both|all|the other|my other))")

# The first to match wins.
RULES: dict[Intent, Pattern] = {
    Intent.ARE_YOU_A_BOT: phrases(
        "is there an? (?:real |actual )?(?:human|person)(?: being)? on (?:this|the) (?:line|other end)",
        "(?:are you|arent you|youre|(?:think|bet|if) your|you are|you arent|is this|is that|this is|this isnt"
        "|you sound"
        "|is (?:your|this) voice)"
        f"(?: not)?{_A_REAL} {_EITHER_KIND}(?! (?:price|number|cost))",
        "(?:am i|(?:if|whether) (?:im|i am)) (?:talking|speaking|chatting|dealing|on|through)(?: the phone)? "
        f"(?:to|with){_A_REAL} {_EITHER_KIND}",
        f"(?:have i (?:got|reached)|did i (?:get|reach)|^you){_A_REAL} {_EITHER_KIND}",
        "how (?:real|human) are you|(?:what|who) exactly are you$|^what are you$",
        f"{_EITHER_KIND} or(?: not{CLAUSE_END}|{_A_REAL} {_EITHER_KIND})",
    ),
    Intent.WRONG_NUMBER: phrases(
        "wrong (?:number|place|business|company|shop|office)|mis ?dial+ed|dial+ed (?:\\w+ )?wrong"
        "|pocket dial\\w*",
        "(?:called|rang|rung|dial+ed|phoned)(?: you| this number)? by (?:mistake|accident)",
        "didnt mean to (?:call|ring|dial|phone)|(?:meant|was trying) to (?:call|ring|dial|phone) "
        "(?:someone|somewhere) else",
    ),
    Intent.MESSAGE: phrases(
        r"(?:leave|take|pass on|pass along)(?: \S+){0,3} (?:message|note|voicemail)",
        "^(?:an? )?message(?: please)?$",
        "(?:have|ask|get|can|could) (?:someone|somebody|them|him|her|W+|H+) (?:to )?(?:call|ring|phone) me",
        "(?:call|ring|phone) me back|give me a (?:call|ring)",
    ),
    Intent.HUMAN: phrases(
        rf"(?:speak|talk|speaking|talking|chat|a (?:\w+ )?word) (?:to|with)(?: \w+){{0,5}} {_PERSON}",
        rf"(?:{_ANYONE}|{_ROLE})(?: \w+){{0,3}} (?:to|can|could) (?:speak|talk|chat)",
        "(?:put|patch|putting) (?:me|us) (?:through|on to|onto|on with)"
        "|(?:be|get) (?:put through|transferred|connected)",
        "(?:transfer|connect|redirect) me|(?:forward|transfer|redirect) (?:my|this|the) call|ring through",
        "who (?:can|could|do|should) i (?:speak|talk) (?:to|with)",
        rf"(?:(?:pass|hand|switch|send) me|transfer)(?: over| on)? to(?: \w+){{0,3}} {_PERSON}",
        f"(?:real|live|actual) (?:person|people|human|agent)|{_ANYONE} (?:real|human|in charge)",
        f"{CLAUSE_START}(?:just )?(?:an? |the )?(?:{_ROLE}|transfer|customer service)"
        f"(?: please| now)?{CLAUSE_END}",
        "(?:get|give me|get me|want|need|like|prefer|(?:rather|me|i) have|bring in|fetch|me to|contact"
        "|contacting|reach|help from) "
        f"(?:an?|the|your) (?:{_ROLE}|assistant)",
        f"(?:contact|reach|get hold of|get in touch with) {_ANYONE}",
        f"(?:get|find|fetch) (?:me {_ANYONE}|{_ANYONE}(?: for me| please)?{CLAUSE_END})",
        f"(?:put|get) (?:(?:an?|the|your) )?{_PERSON} on(?: the (?:phone|line)| please)?{CLAUSE_END}",
        f"(?:is|are|any)(?: there)?(?: an?| the| any)? {_ROLE} "
        f"(?:there|around|available|free|in{CLAUSE_END})",
        f"(?:is|are) there (?:an?|any) {_ROLE}{CLAUSE_END}",
        "(?:looking for|asking for|ask for|hold of|reach|get me|(?:can|could) i (?:get|have)) H+",
        "(?:hold of|to reach|to catch|get me) W+|to catch H+",
    ),
    Intent.START_AGAIN: phrases(
        "(?:start|begin|starting)(?: (?:it|this|that|all))* (?:over|again|afresh"
        "|from (?:scratch|the (?:beginning|top|start)))",
        "back to the (?:beginning|start)|^(?:please )?restart(?: please)?$|take it from the top"
        "|scrap (?:all (?:of )?that|everything)",
    ),
    Intent.NEVER_MIND: phrases(
        "(?:never ?mind|forget (?:it|that|about it|the whole thing)|dont bother)(?! .*(?:cancel|book|bye))",
        "^(?:(?:no|actually|oh|sorry|,|i|ive) )*(?:changed my mind|scratch that|leave it)$",
        f"^(?:(?:no|actually|oh|sorry|,) )*(?:dont worry(?: about it)?|it doesnt matter now){CLAUSE_END}",
    ),
    Intent.RESCHEDULE: phrases(
        f"(?:move|change|switch|push|shift) D+(?: T+)? {_BOOKING}",
        f"(?:(?<!can )(?<!could )i have|ive got|i booked) an?{_WORD}{{0,2}} {_BOOKING}(?!.* cancel).* "
        "(?:instead|make it (?:later|earlier|[DT]+)|(?:another|a different) (?:day|time))",
        "re ?schedul(?:e|ing)|re ?book|rearrange|postpone|(?:move|push) (?:it|that|me|my [A-Z]+)",
        "(?:move|moving|change|changing|switch(?:ing)?|push(?:ing)?|shift(?:ing)?|swap(?:ping)?) "
        "(?:back |up |forward )?"
        f"(?:my|our|his|her|an?|the|[DGN]+|[a-z]+s){_WORD}{{0,5}} (?:{_BOOKING}|drop off)",
        "[DT]+ (?:(?:doesnt|does not|wont|isnt going to) (?:work|suit)|is no good)(?: for)?(?: me| us)?"
        " (?:any ?more|now|after all)|[DT]+ no longer (?:works|suits)",
        "(?:move|change|switch|swap) D+(?: at T+)? (?:to|for) D+",
        f"(?:supposed|meant|due|booked) (?:to|in){_WORD}{{1,16}} instead",
        f"{_BOOKING}{_WORD}{{0,8}} (?:(?:move|change) it|(?:to|be) (?:move|change)d?)",
        f"(?:move|change|switch|shift|swap|push)(?: it)? (?:from|the|my) [DT]+{_WORD}{{0,4}} (?:to|O+)"
        "|(?:bring|put) it (?:O+|forward|back)",
        f"(?:bring|bringing|put|putting) (?:my|our){_WORD}{{0,3}} (?:O+|forward|back)(?<!call back)",
        f"cancel{_WORD}{{1,8}} (?:book|come|make it|do){_WORD}{{0,6}} instead",
    ),
    Intent.LATE: phrases(
        "(?:running|run|(?:im|i am|were|we are|s?hes|s?he is|(?:ill|well|will|might|may|to|gonna) be|arrive"
        "|arriving))"
        f"(?: {_SOMEWHAT})* (?:late|behind(?: schedule)?|delayed)(?! (?:[DT]+|in the|on D+|night|opening|with"
        "|paying|fee))",
        f"(?:{CLAUSE_START}|(?<=been )|(?<=got ))(?:I+ (?:late|behind)|held up|delayed){CLAUSE_END}",
        "(?:stuck|caught|held up|sitting) (?:in|behind|at|on) (?:\\w+ ){0,2}(?:traffic|jam|road ?works"
        "|[mai] [0-9]+|motorway|highway"
        "|freeway|train|bus|tractor)",
        "(?:im|i am|were) (?:held up|on (?:my|our|the) way(?! (?:to|home|out)\\b))|be (?:there|with you) I+"
        "|late for (?:my|our|the|his|her)",
        "(?:wont|not going to|not gonna|cant) (?:make it|be there|get there) (?:on|in) time",
        "(?:wont|shant|cant) (?:be|get) (?:there|with you|to you|in) (?:until|before|much before)",
        "(?:bus|train|taxi|cab|uber|lift|ride) (?:hasnt|has not|didnt|never) (?:turn|show|c[oa]me|arriv)\\w*"
        "|(?:bus|train|taxi|cab) (?:is|was|has been) (?:late|delayed)",
    ),
    Intent.LOOKUP: phrases(
        f"(?:did|has) (?:that|it|this|(?:the|my) (?:request|change|{_BOOKING})) (?:go|gone) through",
        "did you (?:book|cancel|move)",
        "(?:am i|are we|(?:if|whether|that|sure) (?:im|i am|were|we are)) (?:still )?(?:booked|down for"
        "|scheduled)",
        "(?:confirm|verify|(?:make|making|be) sure|double check)(?: (?:that|of|on|i|we|have|there|is|theres"
        "|still))*"
        "(?: (?!(?:to|you|can|book|make)\\b)[^\\s.?]+){0,3} (?:reservations?|bookings?|appointments?)"
        "(?!.* cancel)",
        "(?:is there|are there|(?:do|does) (?:\\S+ ){1,3}have|have you got) (?:an?|any) (?:reservations?"
        "|bookings?) (?:for (?![DT\\d])\\S+|under|in (?:my|the) name)",
        "when (?:do|should|am) i (?:have to |need to |supposed to |meant to )?(?:show up|turn up|be there"
        "|due)",
        "(?:im|i am|am i|were|are we) still (?:on|okay|good|in) for",
        "(?:do|have) i (?:have|got) anything (?:booked|scheduled|on the books|coming up|in the diary)",
        "(?:when|what time|what day) (?:am i|im|i am|are we|were)(?: next| due| coming| booked)* in",
        f"check (?:the|what) (?:time|day|date) (?:of|for) (?:my|our){_WORD}{{0,2}} {_BOOKING}",
        f"(?:ive got|i have) (?:something|an? {_BOOKING}){_WORD}{{0,14}} (?:remember|forgot|forgotten|forget)"
        " (?:what time|when|the time)",
        "(?:is|was) (?:that|it) (?:all )?(?:booked|confirmed|cancell?ed|moved)",
        f"(?:when|whens|what time|what day)(?: is| are| was| were)? (?:my|our){_WORD}{{0,2}} {_BOOKING}",
        f"what (?:are|were) (?:my|our){_WORD}{{0,2}} {_BOOKING}{CLAUSE_END}",
        f"(?:whens|(?:when|what time|what day) (?:is|are|was|were)) {_SOMEONES} {_BOOKING}{CLAUSE_END}",
        f"(?:when|what time|what day) (?:my|our|{_SOMEONES}) {_BOOKING} (?:is|was)",
        "(?:do|if|whether|or not|that) (?:i|we) (?:still |already )?have(?: an?| any| the| my"
        f"|(?= \\w+s\\b)){_WORD}{{0,2}} "
        f"{_BOOKING}(?!.* cancel)",
        f"(?:check|confirm|confirming|verify|look up)(?: on| that| if)? (?:my|our){_WORD}{{0,2}} {_BOOKING}",
        f"(?:is|has|was) (?:my|our){_WORD}{{0,2}} {_BOOKING}{_WORD}{{0,14}} (?:confirmed|booked|still)",
    ),
    Intent.CANCEL: phrases(
        "cancel|cancell?ing|call (?:it )?off",
        f"(?:need|want|like|get|have|sure){_WORD}{{1,10}} cancell?ed",
        "(?:remove|delete|scrap|drop|undo|nix|axe|ditch|kill|erase|void|withdraw|get rid of|no longer "
        "(?:need|want))"
        f"(?: (?:my|the|that|our){_WORD}{{0,3}})? {_BOOKING}",
        f"(?:wont|will not) (?:need|be needing) (?:my|the|that|our){_WORD}{{0,2}} {_BOOKING}"
        "|forget(?: about)?(?: my| the| our)? (?:reservation|table)",
    ),
    Intent.READY: phrases(
        f"(?:dropped|left|brought) (?:off |in )?{_LEFT_WITH_US}.* (?:hows it|how is it|is it done|any news"
        "|an update)",
        "(?:did|has) (?:it|my car|the car) pass(?:ed)?",
        "(?:is|are|if|whether|when|will) (?:(?:my|our|his|her|the)(?: [a-zS]+){1,3}|it|they) "
        "(?:is |are |will |going to )?(?:be )?"
        "(?:ready|(?:done|finished|fixed|back|in)(?= yet| from the lab))",
        f"{_LEFT_WITH_US} (?:is |are |has |have |will |been |be )*(?:done|finished|fixed|repaired|back"
        "|arrived|come (?:in|back|through)"
        f"|came (?:in|back)|in(?:{CLAUSE_END}|(?= yet))|passed?)(?<!s fixed)(?=$| [,.?]| yet| D+| now| its)",
        "(?:update|news|word|progress|status|check(?:ing)?|getting on|happening) (?:on|of|with|about)"
        f" {_LEFT_WITH_US}",
        f"(?:can i|to) (?:come (?:and |to )?)?(?:pick up|collect) {_LEFT_WITH_US}|(?:can i) pick"
        f" {_LEFT_WITH_US} up",
        "(?:is|are) (?:he|she|they) (?:done|finished|ready)",
        "(?:have|are) you (?:finished|done) with (?:it|my)",
        f"hows {_LEFT_WITH_US} (?:coming|going|getting|doing)|(?:about|for|get|have|got) my "
        f"(?:[a-z]+ ){{0,2}}results",
    ),
    Intent.PRICE: phrases(
        f"how much{CLAUSE_END}|(?:your|the) (?:prices?|pricing|rates)(?! (?:of|on|for) (?!an? S|S))|^prices?",
        r"how much (?:is|are|does|do|would|will|for)(?: (?:an?|the|be))* (?:it|that|you|they|S+|appointment)",
        r"(?:what|whats)(?: \S+){0,3} (?:(?:it|that|S+|you) (?:cost|charge)|cost of (?:an? )?S+)",
    ),
    Intent.BOOK: phrases(
        "(?<!a )(?<!the )(?<!your )(?<!my )(?<!this )(?<!good )(?<!phone )(?:book|schedule|reserve)",
        "(?:im|i am) booking|booking (?:an?|me)|(?:can i|could i|like to|want to|need to) see W+",
        "(?:someone|somebody|you) to (?:take a )?look at|(?:get|have|need|want) (?:it|this|that|my \\w+) "
        "(?:looked at|assessed|checked(?: out| over)?|seen to)",
        "(?:fit|squeeze|pencil) (?:me|us|him|her) in|^(?:an? |new )*(?:appointment|booking)(?: please)?$",
        "(?:like|love|needs?|wants?|wanted|get|(?:can|could|may) i have|for|make|set up|arrange) "
        f"(?:me )?(?:an?|another|two){_WORD}{{0,3}} (?:appointments?|booking|reservation|table|slot)",
        "(?:make|making|get|set up|schedul(?:ed|ing)|(?:want|need|like|try|about))(?: me| us)?(?: an?| the)? "
        "(?:appointment|reservation)"
        "(?! (?:i|that|time|date|details|moved|changed|later|earlier)\\b)"
        f"(?!{_WORD}{{0,4}} (?:cancell?ed|confirmed|instead))",
        "(?:find|get|give|hold|save)(?: me| us)? a (?:table|spot|seat)|^(?:a )?table for"
        "|try (?:booking|scheduling)",
        "(?:like|love|need|want|have|got|hoping)(?: to)?(?: go(?: and| to)?)? (?:see|visit|consult) "
        f"(?:an?|the|that|this|my|your) {_PROFESSIONAL}",
        "(?:any|an available|a free|an open) (?:appointments?|slots?|tables?|openings?)"
        "(?! (?:booked|for me|under|in my|coming)\\b)|(?:reservation|appointment) availability",
        "(?:like|needs?|wants?|get|(?:can|could|may) i have|due for|in for|looking for)"
        "(?: (?:to|have|get|an?|my|another))* S+",
    ),
    Intent.RETURNING_CALL: phrases(
        f"{_OUR_SIDE} (?:(?:have|has|had|just|guys|there|from there) )*(?:(?:called|rang|rung|phoned|texted)"
        f"(?: (?:me|us|my|this|from|I+)|{CLAUSE_END})|tried (?:to )?(?:call|ring|phon|reach)\\w*"
        "|left (?:me |us )?an? (?:message|voicemail)"
        "|(?:asked|told) me to (?:call|ring|phone))",
        f"did {_OUR_SIDE} (?:just )?(?:call|ring|phone|try to (?:call|ring))",
        r"missed (?:an? |your |the |\w+ )?calls?|returning (?:\S+ ){1,2}call|return (?:your|a) call",
        f"(?:got|had|have|received) an? (?:call|message|voicemail|text) (?:from (?:{_OUR_SIDE}|this|your|the)"
        "|(?:asking|telling|saying))",
        "(?<!for )(?:calling|ringing|phoning) (?:(?:you|W+|H+) )?back|was (?:asked|told) to "
        "(?:call|ring|phone)",
    ),
    Intent.HOURS: phrases(
        "(?:your|opening|business|office|the) (?:hours|opening times)|^hours$|what hours",
        r"(?:are|do|does|is|will) (?:you|they|it|the \w+) (?:guys |still |be |stay )?(?:open|closed?|shut)",
        "(?:when|time|late|early) (?:you|youre|you are) (?:open|close|shut)",
        "(?:opening|closing) (?:times?|hours)",
    ),
    Intent.LOCATION: phrases(
        "(?:your|the|their|his|her|its|whats|street|contact) (?:address|location)|^address|(?:you|they|it)"
        "(?: are| is)? located",
        "where (?:exactly )?(?:are (?:you|they)|you are|is the (?:office|clinic|practice|shop|salon))",
        r"(?:how|where) (?:do|can) i (?:get (?:there|to you)|find (?:you|them))|directions to (?:you|your)",
    ),
    Intent.SLOW_DOWN: phrases(
        "slow(?: it)? down(?! (?:my|an?(?! (?:bit|little|touch))|the)\\b)|slower",
        "more slowly|(?:speak|talk|go|say (?:it|that)) slowly|^slowly(?: please)?$",
        "(?:too|so|very) (?:fast|quick|quickly)(?: for me)?(?=$| [,.?])(?<!was so quick)(?<!was very quick)"
        "|cant keep up",
    ),
    Intent.REPEAT: phrases(
        r"repeat(?! prescription)|repeated|repeating|(?:say|ask|read|run|tell)(?: \w+){0,4} again|come again",
        "one more time|once more|pardon|what was that|what did you (?:just )?say",
        "(?:didnt|did not|couldnt) (?:quite )?(?:catch|hear|get) (?:that|you|what|it)",
        "^(?:sorry , )?(?:what|huh|sorry|excuse me|again)(?: please)?$",
    ),
    Intent.WAIT: phrases(
        "hold on|hang on|bear with me|^(?:please |okay (?:, )?)?(?:wait|hold)(?: please)?$",
        "(?:one|just a|give me a|gimme a|wait a) (?:moment|second|sec|minute)",
        "let me (?:just )?(?:check|look|get|grab|find|ask)",
    ),
    Intent.HELLO: phrases(f"(?:im|i am) back(?: now| again)?{CLAUSE_END}(?!.*bye)|where were we"),
    Intent.GOODBYE: phrases(
        "(?:good ?)?bye|good night|adios|ciao|cheerio|farewell|toodles|ta (?:ra|ta)|until next time",
        "(?:see|catch|talk to|speak to) (?:you|ya)(?: (?:I+|soon|then|around|again|next time"
        f"|in a (?:bit|while)))?{CLAUSE_END}",
        "(?:to|see|catch) (?:you|ya) I+(?! (?:about|if|on|at|for|D+|T+)\\b)|(?:talk|speak|chat) "
        "(?:later|soon)$|sayonara|au revoir|hasta la vista|peace out|signing off",
        "im out(?: of here|ta here)$|(?:call|conversation|chat) is (?:over|finished)|^(?:laters|peace)$",
        "(?:nice|good|great|lovely|pleasure|fun|enjoyed)(?: to)? (?:talk|speak|chat)\\w* (?:to|with) you"
        "|thanks for (?:chatting|talking|the chat)",
        f"{CLAUSE_START}(?:so long|all the best|take it easy|(?:speak|talk) soon){CLAUSE_END}",
        "take care(?! of)|(?:hang|hanging) up|end (?:the|this) call",
        "(?:have a (?:good|nice|great|lovely|wonderful|fantastic|blessed)|enjoy (?:the|your)) "
        "(?:rest of (?:your|the) )?(?:day|one|night|I+)",
        f"(?:got to|gotta|have to|need to|must|better|ill|should) (?:go|run|dash|(?:get|be) going|be off)"
        f"(?: now)?{CLAUSE_END}",
        f"(?:ill let you go|im off|thats me (?:done|sorted)|that covers (?:it|everything))"
        f"(?: now| then)?{CLAUSE_END}",
        "no (?:more|other|further) questions",
        "(?:thats|that is|that was|(?:that|it) (?:will|would|should) be|thatll be) (?:all|everything)"
        r"(?! (?:right|correct|good|fine|wrong)\b)",
        "nothing (?:else|more|further)|(?:dont|do not|wont) need (?:anything|any (?:more|further))",
        "(?:im|i am|were|we are) (?:all )?(?:done|finished|set)|(?:thats|be|do) it for (?:now|me|I+)"
        "|(?:that covers|takes care of) everything",
    ),
}

# "Is Maria there?" asks for her, but "is Maria free on Tuesday?" asks for an appointment.
IS_IN = phrases(
    "(?:is|if|whether) (?:W+|H+|the (?:doctor|dentist|owner|nurse|mechanic|vet)) (?:is )?(?:still )?"
    "(?:(?P<here>there|in|around|about|at work)|available|free|working|back)"
    "(?= (?:at all|at the moment|right now|now|please|by any|on|at|this|for|to (?:talk|speak)|[DTA]+)\\b"
    f"|{CLAUSE_END})",
    f"^(?:(?:hi|hello|,) )*W+ (?:there|around){CLAUSE_END}",
)
CANNOT_COME = phrases(
    "(?:cant|can not|can no longer|wont|(?:wont|will not|not going to|not gonna) be able to|unable to"
    "|not able to"
    "|not going to|not gonna|dont think (?:i can|ill)(?: be able to)?)"
    " (?:make (?:it|my|our|the|[DT]+)|come(?! (?:up|to the phone))|attend|be (?:there|coming)|get there"
    "|keep my)(?!(?: in)? (?:until|before|after)(?![a-z]))",
    "(?:best|better) not come",
    "(?:im|i am|were|hes|shes) not coming|(?:have|going) to miss (?:my|our|the|[DT]+)",
)
ANOTHER_TIME = phrases(
    r"(?:another|a different|some other|a new|a later|an earlier) (?:day|date|time|week|slot)|instead|later"
    r"|earlier",
    r"(?:(?:can|could) (?:i|we|you)|how about|what about|you have|is there|got)(?: [^\s.?]+){0,5} [DTA]+",
    "[DT]+ (?:would|is|works|suits)(?: be)?(?: (?:better|fine|good|okay|work))?(?=$| [,.?])",
)
COMING_INSTEAD = phrases(
    r"(?:can|could) (?:i|we) (?:come|do|make it)(?: [^\s.?]+){0,4} (?:[DT]+|another day)"
)
KEEPING_IT = phrases(
    f"keep (?:it|that|things|(?:my|the){_WORD}{{0,2}} (?:{_BOOKING}|one|original))"
    "(?: (?:i have|ive got|i had))?(?: (?:as|where|how|the way) (?:it is|is|it was|they are))?"
    f"(?: (?:then|please|thanks|after all))*{CLAUSE_END}",
    "leave (?:it|that|things|(?:my|the) appointment) (?:(?:as|where|how|the way) (?:it is|is|it was|they are)"
    "|alone|be)",
    "(?:keep|stick with) (?:what (?:i have|i had|ive got)|the original|my original)",
)
# Being late is not the news here: "what happens if I'm late?", "sorry I was late last time".
NOT_LATE = phrases(
    r"(?:if|in case|when|not|never|wont|dont want to)(?: \w+){0,4} late|(?:too|(?:that|it|[DT]+) \w+ be) late"
)
WANTS_IT_DONE = phrases(
    "(?:need|needs|want|like|get|getting|have) (?:my|our|the|his|her)(?: \\S+){1,3} (?:done|fixed|repaired"
    "|back)"
)
OUR_WRONG_NUMBER = phrases(
    "(?:you|youve|gave you|given you|thats|that is)(?: (?:have|got|had|read|wrote|put|down|took))* (?:the|a)"
    " wrong number",
    "wrong number (?:on file|for me|down)",
)
MISDIALLED = phrases(
    r"(?:called|rang|rung|dial+ed|phoned)(?: \w+){0,2} (?:wrong|by)|mis ?dial+ed|mean to|wrong (?!number)\w+"
)
SURELY_LATE = phrases("running|stuck|held up|late for")
STARTING_ONE_ANSWER_AGAIN = phrases("(?:let me|ill|i will) (?:just )?start (?:that )?(?:again|over)")
# The "no?" shows that the caller has found this to be some other place.
WRONG_PLACE = phrases(r"Q+ (?:[,.?] )?(?:oh (?:, )?)?(?:no|its not|it isnt)")
# Its day and time are part of the farewell, and ask for nothing.
SEE_YOU_THEN = phrases(
    f"{CLAUSE_START}see you(?: (?:on|at|D+|T+))+(?: then)?(?: [,.] (?:thanks|thank you))? [,.] "
    f"(?:good ?)?bye$"
)
# With nothing else asked, saying what they have is the best place to start.
ABOUT_THEIRS = phrases(f"(?:about|regarding) (?:my|our|his|her){_WORD}{{0,3}} (?:appointment|booking)")
# Without one of these, a sentence that sounds like a look-up is about something else.
ABOUT_A_BOOKING = phrases(
    r"appointments?|book\w*|reserv\w+|schedul\w+|slot|visit|diary|calendar|confirm\w*|it|that",
    "(?:com(?:e|ing)|due|be|me) (?:in|down|there)|am i|are we|expect(?:ed|ing)",
)
# These ask how to reach the business, and not to be put through now.
CONTACT_DETAILS = phrases(
    "(?:contact|reach|call|ring|in touch with) (?:them|him|her|you)|(?:phone|contact|their|your) number"
)
# Beside a day or a time, these open a booking.
AVAILABILITY = phrases(
    "(?:you have|you got|is there|are there) (?:anything|something|any|room|space|time|availability)",
    "(?:anything|something) (?:is )?(?:available|free|open)|theres an opening",
    "(?:you have|is there) an? (?:\\w+ ){0,2}(?:opening|slot|spot|appointment|S+)",
    "(?:can|could|like to|want to) (?:i |we )?(?:(?:come|get) in|(?:drop|bring) (?:it|my \\w+) (?:off|in))",
)
# These close a call only in answer to "anything else?".
CLOSING = phrases(
    "(?:thats|that is|thats (?:gonna|going to) be|thatll (?:be|do)|that will (?:be|do)) it"
    f"|^(?:no , )?nothing{CLAUSE_END}",
    "(?:im|i am|were) (?:all )?(?:good|fine|okay)(?: for now| thanks| thank you)?(?=$| [,.] thank)",
)
THANKS = phrases("(?<!no )(?<!no , )(?:thanks|thank you)|cheers|appreciated?")
HELLO = phrases("hello|hi|hey|^(?:good )?I+$|(?:you|anyone|anybody) (?:still )?there|can you hear me")
