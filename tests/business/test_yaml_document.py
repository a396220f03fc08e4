import pytest

from voice_agent.business.mistakes import InvalidFile
from voice_agent.business.yaml_document import parse_document

ALIAS_BOMB = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))


def test_scalars_stay_as_they_were_typed():
    assert parse_document("[9:00, No, 0100, +1415, 1.50]", "f").content == [
        "9:00",
        "No",
        "0100",
        "+1415",
        "1.50",
    ]


def test_curly_quotes_work_as_straight_ones():
    document = parse_document("a: “Note: it’s free”\nb: [“x”, ‘y’]", "f")
    assert document.content == {"a": "Note: it's free", "b": ["x", "y"]}


def test_an_emoji_escaped_as_json_is_one_character():
    assert parse_document(r'"\ud83e\uddb7"', "f").content == "\N{TOOTH}"


def test_anchors_can_be_reused_and_merged():
    document = parse_document("a: &usual {x: 1, y: 2}\nb: *usual\nc: {<<: *usual, y: 3}", "f")
    assert (document.content["b"], document.content["c"]) == ({"x": "1", "y": "2"}, {"x": "1", "y": "3"})


def test_a_value_that_is_missing_takes_the_line_of_what_should_hold_it():
    document = parse_document("a:\n  - b: 1\n  - c: 2\n    d: 3", "f")
    assert [document.line_of(("a", 1, key)) for key in ("d", "missing")] == [4, 3]


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        ("a:\n\tb: 1", 2, "indented with a tab"),
        ("a: 1\nb: Note: free", 2, "holds a colon"),
        ("a: 1\nb:2\nc: 3", 2, "space after the colon"),
        ("a:\n  mon:9-5\n  tue: 9-5", 2, "space after the colon"),
        ('a: 1\nb: "open\nc: 3', 2, "never closed"),
        ("a: 1\nb: [x, y\nc: 3", 2, "bracket"),
        ("a:\n    b: 1\n  c: 2", 3, "indented like the others"),
        ("a: 1\n  b: 2", 2, "indented like the others"),
        ('a: "Best" in town', 1, "after a closing quote"),
        ("a: @home", 1, "double quotes"),
        ("a: {name} here", 1, "after a closing quote or bracket"),
        ("a: 1\nb: \x07", 2, "not text"),
        ('a: 1\nb: "\\UFFFFFFFF"', 2, "not text"),
        ("a: 1\n---\nb: 2", 3, "second document"),
        pytest.param("a: " + "[" * 100_000, 1, "nested more than", id="deep nesting"),
        pytest.param("a: &a [*a]", 1, "nested more than", id="an alias of itself"),
        pytest.param(ALIAS_BOMB, 1, "too many values", id="alias bomb"),
        pytest.param("a: " + "x" * 5001, 1, "5,000 characters", id="long value"),
    ],
)
def test_what_cannot_be_read_gets_its_line_and_plain_advice(text, line, advice):
    with pytest.raises(InvalidFile, match=rf"^f:{line}: .*{advice}"):
        parse_document(text, "f")
