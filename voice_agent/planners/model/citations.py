"""The check on an answer that a model has worded from passages of the documents."""

import re
from collections.abc import Sequence

from voice_agent.call.phrases import sentences_of
from voice_agent.planners.model.truth import Objection, Truth

MOST_SENTENCES = 3
_FIGURE = re.compile(r"\d+(?:[.,:]\d+)*")


def objection_to_answer(names: Sequence[str], answer: str, passages: Sequence[str]) -> str | None:
    sentences = sentences_of(answer)
    if len(sentences) > MOST_SENTENCES:
        return Objection.TOO_LONG
    if not _figures(answer) <= _figures(" ".join(passages)):
        return "numbers"
    cited, unaided = Truth(passages, names), Truth((), names)
    for sentence in sentences:
        if objection := cited.objection_to(sentence):
            return objection
        # Small talk needs no support, but in answer to a question "of course" is a yes.
        if unaided.objection_to(sentence) is None:
            return Objection.UNSUPPORTED
    return None


def _figures(text: str) -> set[str]:
    return {figure.replace(",", "") for figure in _FIGURE.findall(text)}
