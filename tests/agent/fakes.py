"""A model that follows a script, and a server that sends whatever bytes it is told to."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from http.client import parse_headers
from io import BytesIO

HANG = object()
BREAK_OFF = object()


class FakeModel:
    def __init__(self, *script):
        self.script = script
        self.requests = []
        self.stopped = asyncio.Event()

    async def stream(self, request):
        self.requests.append(request)
        try:
            for step in self.script:
                if step is HANG:
                    await asyncio.Event().wait()
                if isinstance(step, Exception):
                    raise step
                yield step
        finally:
            self.stopped.set()


@dataclass
class RawServer:
    url: str = ""
    connections: int = 0
    headers: list = field(default_factory=list)
    bodies: list = field(default_factory=list)
    client_left: asyncio.Event = field(default_factory=asyncio.Event)


@asynccontextmanager
async def raw_server(*script, status=200, content_type="text/event-stream", answers_per_connection=100):
    server = RawServer()
    writers = []

    async def answer(reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        headers = parse_headers(BytesIO(head.partition(b"\r\n")[2]))
        server.headers.append(headers)
        server.bodies.append(json.loads(await reader.readexactly(int(headers["content-length"]))))
        writer.write(f"HTTP/1.1 {status} Status\r\ncontent-type: {content_type}\r\n".encode())
        writer.write(b"transfer-encoding: chunked\r\n\r\n")
        for step in script:
            if step is HANG:
                return
            if step is BREAK_OFF:
                writer.close()
                return
            writer.write(b"%x\r\n%b\r\n" % (len(step.encode()), step.encode()))
            await writer.drain()
        await asyncio.sleep(0.002)  # Real servers end the body a moment after the last event.
        writer.write(b"0\r\n\r\n")

    async def serve(reader, writer):
        server.connections += 1
        writers.append(writer)
        with suppress(EOFError, ConnectionError):
            for _ in range(answers_per_connection):
                await answer(reader, writer)
            await reader.read(1)  # It closes only once the next request is on its way.
            writer.close()
        server.client_left.set()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as listener:
        server.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        try:
            yield server
        finally:
            for writer in writers:
                writer.close()


def data(**fields):
    return f"data: {json.dumps(fields)}\n\n"


def chunk(finish_reason=None, **delta):
    return data(choices=[{"index": 0, "delta": delta, "finish_reason": finish_reason}])


def call_piece(arguments, name=None, **fields):
    return chunk(tool_calls=[{**fields, "function": {"name": name, "arguments": arguments}}])


def event(kind, **fields):
    return f"event: {kind}\n{data(type=kind, **fields)}"


def tool_use(index, call_id, name):
    block = {"type": "tool_use", "id": call_id, "name": name, "input": {}}
    return event("content_block_start", index=index, content_block=block)


def input_piece(index, text):
    return event("content_block_delta", index=index, delta={"type": "input_json_delta", "partial_json": text})


def stop(reason, **usage):
    return event("message_delta", delta={"stop_reason": reason}, usage=usage) + event("message_stop")
