"""The name that a booking or a message is for."""

import re

from rapidfuzz import fuzz

from voice_agent.language.catalogue import is_listed, names_a_service
from voice_agent.language.meaning import Context, Expects
from voice_agent.language.name_sense import NameSense
from voice_agent.language.named_days import NAMED_DAY
from voice_agent.language.utterance import PAUSES, Mark, Token, Utterance, ending, phrases, word_set
from voice_agent.language.vocabulary import (
    ENDEARMENTS,
    HESITATION,
    MONTH_WORDS,
    NOT_NAMES,
    OPENERS,
    TITLES,
    WEEKDAY_WORDS,
)

MAX_NAME_CHARACTERS = 80
MAX_NAME_WORDS = 5
MAX_CANDIDATES = 6
WHOLE_NAME_LIKENESS = 88
SAME_WORD_LIKENESS = 50

_PARTICLES = word_set("de del della da di du la le van von der den bin al el dos st")
# Everyday words that are names too, but only beside another name or when a name was asked for.
_ALSO_NAMES = word_set("an do he her so to you good free early new still tell call hold oh ah um")
_NEEDS_COMPANY = MONTH_WORDS | word_set("will day best price") | _PARTICLES | ENDEARMENTS
_RELATIVE = r"(?:son|daughter|wife|husband|partner|mother|father|mom|mum|dad|child|kid|friend|brother|sister)"
_PADDING = rf"(?: (?:,|{HESITATION}|actually|{'|'.join(TITLES)}))*"

_CERTAIN_CUE = ending(
    rf"(?:sur)?name (?:is|was|should be|would be|to|of|,){_PADDING}",
    rf"(?:(?:my|the|his|her|first|last) names?|surname){_PADDING}",
    rf"(?:put|book|booked|is|its|be)(?: it| that| me)?(?: down)? (?:under|as){_PADDING}",
)
_LIKELY_CUE = ending(
    rf"(?:this is|im|i am|its|it is|thats|for|under|name|called|call me|my {_RELATIVE}(?: is)?){_PADDING}"
)
_CUE_AFTER = phrases("here|speaking|calling|is (?:my|the) name")
_ANSWER_LEAD = re.compile(
    rf"(?:(?:{HESITATION}|{'|'.join(TITLES | OPENERS)}|yes|yeah|yep|no|sure|okay|oh|so|well|hi|hello"
    r"|of course|sorry|just|please|thanks|right|actually|and|make it|i said"
    r"|(?:that|it) (?:would|will) be|itll be|thatll be|use)\b ?|[,.?] ?)*"
)
_REFUSAL = ending("not|instead of")
_CORRECTION = ending("(?:sorry|no|i mean)(?: ,)?")
_PAUSE = phrases(f"[,.](?: {HESITATION}(?: ,)?)?|{HESITATION}")
_SURNAME_CUE = phrases(r"(?:[,.] )?(?:and )?(?:my |the )?(?:last name|surname|family name)(?: is)?")
_STAFF_LEAD = ending(r"(?:with|see|to|ask for|asking for|looking for)(?: \w+)?|dr|doctor")
_NAMED_DAY = phrases(NAMED_DAY)
_LIST_GOES_ON = re.compile(r"$|(?:[,.] )?(?:(?:for|an?|on|at|with) )*[A-Z]")
_DATE_FOLLOWS = phrases(r"(?:the )?(?:\d+\w*|first|second|third|\w+th|twenty|thirty)")


def read_introduced_name(utterance: Utterance, context: Context, sense: NameSense) -> str | None:
    """A name that we asked for, or that comes with a cue. Read before dates, which April May is not."""
    found: list[Token] = []
    correcting = False
    for run in _candidates(utterance, context):
        before = utterance.before(run[0].start)
        if _REFUSAL.search(before):
            correcting = _asked(context)
            continue
        if found and _continues(utterance, found, run, context):
            found = found + run
        elif (
            correcting
            or (found and _CORRECTION.search(before))
            or _is_introduced(utterance, run, context, sense)
        ):
            found, correcting = run, False
        else:
            continue
        utterance.claim(run[0].start, run[-1].end, Mark.NAME)
    return _written(found)


def read_bare_name(utterance: Utterance, context: Context, sense: NameSense) -> str | None:
    """A name with no cue, standing beside other details: "Ines Ortega, cleaning, Tuesday"."""
    beside_details = utterance.unclaimed != utterance.plain
    for run in _candidates(utterance, context):
        before, after = utterance.before(run[0].start), utterance.after(run[-1].end)
        opens = not before or not before[-1].islower() or _ANSWER_LEAD.fullmatch(before)
        closes = not after or not after[0].islower() or after.startswith(("for ", "please", "i ", "id "))
        # Any word has a capital at the start of a sentence, so there it must head a list of details.
        is_weak = (not before or before[-1] in ".?") and not _LIST_GOES_ON.match(after)
        stands_out = (len(run) > 1 and (beside_details or _is_capitalised(utterance, run))) or (
            beside_details and _is_capitalised(utterance, run) and not is_weak
        )
        if _is_possessive(run):
            continue
        if opens and closes and stands_out and not _needs_company(run) and sense.reads_as_name(_plain(run)):
            utterance.claim(run[0].start, run[-1].end, Mark.NAME)
            return _written(run)
    return None


def respelled(spoken: str | None, spelled: str | None, known: str | None) -> str | None:
    """The name after a turn that may say one, spell one, or spell a word of the one already `known`."""
    name = _mended(spoken, spelled)
    if not (spelled and name and known) or " " in name:
        return name
    letters = name.lower()
    to_a_word = max((fuzz.ratio(letters, word) for word in known.lower().split()), default=0)
    to_the_whole = fuzz.ratio(letters, known.lower().replace(" ", ""))
    is_one_word = to_a_word >= max(SAME_WORD_LIKENESS, to_the_whole)
    if to_the_whole == 100:
        return known
    return _parted(letters, known.split()) or (_mended(known, name) if is_one_word else name)


def _parted(letters: str, known: list[str]) -> str | None:
    """Both names spelled with no pause between them, where we already have one of the two right."""
    first, last = known[0], known[-1]
    if len(known) > 1 and letters.endswith(last.lower()) and len(letters) > len(last) + 2:
        return f"{letters[: -len(last)].capitalize()} {last}"
    if (
        len(known) > 1
        and letters.startswith(first.lower())
        and fuzz.ratio(letters[len(first) :], last.lower()) >= SAME_WORD_LIKENESS
    ):
        return f"{first} {letters[len(first) :].capitalize()}"
    return None


def _mended(spoken: str | None, spelled: str | None) -> str | None:
    """In "Ines Ortiga, O-R-T-E-G-A", the letters mend one word of the name and leave the other."""
    if not (spoken and spelled) or " " in spelled or " " not in spoken:
        return (spelled or spoken or "")[:MAX_NAME_CHARACTERS] or None
    words, letters = spoken.split(), spelled.lower()
    likeness = fuzz.ratio(letters, "".join(words).lower())
    if likeness >= WHOLE_NAME_LIKENESS:
        return spoken if likeness == 100 else spelled[:MAX_NAME_CHARACTERS]
    nearest = max(words, key=lambda word: fuzz.ratio(letters, word.lower()))
    return " ".join(spelled if word == nearest else word for word in words)[:MAX_NAME_CHARACTERS]


def _asked(context: Context) -> bool:
    return context.expects in (Expects.NAME, Expects.SPELLING)


def _candidates(utterance: Utterance, context: Context) -> list[list[Token]]:
    """The stretches of words that nothing rules out as a name."""
    runs: list[list[Token]] = [[]]
    for index, token in enumerate(utterance.tokens):
        if _could_be_in_a_name(utterance, index, runs[-1], context):
            runs[-1].append(token)
        elif runs[-1] and not (token.word == "." and len(runs[-1][-1].word) == 1):
            runs.append([])
    shaped = [trimmed for run in runs if (trimmed := _without_service(run, context))]
    return [run for run in shaped if _is_name_shaped(run)][:MAX_CANDIDATES]


def _could_be_in_a_name(utterance: Utterance, index: int, run: list[Token], context: Context) -> bool:
    token = utterance.tokens[index]
    word, after = token.word, utterance.after(token.end)
    if not (word.isalpha() and utterance.is_free(token)) or word in TITLES:
        return False
    if word in MONTH_WORDS:
        return not (_DATE_FOLLOWS.match(after) or (word == "may" and after.startswith("i ")))
    if word not in NOT_NAMES:
        return not re.fullmatch(HESITATION, word)
    if run and token.hyphenated:
        return True
    following = utterance.tokens[index + 1 : index + 2]
    if len(word) == 1:
        is_initial = after.startswith(". ") or (bool(run and following) and word != "i")
        return is_initial and token.typed.isupper()
    if not (_asked(context) or _CERTAIN_CUE.search(utterance.before((run[0] if run else token).start))):
        return False
    if word not in _ALSO_NAMES | WEEKDAY_WORDS or not token.typed.istitle():
        return False
    if run:
        return (len(run) == 1 or word in _ALSO_NAMES) and (not after or after[0] in PAUSES)
    return word not in ("so", "oh", "ah", "um", "call", "tell") and any(
        other.typed.istitle() and other.word not in NOT_NAMES | MONTH_WORDS for other in following
    )


def _without_service(run: list[Token], context: Context) -> list[Token]:
    words = [token.word for token in run]
    for start in range(min(len(run), MAX_NAME_WORDS)):
        for end in range(start + 1, min(len(run), start + 3) + 1):
            # One word after a first name is a surname, if we asked: Ann Crown.
            is_surname = _asked(context) and start == 1 and len(run) == 2
            if names_a_service(words[start:end], context) and not is_surname:
                return run[:start] or run[end:]
    return run


def _is_name_shaped(run: list[Token]) -> bool:
    words = sum(not token.hyphenated and token.word not in _PARTICLES for token in run)
    return words <= MAX_NAME_WORDS and any(len(token.word) > 1 for token in run)


def _is_introduced(utterance: Utterance, run: list[Token], context: Context, sense: NameSense) -> bool:
    before, after = utterance.before(run[0].start), utterance.after(run[-1].end)
    if _CERTAIN_CUE.search(before):
        return True
    if not _asked(context) and _NAMED_DAY.match(utterance.after(run[0].start)):
        return False
    if len(run) == 1 and run[0].word in ENDEARMENTS and not run[0].typed.istitle():
        return False
    cued = _LIKELY_CUE.search(before) or (_CUE_AFTER.match(after) and _opens_clause(before))
    if _asked(context) and (cued or _ANSWER_LEAD.fullmatch(before)):
        alone = not after or after[0] in PAUSES or after.startswith(("please", "thank", "here", "speaking"))
        if (
            alone
            and (len(run) <= 2 or _is_capitalised(utterance, run))
            and not (cued and run[0].word.endswith("ing"))
        ):
            return not (before.endswith(("dr", "doctor")) and is_listed(_words(run), context))
        return not _needs_company(run) and sense.reads_as_name(_plain(run))
    if not cued or _needs_company(run) or _is_possessive(run):
        return False
    introduces_self = before.endswith(("this is", "im", "i am"))
    if (is_listed(_words(run), context) and not introduces_self) or _STAFF_LEAD.search(before):
        return False
    capitalised = _is_capitalised(utterance, run)
    if capitalised and len(run) > 1:
        return True
    return sense.reads_as_name(_plain(run), capitalised=capitalised)


def _continues(utterance: Utterance, found: list[Token], run: list[Token], context: Context) -> bool:
    """Whether this is the surname, announced as such or given after a pause."""
    gap = utterance.between(found[-1].end, run[0].start)
    if _SURNAME_CUE.fullmatch(gap):
        return True
    ends_clause = not utterance.after(run[-1].end)[:1].islower()
    first_name_only = len(found) == 1 and found[0].word not in _words(run)
    return _asked(context) and first_name_only and ends_clause and bool(_PAUSE.fullmatch(gap))


def _opens_clause(before: str) -> bool:
    return not before or before[-1] in PAUSES or bool(_ANSWER_LEAD.fullmatch(before))


def _is_possessive(run: list[Token]) -> bool:
    return run[-1].typed.lower().endswith("'s")


def _needs_company(run: list[Token]) -> bool:
    return len(run) == 1 and run[0].word in _NEEDS_COMPANY


def _is_capitalised(utterance: Utterance, run: list[Token]) -> bool:
    """Capitals are evidence only in a text that does not use them everywhere."""
    named = all(token.typed[0].isupper() or token.word in _PARTICLES for token in run)
    return named and not utterance.typed.isupper()


def _words(run: list[Token]) -> list[str]:
    return [token.word for token in run]


def _plain(run: list[Token]) -> str:
    return " ".join(_words(run))


def _written(run: list[Token]) -> str | None:
    cased = any(token.typed.istitle() for token in run)
    name = ""
    for token in run:
        word = token.typed
        if word.isupper() and not (cased and len(word) <= 2):
            word = word.lower()
        if word.islower() and not (cased and name and (word in _PARTICLES or token.hyphenated)):
            word = re.sub(r"^Mc(\w)", lambda match: f"Mc{match[1].upper()}", word.title())
        name += f"-{word}" if token.hyphenated else f" {word}"
    return name[1 : MAX_NAME_CHARACTERS + 1].strip() or None
