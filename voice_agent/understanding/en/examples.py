"""Matching a caller's request to the example phrases of one of the business's own tools."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from voice_agent.call.events import Expects
from voice_agent.understanding.en.answers import read_answer
from voice_agent.understanding.en.codes import read_code
from voice_agent.understanding.en.meaning import Answer, Context, Intent, Meaning, ToolCues
from voice_agent.understanding.en.questions import topics_of
from voice_agent.understanding.en.utterance import Utterance, phrases, plain_words, word_set
from voice_agent.understanding.encoder import SentenceEncoder

# How alike a request and an example must be, by how much of the example's subject the request names.
LIKENESS_WITH_ALL_OF_IT = 0.4
LIKENESS_WITH_PART_OF_IT = 0.55
LIKENESS_WITH_NONE_OF_IT = 0.7
# For a question about the subject in general, and for a write that is not plainly asked for.
LIKENESS_WHEN_IN_DOUBT = 0.85
SHORTEST_UNASKED_CODE = 3
MOST_SENTENCES = 4

LISTENING = (
    Expects.REQUEST,
    Expects.SERVICE,
    Expects.WHEN,
    Expects.CHOICE,
    Expects.YES_NO,
    Expects.READ_BACK,
)
# These mean what they say, whatever else the words resemble.
NEVER_A_TOOL = (Intent.EMERGENCY, Intent.URGENT, Intent.HUMAN, Intent.MESSAGE, Intent.RECORDING)
# "Cancel my order" shares its verb with what we do ourselves, so only the other words can tell them apart.
_OUR_OWN = topics_of("book booking appointment cancel move change reschedule check need call help find out")
_APPOINTMENT = topics_of("appointment booking")
_NOT_WANTED = phrases(r"(?:dont|do not|not) (?:want|need|calling|ringing)(?! (?:my|the) )", "never mind")
_THEIR_OWN = word_set("my our mine")
_ONLY_ENQUIRES = phrases(
    r"^(?:\w+ , )*(?:if|what|whats|when|where|why|who|do|does|is(?! it (?:possible|ok))|are|will(?! you))",
    r"how (?:much|long|many|often)|polic(?:y|ies)|fees?",
)
_SOMETHING_NEW = phrases(r"buy|purchase|sell|join|sign up|start|open|place|new")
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
        if context.expects is Expects.READ_BACK and read_answer(utterance, context, meaning) is Answer.YES:
            return None
        # Each sentence by itself, since people say who they are and why before they ask.
        sentences = re.split(r"(?<=[.?!])\s+", utterance.typed)[-MOST_SENTENCES:]
        fits = [
            (likeness, tool.name)
            for sentence in sentences
            for tool in context.tools
            for likeness in self._fits(sentence, tool, context, meaning)
        ]
        if not fits:
            return None
        code = meaning.code or meaning.digits or code_in(utterance.typed, context)
        request = Meaning(meaning.text, name=meaning.name, asks=meaning.asks, unfinished=meaning.unfinished)
        return replace(request, tool=max(fits)[1], code=code)

    def _fits(self, sentence: str, tool: ToolCues, context: Context, meaning: Meaning) -> Iterator[float]:
        """The likeness to each example that is near enough."""
        said = _with_one_option(_without_figures(sentence), tool)
        # A service that they name is a reason to book, even if an example happens to name it too.
        services = " ".join(name for each in meaning.services for name in (each, *context.services[each]))
        asked = topics_of(said) - _OUR_OWN - topics_of(services)
        examples = tuple(_with_one_option(each, tool) for each in tool.examples)
        if not asked or (meaning.mentions_appointment and not _APPOINTMENT & topics_of(" ".join(examples))):
            return
        has_a_rival = meaning.intent not in (None, Intent.HELLO, Intent.THANKS) or meaning.has_details
        for example, likeness in zip(
            examples, self._encode_all(examples) @ self._encoder.encode(said), strict=True
        ):
            subject = topics_of(example) - _OUR_OWN
            if _is_in_doubt(sentence, example, tool):
                needed = LIKENESS_WHEN_IN_DOUBT
            elif asked & subject:
                needed = (
                    LIKENESS_WITH_ALL_OF_IT
                    if len(subject) > 1 and subject <= asked
                    else LIKENESS_WITH_PART_OF_IT
                )
            else:
                needed = LIKENESS_WHEN_IN_DOUBT if has_a_rival else LIKENESS_WITH_NONE_OF_IT
            if likeness >= needed:
                yield float(likeness)


def _is_in_doubt(sentence: str, example: str, tool: ToolCues) -> bool:
    said, known = Utterance(sentence), Utterance(example)
    if _SOMETHING_NEW.search(said.plain) and not _SOMETHING_NEW.search(known.plain):
        return True
    if not _ONLY_ENQUIRES.search(said.plain):
        return False
    if tool.writes:
        return not _ONLY_ENQUIRES.search(known.plain)
    is_personal = _THEIR_OWN & set(said.words) or any(map(str.isdigit, sentence)) or "i" in said.words[2:]
    return bool((_THEIR_OWN | {"i", "im"}) & set(plain_words(example))) and not is_personal


def _with_one_option(text: str, tool: ToolCues) -> str:
    """Asking for one of the choices is just like asking for another."""
    for options in tool.options:
        longest_first = "|".join(re.escape(each.removesuffix("s")) for each in sorted(options, key=len)[::-1])
        text = re.sub(rf"(?i)\b(?:{longest_first})s?\b", options[0].replace("\\", ""), text)
    return text


def _without_figures(text: str) -> str:
    return " ".join(word for word in text.split() if not any(map(str.isdigit, word))) or text


def code_in(text: str, context: Context) -> str | None:
    """One that was not asked for, and so has to look like nothing else."""
    code = read_code(Utterance(text), replace(context, expects=Expects.CODE)) or ""
    stands_out = len(code) >= SHORTEST_UNASKED_CODE and any(map(str.isdigit, code))
    return code if stands_out and not _DAY_OR_TIME.fullmatch(code) else None
