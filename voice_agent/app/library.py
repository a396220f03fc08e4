"""Gives a library its encoder, which every library in the process shares."""

from functools import cache

from voice_agent.knowledge.library import Library
from voice_agent.language.encoder import SentenceEncoder
from voice_agent.speech import model_files


def new_library() -> Library:
    return Library(load_encoder)


@cache
def load_encoder() -> SentenceEncoder:
    return SentenceEncoder(model_files.fetch(model_files.SENTENCE_ENCODER))
