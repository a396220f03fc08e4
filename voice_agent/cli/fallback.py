from voice_agent.business.model import Business
from voice_agent.business.wording import Line
from voice_agent.call.phrases import Phrases
from voice_agent.telephony import twiml


def fallback_twiml(business: Business, recorded_url: str | None) -> str:
    say = Phrases(business).say
    # The business's main line is the one most likely to forward to us, and so back to this document.
    numbers = [(each.number, each.ring_seconds) for each in business.handoff if each.number != business.phone]
    apology = f"{say(Line.WENT_WRONG)} {say(Line.PUTTING_THROUGH)}" if numbers else say(Line.WENT_WRONG)
    last_words = say(Line.VOICEMAIL if recorded_url else Line.PLEASE_CALL_BACK)
    return str(twiml.standing_in(apology, numbers, last_words, recorded_url))
