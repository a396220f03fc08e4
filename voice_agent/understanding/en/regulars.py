"""How someone who has rung before asks to book, or to be forgotten."""

from dataclasses import replace

from voice_agent.call.events import Expects
from voice_agent.understanding.en.meaning import Context, Intent, Meaning
from voice_agent.understanding.en.utterance import Utterance, phrases

_AS_BEFORE = phrases(
    r"(?:my|the) usual(?! (?:price|cost|fee|hours|wait|charge))",
    r"(?:same|again) (?:as|like) (?:last time|before|usual|always)|same again|(?:like|as) last time",
    r"(?:i|we|call) (?:\w+ ){0,2}(?:cut off|disconnected)|lost (?:you|signal|the connection)",
    r"(?:line|call|phone|signal) (?:just )?(?:dropped|died|went dead|cut out)",
    r"(?:carry on|continue|finish|pick up) (?:\w+ ){0,2}(?:booking|where (?:i|we) left off)",
)
_GIVES_WAY = (None, Intent.HELLO, Intent.THANKS, Intent.REPEAT, Intent.RETURNING_CALL, Intent.LOOKUP)


_FORGET_ME = phrases(
    r"(?:forget|delete|erase|remove|wipe) "
    r"(?:(?:all )?(?:of )?my (?:personal )?(?:data|details|info\w*|records)"
    r"|(?:everything|anything|all|what you (?:have|know))(?: \w+){0,3} (?:about|on) me|me from your)"
)


def as_a_regular(utterance: Utterance, context: Context, meaning: Meaning) -> Meaning:
    if meaning.intent in (None, Intent.CANCEL, Intent.NEVER_MIND) and _FORGET_ME.search(utterance.plain):
        return Meaning(meaning.text, intent=Intent.MESSAGE)
    may_ask = context.remembers and context.expects is Expects.REQUEST and meaning.intent in _GIVES_WAY
    asks_after_one = meaning.intent is Intent.LOOKUP and meaning.asks
    if may_ask and not asks_after_one and _AS_BEFORE.search(utterance.plain):
        return replace(meaning, intent=Intent.BOOK, question=None, same_time=False, existing=None)
    return meaning
