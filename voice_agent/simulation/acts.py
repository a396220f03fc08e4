"""One thing that a simulated caller does."""

import re
from dataclasses import dataclass, replace

COMMANDS = "/press DIGITS, /interrupt WORDS, /unclear WORDS, /noise, /silence and /hangup"


@dataclass(frozen=True)
class Act:
    """With nothing set, the caller stays silent."""

    words: str = ""
    keys: str = ""
    noise: bool = False
    clear: bool = True
    interrupts: bool = False
    hangs_up: bool = False

    @classmethod
    def read(cls, line: str) -> "Act":
        """Raises ValueError on an unknown command."""
        line = line.strip()
        command, _, rest = line.partition(" ")
        if line.endswith("/hangup"):
            return replace(cls.read(line.removesuffix("/hangup")), hangs_up=True)
        if not line.startswith("/"):
            return cls(words=line)
        match command:
            case "/silence" | "/noise" if not rest:
                return cls(noise=command == "/noise")
            case "/press" if re.fullmatch(r"[0-9*# ]+", rest):
                return cls(keys=rest.replace(" ", ""))
            case "/interrupt" if rest:
                return replace(cls.read(rest), interrupts=True)
            case "/unclear" if rest:
                return replace(cls.read(rest), clear=False)
        raise ValueError(f"'{line}' is not something that a caller can do. The commands are {COMMANDS}.")
