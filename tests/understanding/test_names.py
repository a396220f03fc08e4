import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.understanding.conftest import days_of, intent_of, name_of, staff_of


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("ines ortega", "Ines Ortega"),
        ("INES ORTEGA.", "Ines Ortega"),
        ("Um, it's Ines. Ortega.", "Ines Ortega"),
        ("first name Ines, last name Ortega", "Ines Ortega"),
        ("Ines Ortiga, O-R-T-E-G-A", "Ines Ortega"),
        ("put it under Mrs. Okafor please", "Okafor"),
        ("José O'Brien-McDonald", "José O'Brien-McDonald"),
        ("sean o'brien", "Sean O'Brien"),
        ("Anke van der Berg", "Anke van der Berg"),
        ("Minh Do", "Minh Do"),
        ("mark price", "Mark Price"),
        ("A. J. Brown", "A J Brown"),
        ("No, not Shane, Shayne", "Shayne"),
        ("Will", "Will"),
        ("It's Harold, dear. Harold Nguyen.", "Harold Nguyen"),
        ("It's N, G, U, Y, E, N. Harold.", "Harold Nguyen"),
        ("Aye, it's Charlton, C-H-A-R-L-T-O-N. Kevin.", "Kevin Charlton"),
        ("Och, Morag Baird.", "Morag Baird"),
        ("Maricel Santos po", "Maricel Santos"),
        ("L O W E. Margaret Lowe.", "Margaret Lowe"),
        ("Jean Smith. That's Smyth with a Y, S M Y T H.", "Jean Smyth"),
    ],
)
def test_a_name_that_was_asked_for_needs_no_cue(hear, text, name):
    assert name_of(hear(text, "name")) == name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("This is Anna Adams. I'd like a cleaning with Hannah on Friday.", "Anna Adams"),
        ("This is Anna Adams, Hannah told me to book a cleaning.", "Anna Adams"),
        ("This is Mary Smith. Have you anything in May?", "Mary Smith"),
        ("It's Dan Marsh, I need a cleaning in March.", "Dan Marsh"),
        ("My name is Tom Preston, and I'm coming over from Princeton.", "Tom Preston"),
        ("This is Jean Smith, that's Smyth.", "Jean Smyth"),
        ("This is Jean Smith. Sorry, Jeanne.", "Jeanne Smith"),
        ("this is jean smith no smyth", "Jean Smyth"),
        ("This is Jean Smith, actually Smyth", "Jean Smyth"),
        ("This is Jean Smith, make that Smyth", "Jean Smyth"),
    ],
)
def test_a_later_word_that_is_like_the_name_replaces_it_only_as_a_correction(hear, text, name):
    assert name_of(hear(text)) == name


@pytest.mark.parametrize("name", ["April May", "June", "Anita Patel", "Tuesday Okafor", "Luis Moreno"])
def test_a_name_that_was_asked_for_is_nothing_else(hear, name):
    reading = hear(name, "name")
    assert (name_of(reading), days_of(reading), staff_of(reading), intent_of(reading)) == (
        name,
        None,
        None,
        None,
    )


@pytest.mark.parametrize(
    "text",
    ["what?", "why do you need that", "Tuesday", "yes", "Thank you.", "hold on", "March 3rd", "a cleaning"],
)
def test_not_every_reply_is_a_name(hear, text):
    assert name_of(hear(text, "name")) is None


@pytest.mark.parametrize(
    "text",
    [
        "Hi, this is Ines Ortega.",
        "my name is ines ortega and i need a filling",
        "hi i'm ines ortega",
        "Ines Ortega here",
        "a cleaning for Ines Ortega on Friday",
        "it's for Ines Ortega",
        "ines ortega cleaning tuesday ten",
    ],
)
def test_a_name_may_be_volunteered(hear, text):
    assert name_of(hear(text)) == "Ines Ortega"


@pytest.mark.parametrize(
    "text",
    [
        "I'm looking for an appointment",
        "this is urgent",
        "I'm diabetic",
        "it's for my father",
        "an appointment for Dr. Patel",
        "I'm calling for Luis Moreno",
        "for Cleaning",
        "root canal, Tuesday",
        "Is Maria there?",
    ],
)
def test_a_cue_alone_does_not_make_a_name(hear, text):
    assert name_of(hear(text)) is None


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("I N E S, O R T E G A", "Ines Ortega"),
        ("I-N-E-S O-R-T-E-G-A", "Ines Ortega"),
        ("I, N, E, S, space, O, R, T, E, G, A", "Ines Ortega"),
        ("it's A N N A last name L E E", "Anna Lee"),
        ("S as in Sam, H, A, Y, N, E", "Shayne"),
        ("Sam, S A M", "Sam"),
        ("B E double L", "Bell"),
        ("H for Harry, A for apple, double L.", "Hall"),
        ("india november echo sierra", "Ines"),
        ("O apostrophe B R I E N", "O'Brien"),
        ("can I have a moment", None),
    ],
)
def test_a_name_may_be_spelled(hear, text, name):
    assert name_of(hear(text, "spelling")) == name


@pytest.mark.parametrize("name", ["Ines", "Tom", "Priya", "Oluwaseun"])
def test_a_first_name_is_enough_after_a_cue(hear, name):
    assert name_of(hear(f"Hi, it's {name}, I'd like a check-up")) == name


def test_letters_correct_a_name_at_the_read_back(hear):
    assert name_of(hear("No, it's S-H-A-Y-N-E.", "read_back")) == "Shayne"


@pytest.mark.parametrize("text", ["x" * 500, "x y " * 100])
def test_a_name_is_at_most_eighty_characters(hear, text):
    assert len(name_of(hear(text, "name"))) <= 80


@given(
    name=st.text("abcdefghijklmnopqrstuvwxyz", min_size=2, max_size=12), gap=st.sampled_from([" ", "-", ", "])
)
def test_any_letters_can_be_spelled(hear, name, gap):
    assert name_of(hear(gap.join(name.upper()), "spelling")) == name.title()


@pytest.mark.parametrize("opener", ["Hiya", "Howdy", "G'day", "Yo", "Listen", "Basically", "Love", "Cripes"])
def test_a_word_that_opens_a_sentence_is_not_a_name(hear, opener):
    assert name_of(hear(f"{opener}, could I book a cleaning on Tuesday?")) is None


@pytest.mark.parametrize(
    ("text", "expects", "name"),
    [
        ("Hiya, it's Ines Ortega", "name", "Ines Ortega"),
        ("This is Maria Love", "request", "Maria Love"),
        ("Priya, cleaning, Tuesday", "request", "Priya"),
    ],
)
def test_names_are_told_from_openers(hear, text, expects, name):
    assert name_of(hear(text, expects)) == name


@pytest.mark.parametrize("expects", ["spelling", "read_back"])
@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("S as in Sam, H, A, Y, N, E", "Shayne Dolan"),
        ("D-O-L-E-N", "Shane Dolen"),
        ("S H A N E D O L A N", "Shane Dolan"),
        ("S-H-A-Y-N-E D-O-L-E-N", "Shayne Dolen"),
        ("P-R-I-Y-A", "Priya"),
    ],
)
def test_spelling_one_word_keeps_the_rest_of_the_name(hear, text, name, expects):
    assert name_of(hear(text, expects, name="Shane Dolan")) == name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        *(("Bond, James Bond", "James Bond"), ("nguyen van an", "Nguyen Van An")),
        *(("Lee with an i-g-h", "Leigh"), ("Shane with a Y", "Shayne"), ("Shayne with a Y", "Shayne")),
        *(("Ann with an E, Smith", "Anne Smith"), ("Philip with two Ls", "Phillip")),
        ("Catherine Jones, with a K", "Katherine Jones"),
        # Either word could take the letter, so neither is changed.
        ("Alan Miler with two Ls", "Alan Miler"),
    ],
)
def test_a_name_may_come_with_a_hint(hear, text, name):
    assert name_of(hear(text, "name")) == name


@pytest.mark.parametrize("expects", ["spelling", "request"])
@pytest.mark.parametrize(
    ("text", "name"), [("S as in Sam, H, A, Y, N, E", "Shayne Miler"), ("it's double L", "Shane Miller")]
)
def test_a_rejected_spelling_is_mended(hear, text, name, expects):
    assert name_of(hear(text, expects, name="Shane Miler")) == name


def test_what_follows_a_year_is_no_name(hear):
    assert name_of(hear("What do you charge for a cleaning on a 2012 Honda Pilot?")) is None
