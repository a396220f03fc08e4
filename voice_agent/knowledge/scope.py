"""Which questions the business's documents are asked, before anything else is made of them."""

from functools import lru_cache
from itertools import pairwise

from voice_agent.business.model import Business
from voice_agent.understanding.en.meaning import Intent, Meaning
from voice_agent.understanding.en.questions import topics_of
from voice_agent.understanding.en.utterance import Utterance, phrases
from voice_agent.understanding.en.vocabulary import MONTH_WORDS, OPENERS, WEEKDAY_WORDS

# All that the business file's own answer covers. A question with any other word in it may want more.
COVERED = {
    Intent.HOURS: """open opening close closing shut hours times business office until till til start finish
        weekend weekday week today tomorrow tonight morning afternoon evening night now still yet latest
        earliest lunch daily every operating""",
    Intent.LOCATION: """located location address find based street directions office place shop clinic exactly
        whereabouts situated give contact""",
    Intent.PRICE: "price pricing cost charge fee rate pay expensive run list roughly set back come total",
    Intent.SERVICES: "services kind sort type things stuff provide treatments available",
}
ERRANDS = (Intent.BOOK, Intent.RESCHEDULE, Intent.CANCEL, Intent.LOOKUP, Intent.LATE)

_SMALL_TALK = """wondering curious quick question ask asking check call guys folks whether need all usually
    they their them his her he she him whatre been being has going gonna chance now again out up way anyway"""
_ASKS_THE_ADDRESS = phrases("address|located|location|situated|where are (?:you|they)")
# Asks about the rules for an errand, rather than for the errand.
_ABOUT_THE_RULES = phrases(
    r"what (?:happens|if|should i|do i)|(?:will|would) happen",
    r"polic(?:y|ies)|fees?|costs?|charge[ds]?|penalt\w+|refund\w*|money back",
    r"how (?:much|far|long|early|late|many|often)|do(?:es)? (?:i|we|he|she|it|they) (?:have to|need)",
    r"should (?:i|we)|do you (?:require|need|want|allow|ask)|if (?:i|im|ive|my|it|its|we) (?!can|could|may)",
    r"is (?:it|there) (?!possible|any|an? (?:slot|spot|time|way)|ok|all ?right)",
)
_ASKS_FOR_A_TIME = phrases(
    r"book\w*|reserv\w+|(?:re)?schedul\w+|appointments?|availab\w+|openings?|slots?",
    r"(?:come|fit|squeeze|get) (?:me |us |him |her )?in(?= for| today| soon| this|$)",
)
_ASKS_FOR_A_SERVICE = phrases(r"(?:can|could|may) (?:i|we|you) (?:get|have|do)")
_STATES_A_WISH = phrases(
    r"(?:need|want|like|have|calling|ringing) to (?:book|make|schedule|cancel|move|re\w+)"
)
_QUESTION_BEGINS = phrases(r"do|does|if|what|will|would(?! like)|how|is|should")
_WONDERS = phrases(r"wonder\w*|(?:want|wanted|like|need) to (?:know|ask|find out)|curious|question|tell me")


def is_for_documents(meaning: Meaning, business: Business) -> bool:
    if meaning.question is not None or meaning.tool or meaning.further:
        return False
    words, intent = Utterance(meaning.text).plain, meaning.intent
    if intent in COVERED:
        is_the_address = intent is Intent.LOCATION and _ASKS_THE_ADDRESS.search(words)
        return bool(_beyond_the_file(meaning, business)) and not is_the_address
    if intent not in (None, Intent.HELLO, Intent.THANKS, *ERRANDS) or not _beyond_the_file(meaning, business):
        return False
    if not (meaning.asks or _WONDERS.search(words)):
        return False
    if meaning.times or meaning.shift or meaning.offset or meaning.choice is not None:
        return False
    if meaning.days and (
        meaning.services or intent is Intent.BOOK or len(_beyond_the_file(meaning, business)) < 2
    ):
        return False
    asks_for_an_errand = (
        (intent in ERRANDS and intent is not Intent.BOOK)
        or _ASKS_FOR_A_TIME.search(words)
        or ((meaning.services or meaning.staff) and _ASKS_FOR_A_SERVICE.search(words))
    )
    return bool(_ABOUT_THE_RULES.search(words)) or not asks_for_an_errand


def is_only_for_documents(meaning: Meaning, business: Business) -> bool:
    """Whether, if they have no answer, nothing has. Our prices are no answer to "how much is parking?"."""
    if not is_for_documents(meaning, business) or also_wants_an_errand(meaning):
        return False
    if meaning.intent in COVERED:
        is_ours = meaning.services and not _qualifies_a_service(meaning, business)
        return meaning.intent in (Intent.PRICE, Intent.SERVICES) and not is_ours
    if meaning.intent in (None, Intent.HELLO, Intent.THANKS) and not meaning.has_details:
        return True
    words = Utterance(meaning.text).plain
    says_more = meaning.intent in (None, Intent.BOOK) and len(_beyond_the_file(meaning, business)) > 1
    return bool(_ABOUT_THE_RULES.search(words) or (says_more and meaning.services))


def also_wants_an_errand(meaning: Meaning) -> bool:
    """As in "I need to cancel, is there a fee?", but not "what if I need to cancel?"."""
    words = Utterance(meaning.text).plain
    wish = _STATES_A_WISH.search(words)
    return bool(meaning.intent in ERRANDS and wish and not _QUESTION_BEGINS.search(words, 0, wish.start()))


def _qualifies_a_service(meaning: Meaning, business: Business) -> bool:
    """A child's haircut or a colour correction may be priced quite unlike the service that it names."""
    beyond = _beyond_the_file(meaning, business) - _topic_of(
        "regular normal standard basic simple ordinary routine"
    )
    named = _topic_of(" ".join(meaning.services))
    words = [_topic_of(word) for word in Utterance(meaning.text).plain.split()]
    return any((one | other) & named and (one | other) & beyond for one, other in pairwise(words))


def _beyond_the_file(meaning: Meaning, business: Business) -> set[str]:
    named = business.services_named(meaning.services)
    known = (
        COVERED.get(meaning.intent, "") if meaning.intent else "",
        _SMALL_TALK,
        business.name,
        meaning.name or "",
        meaning.staff or "",
        *(name for service in named for name in (service.name, *service.also_called)),
        *WEEKDAY_WORDS | MONTH_WORDS | OPENERS,
    )
    covered = set().union(*map(_topic_of, " ".join(known).split()))
    return {topic for topic in topics_of(meaning.text) - covered if topic.isalpha()}


_topic_of = lru_cache(maxsize=4096)(topics_of)
