"""Chooses a day and a time among the models' hypotheses, and says which of the two is in doubt."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass

from voice_agent.call.events import Meaning
from voice_agent.speech.weighing import CLEARLY_NOT_SAID
from voice_agent.speech.whisper import Guess

# The share of the weight that a value needs. Chosen with tools/evaluate_voices.py, on the tuning voices.
SURE_SHARE, SETTLED_SHARE = 0.8, 0.95


@dataclass(frozen=True)
class Weighed:
    text: str
    meaning: Meaning
    # Of the weight of all the hypotheses, what agrees with it on each value.
    day_share: float
    time_share: float

    @property
    def is_settled(self) -> bool:
        """Another listen would hardly change it."""
        return min(self.day_share, self.time_share) >= SETTLED_SHARE and self.meaning.odds >= 1


def weigh(listens: Sequence[tuple[float, Sequence[Guess]]], meanings: Mapping[str, Meaning]) -> Weighed:
    """Each listen comes with how much it counts. `meanings` has the text of every guess."""
    weights: dict[str, float] = defaultdict(float)
    for counts_for, guesses in listens:
        best = max(each.probability for each in guesses)
        heard = [each for each in guesses if each.probability >= CLEARLY_NOT_SAID * best]
        total = sum(each.probability for each in heard) or 1
        for each in heard:
            weights[each.text] += counts_for * meanings[each.text].odds * each.probability / total

    def share(text: str, value_of: Callable[[Meaning], Hashable]) -> float:
        value = value_of(meanings[text])
        alike = sum(weight for other, weight in weights.items() if value_of(meanings[other]) == value)
        return alike / (sum(weights.values()) or 1)

    text = max(weights, key=lambda text: (share(text, lambda each: (each.day, each.time)), weights[text]))
    return Weighed(
        text, meanings[text], share(text, lambda each: each.day), share(text, lambda each: each.time)
    )
