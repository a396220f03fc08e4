"""Two requests in one breath: "cancel my cleaning, and book a filling on Friday"."""

import re
from collections.abc import Iterator

MOST_JOINTS = 4
FEWEST_WORDS_IN_AN_ASIDE = 3

_SECOND = re.compile(
    r"(?:[,.]\s*|\s)(?:and|also|then)(?:,? (?:then|also))?,? (?="
    r"(?:(?:can|could) (?:i|you)|i(?:'d| would)? (?:also )?(?:like|need|want) to|please|also)? ?"
    r"(?:book|schedule|make|cancel|move|reschedule) (?:me )?(?:my|the|an?|another|his|her|one)\b"
    r"|another\b|one for\b)",
    re.IGNORECASE,
)
# Then the two halves are one request, to move.
_REPLACES = re.compile(r"\binstead\b", re.IGNORECASE)
_JOINT = re.compile(r"(?:[,.?!]| and\b| also\b)(?:[, ]+(?:and|also|oh|by the way)\b)*[, ]+", re.IGNORECASE)


def split_requests(text: str) -> tuple[str, str] | None:
    found = _SECOND.search(text)
    if found is None or _REPLACES.search(text, found.end()):
        return None
    return text[: found.start()], text[found.end() :]


def asides(text: str) -> Iterator[tuple[str, str]]:
    """Each way in which the words could end in something apart, as in "yes, and is there parking?"."""
    for joint in list(_JOINT.finditer(text))[:MOST_JOINTS]:
        if len(text[joint.end() :].split()) >= FEWEST_WORDS_IN_AN_ASIDE:
            yield text[: joint.start()], text[joint.end() :]
