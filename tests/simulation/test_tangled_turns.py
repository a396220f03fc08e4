"""Callers who join any two answers, at any point of a call. Whatever is made of it, the promises hold."""

import json
from random import Random

import pytest

from voice_agent.simulation.scenario_files import BUNDLED, load_cases

DENTAL = BUNDLED / "businesses" / "dental.yaml"
NUMBER = "+13125550142"
THEIRS = [
    {"name": "Ben Cole", "service": "cleaning", "start": "2027-03-03 10:00", "phone": NUMBER},
    {"name": "Ben Cole", "service": "filling", "start": "2027-03-05 14:00", "phone": NUMBER},
]
BEGINNINGS = [
    ["I need to cancel my appointment", "Ben Cole"],
    ["I need to move my appointment", "Ben Cole"],
    ["Move my cleaning to Friday morning", "Ben Cole"],
    ["A cleaning on Thursday at nine", "Ben Cole"],
    ["A check-up on Tuesday", "in the morning"],
    ["A check-up on Tuesday at nine", "Ben Cole"],
    ["A check-up on Tuesday at nine", "Ben Cole", "Yes"],
    ["I can't make it on Wednesday"],
    ["Do you do veneers?"],
]
ANSWERS = [
    *("no", "the first one", "the second one", "both", "the other one", "instead", "as well", "never mind"),
    *("start again", "it's for my son", "it's Ben Cole", "move it", "Friday at two", "a filling", "hang on"),
    *("I want to leave a message", "when is my appointment", "my number is 415 555 0166", "the name's wrong"),
    *("I'm allergic to latex", "I'd rather not say", "and one for my wife too", "where do I park", "flibber"),
    *("with Dr. Okafor", "no hablo inglés", "I'm running late", "anything later", "/press 1", "/press 2"),
]


def tangled(chance):
    answers = chance.sample(ANSWERS, 2)
    return next((each for each in answers if each.startswith("/")), ", ".join(answers))


@pytest.mark.parametrize("beginning", BEGINNINGS, ids=" / ".join)
def test_no_pair_of_answers_breaks_a_call(beginning, simulator, tmp_path):
    chance, file = Random(str(beginning)), tmp_path / "calls.yaml"
    calls = [
        {"name": str(number), "caller": {"says": [*beginning, *(tangled(chance) for _ in range(3))]}}
        for number in range(20)
    ]
    shared = {"business": str(DENTAL), "now": "2027-03-01 10:00", "from": NUMBER, "diary": THEIRS}
    file.write_text(json.dumps({**shared, "model": "script", "scenarios": calls}))
    for case in load_cases([file]):
        result = simulator.run_as_text(case, seed=0)
        assert result.evidence.reason != "internal_error", case.scenario.caller.says
        assert result.passed, case.scenario.caller.says
