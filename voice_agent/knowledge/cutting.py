"""Cuts a document into passages that are short enough to say, and that make sense alone."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from voice_agent.knowledge.blocks import QUESTION_LEVEL, Block, Kind, plain
from voice_agent.knowledge.passages import Passage, StaffAnswer
from voice_agent.knowledge.sentences import MOST_WORDS, in_turns, sentences, size
from voice_agent.language.spoken import say_list

STAFF_SOURCE = "Added by staff"
MOST_NAME_WORDS = 6
FEWEST_SENTENCE_WORDS = 5

_QUESTION_LABEL = re.compile(r"(?:Q|Question) ?\d*[:.)] ")
_ANSWER_LABEL = re.compile(r"(?:A|Answer) ?\d*[:.)] ")
_YES_OR_NO = re.compile(r"(?i)(?:yes|no|absolutely|of course|sure|certainly)(?:(?P<stop>[.!])|,| [-–—]|$) ?")
_SUBJECT = re.compile(r"(?i)(?:we|you|our|your|the|there|all|every|most|please)\b")
_POINTS_BACK = re.compile(r"(?i)(?:it|they|this|these|that|those|both)\b")


@dataclass(frozen=True)
class Entry:
    """A passage, with what else it can be found by."""

    passage: Passage
    # The nearest heading that is not a question.
    topic: str = ""
    # The question that it was written to answer.
    question: str = ""
    # The file's name and its other headings.
    place: str = ""
    by_staff: bool = False


def staff_entry(answer: StaffAnswer) -> Entry:
    passage = Passage(
        _id(STAFF_SOURCE, answer.id, answer.answer), STAFF_SOURCE, " ".join(answer.answer.split())
    )
    return Entry(passage, question=plain(answer.question), by_staff=True)


def cut(name: str, blocks: Iterable[Block]) -> list[Entry]:
    entries: dict[str, Entry] = {}
    for headings, section in _sections(_with_questions_as_headings(blocks)):
        question = headings[-1] if headings and headings[-1].endswith("?") else ""
        topic = next((each for each in reversed(headings) if not each.endswith("?")), "")
        for text, page in _texts(section, topic):
            place = f", page {page}" if page else f" › {headings[-1]}" if headings else ""
            text = _standing_alone(text, question, topic)
            passage = Passage(_id(name + place, text), name + place, text)
            entries[passage.id] = Entry(
                passage, topic, question, " ".join((name.rpartition(".")[0], *headings))
            )
    return list(entries.values())


def _id(*parts: str) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def _with_questions_as_headings(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        labelled = _QUESTION_LABEL.match(block.text)
        text = (
            block.text[label.end() :]
            if (label := labelled or _ANSWER_LABEL.match(block.text))
            else block.text
        )
        if not re.search(r"\w", text):
            continue
        first, *rest = sentences(text)
        if block.kind is Kind.HEADING and not labelled:
            yield replace(block, text=text.rstrip(":"))
        elif first.endswith("?") or labelled:
            yield Block(Kind.HEADING, first.rstrip(".?") + "?", QUESTION_LEVEL)
            if rest:
                yield Block(Kind.PARAGRAPH, _ANSWER_LABEL.sub("", " ".join(rest), count=1), page=block.page)
                # What follows a question and answer on one line is about something else.
                yield Block(Kind.HEADING, "", QUESTION_LEVEL)
        else:
            yield replace(block, text=text, kind=Kind.PARAGRAPH if label else block.kind)


def _sections(blocks: Iterable[Block]) -> Iterator[tuple[list[str], list[Block]]]:
    above: list[Block] = []
    for is_heading, run in groupby(blocks, lambda block: block.kind is Kind.HEADING):
        if not is_heading:
            yield [each.text for each in above if each.text], list(run)
            continue
        for heading in run:
            above = [*(each for each in above if each.level < heading.level), heading]


def _texts(section: Sequence[Block], topic: str) -> Iterator[tuple[str, int | None]]:
    runs = [list(run) for _, run in groupby(section, lambda block: block.kind is Kind.PARAGRAPH)]
    lead = ""
    for number, run in enumerate(runs):
        if run[0].kind is not Kind.PARAGRAPH:
            yield from _listed(run, lead, topic)
            continue
        for block in run:
            said = sentences(block.text)
            leads = block is run[-1] and number + 1 < len(runs) and said[-1].endswith(":")
            lead = said.pop().rstrip(":") if leads else ""
            yield from ((text, block.page) for text in in_turns(said))


def _listed(items: Sequence[Block], lead: str, topic: str) -> Iterator[tuple[str, int | None]]:
    """Bare names are said together. Other items are said apart, each after the words that lead in."""
    if all(each.kind is Kind.ITEM and _is_name(each.text) for each in items):
        lead = lead or topic
        names: list[str] = []
        for item, following in zip(items, [*items[1:], None], strict=True):
            names.append(item.text.rstrip(".,;"))
            if following is None or size(" ".join((lead, *names, following.text))) >= MOST_WORDS:
                yield f"{lead}: {say_list(names, 'and')}.".lstrip(": "), item.page
                names = []
        return
    for item in items:
        for text in in_turns(sentences(item.text)):
            fits = lead and size(lead) + size(text) <= MOST_WORDS
            yield (f"{lead}: {text}" if fits else text), item.page


def _is_name(item: str) -> bool:
    return size(item) <= MOST_NAME_WORDS and not re.search(r"[$£€:]|\.$", item)


def _standing_alone(text: str, question: str, topic: str) -> str:
    """A "yes" is true only of the question that it was written for, and an "it" needs its subject."""
    if question and (reply := _YES_OR_NO.match(text)):
        rest = text[reply.end() :]
        whole = rest and size(sentences(rest)[0]) >= FEWEST_SENTENCE_WORDS and not _POINTS_BACK.match(rest)
        if whole and (reply["stop"] or _SUBJECT.match(rest)):
            return rest[0].upper() + rest[1:]
        return f"{question} {text}"
    if _POINTS_BACK.match(text) or size(text) < (FEWEST_SENTENCE_WORDS if question else 3):
        return f"{question} {text}" if question else f"{topic}: {text}" if topic else text
    return text
