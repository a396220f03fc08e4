"""Which errand a turn belongs to: the one in hand, a new one, or one that has to wait its turn."""

from dataclasses import replace

from voice_agent.business.wording import Line
from voice_agent.call.booking import Change
from voice_agent.call.phrases import Phrases
from voice_agent.call.plans import Plan
from voice_agent.call.questions import REVIEWING
from voice_agent.call.state import CallState
from voice_agent.call.wants import Clue, Errand, Wish
from voice_agent.diary.people import same_person
from voice_agent.planners.script.fields.existing import choose
from voice_agent.planners.script.fields.times import fix_at
from voice_agent.planners.script.form import Form
from voice_agent.understanding.en.meaning import Detail, Guest, Intent, Meaning

MOST_WORDS_ALONE = 6
MOST_WORDS_IN_AN_ENQUIRY = 10
MOST_WAITING = 6
EXISTING = {Intent.RESCHEDULE: Errand.MOVE, Intent.CANCEL: Errand.CANCEL, Intent.LOOKUP: Errand.LOOK_UP}


def says_when(meaning: Meaning) -> bool:
    return bool(meaning.days or meaning.times or meaning.date_problem or meaning.shift or meaning.offset)


def opens_a_booking(meaning: Meaning) -> bool:
    """A lone day or time in a long sentence is more often a story than a request."""
    concerns = says_when(meaning) or meaning.services or meaning.staff or meaning.any_staff
    in_passing = (
        not (meaning.services or (meaning.days and meaning.times))
        and len(meaning.text.split()) > MOST_WORDS_ALONE
    )
    # "Is it safe to have X-rays at my check-up?" only mentions one.
    in_passing |= (
        meaning.asks and not says_when(meaning) and len(meaning.text.split()) > MOST_WORDS_IN_AN_ENQUIRY
    )
    return (
        meaning.intent is Intent.BOOK
        or meaning.another
        or meaning.back_to_back
        or bool(meaning.party or (concerns and not in_passing))
    )


def is_an_afterthought(meaning: Meaning, state: CallState) -> bool:
    """Whether these words correct the appointment that was last spoken of, as in "sorry, make it eleven"."""
    if state.dialogue.wish or len(state.in_mind) != 1 or meaning.another or meaning.back_to_back:
        return False
    if meaning.intent not in (None, Intent.BOOK, Intent.THANKS, Intent.HELLO):
        return False
    if meaning.corrects or meaning.disputed not in (None, Detail.PHONE):
        return bool(meaning.has_details or meaning.disputed) and not meaning.digits
    if meaning.adds:
        return not (says_when(meaning) or meaning.party)
    if meaning.party:
        return (
            meaning.intent is not Intent.BOOK
            and len(meaning.party) == 1
            and not (meaning.services or says_when(meaning))
        )
    return meaning.intent is not Intent.BOOK and not meaning.services and opens_a_booking(meaning)


class Errands:
    def __init__(self, state: CallState, phrases: Phrases, form: Form) -> None:
        self._state, self._phrases, self._form = state, phrases, form

    async def hear(self, meaning: Meaning) -> Plan | None:
        """None if the words are about no errand."""
        meaning, wish = self._with_party(meaning), self._state.dialogue.wish
        if meaning.further:
            return await self._hear_both(meaning, self._with_party(meaning.further))
        if wish and self._must_wait(wish, meaning):
            self._queue(meaning)
            return (await self._form.next_step()).after(self._phrases.say(Line.ONE_AT_A_TIME))
        opened = self.open(meaning) or (meaning.back_to_back and self._put_back_to_back())
        return await self._form.hear(meaning, opening=opened) if self._state.dialogue.wish else None

    async def _hear_both(self, first: Meaning, further: Meaning) -> Plan | None:
        self.open(first)
        if (wish := self._state.dialogue.wish) is None:
            return await self.hear(further)
        self._form.absorb(first)
        about_the_same = (
            further.intent in EXISTING and further.services and set(further.services) <= set(wish.services)
        )
        if about_the_same and not further.other:
            return await self.hear(further)
        self._queue(further)
        return (await self._form.next_step()).after(self._phrases.say(Line.ONE_AT_A_TIME))

    def open(self, meaning: Meaning) -> bool:
        """True if these words begin an errand, which is then the one in hand."""
        state, wish = self._state, self._state.dialogue.wish
        errand = EXISTING.get(meaning.intent) if meaning.intent else None
        if wish is None:
            if errand is Errand.MOVE and not meaning.mentions_appointment and self._book_again(meaning):
                return True
            if errand or is_an_afterthought(meaning, state):
                self._begin_on_existing(errand or Errand.MOVE, meaning, corrects=errand is None)
            elif self._amends_a_request(meaning) and state.dialogue.previous:
                state.take_up(replace(state.dialogue.previous, confirmed=False))
            elif opens_a_booking(meaning):
                self._begin_booking(meaning)
            return state.dialogue.wish is not None
        if wish.errand is Errand.BOOK:
            if not (errand and self.is_about_another(meaning)):
                return False
            self._set_aside(wish, keep=bool(wish.services and (errand is not Errand.MOVE or wish.slot_id)))
            self._begin_on_existing(errand, meaning)
        elif errand in (Errand.MOVE, Errand.CANCEL) and errand is not wish.errand:
            self._set_aside(wish, keep=False)
            switched = state.take_up(replace(wish, errand=errand, days=None, times=None, clue=Clue()))
            # One service can be cancelled by itself, but a visit only moves whole.
            if wish.visit and (whole := state.theirs.get(wish.visit.id)):
                choose(switched, whole)
        elif meaning.another and wish.errand is Errand.MOVE:
            # We took their new time for a move, and they meant a second appointment.
            self._set_aside(wish, keep=False)
            state.take_up(Wish(wish.services, wish.staff, wish.days, wish.times))
        else:
            return False
        return True

    def is_about_another(self, meaning: Meaning) -> bool:
        """In mid-booking, "change the appointment" and "cancel that" mean the one being booked."""
        dialogue = self._state.dialogue
        wish = dialogue.wish or Wish()
        days = meaning.existing and meaning.existing.days
        barely_begun = dialogue.question.topic not in REVIEWING and not (wish.days or wish.times)
        named = meaning.mentions_appointment and (barely_begun or meaning.intent is Intent.LOOKUP)
        return bool(meaning.other or named or (days and days != wish.days))

    def take_up_next(self) -> tuple[str, ...]:
        """Turns to the first errand that is waiting, and returns what to say about that."""
        state, dialogue = self._state, self._state.dialogue
        wish = state.take_up(dialogue.waiting.pop(0))
        if not wish.follows_on:
            return ()
        self._follow_on(wish)
        return (self._phrases.say(Line.NEXT_ONE),)

    def _begin_booking(self, meaning: Meaning) -> None:
        state = self._state
        wish = state.take_up(Wish(follows_on=meaning.back_to_back and len(meaning.party) < 2))
        if len(state.dialogue.asked_about) == 1 and not (state.done or meaning.adds):
            wish.services = state.dialogue.asked_about
        if (
            state.dialogue.previous
            and meaning.party
            and (meaning.another or meaning.adds or meaning.back_to_back)
        ):
            wish.services = state.dialogue.previous.services  # "And one for my son."
        if wish.follows_on:
            self._follow_on(wish)

    def _amends_a_request(self, meaning: Meaning) -> bool:
        corrects = (meaning.corrects or meaning.disputed) and not meaning.another
        return bool(self._state.left_a_request and corrects and (meaning.has_details or meaning.disputed))

    def _book_again(self, meaning: Meaning) -> bool:
        """Just after a cancellation, "put it back" and "rebook it for Friday" ask for the same again."""
        state = self._state
        if not state.done or state.done[-1].change is not Change.CANCEL:
            return False
        done = state.done[-1]
        if meaning.other or meaning.party or not set(meaning.services) <= set(done.visit.slot.services):
            return False
        wish = state.take_up(Wish(guest="" if done.for_a_guest else None))
        choose(wish, done.visit)
        wish.visit = None
        if not says_when(meaning):
            fix_at(wish, done.visit.first.start)
        return True

    def _begin_on_existing(self, errand: Errand, meaning: Meaning, *, corrects: bool = False) -> None:
        state = self._state
        wish = state.take_up(Wish(errand=errand))
        # "My appointment" could be any of theirs, but "it" is the one that was last spoken of.
        means_these = corrects or not (meaning.mentions_appointment or meaning.party or meaning.name)
        if not (state.in_mind and means_these and errand is not Errand.LOOK_UP):
            return
        wish.found, first = state.in_mind, state.in_mind[0]
        if not same_person(first.first.name, state.dialogue.contact.name or ""):
            wish.guest, wish.name = "", first.first.name
        if len(state.in_mind) == 1:
            choose(wish, first)
            # As at the read-back a moment ago, a new day keeps the time.
            wish.same_time = any(
                done.visit.id == first.id and done.change is not Change.CANCEL for done in state.done
            )

    def _follow_on(self, wish: Wish) -> None:
        state, business = self._state, self._phrases.business
        previous = state.dialogue.previous or Wish()
        wish.services = wish.services or previous.services
        wish.staff = wish.staff or (
            previous.staff if previous.staff in business.staff_for_all(wish.services) else None
        )
        if wish.days or wish.times:
            return
        wish.days, wish.times = previous.days, previous.times
        if state.in_mind and wish.same_time:
            wish.staff, wish.follows_on = None, False
        elif state.in_mind and not business.is_drop_off(state.in_mind[0].slot.services):
            fix_at(wish, state.in_mind[0].parts[-1].busy_until.astimezone(business.timezone))

    def _put_back_to_back(self) -> bool:
        dialogue, wish = self._state.dialogue, self._state.dialogue.wish
        if wish is None or wish.errand is not Errand.BOOK:
            return False
        for later in dialogue.waiting:
            later.back_to_back = later.follows_on
        if self._state.in_mind and not dialogue.waiting:
            wish.follows_on, wish.days, wish.times = True, None, None
            self._follow_on(wish)
        return True

    def _must_wait(self, wish: Wish, meaning: Meaning) -> bool:
        if wish.errand is Errand.BOOK:
            return meaning.another and bool(wish.services) and len(meaning.party) < 2
        return wish.errand is not Errand.MOVE and (meaning.intent is Intent.BOOK or meaning.another)

    def _queue(self, meaning: Meaning) -> None:
        dialogue, wish = self._state.dialogue, self._state.dialogue.wish
        errand = EXISTING.get(meaning.intent or Intent.BOOK, Errand.BOOK)
        follows_on = errand is Errand.BOOK and wish is not None and wish.errand is Errand.BOOK
        later = dialogue.wish = Wish(errand=errand, follows_on=follows_on, back_to_back=meaning.back_to_back)
        self._form.take_details(
            replace(meaning, answer=None, choice=None, disputed=None, adds=False, other=False)
        )
        if meaning.other and wish and wish.visit:
            later.clue.not_these = (wish.visit.id,)
        dialogue.wish, dialogue.waiting = wish, [*dialogue.waiting, later][:MOST_WAITING]

    def _set_aside(self, wish: Wish, *, keep: bool) -> None:
        dialogue = self._state.dialogue
        dialogue.wish = dialogue.proposal = None
        if keep:
            dialogue.waiting.insert(0, wish)
        else:
            self._state.unmet.discard(wish.errand)

    def _with_party(self, meaning: Meaning) -> Meaning:
        state, known = self._state, self._state.dialogue.contact.name
        if any(guest.services for guest in meaning.party):
            services = meaning.party[0].services
            return replace(meaning, services=services, together=len(services) > 1)
        # Once we know who is calling, a further booking under a new name is for someone else.
        further = meaning.another or (
            state.done and not state.dialogue.wish and meaning.intent is Intent.BOOK
        )
        if further and known and meaning.name and not meaning.party and not same_person(meaning.name, known):
            return replace(meaning, name=None, party=(Guest("", meaning.name),))
        return meaning
