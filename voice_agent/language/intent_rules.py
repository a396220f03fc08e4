"""The wordings that settle an intent outright. The first rule to match wins."""

from voice_agent.language.meaning import Intent
from voice_agent.language.utterance import CLAUSE_END, CLAUSE_START, Pattern, phrases

_BOOKING = r"(?:appointments?|bookings?|reservations?|visit|slot|session|S+)"
_WORDS = r"(?: [^\s.?]+)"
_WANT = (
    r"(?:like|love|need|needs|want|wants|wanted|get|have|after|for|make|set up|arrange|request|looking for)"
)
_PERSON = (
    r"(?:person|people|human|humans|human being|someone|somebody|anyone|operator|receptionist|agent|representative"
    r"|manager|owner|staff|member of staff|front desk|reception|doctor|dentist|nurse|W+)"
)
_MACHINE = r"(?:robot|bot|chatbot|machine|computer|recording|ai|a i|automated|artificial|program)"

# Danger to life. It is looked for in every turn, before anything has claimed a word.
EMERGENCY = phrases(
    r"(?:cant|can not|can barely|can hardly|unable to|struggling to|hard to|couldnt) (?:\w+ )?(?:breathe?|swallow)",
    r"(?:not|isnt|stopped|trouble|difficulty|problems|barely|hard time) breathing|short(?:ness)? of breath",
    r"chest pains?|pains? in (?:my|his|her|the) chest|chest (?:hurts|is tight|feels tight)|heart attack|cardiac arrest",
    r"(?:having|had|its) a (?:stroke|seizure)|unconscious|unresponsive|(?:has|just|hes|shes|he|she) (?:collapsed|passed out)",
    r"wont wake up|overdosed?|anaphyla\w+|(?:is|im|am|hes|shes) (?:choking|dying(?! (?:to|for)\b))|throat is (?:closing|swelling)",
    r"(?:bleeding|blood) (?:\w+ )?(?:wont|will not|doesnt|isnt) stop\w*|(?:cant|wont) stop (?:the )?bleeding",
    r"bleeding (?:heavily|out|everywhere|uncontrollably)|(?:losing|lost) a lot of blood|severe allergic reaction",
    r"kill myself|suicid\w+|end my life|want to die|ambulance|(?:call|dial|need) (?:911|999|9 1 1|nine one one)",
    r"(?<!not a )(?:medical emergency|life threatening)(?<!not life threatening)|life or death|on fire|been (?:shot|stabbed|poisoned)",
)
NEGATED = phrases(
    r"(?:dont|do not|not|never|no need to|didnt|rather than|instead of)(?: (?:want|need|wish|trying|calling|looking|going|to))*"
    r" (?:cancel\w*|reschedul\w+|book|move|change|(?:speak|talk) (?:to|with)|transfer|hang up|leave)",
    r"cancell?ation (?:policy|fees?|charges?|list)|(?:fee|charge|charged|happens) (?:\w+ ){0,2}cancel\w*",
)

RULES: tuple[tuple[Intent, Pattern], ...] = (
    (
        Intent.ARE_YOU_A_BOT,
        phrases(
            rf"(?:are you|youre|you are|is this|is that|am i (?:talking|speaking) (?:to|with))(?: (?:an?|just|really|actually|some|kind|of|real|actual|live))* (?:{_MACHINE}|human|person|real|alive)",
            rf"(?:if|whether) (?:im|i am) (?:talking|speaking) (?:to|with) an? (?:real )?(?:{_MACHINE}|human|person)",
        ),
    ),
    (
        Intent.MESSAGE,
        phrases(
            r"(?:leave|take|pass on|pass along|send)(?: \w+){0,3} (?:message|note|voicemail)|^(?:a )?message(?: please)?$",
            r"(?:have|ask|get|can|could) (?:someone|somebody|them|him|her|W+) (?:to )?(?:call|ring|phone) me",
        ),
    ),
    (
        Intent.HUMAN,
        phrases(
            rf"(?:speak|talk|speaking|talking|chat) (?:to|with)(?: \w+){{0,3}} {_PERSON}|put me (?:through|on to)",
            rf"(?:transfer|connect) me|(?:real|live|actual) (?:person|human|agent)|{CLAUSE_START}(?:an? |the )?"
            rf"(?:person|human|operator|agent|representative|receptionist|reception|front desk|manager|transfer|customer service)(?: please)?{CLAUSE_END}",
            r"(?:get me|give me|want|need) (?:an?|the) (?:human|person|operator|receptionist|manager|agent|representative)",
        ),
    ),
    (
        Intent.NEVER_MIND,
        phrases(
            r"never ?mind|forget (?:it|that|about it|the whole thing)|dont bother|start (?:over|again)",
            r"^(?:(?:no|actually|oh|sorry|,) )*(?:ive |i )?(?:changed my mind|scratch that|leave it)$",
        ),
    ),
    (
        Intent.RESCHEDULE,
        phrases(
            r"re ?schedul(?:e|ing)|re ?book|rearrange|postpone",
            rf"(?:move|moving|change|changing|switch|push|shift|bring|swap) (?:back |up |forward )?(?:my|our|his|her|an?|the){_WORDS}{{0,5}} {_BOOKING}",
            rf"(?:move|push) (?:it|that|me|my [A-Z]+)|{_BOOKING}{_WORDS}{{0,8}} (?:move|change|moved|changed)(?: it)?",
        ),
    ),
    (
        Intent.LOOKUP,
        phrases(
            r"(?:did|has) (?:that|it|this|the \w+|my \w+) (?:go|gone) through|am i (?:still )?(?:booked|down for|scheduled)",
            rf"(?:when|whens|what time|what day)(?: is| was)? (?:my|our){_WORDS}{{0,2}} {_BOOKING}|do i (?:still )?have (?:an?|any) {_BOOKING}",
            rf"(?:check|confirm|verify|look up)(?: on)? (?:my|our){_WORDS}{{0,2}} {_BOOKING}",
            r"(?:is|was) (?:that|it) (?:all )?(?:booked|confirmed|cancell?ed|moved)|did you (?:book|cancel|move)",
        ),
    ),
    (Intent.CANCEL, phrases(r"cancel|cancell?ing|call off")),
    (
        Intent.PRICE,
        phrases(
            r"how much(?! (?:time|notice|longer))|prices?|pricing|(?:what|whats)(?: \S+){0,5} (?:costs?|charge)"
        ),
    ),
    (
        Intent.BOOK,
        phrases(
            r"(?<!a )(?<!the )(?<!your )(?<!my )(?<!this )(?<!good )(?:book|schedule|reserve)|(?:fit|squeeze|pencil) (?:me|us|him|her) in",
            rf"{_WANT} (?:me )?(?:an?|another|two)(?: [^\s.?]+){{0,2}} (?:appointments?|booking|reservation)(?<!have an appointment)(?<!have a reservation)(?<!have a booking)",
            r"(?:like|need|needs|want|wants|get|i have|due for|in for|looking for)(?: (?:to|have|get|an?|my|another))* S+",
            r"^(?:an? |new )*(?:appointment|booking)(?: please)?$",
        ),
    ),
    (
        Intent.HOURS,
        phrases(
            r"(?:your|opening|business|office|the) (?:hours|opening times)|^hours$|what hours",
            r"(?:are|do|does|is|will) (?:you|they|it|the \w+) (?:guys |still |be |stay )?(?:open|close|closed|shut)",
            r"(?:when|time|late|early) (?:you|youre|you are) (?:open|close)",
        ),
    ),
    (
        Intent.LOCATION,
        phrases(
            r"(?:your|the|their|whats|street) (?:address|location)|^address|where (?:exactly )?(?:are (?:you|they)|you are|is the (?:office|clinic|practice|shop|salon))",
            r"(?:you|they|it) (?:located|based|situated)|how (?:do|can) i (?:get (?:there|to you)|find you)|directions to (?:you|your \w+)",
        ),
    ),
    (
        Intent.REPEAT,
        phrases(
            r"repeat|say (?:that|it|those|them|the \w+) again|say again|come again|one more time|pardon|what was that|what did you (?:just )?say",
            r"(?:didnt|did not|couldnt) (?:quite )?(?:catch|hear|get) (?:that|you|what)|^(?:sorry , )?(?:what|huh|sorry|excuse me|again)(?: please)?$",
        ),
    ),
    (
        Intent.WAIT,
        phrases(
            r"hold on|hang on|bear with me|(?:one|just a|give me a|gimme a|wait a|give me one) (?:moment|second|sec|minute)",
            r"let me (?:just )?(?:check|look|get|grab|find|ask)|^(?:please )?(?:wait|hold)(?: please)?$",
        ),
    ),
    (
        Intent.GOODBYE,
        phrases(
            r"(?:good ?)?bye|good night|see (?:you|ya)(?! (?:on|at|about|D+))|take care(?! of)|have a (?:good|nice|great|lovely) (?:day|one|T+|D+)",
            r"(?:thats|that is|that was|(?:that|it) (?:will|would|should) be|thatll be) (?:all|everything)(?! (?:right|correct|good|fine))",
            r"nothing (?:else|more|further)|(?:im|i am|were|we are) (?:all )?(?:done|finished|set)|hang up|thats it for",
        ),
    ),
)

CLOSING = phrases(
    r"(?:thats|that is|thatll be|that will be) it|(?:im|i am|were) (?:good|fine|okay)|^(?:no , )?nothing"
)
THANKS = phrases(r"thanks|thank you|cheers|appreciated?")
HELLO = phrases(
    r"hello|hi|hey|good (?:morning|afternoon|evening)|(?:you|anyone|anybody) (?:still )?there|can you hear me"
)
