"""The receptionist's tools, for a process that answers no calls."""

from contextlib import AbstractAsyncContextManager

from voice_agent.app.receptionist import Receptionist, open_receptionist
from voice_agent.app.settings import read_settings
from voice_agent.business.file import BusinessFile
from voice_agent.call.clock import Clock
from voice_agent.language.meaning import Context, Meaning


class _HearsNothing:
    """Spares the process the sentence encoder, which is slow to load and may not have been downloaded."""

    def understand(self, text: str, context: Context) -> Meaning:
        raise RuntimeError("this process answers no calls")


def open_back_office(
    file: BusinessFile, database: str, clock: Clock
) -> AbstractAsyncContextManager[Receptionist]:
    return open_receptionist(file, database, _HearsNothing(), clock, read_settings())
