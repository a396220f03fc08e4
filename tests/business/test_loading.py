import re
from contextlib import suppress
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voice_agent.business.loading import EXAMPLE, load_business, parse_business, write_starter
from voice_agent.errors import UserError

CLEAN = EXAMPLE.read_text(encoding="utf-8").replace("Harbor Light", "Café")
LINES = [line for line in CLEAN.splitlines() if line.strip() and not line.lstrip().startswith("#")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    path = tmp_path / "business.yaml"
    path.write_bytes(CLEAN.replace("\n", "\r\n").encode(encoding))
    assert load_business(path) == parse_business(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        (" ", "\u00a0"),
        ("\n", "\r"),
        ("\n", " \t\n"),
        (": ", ":\t"),
        ("  - ", "  – "),
        ("é", "e\u0301"),
        ("also_called", "Also Called"),
        ("needs_approval: yes", "NEEDS-APPROVAL: True"),
        ("[chair]", "chair"),
        ("[exam, examination]", "exam, examination"),
        ("handoff:\n  - number:", "handoff:"),
    ],
)
def test_a_file_typed_another_way_reads_the_same(clean, typed):
    assert clean in CLEAN
    assert parse_business(CLEAN.replace(clean, typed)) == parse_business(CLEAN)


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        pytest.param(b"#" * (1024 * 1024 + 1), "over the limit of 1 MB", id="too large"),
        (b"PK\x03\x04", "not a plain text file"),
        (b"# nothing yet\n", "is empty"),
        (b"just some words", "should be lines of 'key: value'"),
    ],
)
def test_what_is_not_a_business_file_is_refused(tmp_path, content, advice):
    path = tmp_path / "business.yaml"
    path.write_bytes(content)
    with pytest.raises(UserError, match=advice):
        load_business(path)


def test_a_file_pasted_with_its_code_fence_reads_the_same():
    assert parse_business(f"```yaml\n{CLEAN}```\n") == parse_business(CLEAN)


def test_a_missing_or_unreadable_file_is_named(tmp_path):
    with pytest.raises(UserError, match=r"absent\.yaml: there is no such file"):
        load_business(tmp_path / "absent.yaml")
    with pytest.raises(UserError, match="cannot be read"):
        load_business(tmp_path)


@settings(max_examples=40)
@given(
    st.integers(0, len(LINES) - 1),
    st.sampled_from(["", "[]", "{}", "[[a]]", "{a: b}", "[{a: [b]}]", "-1", "²", "*a", "!!set {}"])
    | st.text(),
)
def test_no_value_anywhere_causes_a_traceback(index, value):
    lines = list(LINES)
    lines[index] = f"{lines[index].partition(':')[0]}: {value}"
    with suppress(UserError):
        parse_business("\n".join(lines))


def test_the_starter_loads_and_is_never_written_over_a_file(tmp_path):
    path = tmp_path / "business.yaml"
    write_starter(path)
    assert load_business(path).name == "Harbor Light Dental"
    path.write_text("mine")
    with pytest.raises(UserError, match="already exists"):
        write_starter(path)
    assert path.read_text() == "mine"


def test_the_settings_shown_in_the_starters_comments_work():
    business = parse_business(re.sub(r"(?m)^( *)# (?= *(?:- |[a-z_]+:|\w{3} \d[^:]*: \d))", r"\1", CLEAN))
    assert business.minutes_for(business.service("filling"), business.member("Dr. Rivera")) == 45
    assert business.open_on(date(2032, 11, 26)) == ()
    assert list(business.wording) == ["greeting"]


@pytest.mark.parametrize("service", ["cleaning", "check-up"])
def test_the_example_has_someone_for_a_routine_visit_whenever_it_is_open(service):
    business = load_business(EXAMPLE)
    staff = business.staff_for(business.service(service))
    for day in (date(2027, 3, 1) + timedelta(days) for days in range(7)):
        assert business.open_on(day) in [business.working_on(member, day) for member in staff]
