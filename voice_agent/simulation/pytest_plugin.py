"""The `simulate_call` fixture. Installing voice-agent makes it available to any project's tests."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import pytest


@dataclass(frozen=True)
class SimulatedCall:
    name: str
    transcript: str
    # Every appointment afterwards, as "2027-03-02 10:00 cleaning, Ines Ortega (…)".
    diary: list[str]
    inbox: list[str]
    ended: str | None


@pytest.fixture(scope="session")
def _voice_agent_runs() -> Iterator[Callable[[Path | str, Path, int], list[SimulatedCall]]]:
    # Imported here because pytest loads this file for every run of every test suite.
    from voice_agent.app.settings import read_settings
    from voice_agent.business.yaml_document import parse_document
    from voice_agent.simulation.reports import failure_report, transcript
    from voice_agent.simulation.scenario_files import cases_in, load_cases
    from voice_agent.simulation.simulator import Simulator

    simulator = Simulator(read_settings())

    def run(scenario: Path | str, folder: Path, seed: int) -> list[SimulatedCall]:
        __tracebackhide__ = True
        is_text = isinstance(scenario, str) and "\n" in scenario
        cases = (
            cases_in(parse_document(dedent(str(scenario)), "the scenario"), folder, {})
            if is_text
            else load_cases([folder / scenario])
        )
        results = [thread.submit(simulator.run_as_text, case, seed).result() for case in cases]
        if failures := [failure_report(result) for result in results if not result.passed]:
            pytest.fail("\n\n".join(failures), pytrace=False)
        return [
            SimulatedCall(
                each.case.scenario.name,
                transcript(each.evidence),
                each.diary,
                [text for _, text in each.evidence.inbox],
                each.evidence.ended,
            )
            for each in results
        ]

    # A run has an event loop of its own, which an async test's thread could not start.
    with ThreadPoolExecutor(1) as thread:
        yield run


@pytest.fixture
def simulate_call(
    request: pytest.FixtureRequest, _voice_agent_runs: Callable[[Path | str, Path, int], list[SimulatedCall]]
) -> Callable[..., SimulatedCall]:
    """Runs a scenario's file or text, and fails the test if it fails. Of several, it returns the last."""

    def simulate_call(scenario: Path | str, *, seed: int = 0) -> SimulatedCall:
        return _voice_agent_runs(scenario, request.path.parent, seed)[-1]

    return simulate_call
