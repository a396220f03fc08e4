"""How someone who has rung before asks to book."""

from dataclasses import replace

from voice_agent.language.meaning import Context, Expects, Intent, Meaning
from voice_agent.language.utterance import Utterance, phrases

_AS_BEFORE = phrases(
    r"(?:my|the) usual(?! (?:price|cost|fee|hours|wait|charge))",
    r"(?:same|again) (?:as|like) (?:last time|before|usual|always)|same again|(?:like|as) last time",
    r"(?:i|we|call) (?:\w+ ){0,2}(?:cut off|disconnected)|lost (?:you|signal|the connection)",
    r"(?:line|call|phone|signal) (?:just )?(?:dropped|died|went dead|cut out)",
    r"(?:carry on|continue|finish|pick up) (?:\w+ ){0,2}(?:booking|where (?:i|we) left off)",
)
_GIVES_WAY = (None, Intent.HELLO, Intent.THANKS, Intent.REPEAT, Intent.RETURNING_CALL, Intent.LOOKUP)


def with_the_usual(utterance: Utterance, context: Context, meaning: Meaning) -> Meaning:
    may_ask = context.remembers and context.expects is Expects.REQUEST and meaning.intent in _GIVES_WAY
    asks_after_one = meaning.intent is Intent.LOOKUP and meaning.asks
    if may_ask and not asks_after_one and _AS_BEFORE.search(utterance.plain):
        return replace(meaning, intent=Intent.BOOK, question=None, same_time=False, existing=None)
    return meaning
