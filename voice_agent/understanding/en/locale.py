from voice_agent.conversation.locale import Locale
from voice_agent.understanding.en import notes, spoken
from voice_agent.understanding.en.wording import WORDING
from voice_agent.understanding.es import wording as spanish

ENGLISH = Locale(WORDING, spoken, notes, other_languages={"es": spanish.WORDING})
