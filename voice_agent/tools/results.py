"""An outside tool's result, made fit to say. It is nobody's instruction, and is not trusted to be speech."""

import re
from collections.abc import Mapping
from string import Formatter

from pydantic import JsonValue

from voice_agent.business.model import Business
from voice_agent.business.outside_tools import OutsideTool
from voice_agent.knowledge.claims import speaks_for_the_diary
from voice_agent.printable import printable
from voice_agent.understanding.en.spoken import say_list

MOST_SPOKEN_CHARACTERS = 400
_MARKUP = re.compile(r"[<>{}\[\]|\\`*_]|://")


class Unspeakable(Exception):
    pass


def spoken(result: JsonValue, tool: OutsideTool, given: Mapping[str, str], business: Business) -> str:
    """Raises Unspeakable, with the reason."""
    fields = result if isinstance(result, dict) else {"result": result}
    template = tool.say or "{result}"
    blanks = [name for _, name, _, _ in Formatter().parse(template) if name]
    text = template.format_map(
        {name: given.get(name) or _in_words(name, fields.get(name)) for name in blanks}
    )
    text = " ".join(printable(text).split())
    if len(text) > MOST_SPOKEN_CHARACTERS:
        raise Unspeakable(f"it is over {MOST_SPOKEN_CHARACTERS} characters")
    if _MARKUP.search(text) or not any(map(str.isalnum, text)):
        raise Unspeakable("it is not plain speech")
    if speaks_for_the_diary(text, (service.name for service in business.services)):
        raise Unspeakable("it speaks of an appointment, which only the diary may")
    return text if text.endswith((".", "!", "?")) else f"{text}."


def _in_words(name: str, value: JsonValue) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case str() | int() | float():
            return str(value)
        case [_, *_]:
            return say_list([_in_words(name, each) for each in value], "and")
    raise Unspeakable(f"it has no '{name}' that can be said. Give the tool a 'say' that names its fields")
