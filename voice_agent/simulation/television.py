"""A television in the caller's room: two people who talk of days and times, and often say yes."""

from itertools import cycle

from voice_agent.simulation.voices import CallerVoice
from voice_agent.speech.audio import Samples, silence, to_samples
from voice_agent.speech.engines import Voice

# Each line, with the seconds of quiet after it.
SCRIPT = (
    ("Good evening, and welcome back to the kitchen.", 0.3),
    ("Are we really going to put the whole lemon in?", 0.6),
    ("Yes.", 1.2),
    ("It goes in the oven for forty minutes, and you can forget all about it.", 0.2),
    ("Yes, that's right.", 0.9),
    ("Rain will spread from the west on Thursday at about three, and it stays cold.", 0.4),
    ("No, I don't believe a word of it.", 0.5),
    ("Would you like to see what is behind the second door?", 0.7),
    ("Yes, please.", 1.5),
    ("The home side had not won here in eleven years, and the crowd knew it.", 0.3),
    ("Okay, go ahead.", 1.0),
)
SPEEDS = (0.86, 1.2)


async def programme(voice: Voice) -> Samples:
    """At a caller's level, to be turned down and played in a loop."""
    speakers = cycle([CallerVoice("television", voice, speed) for speed in SPEEDS])
    return to_samples(b"".join([await next(speakers).speak(line) + silence(gap_s) for line, gap_s in SCRIPT]))
