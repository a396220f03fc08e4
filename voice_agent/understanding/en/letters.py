"""The ways to say one letter: "bee", "bravo", "B as in boy"."""

from voice_agent.understanding.en.utterance import Utterance, phrases, word_set

NATO = word_set("""
    alpha alfa bravo charlie delta echo foxtrot golf hotel india juliet juliett kilo lima mike november
    oscar papa quebec romeo sierra tango uniform victor whiskey whisky xray yankee zulu
""")
LETTER_NAMES = {
    name: letter
    for letter, names in {
        "a": "ay eigh", "b": "bee be", "c": "see sea cee", "d": "dee", "e": "ee", "f": "ef eff", "g": "gee",
        "h": "aitch haitch", "i": "eye", "j": "jay", "k": "kay", "l": "el ell", "m": "em", "n": "en",
        "o": "oh", "p": "pee pea", "q": "cue queue", "r": "are ar", "s": "ess es", "t": "tee tea",
        "u": "you", "v": "vee", "x": "ex", "y": "why", "z": "zee zed",
    }.items()
    for name in names.split()
}  # fmt: skip
_EXAMPLE = phrases(
    rf"(?P<letter>[a-z]|{'|'.join(LETTER_NAMES)}) (?:, )?(?P<link>as in|as for|like in|like|for) "
    "(?P<example>[a-z]{2,})"
)


def examples(utterance: Utterance) -> dict[int, tuple[str, int]]:
    """For each "S as in Sam", by where it starts: the letter, and where it ends."""
    return {
        # The example word survives a telephone line better than the letter does.
        match.start(): ("x" if match["letter"] == "x" else match["example"][0], match.end())
        for match in utterance.find(_EXAMPLE)
        # "I like Tuesday" and "you for that" spell nothing.
        if "in" in match["link"]
        or match["letter"] not in ("i", "you", "be", "are", "see", "why", "oh")
        or match["example"][0] == LETTER_NAMES.get(match["letter"], match["letter"])
    }
