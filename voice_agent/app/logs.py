"""Where the log goes."""

import logging
import sys
import threading
from typing import TYPE_CHECKING

from loguru import logger

from voice_agent.app.log_lines import OURS, LogLines

if TYPE_CHECKING:
    from loguru import Message

log = logging.getLogger(__name__)


def log_to_standard_error() -> None:
    """Call before importing Pipecat, which otherwise logs every frame."""
    _write_lines(as_json=False, replacing=False)
    logger.remove()
    logger.add(_from_pipecat, level="ERROR", format="{message}", diagnose=False)


def log_as_a_server(level: str, form: str | None) -> None:
    """Libraries stay at warnings whatever the level, since below that they log whole requests."""
    _write_lines(as_json=form == "json" if form else not sys.stderr.isatty(), replacing=True)
    logging.getLogger(OURS).setLevel(level.upper())
    logging.getLogger().setLevel(max(logging.WARNING, logging.getLogger(OURS).level))
    # Python would print these itself, with their values.
    logging.captureWarnings(capture=True)
    sys.excepthook = lambda _kind, error, _frames: log.critical("The server failed", exc_info=error)
    threading.excepthook = lambda failure: log.error("A thread failed", exc_info=failure.exc_value)
    sys.unraisablehook = lambda failure: log.error("A clean-up failed", exc_info=failure.exc_value)


def _write_lines(*, as_json: bool, replacing: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(LogLines(as_json=as_json))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=replacing)


def _from_pipecat(message: "Message") -> None:
    """Its messages come with their values already in them, and those may be a caller's words."""
    where, failure = message.record, message.record["exception"]
    log.error("Pipecat failed at %s:%d", where["name"], where["line"], exc_info=failure and failure.value)
