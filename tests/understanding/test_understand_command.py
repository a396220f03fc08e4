import json
import subprocess
import sys
from datetime import datetime

import pytest

from tools import evaluate_text
from voice_agent.cli.understand import context_for, understand_line
from voice_agent.core.events import Expects
from voice_agent.errors import UserError

NOW = "2027-03-01T10:00"
READ_BACK = "A cleaning on Tuesday, March 2nd at 10 AM. Shall I book it?"


def line(text, expects="request", **more):
    return json.dumps({"text": text, "expects": expects, "now": NOW, **more})


@pytest.mark.parametrize(
    ("given", "fields"),
    [
        (line("yes, Tuesday at ten", "read_back", asked=READ_BACK), {"answer": "yes"}),
        (line("yes, at eleven", "read_back", asked=READ_BACK), {"answer": "no", "time": "11:00"}),
        (line("yes, cancel it", "read_back", asked="Shall I cancel it?"), {"answer": "yes"}),
        (line("yes, cancel it", "read_back", asked=READ_BACK), {"answer": "no"}),
        (
            line("the second one", "choice", asked="On Friday I have 9 AM or 2 PM."),
            {"date": "2027-03-05", "time": "14:00"},
        ),
        (line("at six", "when"), {"time": "18:00", "date": None}),
        (line("tomorrow afternoon", "when"), {"date": "2027-03-02", "time": None}),
        (line("from four to seven", "when"), {"time": "16:00", "time_end": "19:00"}),
        (line("S as in Sam, A, M", "spelling"), {"name": "Sam"}),
        (line("oh one double five", "phone"), {"digits": "0155"}),
        (line("where are you?"), {"intent": "location"}),
    ],
)
def test_a_line_gives_its_fields(reader, given, fields):
    found = understand_line(reader, given)
    assert {field: found[field] for field in fields} == fields


@pytest.mark.parametrize(
    ("asked", "offered"),
    [
        ("I have Tuesday at 10 AM, Wednesday at 2 PM or 3 PM.", [(2, 10), (3, 14), (3, 15)]),
        ("How about 9 AM on March 4th, or 1 PM on March 5th?", [(4, 9), (5, 13)]),
    ],
)
def test_each_time_on_offer_gets_its_own_day(asked, offered):
    context = context_for(Expects.CHOICE, asked, datetime.fromisoformat(NOW))
    assert [(each.day, each.hour) for each in context.offered] == offered


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        *(("yes", "JSON"), ("[]", "JSON"), ("{}", "text"), (line(3), "text")),
        *(
            (line("yes", "colour"), "expects"),
            (line("yes", now="soon"), "now"),
            (line("yes", asked=1), "asked"),
        ),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(reader, given, cause):
    with pytest.raises(UserError, match=cause):
        understand_line(reader, given)


@pytest.mark.usefixtures("encoder_folder")
def test_the_command_answers_each_line_at_once_and_names_a_bad_one():
    command = [sys.executable, "-m", "voice_agent", "understand", "--json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        print(line("yes", "read_back"), file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["answer"] == "yes"
        rest, complaint = process.communicate("oops\n", timeout=30)
    assert (process.returncode, rest, complaint[:7]) == (1, "", "Line 2:")


def test_the_evaluation_counts_a_yes_for_a_no_as_a_missed_target(tmp_path, monkeypatch, capsys):
    turn = {"agent_said": READ_BACK, "agent_act": "confirm", "today": "2027-03-01"}
    turn["expect"] = {"answer": "no", "date": None, "time": None, "wants": None}
    rows = [json.dumps({**turn, "id": said, "caller_said": said}) for said in ("no", "yes")]
    (tmp_path / "turns.jsonl").write_text("\n".join(rows))
    monkeypatch.setattr(sys, "argv", ["evaluate_text", str(tmp_path), "--only", "turns"])
    with pytest.raises(SystemExit, match="1"):
        evaluate_text.main()
    assert "a no is not a yes 100% MISSED 50.0% (1/2)" in " ".join(capsys.readouterr().out.split())
