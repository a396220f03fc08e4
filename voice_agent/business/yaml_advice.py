"""Says in plain words what a YAML syntax error means and how to put it right."""

import re

import yaml

from voice_agent.business.mistakes import Mistake

_INDENTATION = "Check that this line is indented like the others at its level."
_QUOTE_IT = "Put the whole value in double quotes."
_CHARACTERS_EXAMINED = 1000  # The patterns below backtrack, and a line may be a megabyte long.
_NO_SPACE_AFTER_COLON = re.compile(r"[ -]*[^\W\d][\w–-]*:\S")
_TWO_COLONS = re.compile(r": .*:( |$)")
_TEXT_AFTER_CLOSING = re.compile(r""": +(".*"|'.*'|\[.*\]|\{.*\}) *[^\s#]""")


def tab_mistakes(lines: list[str]) -> list[Mistake]:
    return [
        Mistake(number, "This line is indented with a tab. Use spaces, two for each level.")
        for number, line in enumerate(lines, start=1)
        if line.lstrip(" ").startswith("\t")
    ]


def explain_syntax_error(error: Exception, lines: list[str]) -> Mistake:
    if isinstance(error, yaml.MarkedYAMLError) and error.problem_mark:
        noticed = min(error.problem_mark.line, len(lines) - 1) + 1
        began = error.context_mark.line + 1 if error.context_mark else noticed
        line_starts = [line[:_CHARACTERS_EXAMINED] for line in lines]
        return _explain(f"{error.context} {error.problem}", began, noticed, line_starts)
    line = next((number for number, text in enumerate(lines, start=1) if _holds_non_text(text)), 1)
    return Mistake(line, "This line holds a character that is not text. Type it again, and save as UTF-8.")


def _holds_non_text(line: str) -> bool:
    return not line.isprintable() or "\\U" in line


def _explain(complaint: str, began: int, noticed: int, lines: list[str]) -> Mistake:
    """PyYAML often notices a mistake some lines after the one on which it began."""
    if "escape" in complaint:
        return Mistake(noticed, "Inside double quotes, a backslash must be written twice.")
    if "quoted scalar" in complaint:
        return Mistake(began, "A quotation mark on this line is never closed.")
    if "flow" in complaint:
        return Mistake(began, f"A bracket here is not closed, or what is in it is not a list. {_QUOTE_IT}")
    if "simple key" in complaint:
        return Mistake(began, "Write this line as 'key: value', with a space after the colon.")
    if "alias" in complaint or "any token" in complaint or "block scalar" in complaint:
        return Mistake(noticed, f"A value here starts with a symbol that YAML keeps for itself. {_QUOTE_IT}")
    if noticed > 1 and _NO_SPACE_AFTER_COLON.match(lines[noticed - 2]):
        return Mistake(noticed - 1, "Put a space after the colon.")
    if "mapping values" in complaint and _TWO_COLONS.search(lines[noticed - 1]):
        return Mistake(noticed, f"This value holds a colon. {_QUOTE_IT}")
    if "mapping values" in complaint:
        return Mistake(noticed, f"{_INDENTATION} The line above may also lack its colon.")
    if _TEXT_AFTER_CLOSING.search(lines[noticed - 1]):
        advice = "Put the whole value in quotes of the other kind, or look above for one left open."
        return Mistake(noticed, f"There is more text after a closing quote or bracket. {advice}")
    return Mistake(noticed, f"This line does not fit here. {_INDENTATION}")
