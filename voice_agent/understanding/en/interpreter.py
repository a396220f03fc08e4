"""One turn in, its meaning out."""

from dataclasses import replace

from voice_agent.call.events import Expects
from voice_agent.understanding.en import catalogue, signals
from voice_agent.understanding.en.addressee import find_addressees
from voice_agent.understanding.en.answers import read_answer
from voice_agent.understanding.en.birth_dates import read_birth_date
from voice_agent.understanding.en.old_classifier import IntentClassifier
from voice_agent.understanding.en.codes import read_code
from voice_agent.understanding.en.dates import next_such_day
from voice_agent.understanding.en.digits import read_digits
from voice_agent.understanding.en.enquiries import read_enquiry
from voice_agent.understanding.en.examples import ExampleMatcher, code_in
from voice_agent.understanding.en.existing import ABOUT_AN_APPOINTMENT, with_existing
from voice_agent.understanding.en.extent import with_extent
from voice_agent.understanding.en.idioms import set_idioms_aside
from voice_agent.understanding.en.intents import read_intent, substance
from voice_agent.understanding.en.meaning import Answer, Context, Detail, Intent, Meaning
from voice_agent.understanding.en.name_hints import hinted, read_hint
from voice_agent.understanding.en.name_runs import name_was_asked
from voice_agent.understanding.en.name_sense import NameSense
from voice_agent.understanding.en.names import read_bare_name, read_introduced_name
from voice_agent.understanding.en.party import find_guest_names, read_party
from voice_agent.understanding.en.questions import QuestionMatcher, topics_of
from voice_agent.understanding.en.recordings import is_recording
from voice_agent.understanding.en.regulars import as_a_regular
from voice_agent.understanding.en.rejection import is_rejected
from voice_agent.understanding.en.requests import asides, split_requests
from voice_agent.understanding.en.respelling import respelled
from voice_agent.understanding.en.spelling import read_spelling
from voice_agent.understanding.en.times import read_shift
from voice_agent.understanding.en.unfinished import is_unfinished
from voice_agent.understanding.en.utterance import MAX_CHARACTERS, Mark, Utterance
from voice_agent.understanding.en.when import WhenSaid, find_when, with_when
from voice_agent.understanding.encoder import SentenceEncoder

# "Parking, please" is a question too, but a longer statement that only mentions parking is not.
MAX_WORDS_IN_A_BARE_TOPIC = 4
ERRANDS = (Intent.BOOK, Intent.RESCHEDULE, Intent.CANCEL)


class Interpreter:
    """Deterministic, and safe across threads: nothing is kept from one turn to the next."""

    def __init__(self, encoder: SentenceEncoder) -> None:
        self._encoder = encoder
        self._classifier = IntentClassifier(encoder)
        self._name_sense = NameSense(encoder)
        self._questions = QuestionMatcher(encoder)
        self._examples = ExampleMatcher(encoder)

    def understand(self, text: str, context: Context) -> Meaning:
        if (context.tools or context.has_documents) and (both := self._with_an_aside(text, context)):
            return both
        meaning = self._one_request_or_two(text, context)
        if context.code_in_hand and not meaning.tool and (code := code_in(text, context)):
            return Meaning(text, answer=meaning.answer, code=code, unfinished=meaning.unfinished)
        return meaning

    def _with_an_aside(self, text: str, context: Context) -> Meaning | None:
        plain = replace(context, tools=())
        for before, after in asides(text[:MAX_CHARACTERS]):
            first = self._understand(before, plain)
            agrees = context.expects is Expects.READ_BACK and first.answer is Answer.YES
            if not (
                agrees
                or (first.services and (first.days or first.times) and first.intent in (None, Intent.BOOK))
            ):
                continue
            aside = self._understand(after, replace(context, expects=Expects.REQUEST, offered=()))
            is_a_question = (
                aside.asks and not (aside.intent or aside.has_details or aside.enquiry) and topics_of(after)
            )
            if not (aside.tool or (is_a_question and context.has_documents)):
                continue
            if not agrees:
                return replace(first, text=text, aside=aside)
            # Consent is judged on all that they said.
            whole = self._understand(text, plain)
            if whole.answer is Answer.YES:
                return replace(whole, aside=aside)
            return aside if aside.tool else None
        return None

    def _one_request_or_two(self, text: str, context: Context) -> Meaning:
        whole, halves = self._understand(text, context), split_requests(text[:MAX_CHARACTERS])
        reviewing = context.expects is Expects.READ_BACK
        if (
            not halves
            or whole.tool
            or (reviewing and whole.answer is Answer.YES)
            or whole.intent not in (None, *ERRANDS)
        ):
            return whole
        first = self._understand(halves[0], context)
        further = self._understand(halves[1], replace(context, expects=Expects.REQUEST, offered=()))
        stands_alone = (
            further.services or further.party or further.existing or further.other or further.another
        )
        if not (stands_alone and (further.intent in ERRANDS or further.party)) or len(whole.party) > 1:
            return whole
        return (
            replace(first, text=text, answer=whole.answer, further=further)
            if reviewing or first.intent in ERRANDS
            else whole
        )

    def _understand(self, text: str, context: Context) -> Meaning:
        utterance = Utterance(text)
        if is_recording(utterance):
            return Meaning(text=text, intent=Intent.RECORDING)
        details, when = self._details(utterance, context)
        meaning = replace(
            with_extent(utterance, context, details),
            text=text,
            asks=signals.asks(utterance),
            enquiry=read_enquiry(utterance, context),
            doubts_the_place=Mark.WHO in utterance.unclaimed,
            asks_if_done=signals.asks_if_done(utterance),
            corrects=signals.corrects(utterance),
            hesitation=signals.is_hesitation(utterance),
            backchannel=signals.is_backchannel(utterance),
        )
        meaning = replace(meaning, unfinished=is_unfinished(utterance, context, meaning))
        meaning = as_a_regular(utterance, context, self._with_request(utterance, context, meaning))
        if for_a_tool := self._examples.as_a_request(utterance, context, meaning):
            return for_a_tool
        if meaning.intent is Intent.HOURS:
            meaning = replace(meaning, days=next_such_day(meaning.days, context))
        # Before the old time is set apart, since "I can't make Tuesday" is a no for naming it.
        meaning = replace(meaning, answer=read_answer(utterance, context, meaning))
        if meaning.intent in ABOUT_AN_APPOINTMENT:
            return with_existing(utterance, context, when, meaning)
        return meaning

    def _details(self, utterance: Utterance, context: Context) -> tuple[Meaning, WhenSaid]:
        # Each reader claims its words, so the order settles who gets an ambiguous one: a phone number
        # is not a time, April May is not a date, and "the second one" is neither.
        set_idioms_aside(utterance, context)
        birth_date = read_birth_date(utterance, context)
        code = read_code(utterance, context)
        digits = read_digits(utterance, context)
        hint = read_hint(utterance)
        spelled = read_spelling(utterance, context)
        staff_asked_for = find_addressees(utterance, context, self._name_sense)
        guest_names = find_guest_names(utterance, context, self._name_sense)
        name = read_introduced_name(utterance, context, self._name_sense)
        heard = name or (guest_names[0].value if guest_names else None) or context.name or ""
        if len(guest_names) == 1 and not name and (spelled or name_was_asked(context)):
            guest_name = respelled(guest_names[0].value, spelled, None)
            guest_names = [replace(guest_names[0], value=guest_name or guest_names[0].value)]
            name = guest_name if name_was_asked(context) else None
        else:
            name = respelled(name, spelled, context.name)
        service_mentions = catalogue.find_services(utterance, context)
        when = find_when(utterance, context)
        name = name or read_bare_name(utterance, context, self._name_sense)
        staff_mentions = staff_asked_for + catalogue.find_staff(utterance, context)
        any_staff = catalogue.wants_any_staff(utterance)

        services = catalogue.choose(utterance, service_mentions)
        staff = catalogue.choose(utterance, sorted(staff_mentions, key=lambda mention: mention.start))
        meaning = Meaning(
            shift=read_shift(utterance),
            services=services.names,
            together=services.together,
            party=read_party(utterance, guest_names, service_mentions),
            staff=staff.names[0] if len(staff.names) == 1 else None,
            any_staff=any_staff,
            unwanted_staff=tuple(
                name for each in staff_mentions if is_rejected(utterance, each) for name in each.value
            ),
            name=hinted(name, hint, context.name) if hint else name,
            spelled_over=heard if spelled or hint else None,
            digits=digits,
            birth_date=birth_date,
            code=code,
            disputed=signals.disputed_detail(utterance),
            declines=signals.declines(utterance, context),
        )
        meaning = with_when(utterance, context, when, meaning)
        rejected = Detail.SERVICE if services.rejected else Detail.STAFF if staff.rejected else None
        return replace(meaning, disputed=meaning.disputed or rejected), when

    def _with_request(self, utterance: Utterance, context: Context, meaning: Meaning) -> Meaning:
        guess = None
        may_ask = bool(context.questions) and (
            meaning.asks or len(utterance.words) <= MAX_WORDS_IN_A_BARE_TOPIC
        )
        if said := substance(utterance, beyond_the_rules=not may_ask):
            vector = self._encoder.encode(said)
            guess = self._classifier.classify(vector)
            if may_ask:
                meaning = replace(meaning, question=self._questions.match(said, vector, context.questions))
        return replace(meaning, intent=read_intent(utterance, context, meaning, guess))
