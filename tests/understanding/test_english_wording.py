from voice_agent.business.wording import BLANKS, Line, blanks_in
from voice_agent.understanding.en.wording import WORDING


def test_english_has_every_line():
    assert set(WORDING) == set(Line)


def test_each_line_uses_exactly_its_blanks():
    """Besides {business}, which any line may use."""
    used = {line: blanks_in(text) - {"business"} for line, text in WORDING.items()}
    assert used == {line: BLANKS.get(line, set()) for line in WORDING}
