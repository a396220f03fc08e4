"""Numbers below sixty, in words or numerals: patterns that match them, and their values."""

UNITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)

CARDINALS = {
    **{word: value for value, word in enumerate([*UNITS, *_TEENS.split()])},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
}
ORDINALS = {**{word: value for value, word in enumerate(_ORDINALS.split(), 1)}, "thirtieth": 30}
_VALUES = {**CARDINALS, **ORDINALS, "oh": 0, "o": 0, "a": 1, "an": 1, "couple": 2, "few": 3}

_UNIT = "|".join(UNITS[1:])
_TEN_TO_FIFTY_NINE = rf"(?:twenty|thirty|forty|fifty)(?: (?:{_UNIT}))?|{'|'.join(_TEENS.split())}"

NUMBER = rf"(?:\d\d?|{_TEN_TO_FIFTY_NINE}|{_UNIT})"
ORDINAL = rf"(?:\d\d?(?:st|nd|rd|th)|(?:twenty |thirty )?(?:{'|'.join(ORDINALS)}))"
HOUR = rf"(?:[01]?\d|2[0-3]|ten|eleven|twelve|{_UNIT})"
MINUTE = rf"(?:[0-5]\d|(?:oh|o|zero) (?:\d|{_UNIT})|{_TEN_TO_FIFTY_NINE})"


def number(words: str) -> int:
    """The value of text that one of the patterns above has matched."""
    return sum(_VALUES[word] if word in _VALUES else int(word.rstrip("stndrh")) for word in words.split())
