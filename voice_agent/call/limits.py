from pydantic import BaseModel, ConfigDict, PositiveFloat, PositiveInt


class Limits(BaseModel):
    """Bounds on calls, set above real use."""

    model_config = ConfigDict(frozen=True)

    max_turns: PositiveInt = 60
    max_call_minutes: PositiveFloat = 15
    max_utterance_s: PositiveFloat = 30
    max_message_bytes: PositiveInt = 64 * 1024
    max_calls: PositiveInt = 64
    silence_s: PositiveFloat = 6
