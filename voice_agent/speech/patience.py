"""How long a caller is waited for."""

from voice_agent.call.events import Completeness
from voice_agent.language.meaning import Expects

# The quiet that ends a turn, by what the words so far amount to.
PATIENCE_S = {
    Completeness.COMPLETE: 0.19,
    Completeness.ASIDE: 0.35,
    Completeness.PLAUSIBLE: 0.45,
    Completeness.DOUBTFUL: 0.7,
    Completeness.CONSENT: 0.9,
    Completeness.UNFINISHED: 1.7,
}
KEY_PATIENCE_S = {Completeness.COMPLETE: 0.0, Completeness.PLAUSIBLE: 0.8}
BETWEEN_KEYS_S = 4.0
# After "hang on".
PATIENT_SILENCE_S = 45.0
# After these, a noise may have been the answer.
YES_OR_NO = (Expects.READ_BACK, Expects.YES_NO)
