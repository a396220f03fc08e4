"""A caller who knows what they want, and finds their own words for it."""

import re
from collections import Counter
from collections.abc import Collection
from datetime import date, timedelta
from random import Random

from voice_agent.call.events import Expects
from voice_agent.call.phone_numbers import as_dialled
from voice_agent.simulation import phrasing
from voice_agent.simulation.acts import Act
from voice_agent.simulation.expectations import sounds_like
from voice_agent.simulation.judge.reading import claim_in, moments
from voice_agent.simulation.scenario import Goal, Habit

HABIT_CHANCE = 0.25
PATIENCE = 4
GIVING_UP = "I'll try another time. Goodbye."


class GoalCaller:
    def __init__(
        self, goal: Goal, habits: Collection[Habit], today: date, country: str, chance: Random
    ) -> None:
        self._goal, self._today, self._country, self._chance = goal, today, country, chance
        self._habits = set(habits)
        self._asked: Counter[Expects] = Counter()
        # What they ask for. Someone who corrects themselves starts out wrong.
        self._start = goal.start
        if self._indulges(Habit.CORRECTS, 0.5):
            self._start += chance.choice((timedelta(hours=1), timedelta(days=1)))
        self._read_back = ""
        self._takes_what_is_offered = self._finished = False

    def interruption(self, asked: Expects) -> Act | None:
        if asked is Expects.READ_BACK and self._indulges(Habit.INTERRUPTS, 0.5):
            return Act(self._pick(phrasing.MURMURS), interrupts=True)
        if not self._asked and self._indulges(Habit.INTERRUPTS):
            self._asked[asked] += 1
            return Act(self._opening(), interrupts=True)
        return None

    async def reply(self, asked: Expects, heard: str) -> Act:
        for sentence in re.split(r"(?<!\bDr\.)(?<=[.?!]) (?=[A-Z])", heard):
            self._finished |= bool(claim_in(sentence)) or "I've left" in sentence
        if asked is Expects.READ_BACK and any(moments(heard, self._today)):
            self._read_back = heard
        if self._indulges(Habit.FALLS_SILENT):
            return Act()
        if self._indulges(Habit.MUMBLES):
            return Act(self._pick(phrasing.MUMBLES), clear=False)
        self._asked[asked] += 1
        words = GIVING_UP if self._asked[asked] > PATIENCE + 2 else self._words(asked, heard)
        if self._indulges(Habit.HESITATES, 0.4):
            words = self._pick(phrasing.HESITATIONS) + words
        if self._indulges(Habit.HANGS_UP):
            return Act(self._pick((words, "")), hangs_up=True)
        return Act(words)

    def _words(self, asked: Expects, heard: str) -> str:
        goal = self._goal
        match asked:
            case Expects.REQUEST if self._finished:
                return self._pick(phrasing.FAREWELLS)
            case Expects.REQUEST:
                return (
                    self._opening() if self._asked[asked] == 1 else f"I'd like to book {self._everything()}."
                )
            case Expects.SERVICE:
                return self._suggest(phrasing.service(goal.service) + self._with_staff())
            case Expects.WHEN:
                return self._suggest(self._when(heard))
            case Expects.NAME:
                return self._pick(phrasing.NAMES).format(goal.name)
            case Expects.SPELLING:
                return phrasing.spelled(goal.name)
            case Expects.PHONE:
                return (
                    phrasing.digits(as_dialled(goal.phone, self._country))
                    if goal.phone
                    else "I'd rather not."
                )
            case Expects.BIRTH_DATE:
                return phrasing.birth_date(phrasing.BORN)
            case Expects.CODE:
                return " ".join(phrasing.CODE)
            case Expects.MESSAGE if "tell" not in heard and "message" not in heard:
                return "It's been getting worse for a while."
            case Expects.MESSAGE:
                self._finished = True
                return f"Please ring {goal.name} about {phrasing.service(goal.service)}."
            case Expects.READ_BACK:
                return self._check_read_back()
        if heard.endswith(("Is that right?", "pass that on?")):
            return "Yes."
        if any(moments(heard, self._today)) or asked is Expects.CHOICE:
            return self._choose(asked, heard)
        return "No."

    def _opening(self) -> str:
        chance, goal = self._chance, self._goal
        details = [
            words for words in (phrasing.on(self._day()), f"at {self._time()}") if chance.random() < 0.7
        ]
        chance.shuffle(details)
        wanted = " ".join((phrasing.service(goal.service) + self._with_staff(), *details))
        request = self._pick(phrasing.OPENINGS).format(wanted)
        request = (
            request + ("?" if request.startswith(("C", "P")) else ".")
            if chance.random() < 0.85
            else self._pick(phrasing.BARE_OPENINGS)
        )
        parts = [request, self._pick(phrasing.INTRODUCTIONS).format(goal.name)][: chance.choice((1, 1, 2))]
        chance.shuffle(parts)
        return self._pick(phrasing.HELLOS) + " ".join(parts)

    def _when(self, heard: str) -> str:
        question = heard.rpartition(". ")[2].lower()
        if "time" in question and "day" not in question:
            return self._time()
        only_the_day = "time" not in question or self._chance.random() < 0.25
        return (
            self._day()
            if only_the_day and self._asked[Expects.WHEN] < 3
            else f"{self._day()} at {self._time()}"
        )

    def _choose(self, asked: Expects, heard: str) -> str:
        was_wrong, self._start = self._start != self._goal.start, self._goal.start
        on_offer = self._start in moments(heard, self._today)
        if on_offer or was_wrong or not self._goal.flexible or "sorry" not in heard:
            if self._asked[asked] > PATIENCE:
                return GIVING_UP
            return self._suggest(f"{self._day()} at {self._time()}")
        self._takes_what_is_offered = True
        return "The first one, please." if asked is Expects.CHOICE else "Yes, that will do."

    def _check_read_back(self) -> str:
        goal, heard = self._goal, self._read_back
        self._start = goal.start
        times = list(moments(heard, self._today))
        if not times:
            return "Sorry, could you say that again?"
        if f" {goal.service.lower()}," not in heard.lower() or (goal.staff and goal.staff not in heard):
            return self._pick(phrasing.CORRECTIONS).format(
                phrasing.service(goal.service) + self._with_staff()
            )
        if times[-1] != goal.start and not self._takes_what_is_offered:
            wrong_day, wrong_time = (
                times[-1].date() != goal.start.date(),
                times[-1].time() != goal.start.time(),
            )
            # "Wednesday" would not tell them anything if they have the wrong Wednesday.
            day = (
                phrasing.full_date(goal.start.date())
                if times[-1].weekday() == goal.start.weekday()
                else self._day()
            )
            words = " at ".join([day] * wrong_day + [self._time()] * wrong_time)
            return self._pick(phrasing.CORRECTIONS).format(words)
        if not any(sounds_like(goal.name, name) for name in re.findall(r"\bfor ([^,.]+)", heard)):
            return "No, the name is wrong."
        return self._pick(phrasing.YESES)

    def _everything(self) -> str:
        wanted = phrasing.service(self._goal.service) + self._with_staff()
        return f"{wanted} {phrasing.on(self._day())} at {self._time()}"

    def _with_staff(self) -> str:
        return f" with {self._goal.staff}" if self._goal.staff else ""

    def _day(self) -> str:
        return phrasing.day(self._start.date(), self._today, self._chance)

    def _time(self) -> str:
        return phrasing.clock(self._start.time(), self._chance)

    def _suggest(self, words: str) -> str:
        sentence = self._pick(phrasing.SUGGESTIONS).format(words)
        return sentence[0].upper() + sentence[1:]

    def _pick(self, choices: tuple[str, ...]) -> str:
        return self._chance.choice(choices)

    def _indulges(self, habit: Habit, likelihood: float = HABIT_CHANCE) -> bool:
        """Each habit shows at most once in a call."""
        if habit not in self._habits or self._chance.random() >= likelihood:
            return False
        self._habits.remove(habit)
        return True
