from datetime import datetime

import pytest

from tests.support.desk import ALDER, OMAR
from voice_agent.diary.approvals import Approvals, lapse_time

CROWN = "A crown on March 16th at two"


def at(day, hour):
    return datetime(2027, 3, day, hour, tzinfo=ALDER.timezone)


@pytest.fixture
async def request_(desk):
    await desk.book(CROWN)
    (item,) = await desk.inbox()
    return item.key


@pytest.fixture
def approvals(desk):
    return Approvals(desk.store.appointments, desk.clock)


async def statuses(desk):
    return [a.status for a in await desk.store.appointments.all()]


@pytest.mark.parametrize(("approve", "status"), [(True, "booked"), (False, "cancelled")])
async def test_an_answer_counts_once_and_cannot_be_reversed(desk, approvals, request_, approve, status):
    assert await approvals.answer(request_, approve=approve) == await approvals.answer(
        request_, approve=approve
    )
    assert await approvals.answer(request_, approve=not approve) is None
    assert (await statuses(desk), await desk.inbox()) == ([status], [])


async def test_approval_does_not_carry_over_to_a_request_that_has_been_moved(desk, approvals, request_):
    await (await desk.ring(OMAR)).say("This is Omar Haddad. Move my appointment to March 17th at nine", "Yes")
    assert await approvals.answer(request_, approve=True) is None
    (item,) = await desk.inbox()
    assert "March 17th" in item.text
    assert (await approvals.answer(item.key, approve=True)).first.start == at(17, 9)


async def test_a_withdrawn_request_leaves_nothing_to_approve(desk, approvals, request_):
    await (await desk.ring(OMAR)).say("This is Omar Haddad. Cancel my appointment", "Yes")
    assert (await approvals.answer(request_, approve=True), await desk.inbox()) == (None, [])


async def test_an_approved_appointment_is_not_given_up_for_a_new_request(desk, approvals, request_):
    await approvals.answer(request_, approve=True)
    reply = await (await desk.ring(OMAR)).say(
        "This is Omar Haddad. Move my appointment to March 17th at nine"
    )
    assert "only the team" in reply.say
    assert await desk.diary() == ["Tue 14:00 crown, Omar Haddad"]
    assert ["March 17th" in item.text for item in await desk.inbox()] == [True]


async def test_an_unanswered_request_lapses_once_and_frees_its_time(desk, open_desk, request_):
    assert await statuses(await open_desk(now=at(3, 16))) == ["requested"]
    await open_desk(now=at(3, 17))
    later = await open_desk(now=at(3, 18))
    assert [(item.kind, OMAR in item.text) for item in await later.inbox()] == [("lapsed", True)]
    assert await Approvals(later.store.appointments, later.clock).answer(request_, approve=True) is None
    assert "You're booked" in (await later.book("A filling on March 16th at two", name="Ann Lee")).say


async def test_a_request_lapses_when_its_time_comes_if_that_is_sooner(desk):
    await desk.book("A crown today at two")
    assert [a.lapses_at for a in await desk.store.appointments.all()] == [at(1, 14)]


def test_closed_days_do_not_count_toward_a_lapse():
    assert lapse_time(ALDER, at(11, 20)) == at(15, 17)  # Friday the 12th is closed, and so is Sunday.
