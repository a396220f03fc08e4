"""Questions about the appointment in hand, which only the call's own state can answer."""

from voice_agent.call.events import Expects
from voice_agent.understanding.en.meaning import Context, Enquiry
from voice_agent.understanding.en.utterance import CLAUSE_END, Pattern, Utterance, phrases

_IT = "(?:it|that|this|they|an? S+|the (?:S+|appointment)|S+|an appointment)"
_THEY = "(?:he|she|W+)"
_ENQUIRIES: dict[Enquiry, Pattern] = {
    Enquiry.LENGTH: phrases(
        f"how long(?:s| is| does| do| will| would)? {_IT}"
        "(?: (?:all|usually|normally|gonna|going to|likely to))*"
        f"(?: (?:take|takes|last|be|for))?(?: roughly| about)?{CLAUSE_END}",
        f"how long (?:will|would|should|do) i (?:be|allow|need)(?: there| in)?{CLAUSE_END}",
    ),
    Enquiry.WITH_WHOM: phrases(
        f"who(?:s| is| will| would) {_IT}(?: be)? with|who (?:will|would|am) i (?:be )?see(?:ing)?",
        f"who(?:s| is| will be| would be) doing (?:it|that)|(?:is|will) {_IT}(?: be)?(?: still)? with W+",
    ),
    Enquiry.THEIR_DAYS: phrases(
        f"(?:what|which) days? (?:is|does) {_THEY} (?:in|work|working|there)",
        f"when (?:is {_THEY} (?:in|working)|does {_THEY} work){CLAUSE_END}",
    ),
    Enquiry.WHEN_TO_COME: phrases(
        f"(?:what time|when) (?:should|do|shall|can) i (?:bring|drop) (?:it|the \\w+)"
        f"(?: in| off| over)?{CLAUSE_END}",
        f"(?:what time|when) (?:should|do|shall) i (?:come|arrive|be there|get there)(?: in)?{CLAUSE_END}",
    ),
    Enquiry.WHY_ASKED: phrases(
        "why (?:do|would) you (?:need|want|ask|have to)|why are you asking|what do you (?:need|want) .* for",
        f"whats (?:that|it) for{CLAUSE_END}|^why$|do you (?:really )?need (?:that|it|my \\w+)",
    ),
}


def read_enquiry(utterance: Utterance, context: Context) -> Enquiry | None:
    found = next((kind for kind, pattern in _ENQUIRIES.items() if pattern.search(utterance.unclaimed)), None)
    return None if found is Enquiry.WHY_ASKED and context.expects is Expects.REQUEST else found
