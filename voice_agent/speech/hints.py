"""The text that primes the recogniser: the words that are likely, then the question just asked."""

import calendar
from collections.abc import Sequence

from voice_agent.business.model import Business
from voice_agent.call.events import Expects, Say
from voice_agent.conversation.phrases import sentences_of
from voice_agent.speech.engines import Hint
from voice_agent.speech.patience import YES_OR_NO

# Where any word could come, a list of likely ones only misleads.
UNPREDICTABLE = (Expects.PHONE, Expects.MESSAGE, Expects.BIRTH_DATE)
# Without an example, letters and names are heard as everyday words. Spaced letters take fewest tokens.
SPELLED = "J O H N, S M I T H. M A R Y, B L A K E."
SPELLED_WITH_WORDS = "Could you spell that? D as in David, A, double N, E. T for Tom, I, M as in Mary."
CODES = "K 7 4 B X 2. R M 5 8 T 9 D."
NAMES = "My name is Maria Lopez. It's Tom Reid. The name's Priya Shah."
DIGITS = "Zero, one, two, three, four, five, six, seven, eight, nine."


def hint_for(business: Business, asked: Say | None) -> Hint:
    return hint_after(
        asked.text if asked else "",
        (asked and asked.expects) or Expects.REQUEST,
        [member.name for member in business.staff],
        [service.name for service in business.services],
    )


def hint_after(line: str, expects: Expects, staff: Sequence[str] = (), services: Sequence[str] = ()) -> Hint:
    question = "".join(sentences_of(line)[-1:])
    if expects in UNPREDICTABLE:
        parts = [question]
    elif expects is Expects.NAME:
        parts = [NAMES, question]
    elif expects in (Expects.SPELLING, Expects.CODE):
        parts = [question, SPELLED if expects is Expects.SPELLING else CODES]
    else:
        answers = "Yes, please. No, thanks" if expects in YES_OR_NO else ""
        likely = (", ".join(staff), ", ".join(calendar.day_name), ", ".join(services).capitalize(), answers)
        parts = [*(f"{words}." for words in likely if words), question]
    return Hint(" ".join(parts).strip(), expects, (*staff, *services))
