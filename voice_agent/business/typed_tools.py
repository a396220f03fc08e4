"""The values in an outside tool's declaration, as people type them."""

import re
import shlex
from collections.abc import Iterable
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, PlainValidator

from voice_agent.business.mistakes import suggestion
from voice_agent.business.notice_rules import is_loopback
from voice_agent.business.typed_text import as_entries, as_text
from voice_agent.business.yaml_document import fold_key

LONGEST_NAME = 48
LONGEST_TIMEOUT_S = 10

_ARGUMENT = r"[A-Za-z_][A-Za-z0-9_-]{0,63}"
_WHO = "(?:customer|client|patient|user|member|account|caller|contact|person|guest|owner|subscriber)"
# Each is matched against the words of an argument's name, so `orderId` and `product_name` pass.
_PERSON_OR_PLACE = re.compile(
    r"\b(?:(?:tele|cell)?phone|e?mail|mobile|cell|tel|fax|msisdn|sms|url|uri|link|webhook|callback|recipient"
    rf"|destination|address|iban|surname|login|ssn|cc|bcc|{_WHO})(?:e?s|id|number|no|name|address)?"
    r"(?: (?:id|ids|number|num|no|name|ref|reference|code|key|to|line|\d+))*$"
    r"|^(?:(?:first|last|full|given|family) ?)?name$|\b(?:uid|dob|birth)\b"
)


def one_word_of(choices: Iterable[str], **other_words: str) -> BeforeValidator:
    words = [str(each) for each in choices]
    meanings = {fold_key(word): word for word in words} | {fold_key(k): v for k, v in other_words.items()}

    def read(typed: object) -> str:
        text = as_text(typed, words[0])
        if word := meanings.get(fold_key(text.replace("/", "").rstrip("."))):
            return word
        raise ValueError(f"Unknown value '{text}'. {suggestion(text, words)}")

    return BeforeValidator(read)


def words_in(phrase: str) -> str:
    return " ".join(re.findall(r"\w+", re.sub("['’]", "", phrase.casefold())))


def names_in_braces(template: str) -> set[str]:
    return set(re.findall(rf"\{{({_ARGUMENT})\}}", template))


def names_a_person_or_place(argument: str, *, is_a_write: bool) -> bool:
    words = " ".join(re.findall(r"[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|\d+", argument)).lower()
    # A read's `to` is the end of a range or a journey.
    return bool(_PERSON_OR_PLACE.search(words)) or (is_a_write and "to" in words.split())


def read_variables(typed: object) -> list[object]:
    if isinstance(typed, dict):
        raise ValueError("List only the variables' names here, and set their values in the environment.")
    entries = as_entries(typed)
    return [*re.findall(r"[^\s,;]+", typed)] if entries and isinstance(typed, str) else entries


def _read_command(typed: object) -> tuple[str, ...]:
    if isinstance(typed, list | tuple):
        return tuple(as_text(each, "one word of the command") for each in typed)
    text = as_text(typed, "python orders_server.py")
    try:
        words = shlex.split(text)
    except ValueError:
        raise ValueError("The quotation marks in 'command' do not come in pairs.") from None
    if {"|", "||", "&&", ";", ">", "<"} & set(words) or re.match(r"\w+=", text):
        raise ValueError("'command' is not run by a shell. Give one program, and name variables under 'env'.")
    return tuple(words)


def _server_address(typed: str) -> str:
    """An address may be a secret, so no complaint repeats it."""
    try:
        parts = urlsplit(typed.strip("<>"))
        host = parts.hostname if parts.port != 0 and " " not in typed else None
    except ValueError:
        host = None
    if not (host and parts.scheme in ("http", "https")):
        raise ValueError("Give the server's whole address, like https://example.com/mcp.")
    if parts.username or parts.password:
        raise ValueError("Take the name and password out of the address, and use 'token_env'.")
    if parts.scheme == "http" and not is_loopback(host):
        raise ValueError("A tool is sent callers' details, so its address must start with https://.")
    return parts.geturl()


def _tool_name(typed: str) -> str:
    name = re.sub(r"[ -]+", "_", typed.lower())
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or len(name) > LONGEST_NAME:
        raise ValueError(
            f"A tool's name is up to {LONGEST_NAME} letters, digits and underscores, like order_status. "
            "If its server calls it something else, put that under 'tool'."
        )
    return name


def _argument_name(typed: str) -> str:
    if not re.fullmatch(_ARGUMENT, typed):
        raise ValueError(f"'{typed}' cannot be an argument's name. Spell it as the tool does, like order_id.")
    return typed


def _function_name(typed: str) -> str:
    if not re.fullmatch(r"(?:(?:\./)?(?:[\w-]+/)*[\w-]+\.py|\w+(?:\.\w+)*):\w+", typed):
        raise ValueError(
            "'python' names a function, as in orders.py:order_status. "
            "Its file is in the business file's folder, or it is in a module that can be imported."
        )
    return typed.removeprefix("./")


def _template(typed: str) -> str:
    if re.search("[{}]", re.sub(rf"\{{{_ARGUMENT}\}}", "", typed)):
        raise ValueError("Braces must come in pairs around a plain name, as in {order}.")
    return typed


def _read_seconds(typed: object) -> float:
    found = re.fullmatch(r"(\d+(?:[.,]\d+)?) ?(?:s|secs?|seconds?)?", as_text(typed, "5").casefold())
    if not (found and 0 < (seconds := float(found[1].replace(",", "."))) <= LONGEST_TIMEOUT_S):
        raise ValueError(f"A caller is waiting, so give more than 0 and at most {LONGEST_TIMEOUT_S} seconds.")
    return seconds


Command = Annotated[tuple[str, ...], BeforeValidator(_read_command)]
ServerAddress = Annotated[str, AfterValidator(_server_address)]
ToolName = Annotated[str, AfterValidator(_tool_name)]
ArgumentName = Annotated[str, AfterValidator(_argument_name)]
FunctionName = Annotated[str, AfterValidator(_function_name)]
Template = Annotated[str, AfterValidator(_template)]
Seconds = Annotated[float, PlainValidator(_read_seconds)]
