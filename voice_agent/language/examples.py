"""Matching a caller's request to the example phrases of one of the business's own tools."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from voice_agent.language.codes import read_code
from voice_agent.language.encoder import SentenceEncoder
from voice_agent.language.meaning import Context, Expects, Intent, Meaning
from voice_agent.language.questions import topics_of
from voice_agent.language.utterance import Utterance, phrases

LIKENESS_ON_THE_SAME_TOPIC = 0.55
LIKENESS_ON_ANOTHER_TOPIC = 0.7
SHORTEST_UNASKED_CODE = 3

LISTENING = (Expects.REQUEST, Expects.SERVICE, Expects.WHEN, Expects.CHOICE, Expects.YES_NO)
# These mean what they say, whatever else the words resemble.
NEVER_A_TOOL = (Intent.EMERGENCY, Intent.URGENT, Intent.HUMAN, Intent.MESSAGE, Intent.RECORDING)
# "Cancel my order" shares its verb with what we do ourselves, so only the other words can tell them apart.
_OUR_OWN = topics_of("book booking appointment cancel move change reschedule check need call help find out")
_NOT_WANTED = phrases(r"(?:dont|do not|not) (?:want|need|calling|ringing)", "never mind")
_DAY_OR_TIME = re.compile(r"\d+(?:AM|PM|ST|ND|RD|TH)")


class ExampleMatcher:
    def __init__(self, encoder: SentenceEncoder) -> None:
        self._encoder = encoder
        self._encode_all = lru_cache(maxsize=64)(encoder.encode_all)

    def as_a_request(self, utterance: Utterance, context: Context, meaning: Meaning) -> Meaning | None:
        """If the words ask for a tool, that is all they mean, apart from who is calling and any code."""
        if not context.tools or context.expects not in LISTENING or meaning.intent in NEVER_A_TOOL:
            return None
        if meaning.question is not None or _NOT_WANTED.search(utterance.plain):
            return None
        if (tool := self._match(utterance, meaning, context.tools)) is None:
            return None
        code = meaning.code or meaning.digits or _code_in(utterance.typed, context)
        return Meaning(
            meaning.text,
            tool=tool,
            name=meaning.name,
            code=code,
            asks=meaning.asks,
            unfinished=meaning.unfinished,
        )

    def _match(
        self, utterance: Utterance, meaning: Meaning, tools: Mapping[str, tuple[str, ...]]
    ) -> str | None:
        # Each sentence by itself, since people say who they are and why before they ask.
        pieces = [piece for piece in re.split(r"(?<=[.?!])\s+", utterance.typed)[-4:] if topics_of(piece)]
        has_a_rival = meaning.intent not in (None, Intent.HELLO, Intent.THANKS) or meaning.has_details
        best: list[tuple[float, str]] = []
        for piece in pieces:
            vector, asked = self._encoder.encode(_without_figures(piece)), topics_of(piece) - _OUR_OWN
            for tool, examples in tools.items():
                known = set().union(*map(topics_of, examples))
                likeness = float((self._encode_all(examples) @ vector).max())
                if meaning.mentions_appointment and not known & topics_of("appointment booking"):
                    continue
                if (asked & known and likeness >= LIKENESS_ON_THE_SAME_TOPIC) or (
                    not has_a_rival and likeness >= LIKENESS_ON_ANOTHER_TOPIC
                ):
                    best.append((likeness, tool))
        return max(best)[1] if best else None


def _without_figures(text: str) -> str:
    return " ".join(word for word in text.split() if not any(map(str.isdigit, word))) or text


def _code_in(text: str, context: Context) -> str | None:
    code = read_code(Utterance(text), replace(context, expects=Expects.CODE)) or ""
    stands_out = len(code) >= SHORTEST_UNASKED_CODE and any(map(str.isdigit, code))
    return code if stands_out and not _DAY_OR_TIME.fullmatch(code) else None
