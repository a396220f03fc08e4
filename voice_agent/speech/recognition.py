"""A quick model hears every turn, and a larger one listens again where a wrong word would cost most."""

import asyncio
import math
import re
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from voice_agent.call.events import DICTATED, FIGURES, Expects, Meaning
from voice_agent.conversation.locale import Speech
from voice_agent.speech import values, weighing
from voice_agent.speech.audio import RATE, Samples
from voice_agent.speech.engines import Hint, Transcript
from voice_agent.speech.name_odds import NameOdds
from voice_agent.speech.patience import YES_OR_NO
from voice_agent.speech.repeats import spoken_s
from voice_agent.speech.weighing import Choice
from voice_agent.speech.whisper import Decoding, Guess, Sound, Whisper

Heard = TypeVar("Heard")

WORKERS = 2
MAY_GIVE_A_TIME = (Expects.REQUEST, Expects.SERVICE, Expects.WHEN, Expects.CHOICE)
ONE_WORD_S = 0.8
ONE_WORD_TOKENS = 4
LETTERS_A_SECOND = 3.5
GUESSES, CROWDED_GUESSES = 5, 3
SPELLING_GUESSES = 8
# Room for the closer listen to find more than the first did.
SPARE_TOKENS = 5

# A hint can turn a noise into "Yes". Such inventions score as likely not to be speech at all.
NOT_SPEECH_ABOVE = 0.5
SURE_NOT_SPEECH_BELOW = 0.25
SURE_SCORE_ABOVE = -0.9
SURE_SHARE = 0.5
WILD_SCORE_BELOW = -1.0
WILD_OPENING_BELOW = 0.15
DOUBTFUL_WORD = 0.25
SHORTEST_PARROTED = 4
# Above these, a second listen seldom changes anything, and the caller is spared the wait.
CLEAR_NAME = 0.45
CLEAR_DIGIT = 0.7
CLEAR_VALUE = 0.45
# What the larger model's hypotheses count for, beside the quick one's.
CLOSE_COUNTS_FOR, LETTERS_COUNT_FOR = 1.5, 4
SHIFT_S = 0.03

# A model that knows only English makes little of another language. The larger one is then asked which it is.
GARBLED_SCORE_BELOW, GARBLED_WORD_BELOW = -0.45, 0.2
SHORTEST_FOREIGN_S = 0.9
# An accent gives another language some chance too, so ours must have next to none.
FOREIGN_ABOVE, OURS_BELOW = 0.4, 0.08

# Well inside the turn-taker's own deadline, which ends the call.
CLOSE_DEADLINE_S = 7.5
# The second listen is left out when this many other callers are waiting to be heard.
BUSY_FOR_DETAILS = 2
BUSY_FOR_DOUBTS = 1
# And, except in dictation and at a second try, when this many turns have come within this long.
CROWD, CROWDED_WITHIN_S = 8, 4.0
LONGEST_DETAILS_S = 15
LONGEST_DOUBTS_S = 5


@dataclass
class _Turn:
    samples: Samples
    hint: Hint
    deadline: float | None
    sounds: dict[Whisper, Sound] = field(default_factory=dict)

    async def sound_for(self, model: Whisper) -> Sound:
        """Each model encodes the turn once."""
        if model not in self.sounds:
            self.sounds[model] = await model.encode(self.samples)
        return self.sounds[model]

    async def decoded_by(
        self, model: Whisper, prompt: str | None = None, most_tokens: int | None = None
    ) -> Decoding:
        prompt = self.hint.prompt if prompt is None else prompt
        if model in self.sounds:
            return await model.decode(self.sounds[model], prompt, most_tokens)
        self.sounds[model], decoding = await model.listen(self.samples, prompt, most_tokens)
        return decoding

    async def guessed_by(self, model: Whisper, first: Decoding, count: int = GUESSES) -> list[Guess]:
        sound = await self.sound_for(model)
        return await model.guesses(sound, self.hint.prompt, count, first.tokens + SPARE_TOKENS)


class TwoListens:
    def __init__(
        self,
        quick: Whisper,
        close: Whisper | None,
        speech: Speech,
        deadline_s: float | None = CLOSE_DEADLINE_S,
    ) -> None:
        self._quick, self._close, self._deadline_s = quick, close, deadline_s
        self._speech, self._names = speech, NameOdds(speech.common_names())
        self._turns_in_hand = 0
        self._begun_at: deque[float] = deque(maxlen=CROWD)

    async def transcribe(self, samples: Samples, hint: Hint) -> Transcript:
        """Cancelling drops whatever has not begun, so a pause in mid-turn seldom costs a second listen."""
        deadline = None if self._deadline_s is None else asyncio.get_running_loop().time() + self._deadline_s
        # Even where the prompt comes round again, the sound is never the same as at an earlier try.
        samples = np.pad(samples, (round(hint.attempt * SHIFT_S * RATE), 0))
        self._begun_at.append(asyncio.get_running_loop().time())
        self._turns_in_hand += 1
        try:
            heard = await self._hear(_Turn(samples, hint, deadline))
        finally:
            self._turns_in_hand -= 1
        # Given a noise, Whisper may read a sentence of its prompt back.
        parroted = (
            not heard.sure and len(heard.text.split()) >= SHORTEST_PARROTED and heard.text in hint.prompt
        )
        return Transcript() if parroted else heard

    async def _hear(self, turn: _Turn) -> Transcript:
        expects = turn.hint.expects
        one_word = spoken_s(turn.samples) <= ONE_WORD_S
        if expects is Expects.PHONE and one_word and (digit := await self._lone_digit(turn)):
            return digit
        first = await turn.decoded_by(self._quick)
        if foreign := await self._in_another_language(turn, first):
            return foreign
        if not _is_speech(first):
            return Transcript()
        if expects is Expects.SPELLING:
            return await self._spelling(turn, first)
        if expects in FIGURES and not one_word:
            guesses = await self._more_guesses(turn, first)
            return _chosen(weighing.choose_figures(guesses, self._speech), first)
        if self._has_unclear_name(first, expects):
            guesses = await self._more_guesses(turn, first)
            return _chosen(weighing.choose_name(guesses, self._names, self._speech), first)
        if expects in MAY_GIVE_A_TIME and (timed := await self._day_and_time(turn, first)):
            return timed
        if self._is_sure_answer(first, expects) and (
            expects in YES_OR_NO or await self._will_do(turn, first)
        ):
            return Transcript(first.text, sure=True)
        return await self._doubtful_words(turn, first)

    async def _will_do(self, turn: _Turn, first: Decoding) -> bool:
        """One weak word matters little in a request that makes sense."""
        if turn.hint.attempt or first.weakest_word >= DOUBTFUL_WORD:
            return not turn.hint.attempt
        interpret = turn.hint.interpret if turn.hint.expects in MAY_GIVE_A_TIME else None
        return bool(
            interpret and first.score > GARBLED_SCORE_BELOW and (await interpret(first.text)).odds >= 1
        )

    async def _in_another_language(self, turn: _Turn, first: Decoding) -> Transcript | None:
        """Told that the words are English, a multilingual model translates them."""
        is_garbled = not first.text or first.score < SURE_SCORE_ABOVE
        is_garbled |= first.score < GARBLED_SCORE_BELOW and first.weakest_word < GARBLED_WORD_BELOW
        # A name or a spelling is in no language.
        is_prose = turn.hint.expects not in (Expects.NAME, Expects.ADDRESS, Expects.EMAIL, *DICTATED)
        if not (is_garbled and is_prose and spoken_s(turn.samples) >= SHORTEST_FOREIGN_S):
            return None

        async def identify(model: Whisper) -> Transcript | None:
            chances = await model.languages(await turn.sound_for(model))
            language = max(chances, key=chances.__getitem__)
            if chances[language] < FOREIGN_ABOVE or chances[self._speech.language] > OURS_BELOW:
                return None
            said = await turn.decoded_by(model, "")
            return Transcript(said.text, language=language) if said.no_speech < NOT_SPEECH_ABOVE else None

        if self._close and self._close.is_multilingual:
            return await self._closely(turn, identify)
        return await identify(self._quick) if self._quick.is_multilingual else None

    async def _day_and_time(self, turn: _Turn, first: Decoding) -> Transcript | None:
        """None if the words are about something else. Those are never searched for a time."""
        if (interpret := turn.hint.interpret) is None:
            return None
        meanings = {first.text: await interpret(first.text)}
        meaning, was_asked = meanings[first.text], turn.hint.expects in (Expects.WHEN, Expects.CHOICE)
        gave_one = meaning.day is not None or meaning.time is not None
        least = DOUBTFUL_WORD if self._is_crowded else CLEAR_VALUE
        is_clear = _is_sure(first) and first.weakest_word >= least and not turn.hint.attempt
        if not gave_one and (is_clear or not was_asked):
            return None
        if is_clear and meaning.odds >= 1:
            return Transcript(first.text, sure=True)

        async def weighed(*listens: tuple[float, list[Guess]]) -> values.Weighed:
            for text in {each.text for _, guesses in listens for each in guesses} - meanings.keys():
                meanings[text] = await interpret(text) if text else Meaning(odds=0)
            return values.weigh(listens, meanings)

        quick = 1, await turn.guessed_by(self._quick, first, CROWDED_GUESSES if self._is_crowded else GUESSES)
        best, close = await weighed(quick), None
        if turn.hint.attempt or not (best.is_settled and first.weakest_word >= DOUBTFUL_WORD):
            close = await self._closely(turn, lambda model: turn.guessed_by(model, first), BUSY_FOR_DOUBTS)
            best = await weighed(quick, (CLOSE_COUNTS_FOR, close)) if close else best
        doubts = best.day_share < values.SURE_SHARE, best.time_share < values.SURE_SHARE
        is_sure = _is_sure(first) and best.meaning.odds >= 1 and not any(doubts)
        return Transcript(best.text, is_sure, *doubts)

    async def _lone_digit(self, turn: _Turn) -> Transcript | None:
        async def listen(model: Whisper) -> Decoding:
            prompt = f"{self._speech.prompts.digits} {turn.hint.prompt}"
            return await turn.decoded_by(model, prompt, ONE_WORD_TOKENS)

        first = await listen(self._quick)
        if not _is_speech(first) or _has_several_digits(first, self._speech):
            return None
        digit = weighing.choose_digit([first], self._speech)
        if (digit is None or digit.share < CLEAR_DIGIT) and (second := await self._closely(turn, listen)):
            digit = weighing.choose_digit([first, second], self._speech)
        return _chosen(digit, first) if digit else None

    async def _spelling(self, turn: _Turn, first: Decoding) -> Transcript:
        async def letters(model: Whisper) -> list[Guess]:
            sound = await turn.sound_for(model)
            most = SPARE_TOKENS + math.floor(sound.length_s * LETTERS_A_SECOND)
            return await model.guesses(sound, turn.hint.prompt, SPELLING_GUESSES, most, only_letters=True)

        if not weighing.is_spelling(first.text):
            # "B as in boy", "double L" and "I'd rather not" cannot be held to letters.
            prompt = self._speech.prompts.spelled_with_words
            again = await self._closely(turn, lambda model: turn.decoded_by(model, prompt))
            best = again if again and _is_speech(again) else first
            if not weighing.is_spelling(best.text):
                return Transcript(best.text, self._is_sure_answer(best, turn.hint.expects))
        quick, close = await asyncio.gather(letters(self._quick), self._closely(turn, letters))
        quick = [Guess(each.text, each.probability / LETTERS_COUNT_FOR) for each in quick]
        return _chosen(weighing.choose_spelling([*quick, *(close or ())], self._names), first)

    def _is_sure_answer(self, decoding: Decoding, expects: Expects) -> bool:
        return _is_sure(decoding) and (
            expects not in YES_OR_NO or weighing.opens_clearly(decoding, self._speech)
        )

    def _has_unclear_name(self, first: Decoding, expects: Expects) -> bool:
        introduced = self._speech.introduction.search(first.text)
        if expects is Expects.NAME:
            words = weighing.name_words(first.text, self._speech)
            return first.weakest_word < CLEAR_NAME or not all(word in self._names for word in words)
        # Amid a request, only a name that we have never met is worth the wait.
        return (
            expects is Expects.REQUEST
            and introduced is not None
            and not all(word in self._names for word in weighing.name_words(introduced["name"], self._speech))
        )

    async def _more_guesses(self, turn: _Turn, first: Decoding) -> list[Guess]:
        """Both models' guesses, or none if there was no second listen."""
        more = await self._closely(turn, lambda model: turn.guessed_by(model, first))
        return [first, *more] if more else []

    async def _doubtful_words(self, turn: _Turn, first: Decoding) -> Transcript:
        second = await self._closely(turn, turn.decoded_by, BUSY_FOR_DOUBTS, LONGEST_DOUBTS_S)
        expects = turn.hint.expects
        if second is None:
            return Transcript(first.text, self._is_sure_answer(first, expects))
        if not _is_speech(second) or _is_wild(second):
            return Transcript() if _is_wild(first) else Transcript(first.text, sure=False)
        if expects in YES_OR_NO:
            best = second if weighing.opens_clearly(second, self._speech) else first
            return Transcript(best.text, sure=_confirms(first, second, self._speech))
        return Transcript(second.text, _is_sure(second))

    @property
    def _is_crowded(self) -> bool:
        """Other callers' turns are sure to arrive during a second listen, and would wait for it."""
        if self._deadline_s is None or len(self._begun_at) < CROWD:
            return False
        return asyncio.get_running_loop().time() - self._begun_at[0] < CROWDED_WITHIN_S

    async def _closely(
        self,
        turn: _Turn,
        listen: Callable[[Whisper], Awaitable[Heard]],
        busy_at: int = BUSY_FOR_DETAILS,
        longest_s: float = LONGEST_DETAILS_S,
    ) -> Heard | None:
        """None if there is no larger model, or no time for it."""
        can_do_without = not (turn.hint.attempt or turn.hint.expects in DICTATED)
        is_busy = self._turns_in_hand > busy_at or (self._is_crowded and can_do_without)
        if self._close and not is_busy and len(turn.samples) / RATE <= longest_s:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(turn.deadline):
                    return await listen(self._close)
        return None


def _is_speech(decoding: Decoding) -> bool:
    most = SURE_NOT_SPEECH_BELOW if _is_wild(decoding) else NOT_SPEECH_ABOVE
    return bool(decoding.text) and decoding.no_speech <= most


def _is_wild(decoding: Decoding) -> bool:
    """Many other words would have done as well, which is how Whisper takes a bark or a bang."""
    return (
        decoding.score < WILD_SCORE_BELOW and max(decoding.openings.values(), default=0) < WILD_OPENING_BELOW
    )


def _is_sure(decoding: Decoding) -> bool:
    """A score that is not a number fails every comparison, and so is not confidence."""
    scored = decoding.no_speech < SURE_NOT_SPEECH_BELOW and decoding.score > SURE_SCORE_ABOVE
    return scored and not decoding.ran_on


def _confirms(first: Decoding, second: Decoding, speech: Speech) -> bool:
    """Primed with a yes, the larger model will find one in a noise. It may confirm a yes, never supply it."""
    return (
        _first_word(first) == _first_word(second)
        and all(each.score > SURE_SCORE_ABOVE and not each.ran_on for each in (first, second))
        and weighing.opens_clearly(second, speech)
        and (first.no_speech < SURE_NOT_SPEECH_BELOW or weighing.opens_clearly(first, speech))
    )


def _chosen(choice: Choice | None, first: Decoding) -> Transcript:
    if choice is None:
        return Transcript(first.text, _is_sure(first))
    return Transcript(choice.text, choice.share >= SURE_SHARE and first.no_speech < SURE_NOT_SPEECH_BELOW)


def _has_several_digits(decoding: Decoding, speech: Speech) -> bool:
    """Two quick digits take no longer than a slow one. Counting on is only the prompt coming back."""
    digits = weighing.digits_in(decoding.text, speech)
    return len(set(digits)) > 1 and digits not in "0123456789"


def _first_word(decoding: Decoding) -> str:
    words: list[str] = re.findall(r"\w+", decoding.text.lower())
    return words[0]
