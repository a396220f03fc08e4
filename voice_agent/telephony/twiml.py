from fastapi import Response
from twilio.twiml.voice_response import VoiceResponse


def connect_stream(stream_url: str, token: str, action_url: str) -> Response:
    document = VoiceResponse()
    document.connect(action=action_url).stream(url=stream_url).parameter(name="token", value=token)
    return _response(document)


def hang_up(last_words: str | None = None) -> Response:
    document = VoiceResponse()
    if last_words:
        document.say(last_words)
    document.hangup()
    return _response(document)


def _response(document: VoiceResponse) -> Response:
    return Response(str(document), media_type="text/xml")
