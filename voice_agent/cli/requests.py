"""Answering a request for approval, as a member of staff."""

from voice_agent.call.clock import LoopClock, RandomIds
from voice_agent.call.record import InboxKind
from voice_agent.diary.approvals import Approvals
from voice_agent.errors import UserError
from voice_agent.language.printable import printable
from voice_agent.store.journal import CallRecord
from voice_agent.store.store import open_store
from voice_agent.tools.answer_request import AnswerRequest
from voice_agent.tools.gate import Gate
from voice_agent.tools.tool import Actor, Role


async def answer_request(database: str, number: int, *, approve: bool) -> str:
    clock = LoopClock()
    async with open_store(database, clock) as store:
        item = await store.calls.inbox_item(number)
        if item is None or item.kind is not InboxKind.APPROVAL:
            raise UserError(
                f"Inbox item {number} is not a request for approval. See `voice-agent inbox list`."
            )
        # The answer is audited in the record of the call that asked.
        record = CallRecord(store.journal, clock, item.call or "", RandomIds().new("staff"))
        gate = Gate([AnswerRequest(Approvals(store.appointments, clock))], clock)
        result = await gate.call(
            Actor(Role.STAFF, record.add), AnswerRequest.name, {"request": item.key, "approve": approve}
        )
        await gate.finish_writes()
    if result.is_error:
        raise UserError(result.say)
    return printable(result.say)
