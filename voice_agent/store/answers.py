"""The questions that callers asked in vain, and the answers that staff have added."""

from sqlalchemy import select

from voice_agent.call.clock import Clock
from voice_agent.knowledge.passages import StaffAnswer
from voice_agent.store.database import Database
from voice_agent.store.knowledge_schema import staff_answers

_answer = staff_answers.c


class StoredAnswers:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock

    async def all(self) -> list[StaffAnswer]:
        query = select(_answer.id, _answer.question, _answer.answer).order_by(_answer.at, _answer.id)
        async with self._database.read() as connection:
            return [StaffAnswer(*row) for row in await connection.execute(query)]
