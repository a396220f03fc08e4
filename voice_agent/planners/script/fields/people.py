"""Whom it is for, what they are called, and where staff can reach the caller."""

from voice_agent.business.fields import AnswerType
from voice_agent.business.wording import Line
from voice_agent.call.events import Reason
from voice_agent.call.phone_numbers import as_dialled, dictated_number
from voice_agent.call.plans import AskAgain, CarryOn, GetPerson, Plan
from voice_agent.call.questions import REVIEWING, Topic
from voice_agent.call.wants import Dictated, Errand, Wish
from voice_agent.diary.people import same_person
from voice_agent.planners.script.fields.field import Field, Settling
from voice_agent.understanding.en.meaning import Answer, Detail, Meaning
from voice_agent.understanding.en.spoken import say_digits

LOCAL_DIGITS, MOST_IN_A_PART = 7, 10
# A line that has garbled this many spellings will garble the next.
MOST_SPELLINGS = 3


class Party(Field):
    def take(self, meaning: Meaning) -> bool:
        if not meaning.party:
            return False
        wish, (first, *others) = self.wish, meaning.party
        # "His name is Leo" says nothing new of who he is.
        relation = wish.guest if wish.guest and first.relation == "" else first.relation
        if relation != wish.guest or first.name:
            if relation != wish.guest and self.dialogue.name_in_hand:
                self._forget_personal_answers()
            wish.guest, wish.name = relation, first.name
            _look_again_for_someone_else(wish, self.state.id)
        if others:
            back_to_back = meaning.back_to_back or any(each.back_to_back for each in self.dialogue.waiting)
            self.dialogue.waiting = [
                Wish(
                    each.services,
                    errand=wish.errand,
                    guest=each.relation,
                    name=each.name,
                    follows_on=wish.errand is Errand.BOOK,
                    back_to_back=back_to_back,
                    same_time=meaning.same_time,
                )
                for each in others
            ]
        return True

    def _forget_personal_answers(self) -> None:
        for question in self.business.questions:
            if question.name in self.business.identity or question.type in (
                AnswerType.DATE_OF_BIRTH,
                AnswerType.YES_NO,
            ):
                self.wish.answers.pop(question.name, None)


class Name(Field):
    details = (Detail.NAME,)
    topics = (Topic.NAME, Topic.SPELLING)

    def take(self, meaning: Meaning) -> bool:
        dialogue, name = self.dialogue, meaning.name
        spelled = name or next((guest.name for guest in meaning.party), None)
        if spelled and (heard := meaning.spelled_over) is not None:
            dialogue.spelled[spelled] = dialogue.spelled.get(heard, heard)
        if name is None:
            return False
        # "Yes, it's Ines" must not cost us the surname.
        if meaning.answer is Answer.YES and name in (dialogue.name_in_hand or ""):
            return True
        wish = None if dialogue.message else dialogue.wish
        names_the_guest = not meaning.party and self.topic in (*self.topics, *REVIEWING)
        if wish is None or wish.guest is None or not names_the_guest:
            dialogue.contact.name = name
        if wish and (wish.guest is None or names_the_guest):
            wish.name = name if wish.name or wish.guest is not None else None
            _look_again_for_someone_else(wish, self.state.id)
        return True

    def query(self, meaning: Meaning) -> Plan | None:
        if meaning.disputed is not Detail.NAME or meaning.name or meaning.party:
            return None
        contact = self.dialogue.contact
        if contact.spellings >= MOST_SPELLINGS:
            return Plan(GetPerson(Reason.NOT_UNDERSTOOD))
        contact.spellings += 1
        return self.ask(Topic.SPELLING, Line.ASK_SPELLING)

    def refused(self) -> Plan | None:
        dialogue = self.dialogue
        if dialogue.message:
            dialogue.message.anonymous = True
        if dialogue.message or dialogue.name_in_hand:
            return Plan(CarryOn())
        return Plan(AskAgain(), (self.phrases.say(Line.NEED_NAME),))

    async def settle(self) -> Settling:
        if name := self.dialogue.name_in_hand:
            # A name sounds the same however it is spelled, so only its letters show what we have.
            just_spelled = self.topic is Topic.SPELLING and self.state.latest.name and self._is_being_stored
            return self.phrases.say(Line.SPELLED_BACK, letters=_letters(name)) if just_spelled else None
        if message := self.dialogue.message:
            # Someone we could not understand is not put through any more questions.
            return (
                None
                if message.anonymous or message.last_resort
                else self.ask(Topic.NAME, Line.ASK_MESSAGE_NAME)
            )
        wish = self.wish
        if wish.errand is not Errand.BOOK and not wish.visit:
            return self.ask(Topic.NAME, Line.ASK_WHOSE)
        if wish.guest:
            return self.ask(Topic.NAME, Line.ASK_RELATIVES_NAME, relation=wish.guest)
        return self.ask(Topic.NAME, Line.ASK_NAME if wish.guest is None else Line.ASK_THEIR_NAME)

    @property
    def _is_being_stored(self) -> bool:
        wish = self.dialogue.wish
        return (
            wish is not None and (wish.errand is Errand.BOOK or wish.visit is not None) and not wish.retried
        )


def _letters(name: str) -> str:
    return ", ".join(" ".join(filter(str.isalpha, word.upper())) for word in name.split())


def _look_again_for_someone_else(wish: Wish, call: str) -> None:
    """Only what was booked in this call can be renamed. Otherwise a new name means another appointment."""
    visit = wish.visit
    if visit and wish.errand is Errand.MOVE and visit.first.call == call:
        return
    if visit and same_person(visit.first.name, wish.name or ""):
        wish.name = visit.first.name
    elif wish.errand is not Errand.BOOK:
        wish.found = wish.visit = None


class Phone(Field):
    details = (Detail.PHONE,)
    topics = (Topic.PHONE, Topic.PHONE_CORRECT)

    def claim(self, meaning: Meaning) -> bool:
        """In "no, four five, not four nine", neither is a time of day."""
        mends = meaning.answer is Answer.NO and not (meaning.digits or meaning.days or meaning.services)
        if self.topic is Topic.PHONE_CORRECT and mends:
            self.dialogue.contact.phone.confirm(right=False)
        return self.topic is Topic.PHONE_CORRECT and mends

    def forget(self, detail: Detail) -> None:
        if self.topic not in self.topics:
            self.dialogue.contact.phone, self.dialogue.contact.wants_phone = Dictated(), True

    def take(self, meaning: Meaning) -> bool:
        contact, refuses = self.dialogue.contact, meaning.declines or meaning.answer is Answer.NO
        if meaning.digits:
            self._hear(meaning.digits, afresh=meaning.corrects or refuses)
        elif self.topic is Topic.PHONE and refuses:
            contact.phone.give_up()
        elif self.topic is Topic.PHONE_CORRECT and (refuses or meaning.answer or meaning.disputed):
            contact.phone.confirm(right=meaning.answer is Answer.YES and not refuses)
        else:
            return False
        return True

    def _hear(self, digits: str, *, afresh: bool) -> None:
        """People give a number a group at a time, and the area code last if we have to ask for it."""
        contact = self.dialogue.contact
        so_far = "" if afresh else contact.part_of_phone
        joined = (
            digits + so_far if len(so_far) == LOCAL_DIGITS and contact.phone.attempts else so_far + digits
        )
        whole = dictated_number(digits, self.business.country) or dictated_number(
            joined, self.business.country
        )
        contact.wants_phone, contact.part_of_phone = (
            True,
            "" if whole or len(joined) > MOST_IN_A_PART else joined,
        )
        if whole or len(digits) >= LOCAL_DIGITS or not contact.part_of_phone or self.topic is not Topic.PHONE:
            contact.phone.hear(whole)
            contact.part_of_phone = digits if len(digits) == LOCAL_DIGITS and not whole else ""

    async def settle(self) -> Settling:
        contact, message = self.dialogue.contact, self.dialogue.message
        phone = contact.phone
        if phone.unconfirmed:
            number = say_digits(as_dialled(phone.unconfirmed, self.business.country))
            return self.ask(Topic.PHONE_CORRECT, Line.ASK_PHONE_CORRECT, number=number)
        if (message and message.last_resort) or (self.state.calling_number and not contact.wants_phone):
            return None
        if (
            not phone.is_settled
            and contact.part_of_phone
            and len(self.state.latest.digits or "") < LOCAL_DIGITS
        ):
            return self.ask(Topic.PHONE, Line.GO_ON)
        if not phone.is_settled:
            return self.ask(Topic.PHONE, Line.ASK_PHONE_AGAIN if phone.attempts else Line.ASK_PHONE)
        going_without = self.topic in self.topics and not self.state.phone
        return self.phrases.say(Line.NO_NUMBER) if going_without else None
