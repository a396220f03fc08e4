"""Gives a library its language, and the encoder that every library in the process shares."""

from voice_agent.app.language import LOCALE, load_tuned_encoder
from voice_agent.knowledge.library import Library


def new_library() -> Library:
    return Library(load_tuned_encoder, LOCALE)
