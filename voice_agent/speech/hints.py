"""The text that primes the recogniser: the words that are likely, then the question just asked."""

import calendar

from voice_agent.business.model import Business
from voice_agent.call.events import Say
from voice_agent.call.phrases import sentences_of
from voice_agent.language.meaning import Expects
from voice_agent.speech.engines import Hint
from voice_agent.speech.patience import YES_OR_NO

# Where any word could come, a list of likely ones only misleads.
UNPREDICTABLE = (Expects.NAME, Expects.PHONE, Expects.MESSAGE)
# Without an example, letters are heard as words.
SPELLED = "J-O-H-N, S-M-I-T-H. M-A-R-Y, B-L-A-K-E."


def hint_for(business: Business, asked: Say | None) -> Hint:
    words = (*(member.name for member in business.staff), *(service.name for service in business.services))
    return Hint(_prompt(business, asked), (asked and asked.expects) or Expects.REQUEST, words)


def _prompt(business: Business, asked: Say | None) -> str:
    question = sentences_of(asked.text)[-1] if asked else ""
    if asked and asked.expects is Expects.SPELLING:
        return f"{question} {SPELLED}"
    if asked and asked.expects in UNPREDICTABLE:
        return question
    staff = ", ".join(member.name for member in business.staff)
    services = ", ".join(service.name for service in business.services).capitalize()
    answers = "Yes, please. No, thanks" if asked and asked.expects in YES_OR_NO else ""
    likely = (staff, ", ".join(calendar.day_name), services, answers)
    return " ".join((*(f"{words}." for words in likely if words), question))
