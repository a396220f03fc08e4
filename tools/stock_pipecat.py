"""The benchmark's peer: a telephone bot built the way Pipecat's own examples build one.

Its own Whisper and Piper services, its default turn-taking, and the same models as ours. In place of a
language model it has a list of replies, which costs it no time at all.

    python -m tools.stock_pipecat PORT
"""

import sys
from collections.abc import Iterator

import uvicorn
from fastapi import FastAPI, Response, WebSocket
from loguru import logger
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.frames.frames import (
    Frame,
    LLMContextFrame,
    LLMFullResponseEndFrame,
    LLMFullResponseStartFrame,
    LLMRunFrame,
    LLMTextFrame,
    OutputTransportMessageFrame,
)
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    LLMContextAggregatorPair,
    LLMUserAggregatorParams,
)
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
from pipecat.serializers.twilio import TwilioFrameSerializer
from pipecat.services.piper.tts import PiperTTSService
from pipecat.services.whisper.stt import WhisperSTTService
from pipecat.transports.websocket.fastapi import FastAPIWebsocketParams, FastAPIWebsocketTransport
from pipecat.workers.runner import WorkerRunner

from voice_agent.app.language import AGENT_VOICE
from voice_agent.speech import model_files
from voice_agent.speech.whisper_conversion import converted
from voice_agent.telephony.twiml import STREAM, STREAM_ENDED, VOICE

REPLIES = (
    ("Thanks for calling Harbor Light Dental. I'm the automated receptionist. How can I help?", "request"),
    ("What name should I put it under?", "name"),
    ("That's a cleaning, for Tom Walker, on Tuesday, March 2nd, at 10 AM. Shall I book that?", "read_back"),
    (
        "You're booked in, for Tuesday, March 2nd, at 10 AM. Is there anything else I can help with?",
        "request",
    ),
    ("Thanks for calling. Goodbye.", "message"),
)

app = FastAPI()


class InstantModel(FrameProcessor):
    def __init__(self, stream_sid: str) -> None:
        super().__init__()
        self._stream_sid = stream_sid
        self._replies: Iterator[tuple[str, str]] = iter(REPLIES)

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if not isinstance(frame, LLMContextFrame):
            await self.push_frame(frame, direction)
            return
        text, expects = next(self._replies, REPLIES[-1])
        mark = {"event": "mark", "streamSid": self._stream_sid, "mark": {"name": f"1:{expects}"}}
        for each in (
            LLMFullResponseStartFrame(),
            LLMTextFrame(text),
            LLMFullResponseEndFrame(),
            OutputTransportMessageFrame(message=mark),
        ):
            await self.push_frame(each)


@app.get("/healthz")
@app.post(STREAM_ENDED)
def nothing_to_say() -> Response:
    return Response("<Response/>", media_type="text/xml")


@app.post(VOICE)
def voice() -> Response:
    connect = f'<Connect action="{STREAM_ENDED}"><Stream url="wss://stock.example.com{STREAM}"/></Connect>'
    return Response(f"<Response>{connect}</Response>", media_type="text/xml")


@app.websocket(STREAM)
async def stream(socket: WebSocket) -> None:
    await socket.accept()
    await socket.receive_json()
    stream_sid = (await socket.receive_json())["streamSid"]
    serializer = TwilioFrameSerializer(
        stream_sid, params=TwilioFrameSerializer.InputParams(auto_hang_up=False)
    )
    transport = FastAPIWebsocketTransport(
        socket, FastAPIWebsocketParams(audio_in_enabled=True, audio_out_enabled=True, serializer=serializer)
    )
    hearing = WhisperSTTService(
        settings=WhisperSTTService.Settings(
            model=str(converted(model_files.fetch(model_files.WHISPERS["base"])))
        ),
        device="cpu",
        compute_type="int8",
    )
    speaking = PiperTTSService(
        settings=PiperTTSService.Settings(voice=AGENT_VOICE.name),
        download_dir=model_files.fetch(AGENT_VOICE),
    )
    user, assistant = LLMContextAggregatorPair(
        LLMContext(), user_params=LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer())
    )
    stages = [
        transport.input(),
        hearing,
        user,
        InstantModel(stream_sid),
        speaking,
        transport.output(),
        assistant,
    ]
    # Its Whisper service does not resample, so the input must be at 16 kHz.
    params = PipelineParams(audio_in_sample_rate=16000, audio_out_sample_rate=8000)
    worker = PipelineWorker(Pipeline(stages), params=params, enable_rtvi=False)

    async def greet(*_: object) -> None:
        await worker.queue_frame(LLMRunFrame())

    async def stop(*_: object) -> None:
        await worker.cancel()

    transport.add_event_handler("on_client_connected", greet)
    transport.add_event_handler("on_client_disconnected", stop)
    runner = WorkerRunner(handle_sigint=False)
    await runner.add_workers(worker)
    await runner.run()


if __name__ == "__main__":
    logger.remove()
    logger.add(sys.stderr, level="ERROR")
    uvicorn.run(app, port=int(sys.argv[1]), log_level="error")
