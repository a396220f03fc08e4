"""The ways in which a caller might put the same thing, written apart from the grammar that reads them."""

from datetime import date, time
from random import Random

from num2words import num2words

OPENINGS = (
    "I'd like to book {}",
    "Can I get {}",
    "I need {}",
    "Could I book {}",
    "I'm ringing to book {}",
    "I was hoping to get {}",
    "I want to make an appointment for {}",
    "Please could you book me {}",
)
BARE_OPENINGS = (
    "I'd like to make an appointment.",
    "Can I book an appointment, please?",
    "I need to book something.",
)
HELLOS = ("", "", "Hi, ", "Hello, ", "Good morning, ", "Hi there, ")
INTRODUCTIONS = ("This is {}.", "My name is {}.", "It's {} here.")
NAMES = ("{}.", "It's {}.", "My name is {}.", "Put it under {}, please.", "The name's {}.")
SUGGESTIONS = (
    "{}.",
    "{}, please.",
    "How about {}?",
    "Could you do {}?",
    "{} would be good.",
    "Let's say {}.",
)
CORRECTIONS = (
    "No, make it {}.",
    "Sorry, I meant {}.",
    "Actually, could we do {} instead?",
    "Yes, but {}, please.",
)
YESES = (
    "Yes.",
    "Yes, that's right.",
    "That's correct.",
    "Sounds good.",
    "Yes, go ahead.",
    "Perfect, thank you.",
    "Yep.",
)
MURMURS = ("Mm-hm.", "Okay.", "Yeah.", "Right.")
HESITATIONS = ("Um, ", "Er, ", "Well, um, ", "Let me see, ")
MUMBLES = ("the of a", "mm ba da", "so the um the")
FAREWELLS = (
    "No, that's all, thanks.",
    "No, thank you. Goodbye.",
    "That's everything, bye.",
    "Nothing else, thanks.",
)
BORN, CODE = date(1962, 5, 9), "KL47RXM"


def birth_date(born: date) -> str:
    return f"{full_date(born)}, {born.year}."


def service(name: str) -> str:
    return f"{'an' if name[0].lower() in 'aeiou' else 'a'} {name}"


def day(wanted: date, today: date, chance: Random) -> str:
    ahead, nth = (wanted - today).days, num2words(wanted.day, to="ordinal")
    figures = num2words(wanted.day, to="ordinal_num")
    ways = [full_date(wanted), f"the {nth} of {wanted:%B}", f"{wanted:%A}, {wanted:%B} {nth}"]
    if ahead < 27:
        ways.append(f"{wanted:%A} the {figures}")
    if 1 <= ahead <= 6:
        ways += [f"{wanted:%A}"] * 4
    if ahead <= 1:
        ways += [("today", "tomorrow")[ahead]] * 3
    return chance.choice(ways)


def full_date(wanted: date) -> str:
    return f"{wanted:%B} {num2words(wanted.day, to='ordinal_num')}"


def on(day_words: str) -> str:
    return day_words if day_words in ("today", "tomorrow") else f"on {day_words}"


def clock(wanted: time, chance: Random) -> str:
    hour, half = wanted.hour % 12 or 12, "AM" if wanted.hour < 12 else "PM"
    minutes = f"{'oh ' if wanted.minute < 10 else ''}{num2words(wanted.minute)}" if wanted.minute else ""
    plain = f"{num2words(hour)} {minutes}".strip()
    part = "morning" if wanted.hour < 12 else "afternoon" if wanted.hour < 18 else "evening"
    ways = [f"{hour}{f':{wanted:%M}' if wanted.minute else ''} {half}", f"{plain} in the {part}"]
    if 9 <= wanted.hour < 18:  # Outside these hours, people say which half of the day they mean.
        named = {
            0: f"{plain} o'clock",
            15: f"quarter past {num2words(hour)}",
            30: f"half past {num2words(hour)}",
        }
        ways += [plain, named.get(wanted.minute, plain)]
    return chance.choice(ways)


def spelled(name: str) -> str:
    return ", ".join(" ".join(filter(str.isalpha, word.upper())) for word in name.split()) + "."


def digits(number: str) -> str:
    return " ".join(num2words(int(digit)) for digit in number if digit.isdigit()) + "."
