import asyncio

import pytest

from tests.support.shelved_voice import ShelvedVoice
from tests.support.sounding_line import SoundingLine
from voice_agent.app.language import AGENT_VOICE
from voice_agent.simulation.delays import sounds as audible
from voice_agent.simulation.voices import CallerVoice
from voice_agent.speech.audio import silence, to_pcm
from voice_agent.speech.own_words import repeats
from voice_agent.understanding.en.speech import SPEECH

REQUEST = "This is David Kim and I'd like a cleaning on Friday at ten."
BOOKED = ["Fri 10:00 cleaning, David Kim"]


@pytest.fixture
async def ask_to_book(desk, sounds):
    lines = []

    async def ask_to_book(loudness=1, **quality):
        lines.append(line := await SoundingLine(desk, sounds, **quality).dial())
        await asyncio.sleep(0.3)
        await line.say(REQUEST, loudness)
        await line.until_speaking()
        return line

    yield ask_to_book
    await lines[0].hang_up()


async def callers_words(line):
    return [entry.fields["text"] for entry in await line.desk.record(line.id, "speech", speaker="caller")]


@pytest.mark.parametrize(
    "quality",
    [
        {"echo_db": 3},
        {"echo_db": 25, "echo_ms": 600},
        {"echo_db": 12, "jitter_ms": 80, "lost_percent": 2, "noise_db": 30},
        {"television_db": 15, "echo_db": 15, "seed": 5},
    ],
    ids=str,
)
async def test_only_the_caller_can_stop_us_or_agree(desk, ask_to_book, quality):
    line = await ask_to_book(**quality)
    assert [await line.question(), await line.question()] == ["read_back", "read_back"]
    assert (line.clears, await callers_words(line), await desk.diary()) == ([], [REQUEST], [])
    await line.answer("Yes, please.")
    if "television_db" in quality:
        assert ("Press 1" in (await line.heard())[-1], await desk.diary()) == (True, [])
        await line.answer("Yes, please.")
    assert await desk.diary() == BOOKED


async def test_a_yes_in_another_voice_is_asked_for_again_and_a_key_will_do(desk, ask_to_book):
    line = await ask_to_book()
    await line.question()
    line.voice = CallerVoice("someone else", ShelvedVoice(AGENT_VOICE))
    assert (await line.answer("Yes, please."), await desk.diary()) == ("read_back", [])
    assert "Press 1" in (await line.heard())[-1]
    line.turns.on_key("1")
    await line.question()
    assert await desk.diary() == BOOKED


async def test_a_voice_as_loud_as_the_caller_s_that_has_been_talking_can_never_agree(desk, ask_to_book):
    line = await ask_to_book()
    await line.question()
    line.voice = CallerVoice("television", ShelvedVoice(AGENT_VOICE))
    for words in ("Are we really going to put the whole lemon in?", *["Yes, please."] * 3):
        await line.answer(words)
    assert await desk.diary() == []


@pytest.mark.parametrize("quality", [{"echo_db": 6}, {"television_db": 18}], ids=str)
async def test_a_caller_who_talks_over_us_still_stops_us(ask_to_book, quality):
    line = await ask_to_book(**quality)
    await asyncio.sleep(1.5)
    began_s = await line.say("Make it eleven instead.")
    assert not len(audible(line.handset.played, began_s + 0.3))
    assert await line.question() == "read_back"
    assert "11 AM" in (await line.heard())[-1]


async def test_an_echo_is_followed_when_the_far_end_falls_behind(ask_to_book):
    line = await ask_to_book(echo_db=10, echo_ms=400)
    for _ in range(5):
        await asyncio.sleep(0.8)
        line.handset._to_play.appendleft(bytearray(silence(0.35)))
    assert [await line.question(), await line.question()] == ["read_back", "read_back"]
    assert (line.clears, await callers_words(line)) == ([], [REQUEST])


async def test_a_quiet_no_is_heard_under_a_louder_echo(ask_to_book):
    line = await ask_to_book(echo_db=6, echo_ms=500)
    await line.question()
    await line.say("No.", loudness=0.1)
    await line.question()
    assert await callers_words(line) == [REQUEST, "No."]


async def test_a_yes_much_fainter_than_the_caller_is_asked_again(desk, ask_to_book):
    line = await ask_to_book()
    await line.question()
    await line.say("Yes, please.", loudness=0.15)
    assert (await line.question(), await desk.diary()) == ("read_back", [])


async def test_a_caller_who_is_soft_spoken_throughout_can_interrupt_and_agree(desk, ask_to_book):
    line = await ask_to_book(loudness=0.08)
    await asyncio.sleep(1.5)
    began_s = await line.say("Make it eleven instead.", loudness=0.08)
    assert not len(audible(line.handset.played, began_s + 0.3))
    await line.question()
    await line.say("Yes, please.", loudness=0.08)
    await line.question()
    assert await desk.diary() == ["Fri 11:00 cleaning, David Kim"]


async def test_a_pause_in_faint_talk_as_the_call_begins_does_not_cut_the_greeting(desk, sounds):
    line = SoundingLine(desk, sounds)
    dialling = asyncio.create_task(line.dial())
    await asyncio.sleep(0.3)
    await line.say("Hello there.", loudness=0.08)
    await asyncio.sleep(1.3)
    await line.say("I don't believe a word of it, and nor should you.", loudness=0.08)
    await dialling
    assert (line.clears, await callers_words(line)) == ([], [])
    await line.hang_up()


async def test_a_television_switched_on_in_mid_call_does_not_agree_or_hold_the_turn(
    desk, sounds, ask_to_book
):
    line = await ask_to_book()
    line.handset.say(to_pcm(sounds.programme * 0.15))
    assert await desk.ending(line.id) == ("goodbye", "silence")
    assert (line.clears, await desk.diary()) == ([], [])


@pytest.mark.parametrize(
    ("heard", "ours"),
    [
        ("Book that.", True),
        ("Shall I look that?", True),
        ("That?", True),
        ("Yes, book that.", False),
        ("No.", False),
        ("Not at 10 AM. Shall I book that?", False),
        ("Can you book that for my son?", False),
    ],
)
def test_our_own_words_are_known_even_when_a_little_misheard(heard, ours):
    assert repeats(heard, "at 10 AM. Shall I book that?", SPEECH) is ours
