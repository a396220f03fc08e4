"""Any server that speaks OpenAI's chat completions, and the footing that both providers stand on."""

import asyncio
import json
import re
import secrets
import ssl
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator, Sequence
from contextlib import aclosing, suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import takewhile
from typing import Any, Protocol

import anyio
import httpx2
from openai import AsyncOpenAI, AsyncStream
from pydantic import BaseModel, JsonValue, NonNegativeInt, ValidationError
from pydantic_core import from_json

from voice_agent.planners.model.provider import (
    Done,
    FromAgent,
    FromCaller,
    FromTool,
    Message,
    ProviderError,
    Request,
    ToolCall,
    ToolSpec,
    Usage,
    Words,
)

# Histories that strict servers and chat templates accept.

CALL_BEGINS = "(The call begins.)"
CALLER_IS_QUIET = "(The caller has said nothing more.)"
NO_RESULT = "No result was recorded."

_CALL_ID = re.compile(r"[A-Za-z0-9_-]{1,40}")


def well_formed(messages: Sequence[Message]) -> list[Message]:
    """The caller speaks first, the sides alternate, each call is answered at once, and the agent is next."""
    history: list[Message] = []
    used_ids: set[str] = set()
    for position, message in enumerate(messages):
        if isinstance(message, FromAgent) and message.calls:
            calls = tuple(_acceptable(call, used_ids) for call in message.calls)
            _add(history, FromAgent(message.text, calls))
            results = _results(message.calls, messages[position + 1 :])
            history += (replace(result, call_id=call.id) for call, result in zip(calls, results, strict=True))
        elif not isinstance(message, FromTool) and message.text.strip():
            _add(history, message)
    if not history or isinstance(history[0], FromAgent):
        history.insert(0, FromCaller(CALL_BEGINS))
    if isinstance(history[-1], FromAgent):
        # A server would refuse this, or carry on the agent's last sentence instead of starting a reply.
        history.append(FromCaller(CALLER_IS_QUIET))
    return history


def _add(history: list[Message], message: FromCaller | FromAgent) -> None:
    earlier = history.pop().text if history and type(history[-1]) is type(message) else ""
    history.append(replace(message, text=f"{earlier}\n{message.text}".strip()))


def _results(calls: Sequence[ToolCall], later: Sequence[Message]) -> Iterator[FromTool]:
    # Some models use the same id in every step, so a result counts only until the next calls are made.
    step = takewhile(lambda message: not (isinstance(message, FromAgent) and message.calls), later)
    unclaimed = [message for message in step if isinstance(message, FromTool)]
    for call in calls:
        if result := next((result for result in unclaimed if result.call_id == call.id), None):
            unclaimed.remove(result)
        yield result or FromTool(call.id, NO_RESULT, is_error=True)


def _acceptable(call: ToolCall, used_ids: set[str]) -> ToolCall:
    """Servers check past calls too, so one that a model garbled would fail every later request."""
    call_id, number = call.id, len(used_ids)
    while call_id in used_ids or not _CALL_ID.fullmatch(call_id):
        # Counted, not random, so that the history stays the same from one request to the next.
        call_id, number = f"call{number:05}", number + 1
    used_ids.add(call_id)
    name = re.sub(r"[^A-Za-z0-9_-]", "_", call.name)[:64] or "unnamed"
    return ToolCall(call_id, name, call.arguments if _is_json_object(call.arguments) else "{}")


def _is_json_object(text: str) -> bool:
    try:
        parsed = from_json(text.encode(), allow_inf_nan=False)
        json.dumps(parsed, allow_nan=False)  # 1e999 parses, but as a number that JSON cannot carry.
    except ValueError:
        return False
    return isinstance(parsed, dict)


# Failures, in our own words: a server's may quote the key or the conversation.

_ADVICE_BY_PHRASE = {
    "max_completion_tokens": "it wants the token limit named max_completion_tokens",
    "--jinja": "start llama.cpp with --jinja",
    "--enable-auto-tool-choice": "start vLLM with --enable-auto-tool-choice and --tool-call-parser",
    "does not support tools": "choose a model that supports tools",
    "context_length_exceeded": "the model's context is too small",
    "exceed_context_size": "the model's context is too small",
    "maximum context length": "the model's context is too small",
    "prompt is too long": "the model's context is too small",
    "insufficient_quota": "the account is out of credit",
    "credit balance": "the account is out of credit",
    "rate_limit": "the account is over its rate limit",
    "overloaded": "it is overloaded",
}
_ADVICE_BY_STATUS = {
    401: "check the key",
    403: "check that the key may use this model",
    404: "check the URL and the model's name",
    429: "the account is over its rate limit",
}


def server_error(what_happened: str, server_said: str, usual_advice: str = "see its log") -> ProviderError:
    known = (advice for phrase, advice in _ADVICE_BY_PHRASE.items() if phrase in server_said.lower())
    return ProviderError(f"The model server {what_happened}: {next(known, usual_advice)}.")


def _sending_error(error: BaseException) -> ProviderError:
    cause: BaseException | None = error
    while cause:  # The SDKs wrap whatever is raised beneath them, our own errors included.
        if isinstance(cause, ProviderError):
            return cause
        if isinstance(cause, ssl.SSLError):
            return ProviderError("TLS with the model server failed: check the URL and its certificate.")
        cause = cause.__cause__ or cause.__context__
    return ProviderError("Could not reach the model server: check the URL, and that it is running.")


# One streamed reply over HTTP.

MOST_ERROR_CHARACTERS = 8_000
MOST_EVENT_BYTES = 256_000
MOST_STREAM_CHARACTERS = 4_000_000
MOST_CALLS = 64
# The default, five seconds, is shorter than a turn, so nearly every turn would pay for a TLS handshake.
KEEP_ALIVE_S = 60
END_OF_BODY_WAIT_S = 0.05

# Given a key, an SDK looks for none in the environment or on disk. `http_client` puts the real one on.
STAND_IN_KEY = "unused"
_SENT_HEADERS = {"accept", "anthropic-version", "content-length", "content-type", "host", "user-agent"}

# Loading the certificate authorities takes tens of milliseconds.
_tls_context = cache(httpx2.create_ssl_context)


class _ReconnectingClient(httpx2.AsyncClient):
    """llama.cpp closes a connection after each stream without saying so, at times just as we reuse it.

    That is the price of reuse, not a failure of the model, so the request goes once more. A new
    connection that fails, and any response at all, is final.
    """

    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        reused = True

        async def notice_connecting(step: str, _details: object) -> None:
            nonlocal reused
            reused = reused and "connect_tcp" not in step

        request.extensions["trace"] = notice_connecting
        try:
            return await super().send(request, **options)
        except (httpx2.RemoteProtocolError, httpx2.ReadError, httpx2.WriteError):
            if not reused:
                raise
        return await super().send(request, **options)


def http_client(key: str | None) -> httpx2.AsyncClient:
    async def send_only_our_key(request: httpx2.Request) -> None:
        # The SDKs also take whole headers from the environment, and any of those might be a secret.
        for name in set(request.headers) - _SENT_HEADERS:
            del request.headers[name]
        if key:
            request.headers["authorization"] = f"Bearer {key.strip()}"

    anyio.get_available_backends()  # Imports what the first request would, while no caller is waiting.
    return _ReconnectingClient(
        verify=_tls_context(),
        timeout=None,
        limits=httpx2.Limits(max_connections=None, keepalive_expiry=KEEP_ALIVE_S),
        event_hooks={"request": [send_only_our_key], "response": [_require_event_stream]},
    )


async def _require_event_stream(response: httpx2.Response) -> None:
    """Runs before the SDK sees the response, because the SDK would read an error of any length."""
    status = response.status_code
    if status == 200 and response.headers.get("content-type", "").lower().startswith("text/event-stream"):
        return
    body = ""
    with suppress(httpx2.HTTPError):
        async for text in response.aiter_text():
            body += text
            if len(body) > MOST_ERROR_CHARACTERS:
                break
    if status < 400:
        raise server_error(f"answered HTTP {status} without a stream", body, "check the URL")
    usual_advice = "it failed on its side" if status >= 500 else "check the model's name and settings"
    raise server_error(f"answered HTTP {status}", body, _ADVICE_BY_STATUS.get(status, usual_advice))


@dataclass
class PartialCall:
    id: str = ""
    name: str = ""
    arguments: str = ""

    def whole(self) -> ToolCall:
        # Nine letters and digits is the one form of id that every server takes back.
        call_id = self.id or secrets.token_hex(5)[:9]
        return ToolCall(call_id, self.name, self.arguments if self.arguments.strip() else "{}")


def begin_call(calls: list[PartialCall]) -> PartialCall:
    if len(calls) == MOST_CALLS:
        raise ProviderError(f"The model made more than {MOST_CALLS} tool calls at once.")
    calls.append(PartialCall())
    return calls[-1]


class Reply(Protocol):
    """Gathers one protocol's events."""

    ended: bool

    def take(self, event: str) -> Words | None:
        """None for an event that shows no work by the model, such as a ping."""

    def done(self) -> Done | None:
        """None until the server has said why the model stopped."""


async def read_reply(
    send: Callable[[], Awaitable[httpx2.Response]], reply: Reply
) -> AsyncGenerator[Words | Done, None]:
    """Reads the events itself, since the SDKs' readers neither bound nor validate them.

    Causes are cut off with `from None`, because they can quote a header or the stream.
    """
    try:
        response = await send()
    except Exception as error:
        raise _sending_error(error) from None
    try:
        async with aclosing(response), aclosing(_events(response)) as events:
            async for event in events:
                if words := reply.take(event):
                    yield words
                if reply.ended:
                    await _read_to_the_end(events)
                    break
    except ValidationError:
        raise ProviderError("The model server sent a malformed event.") from None
    if not (done := reply.done()):
        raise ProviderError("The model server's stream ended before its reply did.")
    yield done


async def _events(response: httpx2.Response) -> AsyncGenerator[str, None]:
    characters = 0
    try:
        async for event in httpx2.EventSource(response, MOST_EVENT_BYTES):
            characters += len(event.data)
            if characters > MOST_STREAM_CHARACTERS:
                raise ProviderError("The model server's reply was too long.")
            if event.event == "error":
                raise server_error("failed during its reply", event.data)
            if event.data and event.event != "ping":
                yield event.data
    except ProviderError:
        raise
    except httpx2.SSEError:
        raise ProviderError("The model server sent an oversized event.") from None
    except Exception:  # A failed read arrives as one of httpx's errors or one of the SDK's, by SDK.
        raise ProviderError("The connection to the model server broke during its reply.") from None


async def _read_to_the_end(events: AsyncGenerator[str, None]) -> None:
    """Only a connection whose body has ended can be reused. The reply is whole, so nothing here fails it."""
    with suppress(TimeoutError, ProviderError):
        async with asyncio.timeout(END_OF_BODY_WAIT_S):
            await anext(events, None)


# Chat completions.

OPENAI_URL = "https://api.openai.com/v1"

_CUT_SHORT = {"length", "model_length", "content_filter", "abort"}


class OpenAIProvider:
    def __init__(
        self, model: str, url: str | None, key: str | None, token_limit_name: str = "max_tokens"
    ) -> None:
        """`url` is what comes before /chat/completions, so it usually ends in /v1."""
        self._model = model
        self._token_limit_name = token_limit_name
        self._client = AsyncOpenAI(
            api_key=STAND_IN_KEY,
            base_url=url or OPENAI_URL,
            max_retries=0,
            timeout=None,
            http_client=http_client(key),
        )

    def stream(self, request: Request) -> AsyncGenerator[Words | Done, None]:
        return read_reply(lambda: self._send(request), _Reply())

    async def close(self) -> None:
        await self._client.close()

    async def _send(self, request: Request) -> httpx2.Response:
        body = {
            "model": self._model,
            "messages": list(_messages(request)),
            self._token_limit_name: request.most_tokens,
            "stream": True,
            "stream_options": {"include_usage": True},
        }
        if request.tools:
            body["tools"] = [_tool(tool) for tool in request.tools]
        # `completions.create` would first walk the whole body against its type hints, on the event loop.
        stream = await self._client.post(
            "/chat/completions", body=body, cast_to=object, stream=True, stream_cls=AsyncStream[object]
        )
        return stream.response


def _tool(tool: ToolSpec) -> dict[str, Any]:
    function = {"name": tool.name, "description": tool.description, "parameters": dict(tool.schema)}
    return {"type": "function", "function": function}


def _messages(request: Request) -> Iterator[dict[str, Any]]:
    yield {"role": "system", "content": request.instructions}
    previous: Message | None = None
    for message in well_formed(request.messages):
        match message:
            case FromCaller(text):
                if isinstance(previous, FromTool):
                    # Mistral's servers and templates refuse a user's turn straight after a tool's.
                    yield {"role": "assistant", "content": "..."}
                yield {"role": "user", "content": text}
            case FromAgent(text, ()):
                yield {"role": "assistant", "content": text}
            case FromAgent(text, calls):
                yield {"role": "assistant", "content": text, "tool_calls": [_call(call) for call in calls]}
            case FromTool(call_id, text):
                yield {"role": "tool", "tool_call_id": call_id, "content": text}
        previous = message


def _call(call: ToolCall) -> dict[str, Any]:
    return {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}


class _Function(BaseModel):
    name: str | None = None
    arguments: JsonValue = None  # Some builds of llama.cpp send an object instead of its text.


class _CallPiece(BaseModel):
    index: int | None = None
    id: str | None = None
    function: _Function | None = None


class _Delta(BaseModel):
    content: str | None = None
    refusal: str | None = None
    reasoning: str | None = None
    reasoning_content: str | None = None
    tool_calls: list[_CallPiece] | None = None


class _Choice(BaseModel):
    delta: _Delta | None = None
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: NonNegativeInt | None = None
    completion_tokens: NonNegativeInt | None = None


class _Chunk(BaseModel):
    choices: list[_Choice] | None = None
    usage: _Usage | None = None
    error: JsonValue = None


class _Reply:
    def __init__(self) -> None:
        self.ended = False
        self._calls: list[PartialCall] = []
        self._latest_by_index: dict[int, PartialCall] = {}
        self._usage: Usage | None = None
        self._finish_reason: str | None = None
        self._refused = False

    def take(self, event: str) -> Words | None:
        if event.strip() == "[DONE]":
            self.ended = True
            return None
        chunk = _Chunk.model_validate_json(event)
        choice = chunk.choices[0] if chunk.choices else _Choice()
        if chunk.error or choice.finish_reason == "error":
            raise server_error("failed during its reply", event)
        if chunk.usage and chunk.usage.prompt_tokens is not None:
            self._usage = Usage(chunk.usage.prompt_tokens, chunk.usage.completion_tokens or 0)
        self._finish_reason = choice.finish_reason or self._finish_reason
        return self._take_delta(choice.delta) if choice.delta else None

    def done(self) -> Done | None:
        if not self._finish_reason:
            return None
        # The calls count whatever the reason, since servers also finish them with a plain "stop".
        calls = tuple(call.whole() for call in self._calls)
        return Done(calls, self._usage, cut_short=self._refused or self._finish_reason in _CUT_SHORT)

    def _take_delta(self, delta: _Delta) -> Words | None:
        self._refused |= bool(delta.refusal)
        grew = [self._take_call_piece(piece) for piece in delta.tool_calls or ()]
        if delta.content or delta.refusal or delta.reasoning or delta.reasoning_content or any(grew):
            return Words(delta.content or "")
        return None

    def _take_call_piece(self, piece: _CallPiece) -> bool:
        function = piece.function or _Function()
        arguments = "" if function.arguments is None else function.arguments
        if not (piece.id or function.name or arguments):
            return False
        index = piece.index or 0
        call = self._latest_by_index.get(index)
        # Ollama may leave the index out, or give every call index 0. Then only a new id tells them apart.
        if call is None or (piece.id and call.id and piece.id != call.id):
            call = self._latest_by_index[index] = begin_call(self._calls)
        call.id = call.id or piece.id or ""
        call.name = call.name or function.name or ""
        call.arguments += arguments if isinstance(arguments, str) else json.dumps(arguments)
        return True
