import asyncio
import os
import shutil
import tempfile
from contextlib import AsyncExitStack
from functools import partial

import pytest
from hypothesis import settings

from tests.support.desk import ALDER, MONDAY_TEN, Desk
from tests.support.post_room import ACCOUNT, PUBLIC_URL
from tests.support.postgres import NotAFile, Postgres
from tests.support.shelved_voice import ShelvedVoice
from tests.support.twilio_account import fake_account
from tests.support.workers import is_worker
from voice_agent.agent.service import ModelService, Prices
from voice_agent.app.language import load_reader
from voice_agent.app.monitoring.logs import log_to_standard_error
from voice_agent.app.receptionist import open_receptionist
from voice_agent.app.speech import load_speech
from voice_agent.conversation.phrases import Phrases
from voice_agent.core.clock import LoopClock
from voice_agent.core.limits import Limits
from voice_agent.database.store import open_store
from voice_agent.simulation.virtual_time import VirtualClock, VirtualTimeLoop
from voice_agent.speech import model_files
from voice_agent.understanding import classifier, encoder
from voice_agent.understanding.en.locale import ENGLISH

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")
log_to_standard_error()


POSTGRES_FOLDER = "TEST_POSTGRES_FOLDER"
# Handing work to a thread and back costs more than the work, and these test nothing that depends on it.
WITHOUT_THREADS = ("tests/conversation/", "tests/diary/", "tests/speech/", "tests/agent/")
# The tests say the same things again and again, but further apart than a call does.
classifier.REMEMBERED = encoder.REMEMBERED = 20_000


def pytest_configure(config):
    config.addinivalue_line("markers", "both_databases: runs with `database` on SQLite, and on PostgreSQL")
    if not is_worker(config):
        folder = os.environ[POSTGRES_FOLDER] = tempfile.mkdtemp(prefix="postgres-")
        config.add_cleanup(Postgres(folder).remove)


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases"):
        metafunc.parametrize("database", ["sqlite", "postgresql"], indirect=True)


def pytest_asyncio_loop_factories(config, item):
    if item.get_closest_marker("real_time"):
        return {"real": asyncio.new_event_loop}
    return {"virtual": partial(VirtualTimeLoop, threads=not item.nodeid.startswith(WITHOUT_THREADS))}


@pytest.fixture(autouse=True)
def _no_settings_from_the_developer(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("TWILIO_", "VOICE_AGENT_")) and name != "VOICE_AGENT_MODELS_DIR":
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def encoder_folder():
    return model_files.fetch(model_files.SENTENCE_ENCODER)


@pytest.fixture(scope="session")
def reader():
    return load_reader()


@pytest.fixture(scope="session")
def speech_models():
    return load_speech(Phrases(ALDER, ENGLISH))


@pytest.fixture
def engines(speech_models, monkeypatch):
    """Whether a slow recognition needs covering depends on the machine, so that is tested on virtual time."""
    monkeypatch.setattr("voice_agent.speech.turn_taking.HOLD_AFTER_S", 60)
    monkeypatch.setattr("voice_agent.speech.turn_taking.GO_ON_AFTER_S", 60)
    return speech_models


@pytest.fixture(scope="session")
def voice():
    return ShelvedVoice()


@pytest.fixture(scope="session")
def postgres():
    """One server for the whole run, started by the first worker that needs it."""
    server = Postgres(os.environ[POSTGRES_FOLDER])
    server.start_once()
    return server


@pytest.fixture
def postgres_url(postgres, tmp_path, monkeypatch):
    """Of a fresh database that has its tables."""
    monkeypatch.setenv("VOICE_AGENT_DATA_DIR", str(tmp_path))
    url = postgres.new_database()
    yield url
    postgres.drop(url)


@pytest.fixture
def database(request, tmp_path, monkeypatch):
    """A path, unless the test is marked `both_databases` or TEST_DATABASE=postgresql is set."""
    if getattr(request, "param", os.environ.get("TEST_DATABASE")) == "postgresql":
        fresh, copy = NotAFile(request.getfixturevalue("postgres_url")), shutil.copy
        # Fixtures begin by copying `empty_database` over it, which it already equals.
        monkeypatch.setattr(shutil, "copy", lambda old, new: fresh if new is fresh else copy(old, new))
        return fresh
    return tmp_path / "diary.db"


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrated once, because that takes longer than most tests."""

    async def create(path):
        async with open_store(str(path), LoopClock()):
            return path

    return asyncio.run(create(tmp_path_factory.mktemp("empty") / "diary.db"))


@pytest.fixture
async def open_desk(reader, database, empty_database):
    async def hang_up(desk):
        for chat in desk.chats:
            await chat.call.hang_up()

    async with AsyncExitStack() as stack:

        async def open_desk(business=ALDER, now=MONDAY_TEN, model=None, **limits):
            if not database.exists():
                shutil.copy(empty_database, database)
            virtual = isinstance(asyncio.get_running_loop(), VirtualTimeLoop)
            clock = VirtualClock(now) if virtual else LoopClock(now)
            limits = Limits(**limits)
            service = model and ModelService(model, Prices(), clock, limits.model_stall_s)
            opening = open_receptionist(business, str(database), reader, clock, limits, service)
            running = await stack.enter_async_context(AsyncExitStack())
            desk = Desk(await running.enter_async_context(opening))
            running.push_async_callback(hang_up, desk)
            desk.stop = running.aclose
            return desk

        yield open_desk


@pytest.fixture
async def desk(open_desk):
    return await open_desk()


@pytest.fixture
async def account(monkeypatch):
    """A stand-in for Twilio, and the settings that lead to it."""
    async with fake_account(ACCOUNT.sid, ACCOUNT.auth_token) as account:
        monkeypatch.setenv("TWILIO_ACCOUNT_SID", ACCOUNT.sid)
        monkeypatch.setenv("TWILIO_AUTH_TOKEN", ACCOUNT.auth_token)
        monkeypatch.setenv("VOICE_AGENT_TWILIO_API_URL", account.url)
        monkeypatch.setenv("VOICE_AGENT_PUBLIC_URL", PUBLIC_URL)
        yield account
