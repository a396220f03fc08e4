import pytest
from hypothesis import settings

from voice_agent.speech import model_files

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def encoder_folder():
    return model_files.fetch(model_files.SENTENCE_ENCODER)
