"""The tools of staff, and of the keys that act for them."""

from typing import Any

from voice_agent.business.model import Business
from voice_agent.call.clock import Clock
from voice_agent.diary.approvals import Approvals
from voice_agent.diary.diary import Diary
from voice_agent.store.store import Store
from voice_agent.tools.answer_request import AnswerRequest
from voice_agent.tools.staff_changes import BlockTime, LiftBlock, StaffBook, StaffCancel, StaffMove
from voice_agent.tools.tool import Tool


def desk_tools(
    business: Business, store: Store, diary: Diary, approvals: Approvals, clock: Clock
) -> list[Tool[Any]]:
    return [
        *(change(diary, business) for change in (StaffBook, StaffMove, StaffCancel)),
        AnswerRequest(approvals),
        BlockTime(store.time_off, business),
        LiftBlock(store.time_off),
    ]
