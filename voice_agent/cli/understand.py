"""The `understand` command: what a call would make of each line of text."""

import json
import sys
from datetime import datetime

from voice_agent.app.receptionist import load_interpreter
from voice_agent.call.events import Expects
from voice_agent.call.when import Days, Times
from voice_agent.cli.options import local_time
from voice_agent.cli.output import Row
from voice_agent.errors import UserError
from voice_agent.printable import printable
from voice_agent.understanding.en.interpreter import Interpreter
from voice_agent.understanding.en.meaning import Context, Meaning
from voice_agent.understanding.en.offers import after_asking

EXAMPLE_LINE = '{"text": "yes please", "expects": "read_back", "now": "2027-03-01T10:00"}'


def context_for(expects: Expects, asked: str | None, now: datetime) -> Context:
    """The context of a call to no business in particular, whose agent has just said `asked`."""
    context = Context(now=now, expects=expects)
    return after_asking(asked, context) if asked else context


def fields_of(meaning: Meaning, context: Context) -> Row:
    """A stretch of days or times gives its start, with its end beside it."""
    days, times = meaning.days or Days(), meaning.times or Times()
    if meaning.choice is not None:
        chosen = context.offered[meaning.choice]
        days, times = Days.only(chosen.date()), Times.only(chosen.time())
    if times.vague:
        times = Times()
    return {
        "answer": meaning.answer,
        "intent": meaning.intent,
        "date": days.first and days.first.isoformat(),
        "time": times.earliest and f"{times.earliest:%H:%M}",
        "name": meaning.name or next((guest.name for guest in meaning.party if guest.name), None),
        "digits": meaning.digits,
        "date_end": None if days.single else days.last and days.last.isoformat(),
        "time_end": None if times.single else times.latest and f"{times.latest:%H:%M}",
        "birth_date": meaning.birth_date and meaning.birth_date.isoformat(),
        "code": meaning.code,
    }


def understand_line(interpreter: Interpreter, line: str) -> Row:
    text, context = _parsed(line)
    return fields_of(interpreter.understand(text, context), context)


def run_understand(*, as_json: bool) -> None:
    interpreter = load_interpreter()
    for number, line in enumerate(sys.stdin.buffer, 1):
        try:
            row = understand_line(interpreter, line.decode("utf-8-sig", errors="replace"))
        except UserError as error:
            raise UserError(f"Line {number}: {error}") from None
        found = ", ".join(f"{field}: {value}" for field, value in row.items() if value)
        print(json.dumps(row) if as_json else printable(found) or "Nothing understood.", flush=True)


def _parsed(line: str) -> tuple[str, Context]:
    try:
        given = json.loads(line)
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict):
        raise UserError(f"this is not a JSON object. Write each line like {EXAMPLE_LINE}")
    if given.get("text") is None:
        raise UserError('"text" is missing.')
    for field in ("text", "expects", "asked", "now"):
        if not isinstance(given.get(field), str | None):
            raise UserError(f'"{field}" must be a string.')
    expects = given.get("expects") or Expects.REQUEST
    if expects not in list(Expects):
        raise UserError(f'"expects" is {json.dumps(expects)}, but must be one of {", ".join(Expects)}.')
    return given["text"], context_for(Expects(expects), given.get("asked"), _now(given.get("now")))


def _now(typed: str | None) -> datetime:
    try:
        return datetime.now().astimezone() if typed is None else local_time(typed)
    except UserError:
        raise UserError(f'"now" is {json.dumps(typed)}. Write a local time, as 2027-03-01T10:00.') from None
