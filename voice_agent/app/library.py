"""Gives a library its models, which every library in the process shares."""

from functools import cache

from voice_agent.knowledge.index import Models
from voice_agent.knowledge.library import Library
from voice_agent.language.encoder import SentenceEncoder
from voice_agent.speech import model_files


def new_library() -> Library:
    return Library(load_models)


@cache
def load_models() -> Models:
    return Models(SentenceEncoder(model_files.fetch(model_files.SENTENCE_ENCODER)))
