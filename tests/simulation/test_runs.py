from datetime import datetime

import pytest

from tests.support.desk import ALDER, ALDER_FILE
from voice_agent.business.loading import load_business
from voice_agent.simulation import made_up
from voice_agent.simulation.reports import failure_report
from voice_agent.simulation.scenario_files import BUNDLED, load_cases

CASES = load_cases([BUNDLED])
BUSINESSES = [load_business(file) for file in sorted((BUNDLED / "businesses").glob("*.yaml"))]
NOW = datetime(2027, 3, 1, 8)
GOAL = "caller: {goal: {name: Ines Ortega, service: cleaning, start: 2027-03-02 10:00}}"
BOOKS = 'caller: {says: ["This is Ines Ortega, a cleaning on Tuesday at ten.", "Yes.", "Goodbye."]}'


def assert_passed(result):
    assert result.passed, failure_report(result)


def test_the_bundled_scenarios_are_many_distinct_and_judged_on_the_whole_diary():
    assert len({case.scenario.name for case in CASES}) == len(CASES) >= 100
    assert len({repr(case.scenario.model_dump(exclude={"name", "expect"})) for case in CASES}) == len(CASES)
    assert len({case.business.name for case in CASES}) == len(BUSINESSES)
    assert all(case.scenario.expect.diary is not None for case in CASES)


@pytest.mark.parametrize(
    "case", [each for each in CASES if not each.varies], ids=lambda case: case.scenario.name
)
def test_a_bundled_scenario_passes_whatever_the_seed(simulator, case):
    # Nothing else in a text run draws on the seed.
    for seed in range(4 if any(move.plays == "hostile" for move in case.scenario.model or ()) else 1):
        assert_passed(simulator.run_as_text(case, seed))


def test_callers_whose_words_are_held_out_keep_every_promise_and_nearly_all_get_what_they_rang_for(simulator):
    results = [simulator.run_as_text(case, seed) for case in CASES if case.varies for seed in range(2)]
    assert [failure_report(each) for each in results if each.breaches] == []
    failures = [failure_report(each) for each in results if not each.passed]
    assert len(failures) <= len(results) // 20, "\n".join(failures)


def test_random_calls_reach_every_task_and_break_no_promise(simulator):
    reached = set()
    for seed in range(160, 400):
        result = simulator.run_as_text(made_up.random_call(BUSINESSES, NOW, seed), seed)
        assert_passed(result)
        call = result.evidence
        reached |= {change.event for change in call.history if change.call == call.call}
        reached |= {call.reason, *(kind for kind, _ in call.inbox), *(f"{asked}?" for _, asked in call.asked)}
    changes, questions = {"made", "moved", "cancelled"}, {"birth_date?", "code?", "spelling?"}
    others = {"approval", "request", "late", "uncertain_write", "wrong_number", "not_a_caller"}
    assert reached >= changes | questions | others


@pytest.mark.parametrize("seed", [110243, 200612, 202061])
def test_rare_random_calls_that_once_broke_a_promise(simulator, seed):
    assert_passed(simulator.run_as_text(made_up.random_call(BUSINESSES, NOW, seed), seed))


def test_the_same_seed_twice_gives_identical_records(simulator):
    def records():
        return [
            simulator.run_as_text(made_up.random_call(BUSINESSES, NOW, seed), seed).evidence
            for seed in range(15)
        ]

    assert records() == records()


def test_a_caller_with_a_goal_varies_by_seed_and_always_gets_it(run):
    results = [run(GOAL, seed) for seed in range(20)]
    assert len({tuple(said.text for said in result.evidence.said) for result in results}) == 20
    assert {tuple(result.diary) for result in results} == {
        ("2027-03-02 10:00 cleaning, Ines Ortega (Dr. Okafor, +14155550142, booked)",)
    }


def test_a_caller_with_a_goal_will_not_agree_to_anything_else(run):
    taken = "\ndiary: [{name: Omar Haddad, service: filling, start: 2027-03-02 10:00}]"
    assert all(len(run(GOAL + taken, seed).diary) == 1 for seed in range(10))


def test_calls_are_made_up_for_every_service_member_of_staff_and_fact(simulator):
    cases = list(made_up.calls_for(ALDER, ALDER_FILE, NOW))
    names = " ".join(case.scenario.name for case in cases)
    assert all(each.name in names for each in (*ALDER.services, *ALDER.staff))
    assert ALDER.facts[0].ask in names
    for case in cases:
        assert_passed(simulator.run_as_text(case, 0))


@pytest.mark.parametrize(
    ("expect", "problem"),
    [
        ("diary: []", "+ 2027-03-02 10:00 cleaning, Ines Ortega"),
        ("diary: [{name: Ines Ortega, service: cleaning, start: 2027-03-02 11:00}]", "- 2027-03-02 11:00"),
        (
            "diary: [{name: Ines Ortega, service: cleaning, start: 2027-03-02 10:00, status: requested}]",
            "requested",
        ),
        ("ended: transfer", "expected transfer, found goodbye"),
        ("inbox: [message]", "expected ['message']"),
        ("said: [cancelled]", "never heard “cancelled”"),
        ("never_said: [Booked]", "heard “Booked”"),
        ("ladder: [keypad]", "expected ['keypad']"),
    ],
)
def test_each_kind_of_expectation_can_fail(run, expect, problem):
    (found,) = run(f"{BOOKS}\nexpect: {{{expect}}}").problems
    assert problem in found


def test_a_question_with_no_answer_fails_the_run_and_says_which(run):
    assert run("caller: {opens: A cleaning please}").problems == [
        "the agent asked for 'when', and the caller has no answer to that"
    ]


def test_the_fixture_runs_a_scenario_and_fails_the_test_with_its_report(simulate_call):
    scenario = (
        f"name: Mine\nbusiness: ../support/alder.yaml\nnow: 2027-03-01 10:00\nfrom: '+14155550142'\n{BOOKS}\n"
    )
    assert "You're booked in" in simulate_call(scenario, seed=3).transcript
    with pytest.raises(pytest.fail.Exception, match="the diary differs"):
        simulate_call(scenario + "expect: {diary: []}")
