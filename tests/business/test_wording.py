import pytest

from tests.support.desk import ALDER_FILE
from voice_agent.business.loading import parse_business
from voice_agent.business.wording import Line, check_rewording
from voice_agent.understanding.en.wording import WORDING


def test_every_line_has_words_that_pass_the_owner_s_checks():
    assert set(WORDING) == set(Line)
    for line, text in WORDING.items():
        check_rewording(line, text)


@pytest.mark.parametrize(
    ("line", "text", "complaint"),
    [
        (Line.READ_BACK, "So that's {service} for {name}.", "needs {day}, {time}"),
        (Line.BOOKED, "See you {date}.", "no {date}"),
        (Line.GREETING, "Hello {business", "pairs"),
        (Line.GREETING, "Hello {business.__class__}", "no {business.__class__}"),
        (Line.GOODBYE, "...", "nothing"),
    ],
)
def test_a_rewording_that_could_not_be_said_or_hides_a_detail_is_refused(line, text, complaint):
    with pytest.raises(ValueError, match=complaint):
        check_rewording(line, text)


async def test_callers_hear_the_business_s_own_wording(open_desk):
    reworded = ALDER_FILE.read_text() + "wording:\n  greeting: Howdy, this is the robot at {business}.\n"
    desk = await open_desk(parse_business(reworded))
    assert (await desk.ring()).turns[0].say == "Howdy, this is the robot at Alder Dental. How can I help?"
