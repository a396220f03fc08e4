"""Whether a speaker has stopped in mid-thought. Only the words can tell: Whisper always adds a full stop."""

import re

from voice_agent.understanding.classifier import LIKELY
from voice_agent.understanding.en.turn import Turn
from voice_agent.understanding.en.utterance import CLAUSE_START, Mark, ending
from voice_agent.understanding.en.vocabulary import MONTH_WORDS
from voice_agent.understanding.labels import Act, Tag

# The first is enough after a word that usually leads up to others. A question, an answer or small talk
# needs the second.
SUSPECTED, PLAIN = 0.05, 0.95

_TRAILS_OFF = re.compile(r"(?:\.\.\.|[…,—-])$")
_NEVER_LAST = ending(
    "the|an|my|your|and|or|but|because|if|(?:or|with|for|need|want|like|book) a|thank you so|(?:get|give) me",
    f"(?:{CLAUSE_START}|yes |yeah |no )(?:that|is there(?: anything)?)",
    "(?:half|quarter) past|at (?:half|morning|afternoon|evening)",
    f"(?:on|for) (?:{'|'.join(sorted(MONTH_WORDS))})",
)
_SELDOM_LAST = ending(
    "at|on|in|into|to|for|with|from|of|as|by|about|around|under|until|between|before|after|near|than",
    "i|we|they|im|id|ive|ill|our|their|his|its|every|this|any|some|very|next|just|you|me",
    "is|are|was|am|be|been|can|could|will|would|do|does|have|what|where|which|how",
    "like|want|need|make|get|give|tell|find|book|schedule|see|know|try|change|confirm|offer",
)


def is_unfinished(turn: Turn) -> bool:
    words, score = turn.utterance.plain, turn.tags[Tag.UNFINISHED]
    if _TRAILS_OFF.search(turn.text) or _NEVER_LAST.search(words):
        return True
    # The classifier takes a name that it has not met for the start of something.
    if turn.utterance.unclaimed.endswith((Mark.NAME, Mark.GUEST, Mark.DAY, Mark.TIME)):
        return False
    if turn.text.endswith("?") or turn.clauses[-1].does(Act.YES, Act.NO, Act.GOODBYE, Act.CHAT, above=PLAIN):
        return score > PLAIN
    return score > (SUSPECTED if _SELDOM_LAST.search(words) else LIKELY)
