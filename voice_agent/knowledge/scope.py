"""Which questions the business's documents are asked, before anything else is made of them."""

from voice_agent.business.model import Business
from voice_agent.language.meaning import Intent, Meaning
from voice_agent.language.questions import topics_of
from voice_agent.language.utterance import Utterance, phrases
from voice_agent.language.vocabulary import MONTH_WORDS, OPENERS, WEEKDAY_WORDS

# All that the business file's own answer covers. A question with any other word in it wants something more.
COVERED = {
    Intent.HOURS: """open opening opened close closed closing shut hours business office until till til start
        finish weekend weekday week today tomorrow tonight morning afternoon evening night now still latest
        earliest lunch lunchtime daily every operating operation""",
    Intent.LOCATION: """located location address find based street directions office place shop clinic exactly
        whereabouts situated""",
    Intent.PRICE: "price prices pricing cost costs charge fee fees rate rates pay expensive run list roughly",
    Intent.SERVICES: "services service kind kinds sort type types things stuff provide treatments all guys",
}
_SMALL_TALK = (
    "wondering wondered curious quick question ask asking check checking call calling guys whether need"
)
ERRANDS = (Intent.BOOK, Intent.RESCHEDULE, Intent.CANCEL, Intent.LOOKUP, Intent.LATE)
# Asks about the rules for an errand, rather than for the errand.
_ABOUT_THE_RULES = phrases(
    r"what (?:happens|if|should i|do i)|(?:will|would) happen",
    r"polic(?:y|ies)|fees?|charged?|charges|penalt\w+",
    r"how (?:much|far|long|early|late|many|often)|do(?:es)? (?:i|we|he|she|it|they) (?:have to|need)",
    r"should (?:i|we)|do you (?:require|need|want|allow|ask)",
    r"is (?:it|there) (?!possible|any|an? (?:slot|spot))",
)
_ASKS_FOR_AN_ERRAND = phrases(
    r"book\w*|(?:re)?schedul\w+|cancel\w*|move|appointments?|availab\w+|openings?|slots?|(?:come|get|fit|squeeze"
    r") (?:\w+ )?in|(?:can|could|may) (?:i|we) (?:get|have|do)|late"
)
_WONDERS = phrases(r"wonder\w*|(?:want|wanted|like|need) to (?:know|ask|find out)|curious|question|tell me")


def is_for_documents(meaning: Meaning, business: Business) -> bool:
    if meaning.question is not None or meaning.tool or meaning.further:
        return False
    words = Utterance(meaning.text).plain
    if meaning.intent in COVERED:
        return bool(_beyond_the_file(meaning, business))
    if not (meaning.asks or _WONDERS.search(words)) or not topics_of(meaning.text):
        return False
    if meaning.intent not in (None, Intent.HELLO, Intent.THANKS, *ERRANDS):
        return False
    names_a_time = meaning.days or meaning.times or meaning.shift or meaning.choice is not None
    if names_a_time and (meaning.services or not _beyond_the_file(meaning, business)):
        return False
    is_an_errand = meaning.intent in ERRANDS and meaning.intent is not Intent.BOOK
    return bool(_ABOUT_THE_RULES.search(words)) or not (is_an_errand or _ASKS_FOR_AN_ERRAND.search(words))


def has_a_subject_of_its_own(meaning: Meaning, business: Business) -> bool:
    """As "how much is parking?" has, so that the prices of our services would be no answer."""
    return meaning.intent in COVERED and not meaning.services and bool(_beyond_the_file(meaning, business))


def _beyond_the_file(meaning: Meaning, business: Business) -> set[str]:
    named = business.services_named(meaning.services)
    known = (
        COVERED.get(meaning.intent or Intent.HOURS, ""),
        _SMALL_TALK,
        business.name,
        meaning.name or "",
        meaning.staff or "",
        *(name for service in named for name in (service.name, *service.also_called)),
        *WEEKDAY_WORDS | MONTH_WORDS | OPENERS,
    )
    covered = set().union(*map(topics_of, " ".join(known).split()))
    return {topic for topic in topics_of(meaning.text) - covered if topic.isalpha()}
