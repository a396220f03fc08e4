"""The reply to words that no task has taken up."""

from voice_agent.business.wording import Line
from voice_agent.call.events import Reason
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import AskAgain, Finish, NotUnderstood, Plan
from voice_agent.call.questions import OPEN_TOPICS, Topic
from voice_agent.call.state import Dialogue
from voice_agent.knowledge.facts import Facts
from voice_agent.understanding.en.meaning import Answer, Intent, Meaning

MOST_WORDS_IN_A_BARE_ANSWER = 6
WORDS_IN_A_QUESTION = 4


def small_talk(meaning: Meaning, dialogue: Dialogue, phrases: Phrases) -> Plan | None:
    """None for a question that we cannot answer."""
    topic = dialogue.question.topic
    idle = topic in OPEN_TOPICS and not dialogue.has_task
    # "No, but I left my coat there" is not a goodbye, and must not be lost.
    says_more = meaning.asks or len(meaning.text.split()) > MOST_WORDS_IN_A_BARE_ANSWER
    refuses = meaning.answer is Answer.NO or meaning.declines
    finished = meaning.intent is Intent.NEVER_MIND or (
        refuses and (meaning.intent is Intent.THANKS or not says_more)
    )
    if meaning.intent is Intent.GOODBYE or (finished and (idle or topic is Topic.WHAT_TO_CHANGE)):
        return Plan(Finish(Reason.CALLER_FINISHED))
    if meaning.intent is Intent.THANKS and topic in (Topic.ANYTHING_ELSE, Topic.MODELS_OWN):
        # Thanks may be a farewell or a pause for breath, so only the second one ends the call.
        if dialogue.thanked:
            return Plan(Finish(Reason.CALLER_FINISHED))
        dialogue.thanked = True
        return Plan(AskAgain(), (phrases.say(Line.WELCOME),))
    if idle and meaning.answer is Answer.YES and not says_more:
        return Plan(phrases.ask(Topic.REQUEST, Line.ASK_REQUEST))
    if meaning.intent in (Intent.HELLO, Intent.THANKS) or dialogue.just_back:
        return Plan(AskAgain())
    if topic is Topic.SERVICE and meaning.text:
        return Plan(NotUnderstood(), (Facts(phrases).services(),))
    whole_question = len(meaning.text.split()) >= WORDS_IN_A_QUESTION
    if meaning.asks and (idle or (whole_question and not dialogue.misses)):
        return None
    if idle and says_more and not dialogue.misses:
        return Plan(NotUnderstood(phrases.ask(Topic.REQUEST, Line.ASK_KIND_OF_HELP)))
    return Plan(NotUnderstood())
