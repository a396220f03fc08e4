"""How much a request takes in: one more, both, as well, the other one."""

from dataclasses import replace

from voice_agent.call.events import Expects
from voice_agent.understanding.en.meaning import Context, Meaning
from voice_agent.understanding.en.utterance import CLAUSE_END, Utterance, phrases

_VISIT = "(?:appointment|booking|reservation|visit|S+)"
ANOTHER = phrases(
    f"(?:another|a second|a further|an additional|an extra|a separate|one more) (?:{_VISIT}|for|on|D+)",
    "(?:another|a second|a separate) one(?= (?:[,.?]|for|on|at|in|with|please|too|as|after|next|straight"
    "|[A-Z]+)(?!\\S)|$)",
    f"(?:book|like|need|want|make|get|have|and|add) (?:another|one more)(?:{CLAUSE_END}"
    "|(?= (?:please|too|as well)))",
    "^(?:another|one more)(?: please)?$|also (?:(?:like|need|want) to )?(?:book|schedule|make an?)",
    "also (?:like|need|want|get|have) (?:an appointment|one)|book (?:something else|again)",
    "(?:and|also|plus)(?: (?:then|also|can|could|i|id|you|we|get|have|book|make|do|need|like|want|to))* one"
    " for (?:my|our|his|her|a friend|someone|somebody|G+|N+)",
    "(?:one|the same) for(?: [^\\s.?]+){1,4} (?:too|as well|also)",
)
_AS_WELL = phrases(f"too(?:{CLAUSE_END}|(?= (?:please|if|while)))|as well|also")
_ADDING = phrases(
    "add|adding|added|throw in|tack on|include|on top|in addition|while (?:im|i am|youre) (?:there|in|at it)",
    "^(?:(?:yes|yeah|oh|okay|[,.]) )*(?:and|plus)(?: (?:can|could|i|get|have|maybe|an?))* S+",
)
_ADDING_UNNAMED = phrases("^(?:(?:yes|yeah|that|and|[,.]) )*as well(?: please)?$")
_BACK_TO_BACK = phrases(
    "back (?:to|2) back|one (?:right |straight )?after (?:the other|another)|consecutive(?:ly)?|in a row",
    "(?:straight|right|directly|just|immediately) (?:after(?:wards)?|before)(?! (?:T|D|lunch|work|school))",
    "after (?:mine|his|hers|my one)|next to each other|(?:close|come in|be seen|them) together",
)
_EVERY = phrases(
    "(?<!us )(?<!we )both(?! (?:of us|of my (?!app|book)|my (?!app|book|S)))|all (?:of )?(?:them|those|three"
    "|four)",
    "them all|the lot|the two of them|all (?:of )?(?:my|our|the) (?:appointments|bookings)|every one",
    "(?:cancel|move) (?:everything|all)|^all$",
)
_OTHER = phrases(
    f"(?:the|my) other (?:one|{_VISIT})|the other{CLAUSE_END}(?<!after the other)|^other one",
    "not (?:that|this) (?:one|appointment|booking)|wrong (?:one|appointment|booking)|a different "
    "(?:appointment|booking)",
)
_SAME_TIME = phrases("same (?:time|hour|slot)|keep(?:ing)? the time|time (?:stays |can stay )?the same")
_APPOINTMENT = phrases(
    "appointments?|bookings?|reservations?|(?:my|our|the|his|her) (?:visit|slot|session)",
    "(?:my|our|his|her|(?:son|daughter|wife|husband|mother|father|mum|mom|dad)s)(?: next| D+| T+)* (?:S+|T+)",
    "(?:have|got|booked) an? S+ (?:booked|on|at|for|D+|T+|with)|(?:im|i am|were|is) booked",
)


def with_extent(utterance: Utterance, context: Context, meaning: Meaning) -> Meaning:
    text = utterance.unclaimed
    for_others = any(guest.relation is not None for guest in meaning.party)
    # Of the times on offer, "another one" turns them down.
    another = bool(ANOTHER.search(text)) and context.expects is not Expects.CHOICE
    if len(meaning.party) > 1 and any(guest.relation is None for guest in meaning.party):
        another = False
    elif for_others and _AS_WELL.search(text):
        another = True
    adding = bool(meaning.services and (_AS_WELL.search(text) or _ADDING.search(text)))
    every = bool(_EVERY.search(utterance.plain)) and not meaning.party
    both_services = every and (
        context.expects is Expects.SERVICE or len(meaning.services) > 1 or utterance.words[0] == "both"
    )
    return replace(
        meaning,
        together=(meaning.together or both_services) and not any(guest.services for guest in meaning.party),
        adds=(adding or bool(_ADDING_UNNAMED.search(text))) and not another,
        another=another,
        back_to_back=bool(_BACK_TO_BACK.search(text)),
        same_time=bool(_SAME_TIME.search(utterance.plain)),
        mentions_appointment=bool(_APPOINTMENT.search(text)),
        every=every,
        other=bool(_OTHER.search(utterance.plain)),
    )
