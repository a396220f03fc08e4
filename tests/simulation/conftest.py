from textwrap import dedent

import pytest

from tests.support.desk import ALDER_FILE
from voice_agent.app.settings import Settings
from voice_agent.business.yaml_document import parse_document
from voice_agent.simulation.scenario_files import cases_in
from voice_agent.simulation.simulator import Simulator

HEAD = 'name: A call\nbusiness: alder.yaml\nnow: 2027-03-01 10:00\nfrom: "+14155550142"\n'


@pytest.fixture(scope="session")
def simulator():
    return Simulator(Settings.model_construct())


@pytest.fixture
def read():
    return lambda text, head=HEAD: cases_in(
        parse_document(head + dedent(text), "call.yaml"), ALDER_FILE.parent, {}
    )


@pytest.fixture
def run(simulator, read):
    return lambda text, seed=0: simulator.run_as_text(read(text)[0], seed)
