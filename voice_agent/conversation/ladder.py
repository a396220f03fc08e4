"""The wrap-up controller: who runs the call after each kind of setback, and when to stop trying."""

from voice_agent.business.model import Business
from voice_agent.call.record import Record, SteppedDown
from voice_agent.call.state import CallState, Rung, Setback

# On this rung, this many of that setback in a row lead down to that rung. Nothing leads up.
LADDER: dict[tuple[Rung, Setback], tuple[int, Rung]] = {
    (Rung.MODEL, Setback.MODEL_UNUSABLE): (1, Rung.SCRIPT),
    (Rung.MODEL, Setback.MODEL_ERRED): (2, Rung.SCRIPT),
    (Rung.MODEL, Setback.NOT_UNDERSTOOD): (3, Rung.KEYPAD),
    (Rung.MODEL, Setback.PRESSED_KEYS): (1, Rung.KEYPAD),
    (Rung.SCRIPT, Setback.NOT_UNDERSTOOD): (3, Rung.KEYPAD),
    (Rung.SCRIPT, Setback.PRESSED_KEYS): (1, Rung.KEYPAD),
    (Rung.KEYPAD, Setback.NOT_UNDERSTOOD): (2, Rung.PERSON),
    (Rung.PERSON, Setback.NOBODY_THERE): (1, Rung.MESSAGE),
    (Rung.MESSAGE, Setback.NOT_UNDERSTOOD): (2, Rung.GOODBYE),
}
ALWAYS_THERE = (Rung.SCRIPT, Rung.GOODBYE)


class Ladder:
    def __init__(self, state: CallState, business: Business, record: Record) -> None:
        self._state, self._record = state, record
        self._rungs = [rung for rung in Rung if rung in ALWAYS_THERE or rung in business.ladder]

    def has(self, rung: Rung) -> bool:
        return rung in self._rungs

    def suffer(self, setback: Setback) -> bool:
        """True if that was one too many, and the call has stepped down."""
        state, counts = self._state, self._state.dialogue.setbacks
        counts[setback] = counts.get(setback, 0) + 1
        allowed, lower = LADDER.get((state.rung, setback), (None, state.rung))
        if allowed is None or counts[setback] < allowed:
            return False
        below = list(Rung)[list(Rung).index(lower) :]
        reached = next(rung for rung in below if self.has(rung))
        self._record.add(SteppedDown(state.rung, reached, setback))
        state.rung, counts[setback] = reached, 0
        state.consequences += 1
        return True

    def recover_from(self, setback: Setback) -> None:
        self._state.dialogue.setbacks.pop(setback, None)
