"""One turn in, its meaning out."""

from dataclasses import replace

from voice_agent.language import catalogue, day_ends, signals
from voice_agent.language.answers import read_answer
from voice_agent.language.choice import choose_option, read_position
from voice_agent.language.classifier import IntentClassifier
from voice_agent.language.dates import choose_days, find_days, next_such_day
from voice_agent.language.digits import read_digits
from voice_agent.language.encoder import SentenceEncoder
from voice_agent.language.idioms import set_idioms_aside
from voice_agent.language.intents import read_intent, substance
from voice_agent.language.meaning import Context, Days, Detail, Intent, Meaning, Times
from voice_agent.language.moments import day_of, find_moments
from voice_agent.language.name_sense import NameSense
from voice_agent.language.names import read_bare_name, read_introduced_name, respelled
from voice_agent.language.questions import QuestionMatcher
from voice_agent.language.spelling import read_spelling
from voice_agent.language.times import choose_times, find_times, read_shift
from voice_agent.language.unfinished import is_unfinished
from voice_agent.language.utterance import Utterance

# "Parking, please" is a question too, but a longer statement that only mentions parking is not.
MAX_WORDS_IN_A_BARE_TOPIC = 4


class Interpreter:
    """Deterministic, and safe across threads: nothing is kept from one turn to the next."""

    def __init__(self, encoder: SentenceEncoder) -> None:
        self._encoder = encoder
        self._classifier = IntentClassifier(encoder)
        self._name_sense = NameSense(encoder)
        self._questions = QuestionMatcher(encoder)

    def understand(self, text: str, context: Context) -> Meaning:
        utterance = Utterance(text)
        meaning = replace(
            self._details(utterance, context),
            text=text,
            asks=signals.asks(utterance),
            hesitation=signals.is_hesitation(utterance),
            backchannel=signals.is_backchannel(utterance),
        )
        meaning = replace(meaning, unfinished=is_unfinished(utterance, context, meaning))
        meaning = self._with_request(utterance, context, meaning)
        if meaning.intent is Intent.HOURS:
            meaning = replace(meaning, days=next_such_day(meaning.days, context))
        return replace(meaning, answer=read_answer(utterance, context, meaning))

    def _details(self, utterance: Utterance, context: Context) -> Meaning:
        # Each reader claims its words, so the order settles who gets an ambiguous one: a phone number
        # is not a time, April May is not a date, and "the second one" is neither.
        set_idioms_aside(utterance, context)
        digits = read_digits(utterance, context)
        spelled = read_spelling(utterance, context)
        name = respelled(read_introduced_name(utterance, context, self._name_sense), spelled, context.name)
        service_mentions = catalogue.find_services(utterance, context)
        latest = day_ends.wants_latest(utterance, context)
        moments = find_moments(utterance, context)
        position = read_position(utterance, context)
        day_mentions = find_days(utterance, context)
        time_mentions = find_times(utterance, context, moments)
        name = name or read_bare_name(utterance, context, self._name_sense)
        staff_mentions = catalogue.find_staff(utterance, context)
        any_staff = catalogue.wants_any_staff(utterance)

        times = choose_times(utterance, time_mentions, context)
        days = choose_days(utterance, day_mentions, context)
        earliest = bool(day_mentions) and not times.times and day_ends.wants_earliest(utterance)
        if latest or earliest:
            times = replace(times, times=replace(times.times or Times(), latest_first=latest))
        if not days.days and not days.problem and (day := day_of(moments, times.times)):
            days = replace(days, days=Days.only(day))
        services = catalogue.choose(utterance, service_mentions)
        staff = catalogue.choose(utterance, staff_mentions)
        rejected = {
            Detail.DAY: days.rejected,
            Detail.TIME: times.rejected,
            Detail.SERVICE: services.rejected,
            Detail.STAFF: staff.rejected,
        }
        disputed = next((detail for detail in rejected if rejected[detail]), None)
        declines = signals.declines(utterance, context)
        # The first or last time of a day need not be among those offered, so it takes a new search.
        searches_again = latest or earliest or (times.rejected and not times.times)
        unclear = declines or days.problem or (searches_again and position is None)
        return Meaning(
            days=days.days,
            times=times.times,
            date_problem=days.problem,
            shift=read_shift(utterance),
            services=services.names,
            staff=staff.names[0] if len(staff.names) == 1 else None,
            any_staff=any_staff,
            name=name,
            digits=digits,
            choice=None if unclear else choose_option(context, position, days.days, times.times),
            disputed=signals.disputed_detail(utterance) or disputed,
            declines=declines,
        )

    def _with_request(self, utterance: Utterance, context: Context, meaning: Meaning) -> Meaning:
        guess = None
        if said := substance(utterance):
            vector = self._encoder.encode(said)
            guess = self._classifier.classify(vector)
            if context.questions and (meaning.asks or len(utterance.words) <= MAX_WORDS_IN_A_BARE_TOPIC):
                meaning = replace(meaning, question=self._questions.match(said, vector, context.questions))
        return replace(meaning, intent=read_intent(utterance, context, meaning, guess))
