"""What Twilio asks of us: answer a call, carry its stream, and say what follows the stream."""

import asyncio
import logging
import re
from contextlib import suppress
from urllib.parse import parse_qsl

from fastapi import APIRouter, HTTPException, Request, Response, WebSocket, WebSocketDisconnect, status
from pydantic import BaseModel, Field, ValidationError
from starlette.datastructures import ImmutableMultiDict
from starlette.requests import ClientDisconnect, HTTPConnection

from voice_agent.telephony import twiml
from voice_agent.telephony.account import Ticket, TwilioAccount
from voice_agent.telephony.media_stream import carry
from voice_agent.telephony.switchboard import Switchboard

log = logging.getLogger(__name__)

VOICE, STREAM, STREAM_ENDED = "/twilio/voice", "/twilio/stream", "/twilio/stream-ended"
SIGNATURE_HEADER = "X-Twilio-Signature"
CALL_SID = re.compile(r"[\w-]{1,64}", re.ASCII)
# How long a peer that has proved nothing yet may keep us waiting.
STRANGER_DEADLINE_S = 5


class _Start(BaseModel):
    call: str = Field(alias="callSid")
    stream: str = Field(alias="streamSid", max_length=64)
    parameters: dict[str, str] = Field(alias="customParameters")


class _Opening(BaseModel):
    event: str
    start: _Start | None = None


class TwilioRoutes:
    def __init__(
        self, switchboard: Switchboard, account: TwilioAccount | None, public_url: str | None, most_bytes: int
    ) -> None:
        self._switchboard, self._account = switchboard, account
        self._public_url, self._most_bytes = public_url, most_bytes
        self.router = APIRouter()
        self.router.add_api_route(VOICE, self.voice, methods=["POST"])
        self.router.add_api_route(STREAM_ENDED, self.stream_ended, methods=["POST"])
        self.router.add_api_websocket_route(STREAM, self.stream)

    async def voice(self, request: Request) -> Response:
        account, form = await self._signed_form(request)
        answer = await self._switchboard.ring(form["CallSid"], form.get("From"))
        if not isinstance(answer, Ticket):
            return twiml.hang_up(answer)
        action = self._origin(request) + STREAM_ENDED
        return twiml.connect_stream(self._stream_url(request), account.token_for(answer), action)

    async def stream_ended(self, request: Request) -> Response:
        _, form = await self._signed_form(request)
        return twiml.hang_up(await self._switchboard.stream_ended(form["CallSid"]))

    async def stream(self, socket: WebSocket) -> None:
        if self._account is None or not self._handshake_is_plausible(self._account, socket):
            await socket.close(status.WS_1008_POLICY_VIOLATION)
            return
        await socket.accept()
        start = await _read_start(socket)
        ticket = start and self._account.ticket_in(start.parameters.get("token", ""))
        if start and ticket and ticket.call == start.call and await self._switchboard.admit(ticket):
            await carry(socket, start.stream, lambda wire: self._switchboard.connect(ticket, wire))
            return
        log.warning("Refused a media stream that had no unused token for its call")
        with suppress(RuntimeError, WebSocketDisconnect):  # The peer may have gone already.
            await socket.close(status.WS_1008_POLICY_VIOLATION)

    def _handshake_is_plausible(self, account: TwilioAccount, socket: WebSocket) -> bool:
        """Turns away a wrong signature. A right one never changes, so only the token admits."""
        signature, url = socket.headers.get(SIGNATURE_HEADER), self._stream_url(socket)
        return signature is None or any(
            account.signed(each, ImmutableMultiDict(), signature) for each in (url, f"{url}/")
        )

    async def _signed_form(self, request: Request) -> tuple[TwilioAccount, ImmutableMultiDict[str, str]]:
        if self._account is None:
            raise HTTPException(
                status.HTTP_403_FORBIDDEN, "TWILIO_ACCOUNT_SID and TWILIO_AUTH_TOKEN are not set."
            )
        body = await self._body(request)
        form: ImmutableMultiDict[str, str] = ImmutableMultiDict(parse_qsl(body, keep_blank_values=True))
        query = request.url.query
        url = f"{self._origin(request)}{request.url.path}{'?' if query else ''}{query}"
        if not self._account.signed(url, form, request.headers.get(SIGNATURE_HEADER, "")):
            log.warning(
                "Refused a webhook not signed for %r. Check the auth token and VOICE_AGENT_PUBLIC_URL.",
                url[:200],
            )
            raise HTTPException(status.HTTP_403_FORBIDDEN, "The signature is wrong.")
        if not CALL_SID.fullmatch(form.get("CallSid", "")):
            raise HTTPException(status.HTTP_400_BAD_REQUEST, "CallSid is missing or malformed.")
        return self._account, form

    async def _body(self, request: Request) -> str:
        body = b""
        try:
            async with asyncio.timeout(STRANGER_DEADLINE_S):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > self._most_bytes:
                        raise HTTPException(
                            status.HTTP_413_CONTENT_TOO_LARGE, f"The limit is {self._most_bytes} bytes."
                        )
        except (TimeoutError, ClientDisconnect):
            raise HTTPException(status.HTTP_408_REQUEST_TIMEOUT, "The body did not arrive.") from None
        return body.decode(errors="replace")

    def _origin(self, connection: HTTPConnection) -> str:
        secure = connection.url.scheme in ("https", "wss")
        return self._public_url or f"{'https' if secure else 'http'}://{connection.url.netloc}"

    def _stream_url(self, connection: HTTPConnection) -> str:
        return f"ws{self._origin(connection).removeprefix('http')}{STREAM}"


async def _read_start(socket: WebSocket) -> _Start | None:
    with suppress(TimeoutError, ValidationError):
        async with asyncio.timeout(STRANGER_DEADLINE_S):
            for _ in ("connected", "start"):
                opening = _Opening.model_validate_json((await socket.receive()).get("text") or "")
                if opening.event == "start":
                    return opening.start
    return None
