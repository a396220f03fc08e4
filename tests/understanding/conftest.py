from datetime import datetime

import pytest
from voice_agent.understanding.en.interpreter import Interpreter

from voice_agent.call.events import Expects
from voice_agent.understanding.context import Context
from voice_agent.understanding.encoder import SentenceEncoder

DENTIST = {
    "now": datetime(2027, 3, 1, 10),  # A Monday.
    "services": {
        "cleaning": ("hygiene visit", "scale and polish"),
        "deep cleaning": (),
        "check-up": ("exam",),
        "filling": (),
    },
    "staff": ("Dr. Patel", "Dr. Luis Moreno"),
    "questions": ("Where can I park?", "Which insurance do you take?", "Is there wheelchair access?"),
}


@pytest.fixture(scope="session")
def encoder(encoder_folder):
    return SentenceEncoder(encoder_folder)


@pytest.fixture(scope="session")
def reader(encoder):
    return Interpreter(encoder)


@pytest.fixture(scope="session")
def hear(reader):
    """Understands a turn at a dentist's, on Monday, March 1st, 2027."""

    def understand(text, expects="request", **context):
        return reader.understand(text, Context(**{**DENTIST, "expects": Expects(expects), **context}))

    return understand
