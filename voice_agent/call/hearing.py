"""Turns what the caller said or pressed into a meaning, in the light of what we asked."""

import asyncio
from dataclasses import replace
from datetime import datetime, time
from typing import Protocol

from voice_agent.business.model import Business
from voice_agent.call.booking import Change
from voice_agent.call.clock import Clock
from voice_agent.call.events import CallerPressed, CallerTurn, Expects
from voice_agent.call.phone_numbers import name_from_number
from voice_agent.call.questions import Question, Topic
from voice_agent.call.state import Dialogue
from voice_agent.understanding.en.meaning import Answer, Context, Guest, Intent, Meaning, ToolCues

MONTH_FIRST = ("US", "CA", "PH")
READING_A_CODE = (Topic.ACTION, Topic.ANSWER_CORRECT)
KEYED_ANSWERS = {"1": Answer.YES, "2": Answer.NO}


class Understander(Protocol):
    def understand(self, text: str, context: Context) -> Meaning: ...


class Hearing:
    def __init__(self, business: Business, understander: Understander, clock: Clock) -> None:
        self._business, self._understander, self._clock = business, understander, clock
        self._tools = tuple(
            ToolCues(
                tool.name,
                tool.examples,
                tuple(each.one_of for each in tool.arguments.values() if each.one_of),
                tool.does == "write",
            )
            for tool in business.tools
        )

    async def meaning_of(self, turn: CallerTurn, dialogue: Dialogue) -> Meaning:
        if isinstance(turn, CallerPressed):
            return await self._meaning_of_presses(turn.keys, dialogue)
        return await self._understand(turn.text, self._context(dialogue))

    async def when(self, words: str, dialogue: Dialogue) -> Meaning:
        """Reads words that are meant as a day, a time or both."""
        return await self._understand(words, replace(self._context(dialogue), expects=Expects.WHEN))

    async def _meaning_of_presses(self, keys: str, dialogue: Dialogue) -> Meaning:
        digits = "".join(filter(str.isdigit, keys))
        if dialogue.question.expects in (Expects.BIRTH_DATE, Expects.CODE) and digits != "0":
            read = await self._understand(digits, self._context(dialogue))
            return Meaning(birth_date=read.birth_date, code=read.code, declines=keys == "#")
        return _meaning_of_keys(keys, dialogue.question)

    async def _understand(self, text: str, context: Context) -> Meaning:
        # In a thread because it runs the sentence encoder, while other calls have audio to send.
        return await asyncio.to_thread(self._understander.understand, text, context)

    def _context(self, dialogue: Dialogue) -> Context:
        business, wish = self._business, dialogue.wish
        offered = tuple(slot.start for slot in dialogue.question.slots) or tuple(
            datetime.combine(day, time(12), business.timezone) for day in dialogue.question.days
        )
        wished_day = wish.days.single if wish and wish.days else None
        if wish and wish.visit and not wished_day:
            wished_day = wish.visit.first.start.date()
        if wish is None and dialogue.previous and dialogue.previous.days:
            wished_day = dialogue.previous.days.single  # So that "actually, eleven" is a time.
        return Context(
            now=self._clock.now().astimezone(business.timezone),
            expects=dialogue.question.expects,
            services={service.name: service.also_called for service in business.services},
            staff=tuple(member.name for member in business.staff),
            questions=tuple(fact.ask for fact in business.facts),
            tools=self._tools,
            has_documents=business.knowledge is not None,
            code_in_hand=dialogue.action is not None and dialogue.question.topic in READING_A_CODE,
            remembers=business.memory.enabled,
            name=dialogue.name_in_hand,
            change=dialogue.pending.change if dialogue.pending else Change.BOOK,
            guest=Guest(wish.guest, wish.name if wish.guest is not None else None) if wish else None,
            day_first=business.country not in MONTH_FIRST,
            urgent=business.urgent.when,
            business_day=_business_day(business),
            offered=offered,
            stretch_in_mind=wish.days if wish and wish.days and not wish.days.single else None,
            day_in_mind=offered[0].date() if offered else wished_day,
        )


def _business_day(business: Business) -> tuple[time, time]:
    spans = [span for day in business.hours.weekly for span in day]
    opens = min((span.start for span in spans), default=7 * 60)
    closes = min(max((span.end for span in spans), default=19 * 60), 24 * 60 - 1)
    return time(*divmod(opens, 60)), time(*divmod(closes, 60))


def _meaning_of_keys(keys: str, question: Question) -> Meaning:
    digits = "".join(filter(str.isdigit, keys))
    if question.expects is Expects.PHONE:
        return Meaning(digits=digits or None, declines=keys == "#")
    if digits == "0":
        return Meaning(intent=Intent.HUMAN)
    if digits in question.keys:
        return question.keys[digits]
    if question.keys and question.expects in (Expects.NAME, Expects.SPELLING) and digits:
        return Meaning(name=name_from_number(digits))
    if question.expects in (Expects.READ_BACK, Expects.YES_NO):
        return Meaning(answer=KEYED_ANSWERS.get(digits))
    options = [str(number) for number in range(1, len(question.slots) + 1)]
    return Meaning(choice=options.index(digits) if digits in options else None)
