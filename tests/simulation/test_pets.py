import pytest

from voice_agent.simulation.scenario_files import load_cases

VET = """\
name: Bayside Vets
timezone: America/Los_Angeles
hours: {Mon-Fri: 9am-5pm}
services: [{name: nail trim, minutes: 15, asks: [pet]}]
questions: [{name: pet, ask: "What's your pet's name?"}]
"""
CALL = """\
name: A pet
business: vet.yaml
now: 2027-03-01 10:00
from: "+14155550142"
caller: {{says: [{turns}, Biscuit, Dana Wells, "Yes"]}}
expect:
  diary: [{{name: Dana Wells, service: nail trim, start: 2027-03-03 10:00, answers: {{pet: Biscuit}}}}]
"""


@pytest.mark.parametrize(
    "turns",
    ['"A nail trim on Wednesday at ten. Her name is Biscuit."', "A nail trim on Wednesday at ten, Biscuit"],
)
def test_the_pet_is_not_the_customer(turns, simulator, tmp_path):
    (tmp_path / "vet.yaml").write_text(VET)
    (tmp_path / "call.yaml").write_text(CALL.format(turns=turns))
    result = simulator.run_as_text(load_cases([tmp_path / "call.yaml"])[0], seed=0)
    assert result.passed, result.problems
