"""The keys of other software, and everything that each has asked for."""

from fastapi import APIRouter, Response

from voice_agent.app.keys import revoke_key
from voice_agent.console.guard import Owner
from voice_agent.console.pages.inbox import Skip

router = APIRouter(prefix="/controls/keys")

PAGEFUL = 50


@router.get("")
async def keys(page: Owner, skip: Skip = 0) -> Response:
    uses = await page.store.keys.latest_uses(skip, PAGEFUL + 1)
    return await page.render(
        "keys.html",
        keys=await page.store.keys.all(),
        uses=uses[:PAGEFUL],
        next_skip=skip + PAGEFUL if uses[PAGEFUL:] else None,
    )


@router.post("/revoke")
async def revoke(page: Owner) -> Response:
    return page.go("/controls/keys", await revoke_key(page.store, page.text("name"), by=page.by))
