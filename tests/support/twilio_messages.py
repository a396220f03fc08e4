"""A stand-in for Twilio's Messages resource on a spare local port, with faults to order."""

import asyncio
import base64
import random
import re
import secrets
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from email.utils import formatdate
from enum import Enum, auto
from typing import Any
from urllib.parse import urlencode

from aiohttp import web

LONGEST_BODY, USUAL_PAGE, LARGEST_PAGE = 1600, 50, 1000


class Fault(Enum):
    # Nothing is sent.
    ERROR = auto()
    TIMEOUT = auto()
    TOO_MANY = auto()
    # The text is sent, and the sender is not told so.
    ACCEPT_THEN_ERROR = auto()
    ACCEPT_THEN_TIMEOUT = auto()
    ACCEPT_THEN_HANG_UP = auto()


@dataclass
class Message:
    to: str
    body: str
    sender: str = ""
    callback: str | None = None
    status: str = "queued"
    error_code: int | None = None
    created: float = field(default_factory=time.time)
    sid: str = field(default_factory=lambda: f"SM{secrets.token_hex(16)}")

    def callback_form(self) -> dict[str, str]:
        form = {"MessageSid": self.sid, "MessageStatus": self.status, "To": self.to, "From": self.sender}
        return form | ({"ErrorCode": str(self.error_code)} if self.error_code else {})


@dataclass
class FakeTwilio:
    account_sid: str
    auth_token: str
    url: str = ""
    # Everything that it has accepted, oldest first.
    messages: list[Message] = field(default_factory=list)
    # One for each send to come. None lets that one through.
    faults: deque[Fault | None] = field(default_factory=deque)
    # Once those run out, the share of sends that get any fault, and of look-ups that get an error.
    fault_rate: float = 0
    chance: random.Random = field(default_factory=lambda: random.Random(0))
    failing_lists: int = 0
    # How long a new message stays out of the list.
    list_lag_s: float = 0
    # By number, the error that a send to it gets, such as 21610 after STOP.
    refusing: dict[str, int] = field(default_factory=dict)
    sends: int = 0
    pages_listed: int = 0
    closing: asyncio.Event = field(default_factory=asyncio.Event)

    def bodies(self, to: str | None = None) -> list[str]:
        return [each.body for each in self.messages if to in (None, each.to)]

    async def create(self, request: web.Request) -> web.Response:
        form = {name: str(value) for name, value in (await request.post()).items()}
        self.sends += 1
        if refusal := unauthorised(request, self.account_sid, self.auth_token) or self._invalid(form):
            return refusal
        fault = self._next_fault()
        if fault not in (Fault.ERROR, Fault.TIMEOUT, Fault.TOO_MANY):
            sender = form.get("From") or form["MessagingServiceSid"]
            self.messages.append(Message(form["To"], form["Body"], sender, form.get("StatusCallback")))
        if fault is None:
            return web.json_response(self._resource(self.messages[-1]), status=201)
        if fault is Fault.TOO_MANY:
            return error(429, 20429)
        if fault in (Fault.TIMEOUT, Fault.ACCEPT_THEN_TIMEOUT):
            await self.closing.wait()
        if fault is Fault.ACCEPT_THEN_HANG_UP and request.transport:
            request.transport.abort()
        return error(500, 20500)

    async def read(self, request: web.Request) -> web.Response:
        """Latest first. The token keeps a reader's place while new messages arrive."""
        if refusal := unauthorised(request, self.account_sid, self.auth_token):
            return refusal
        if self.failing_lists or self.chance.random() < self.fault_rate:
            self.failing_lists = max(self.failing_lists - 1, 0)
            return error(503, 20503)
        self.pages_listed += 1
        query, listed_by = request.query, time.time() - self.list_lag_s
        size, page = min(int(query.get("PageSize", USUAL_PAGE)), LARGEST_PAGE), int(query.get("Page", 0))
        found = [
            each
            for each in reversed(self.messages)
            if each.created <= listed_by
            and query.get("To", each.to) == each.to
            and query.get("From", each.sender) == each.sender
            and (each.status != "queued" or not any(name.startswith("DateSent") for name in query))
        ]
        if token := query.get("PageToken"):
            found = found[[f"PA{each.sid}" for each in found].index(token) + 1 :]
        shown, following = found[:size], None
        if found[size:]:
            place = {"PageSize": str(size), "Page": str(page + 1), "PageToken": f"PA{shown[-1].sid}"}
            following = f"{request.path}?{urlencode(dict(query) | place)}"
        paging = {"page": page, "page_size": size, "uri": request.path_qs, "next_page_uri": following}
        return web.json_response({"messages": list(map(self._resource, shown)), **paging})

    def _next_fault(self) -> Fault | None:
        if self.faults:
            return self.faults.popleft()
        return self.chance.choice(list(Fault)) if self.chance.random() < self.fault_rate else None

    def _invalid(self, form: dict[str, str]) -> web.Response | None:
        to, body = form.get("To", ""), form.get("Body", "")
        codes = (
            not re.fullmatch(r"\+[1-9]\d{6,14}", to) and 21211,
            not (form.get("From") or form.get("MessagingServiceSid")) and 21603,
            not body and 21602,
            len(body) > LONGEST_BODY and 21617,
            self.refusing.get(to),
        )
        return next((error(400, code) for code in codes if code), None)

    def _resource(self, message: Message) -> dict[str, Any]:
        created = formatdate(message.created).replace("-0000", "+0000")
        return {
            "sid": message.sid,
            "account_sid": self.account_sid,
            "to": message.to,
            "from": message.sender,
            "body": message.body,
            "status": message.status,
            "direction": "outbound-api",
            "error_code": message.error_code,
            "date_created": created,
            "date_sent": None if message.status == "queued" else created,
        }


def unauthorised(request: web.Request, account_sid: str, auth_token: str) -> web.Response | None:
    login = base64.b64encode(f"{account_sid}:{auth_token}".encode()).decode()
    return None if request.headers.get("Authorization") == f"Basic {login}" else error(401, 20003)


def error(status: int, code: int) -> web.Response:
    more = f"https://www.twilio.com/docs/errors/{code}"
    return web.json_response(
        {"code": code, "message": f"Error {code}", "more_info": more, "status": status}, status=status
    )


@asynccontextmanager
async def fake_twilio(account_sid: str, auth_token: str) -> AsyncIterator[FakeTwilio]:
    twilio, app = FakeTwilio(account_sid, auth_token), web.Application()
    path = f"/2010-04-01/Accounts/{account_sid}/Messages.json"
    app.add_routes([web.post(path, twilio.create), web.get(path, twilio.read)])
    async with listening(app) as twilio.url:
        try:
            yield twilio
        finally:
            twilio.closing.set()


@asynccontextmanager
async def listening(app: web.Application) -> AsyncIterator[str]:
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()
