from tests.support.assistant import with_a_key


async def test_an_owner_sees_what_a_key_has_read_and_revokes_it(desk, owner, staff):
    async with with_a_key(desk, "callers") as assistant:
        await assistant.use("search_calls", words="<b>crown</b>")
    assert (await staff.open("/controls/keys")).status == 403
    shown = await owner.open("/controls/keys")
    assert "helper (key) · Today, 10:00 AM Search calls words: <b>crown</b>" in shown
    assert "no longer works" in await owner.send(shown.form("Revoke"), "Revoke")
    assert [key.revoked for key in await desk.store.keys.all()] == [True]
