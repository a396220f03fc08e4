"""Chooses the language that calls are held in: its locale, its reader, its encoder and its voice."""

from functools import cache

from voice_agent.knowledge.library import Library
from voice_agent.speech import model_files
from voice_agent.understanding.classifier import Classifier
from voice_agent.understanding.en import offers
from voice_agent.understanding.en.learned import ADAPTER, MATCHING_ADAPTER, PROMPTS
from voice_agent.understanding.en.locale import ENGLISH
from voice_agent.understanding.en.reader import EnglishReader
from voice_agent.understanding.encoder import SentenceEncoder
from voice_agent.understanding.tuned_encoder import TunedEncoder

LOCALE = ENGLISH
AGENT_VOICE = model_files.piper_voice(LOCALE.speech.voice)
# Outside a call, what was offered has to be read from the agent's own line.
after_asking = offers.after_asking


@cache
def load_reader() -> EnglishReader:
    return EnglishReader(load_classifier(), load_encoder(), load_tuned_encoder())


def load_classifier() -> Classifier:
    return Classifier(model_files.fetch(model_files.SENTENCE_ENCODER), ADAPTER, PROMPTS)


@cache
def load_encoder() -> SentenceEncoder:
    return SentenceEncoder(model_files.fetch(model_files.SENTENCE_ENCODER))


@cache
def load_tuned_encoder() -> TunedEncoder:
    return TunedEncoder(model_files.fetch(model_files.SENTENCE_ENCODER), MATCHING_ADAPTER)


def new_library() -> Library:
    return Library(load_tuned_encoder, LOCALE)
