"""Days and times as callers give them, short, hesitant or chatty, and as they sound down a line."""

import audioop
from dataclasses import dataclass
from datetime import date, time, timedelta
from random import Random

import numpy as np

from voice_agent.simulation import phrasing
from voice_agent.simulation.impairments import SPEECH_RMS, pink_noise
from voice_agent.speech.audio import RATE, Samples, to_pcm, to_samples

TODAY = date(2027, 3, 1)
MANNERS = {
    "short": ("{day} at {time}.", "{day}, {time}.", "{time} on {day}.", "{day} at {time}, please."),
    "hesitant": (
        "Um, {day}, at, uh, {time}.",
        "Uh, let me see, {day}, around {time}?",
        "Maybe {day}, um, {time}.",
    ),
    "chatty": (
        "Well, I'm off work on {day}, so could you do {time}?",
        "I was hoping for {day} at {time}, if you have it.",
        "Oh, {day} would be lovely, say {time}.",
    ),
}
# What is also said when a day and time are asked for. Some sound a little like one.
NOT_TIMES = (
    *("Do you take cards?", "Hang on a minute.", "I want to talk to someone.", "How much is it?"),
    *("It's for my son.", "Sorry, what was that?", "My tooth hurts.", "Where do I park?", "Never mind."),
    *(
        "I'm so thirsty.",
        "Let me find my diary.",
        "Can I leave a message?",
        "Who is this?",
        "It's money, really.",
    ),
    *(
        "I choose Doctor Patel.",
        "Wait for me.",
        "Is it free?",
        "Some day soon.",
        "It's too far.",
        "Fine by me.",
    ),
)
QUIET_AROUND_S = 0.6


@dataclass(frozen=True)
class Answer:
    words: str
    day: date
    time: time


def day_and_time(chance: Random) -> Answer:
    ahead = chance.choice((1, 2, 3, 4, 5, 1, 2, 3, 4, 8, 10, 15, 22))
    day, at = (
        TODAY + timedelta(ahead),
        time(chance.randrange(9, 17), chance.choice((0, 0, 0, 30, 30, 15, 45))),
    )
    words = chance.choice(MANNERS[chance.choice(("short", *MANNERS))])
    said = phrasing.fill(words, day=phrasing.day(day, TODAY, chance), time=phrasing.clock(at, chance))
    return Answer(said.replace("on tomorrow", "tomorrow"), day, at)


def down_the_line(pcm: bytes, noise_db: float | None, seed: int) -> Samples:
    samples = np.pad(to_samples(pcm), round(QUIET_AROUND_S * RATE))
    if noise_db is not None:
        noise = np.resize(pink_noise(np.random.default_rng(seed)), len(samples))
        samples += noise * SPEECH_RMS * 10 ** (-noise_db / 20)
    return to_samples(audioop.ulaw2lin(audioop.lin2ulaw(to_pcm(samples), 2), 2))
