"""Machines on the other end: hold music, announcements, voicemail greetings and sales recordings.

Hanging up on a person is far worse than listening to a machine, so only wordings that no caller would
use count, and none does when it is being quoted.
"""

import re

from voice_agent.understanding.en import danger
from voice_agent.understanding.en.utterance import CLAUSE_START, Utterance, phrases

_KEY = r"(?:\d|zero|one|two|three|four|five|six|seven|eight|nine|star|pound|hash|any key|the \w+ key)"
_STAFF = "(?:agents?|representatives?|operators?|advis[eo]rs?|associates?|lines|team members?|colleagues)"

_ANNOUNCEMENT = phrases(
    "your call (?:is (?:very )?important|will be (?:answered|taken)|has been (?:forwarded|placed)"
    "|is in a queue)",
    "your call (?:cant|could not) be (?:completed|connected)|we (?:value|appreciate) your (?:call|patience)",
    "calls? (?:may|will|is being|are) (?:be )?(?:monitored|recorded) (?:for|or|and)|call may be "
    "(?:monitored|recorded)",
    "please (?:continue to hold|(?:stay|remain) on the line|hold (?:the line )?(?:while|and|for) "
    "(?:we|your|the next))",
    f"all (?:of )?our {_STAFF} are|next available {_STAFF}|one of our {_STAFF} will",
    r"you are (?:now |currently )?(?:caller )?(?:number \w+|next|\w+) in (?:the )?(?:queue|line)"
    r"|you are caller number",
    "(?:estimated|expected|current) (?:wait|hold|waiting) time is|we are (?:currently )?experiencing",
    "thank you for calling(?! (?:me|us|back|on)\\b)|menu options have|listen carefully "
    "(?:as|to the following)",
    "our (?:offices? (?:is|are) (?:now|currently) closed|(?:normal|regular) (?:business|office) hours are)",
)
_VOICEMAIL = phrases(
    "(?:after|at) the (?:tone|beep)|(?:youve|you have) reached (?!(?:me|the (?:limit|end))\\b)\\w+"
    "|please (?:leave|record) "
    "(?:a|your) (?:brief |short )?"
    "(?:message|name)(?! for)",
    "leave (?:me |us )?(?:a message|your name and number) (?:, )?and (?:ill|i will|well|we will) "
    "(?:get|call|ring|return)",
    "(?:cant|unable to|not able to|available to) (?:take your call|(?:come|get) to the phone)",
    "(?:number|person) (?:that )?(?:you|youre|youve)(?: have| are)? (?:dial+ed|called|calling|trying to"
    " reach) (?:is|has)",
    "(?:mailbox|voicemail box) (?:is full|(?:that )?has not been set up)|automated voice messag\\w+"
    "|welcome to the \\w+ (?:voicemail|messaging)",
)
_MENU = phrases(
    rf"press {_KEY} (?:now|to|for|if|or)|(?:please|(?:to|for|if)(?: [^\s.?]+){{1,12}}) press {_KEY}",
    "para espanol|oprima|to be removed from (?:our|this)",
)
_SALES = phrases(
    "(?:this is an?) (?:automated|recorded|pre ?recorded|courtesy) (?:call|message|reminder) "
    "(?:from|for|about|regarding|to)",
    "this is (?:an important (?:message|notice|announcement)|your final (?:notice|warning|reminder)"
    "|not a sales call)",
    r"(?:reach|calling|contact|contacting) you (?:about|regarding|concerning) your(?: \w+){0,3} warranty",
    r"your(?: \w+){0,3} warranty (?:is about to|has) expired?|your(?: \w+)? (?:google|business) listing",
    "(?:you|your business)(?: have| has| are| is|ve)? (?:been )?(?:pre ?approved|(?:specially )?selected "
    "(?:for|to)|won an?)",
    "youve (?:been (?:selected|chosen|pre ?approved)|won an?)|lower your (?:interest|credit card|energy"
    "|electricity)",
    f"{CLAUSE_START}(?:please )?do not hang up [,.] this|our records (?:show|indicate) (?:that )?you",
    "your (?:social security number|amazon account) has been|limited time offer|accident that wasnt your"
    " fault",
)
_QUOTED = phrases(
    "(?:said|says|saying|told me|telling me|heard|hearing|asked me|kept|keeps)",
    "(?:do|should|can|could|shall|must) i|i (?:pressed|tried|have to|had to|need to|want to|dont want)"
    "|(?:can|could) you",
    "(?:id|i would) like|ive been (?:on hold|waiting)",
)
_FIRST_PERSON = phrases("i|im|ill|id|ive|my")
_ADVICE = re.compile(r"if (?:this is|you are|youre|you have|it is|its)[^.?]*")
_SOUND = r"[^\])*]{0,30}(?:music|jingle|tone|beep|ringing|singing|melody)[^\])*]{0,30}"
_ONLY_MUSIC = re.compile(
    rf"(?:[\[(*]{_SOUND}[\])*]|[\s.,])+|\s*[♪♫♬🎵🎶].*|(?:music\W*)+", re.IGNORECASE | re.DOTALL
)


def is_recording(utterance: Utterance) -> bool:
    if utterance.typed.strip(" .,\n") and _ONLY_MUSIC.fullmatch(utterance.typed[:200]):
        return not (utterance.typed[-1] not in "♪♫♬🎵🎶])*." and len(utterance.words) > 3)
    plain = utterance.plain
    announces = _ANNOUNCEMENT.search(plain) and not _FIRST_PERSON.search(plain)
    if not (announces or any(kind.search(plain) for kind in (_VOICEMAIL, _MENU, _SALES))):
        return False
    # A recording gives advice about emergencies, but never has one.
    return not (_QUOTED.search(plain) or danger.EMERGENCY.search(_ADVICE.sub("", plain)))
