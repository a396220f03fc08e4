"""Everything the agent can say. A business may reword any line."""

from collections.abc import Mapping
from enum import StrEnum, auto
from string import Formatter


class Line(StrEnum):
    GREETING = auto()
    RECORDED = auto()
    ASK_REQUEST = auto()
    ASK_ANYTHING_ELSE = auto()
    ASK_SERVICE = auto()
    ASK_THEIR_SERVICE = auto()
    ASK_WHICH_SERVICE = auto()
    ASK_WHEN = auto()
    ASK_OTHER_WHEN = auto()
    ASK_NEW_WHEN = auto()
    ASK_DROP_OFF_DAY = auto()
    ASK_DAY = auto()
    ASK_TIME = auto()
    ASK_WHICH_DAY = auto()
    ASK_STAFF = auto()
    ASK_WHICH_STAFF = auto()
    ASK_NAME = auto()
    ASK_THEIR_NAME = auto()
    ASK_RELATIVES_NAME = auto()
    ASK_SPELLING = auto()
    SPELLED_BACK = auto()
    ASK_PHONE = auto()
    ASK_PHONE_AGAIN = auto()
    GO_ON = auto()
    ASK_PHONE_CORRECT = auto()
    ASK_ANSWER_CORRECT = auto()
    ONCE_MORE = auto()
    NO_ANSWER_NEEDED = auto()
    ASK_WHAT_TO_CHANGE = auto()
    NEED_NAME = auto()
    NOTED = auto()
    ONE_AT_A_TIME = auto()
    NEXT_ONE = auto()
    NO_NUMBER = auto()
    SERVICES = auto()
    SERVICES_AND_MORE = auto()
    WRONG_WEEKDAY = auto()
    NO_SUCH_DATE = auto()

    TAKEN = auto()
    FULL = auto()
    NO_ROOM_FOR_ALL = auto()
    CLOSED_DAY = auto()
    CLOSED_THEN = auto()
    ON_A_BREAK = auto()
    RUNS_OVER = auto()
    BETWEEN_SLOTS = auto()
    PAST = auto()
    TOO_SOON = auto()
    TOO_FAR = auto()
    STAFF_AWAY = auto()
    NOBODY_IN = auto()
    STAFF_DOES_NOT = auto()
    SHARED_VISIT = auto()
    NOTHING_FREE = auto()
    CANNOT_CHECK = auto()
    CANNOT_CHECK_FOR_CHANGE = auto()
    ASK_REQUEST_UNCHECKED = auto()
    OFFER = auto()
    OFFER_NEAREST = auto()
    OFFER_DAY = auto()
    OFFER_DROP_OFF = auto()
    SEVERAL_TIMES = auto()
    ASK_WHICH_TIME = auto()
    ASK_ONLY_TIME = auto()

    READ_BACK = auto()
    READ_BACK_MOVE = auto()
    READ_BACK_NEW_TIME = auto()
    READ_BACK_AMEND = auto()
    READ_BACK_CANCEL = auto()
    READ_BACK_REQUEST = auto()
    WITH_STAFF = auto()
    AS_A_DROP_OFF = auto()
    ASK_BOOK = auto()
    ASK_MOVE = auto()
    ASK_CANCEL = auto()
    ASK_REQUEST_APPROVAL = auto()
    BOOKED = auto()
    BOOKED_FOR = auto()
    MOVED = auto()
    AMENDED = auto()
    CANCELLED = auto()
    REQUESTED = auto()
    ALREADY_BOOKED = auto()
    ALREADY_REQUESTED = auto()
    WENT_THROUGH = auto()
    WENT_THROUGH_FOR = auto()
    CANCEL_WENT_THROUGH = auto()
    REQUEST_WENT_THROUGH = auto()
    RECAP_BOOKED = auto()
    RECAP_BOOKED_FOR = auto()
    RECAP_CANCELLED = auto()
    RECAP_REQUESTED = auto()
    RECAP_PASSED_ON = auto()
    NOTHING_CHANGED = auto()
    NOTHING_ELSE_CHANGED = auto()
    NOT_BOOKED = auto()
    NO_OTHER_BOOKING = auto()
    NOT_SURE = auto()
    DIARY_DOWN = auto()
    DIARY_DOWN_FOR_CHANGE = auto()
    CHANGED_MEANWHILE = auto()
    CANNOT_BOOK_THAT = auto()
    PASSED_ON = auto()
    PASSED_TO_THEM = auto()
    REQUEST_PASSED_ON = auto()
    PLEASE_CALL_BACK = auto()
    DROPPED = auto()
    STARTING_AGAIN = auto()
    LEFT_AS_IT_IS = auto()

    HOURS = auto()
    HOURS_ON_DAY = auto()
    CLOSED_ON_DAY = auto()
    NEXT_OPEN = auto()
    ADDRESS = auto()
    PRICE = auto()
    TAKES = auto()
    IS_WITH = auto()
    WOULD_BE_WITH = auto()
    WORKS_ON = auto()
    COME_AT = auto()
    WHY_PHONE = auto()
    WHY_PROOF = auto()
    WHY_QUESTION = auto()
    AUTOMATED = auto()
    THIS_IS = auto()
    WRONG_NUMBER = auto()
    ARE_YOU_A_PERSON = auto()
    EMERGENCY = auto()
    DO_NOT_KNOW = auto()
    ASK_IS_THAT = auto()
    ASK_USUAL = auto()
    ASK_USUAL_STAFF = auto()
    ASK_TO_RESUME = auto()
    ASK_CALLERS_NAME = auto()
    THE_CHOICES = auto()
    READ_BACK_ACTION = auto()
    ASK_ACTION = auto()
    ASK_ACTION_APPROVAL = auto()
    ACTION_DONE = auto()
    ACTION_HELD = auto()
    ACTION_FAILED = auto()
    ACTION_REPEATED = auto()
    CANNOT_FIND_OUT = auto()
    NOT_AS_ASKED = auto()
    CANNOT_UNDO = auto()
    ASK_WHOSE = auto()
    ASK_WHOSE_AGAIN = auto()
    SECURITY_CHECK = auto()
    ASK_WHICH_APPOINTMENT = auto()
    ASK_THAT_APPOINTMENT = auto()
    NOT_THAT_ONE = auto()
    ALREADY_THEN = auto()
    YOU_HAVE = auto()
    YOU_ALSO_HAVE = auto()
    THEY_HAVE = auto()
    THERE_IS = auto()
    THERE_IS_ALSO = auto()
    AND_MORE = auto()
    AWAITS_APPROVAL = auto()
    CANNOT_LOOK = auto()
    NOT_FOUND = auto()
    NO_OTHER_FOUND = auto()
    KEPT_ELSEWHERE = auto()
    TOO_LATE_TO_CHANGE = auto()
    ALREADY_BEGUN = auto()
    MOVE_NEEDS_APPROVAL = auto()
    PUTTING_THROUGH = auto()
    TAKING_OVER = auto()
    NOT_TAKEN_OVER = auto()
    TRYING_THEM = auto()
    CANNOT_SEE_THAT = auto()
    URGENT_THROUGH = auto()
    NOBODY_FREE = auto()
    CLOSED_NOW = auto()
    CANNOT_REACH_THEM = auto()
    URGENT_NOBODY = auto()
    STAFF_BRIEF = auto()
    BRIEF_SAID = auto()
    BRIEF_URGENT = auto()
    BRIEF_WANTS_PERSON = auto()
    BRIEF_NOT_UNDERSTOOD = auto()
    BRIEF_FAULT = auto()
    BRIEF_BUSY = auto()
    VOICEMAIL = auto()
    URGENT_TAKEN = auto()
    OFFER_MESSAGE = auto()
    ASK_MESSAGE = auto()
    ASK_MESSAGE_FOR = auto()
    ASK_MESSAGE_NAME = auto()
    MESSAGE_TAKEN = auto()
    LATE_TAKEN = auto()
    NAME_ADDED = auto()

    HOLD = auto()
    STILL_HOLDING = auto()
    TAKE_YOUR_TIME = auto()
    SLOWING_DOWN = auto()
    WELCOME = auto()
    NOT_CAUGHT = auto()
    NOT_CAUGHT_AGAIN = auto()
    ASK_KIND_OF_HELP = auto()
    HINT_REQUEST = auto()
    HINT_SERVICE = auto()
    HINT_WHEN = auto()
    HINT_NAME = auto()
    HINT_PHONE = auto()
    HINT_CHOICE = auto()
    HINT_READ_BACK = auto()
    HINT_YES_NO = auto()
    HINT_MESSAGE = auto()
    HINT_BIRTH_DATE = auto()
    HINT_CODE = auto()
    CANNOT_UNDERSTAND = auto()
    PLEASE_CALL_AGAIN = auto()
    KEYPAD = auto()
    NO_SUCH_KEY = auto()
    KEY_OPTION = auto()
    KEY_REQUESTS = auto()
    KEY_CHANGES = auto()
    KEY_YES_NO = auto()
    KEY_NAME = auto()
    KEY_SKIP = auto()
    KEY_OTHER_DAY = auto()
    KEY_MORE = auto()
    KEY_MORNING = auto()
    KEY_AFTERNOON = auto()
    KEY_ANYONE = auto()
    STILL_THERE = auto()
    NOTHING_HEARD = auto()
    CANNOT_HEAR = auto()
    WRAP_UP = auto()
    LAST_WRAP_UP = auto()
    OUT_OF_TIME = auto()
    WENT_WRONG = auto()
    BUSY = auto()
    GOODBYE = auto()


# A reply is voiced a clause at a time, and a clause with no blanks is rendered ahead of the call.
# So a line that opens a reply should open with fixed words, and have its blanks after a comma.
DEFAULT_WORDING: Mapping[Line, str] = {
    Line.GREETING: "Thanks for calling {business}. I'm the automated receptionist.",
    Line.RECORDED: "This call is recorded.",
    Line.ASK_REQUEST: "How can I help?",
    Line.ASK_ANYTHING_ELSE: "Is there anything else I can help with?",
    Line.ASK_SERVICE: "What would you like to come in for?",
    Line.ASK_THEIR_SERVICE: "What are they coming in for?",
    Line.ASK_WHICH_SERVICE: "Which would you like to book, {services}?",
    Line.ASK_WHEN: "What day and time would suit you?",
    Line.ASK_OTHER_WHEN: "What other day or time would suit you?",
    Line.ASK_NEW_WHEN: "When would you like to come instead?",
    Line.ASK_DROP_OFF_DAY: "Which day would you like to drop it off?",
    Line.ASK_DAY: "Which day would suit you?",
    Line.ASK_TIME: "What time would suit you?",
    Line.ASK_WHICH_DAY: "Which day did you mean, {days}?",
    Line.ASK_STAFF: "Who would you like to see?",
    Line.ASK_WHICH_STAFF: "Who would you like, {staff}?",
    Line.ASK_NAME: "What name should I put it under?",
    Line.ASK_THEIR_NAME: "And what's their name?",
    Line.ASK_RELATIVES_NAME: "And what's your {relation}'s name?",
    Line.ASK_SPELLING: "Could you spell the name for me?",
    Line.SPELLED_BACK: "Thanks, I have that as, {letters}.",
    Line.ASK_PHONE: "What's the best number to reach you on?",
    Line.ASK_PHONE_AGAIN: "Could you give me the whole number, with the area code? You can also key it in.",
    Line.GO_ON: "Yes, go on.",
    Line.ASK_PHONE_CORRECT: "The number I have is, {number}. Is that right?",
    Line.ASK_ANSWER_CORRECT: "I have that as, {answer}. Is that right?",
    Line.ONCE_MORE: "Let's try that again.",
    Line.NO_ANSWER_NEEDED: "That's fine, we can leave that.",
    Line.ASK_WHAT_TO_CHANGE: "What should I change?",
    Line.NEED_NAME: "I do need a name for the appointment.",
    Line.NOTED: "I've got that.",
    Line.ONE_AT_A_TIME: "I'll come to that one next.",
    Line.NEXT_ONE: "Now for the next one.",
    Line.NO_NUMBER: "We can do without a number.",
    Line.SERVICES: "I can book {services}.",
    Line.SERVICES_AND_MORE: "I can book {services}, among other things.",
    Line.WRONG_WEEKDAY: "Just to check the date, the {ordinal} is a {weekday}.",
    Line.NO_SUCH_DATE: "Just to check the date, there's no {month} {ordinal}.",
    Line.TAKEN: "I'm sorry, that time is taken.",
    Line.FULL: "I'm sorry, we're full then.",
    Line.NO_ROOM_FOR_ALL: "I'm sorry, I can't fit you in back to back then.",
    Line.CLOSED_DAY: "I'm sorry, we're closed that day.",
    Line.CLOSED_THEN: "I'm sorry, we're closed at that time.",
    Line.ON_A_BREAK: "I'm sorry, we're closed for a break then.",
    Line.RUNS_OVER: "I'm sorry, that wouldn't leave enough time before we close.",
    Line.BETWEEN_SLOTS: "I'm sorry, we don't start appointments at that time.",
    Line.PAST: "I'm sorry, that's already in the past.",
    Line.TOO_SOON: "I'm sorry, that's too soon. We need {notice} of notice.",
    Line.TOO_FAR: "I'm sorry, that's too far ahead. We only book {horizon} in advance.",
    Line.STAFF_AWAY: "I'm sorry, {staff} isn't in then.",
    Line.NOBODY_IN: "I'm sorry, nobody who does that is in then.",
    Line.STAFF_DOES_NOT: "That isn't something {staff} does, but I can book you with {others}.",
    Line.SHARED_VISIT: "No one person does all of that, so you'd see more than one.",
    Line.NOTHING_FREE: "I'm sorry, I can't find any free time for that.",
    Line.OFFER: "Here's what I have, {times}.",
    Line.OFFER_NEAREST: "The nearest I have is, {times}.",
    Line.OFFER_DAY: "{day}, at {times}",
    Line.OFFER_DROP_OFF: "You could drop it off, {days}.",
    Line.SEVERAL_TIMES: "There's more than one to choose from.",
    Line.ASK_WHICH_TIME: "Which would you like?",
    Line.ASK_ONLY_TIME: "Would that suit you?",
    Line.READ_BACK: "That's {service}, for {name}, on {day}, at {time}.",
    Line.READ_BACK_MOVE: "You'd like to move {service}, for {name}, from {before}, to {day}, at {time}.",
    Line.READ_BACK_NEW_TIME: "You'd like to move {service}, for {name}, on {day}, from {before}, to {time}.",
    Line.READ_BACK_AMEND: "You'd like to change it to {service}, for {name}, on {day}, at {time}.",
    Line.READ_BACK_CANCEL: "You'd like to cancel {service}, for {name}, on {day}, at {time}.",
    Line.READ_BACK_REQUEST: "You're asking for {service}, for {name}, {when}. Shall I pass that on?",
    Line.WITH_STAFF: "{service}, with {staff}",
    Line.AS_A_DROP_OFF: "{service}, to drop off",
    Line.ASK_BOOK: "Shall I book that?",
    Line.ASK_MOVE: "Shall I make that change?",
    Line.ASK_CANCEL: "Shall I cancel it?",
    Line.CANNOT_CHECK: "I'm sorry, I can't check the calendar just now.",
    Line.CANNOT_CHECK_FOR_CHANGE: "I'm sorry, I can't check the calendar just now, so I haven't changed it.",
    Line.ASK_REQUEST_UNCHECKED: (
        "I can't check the calendar just now, so the team has to confirm it. Shall I request it?"
    ),
    Line.ASK_REQUEST_APPROVAL: "The team has to approve this one. Shall I request it?",
    Line.BOOKED: "You're booked in, for {day}, at {time}.",
    Line.BOOKED_FOR: "That's booked, for {name}, on {day}, at {time}.",
    Line.MOVED: "That's moved. It's now on {day}, at {time}.",
    Line.AMENDED: "That's changed. It's now {service}, for {name}, on {day}, at {time}.",
    Line.CANCELLED: "That's cancelled.",
    Line.REQUESTED: (
        "I've requested that, for {day}, at {time}. It isn't confirmed until the team approves it."
    ),
    Line.ALREADY_BOOKED: "That is already yours. You have {service}, on {day}, at {time}.",
    Line.ALREADY_REQUESTED: (
        "That request is already yours. It's for {service}, on {day}, at {time}, and is waiting for approval."
    ),
    Line.WENT_THROUGH: "Yes, that went through. You're booked for {service}, on {day}, at {time}.",
    Line.WENT_THROUGH_FOR: "Yes, that went through. {name} is booked for {service}, on {day}, at {time}.",
    Line.CANCEL_WENT_THROUGH: "Yes, that went through. I've cancelled {service}, on {day}, at {time}.",
    Line.REQUEST_WENT_THROUGH: (
        "Your request went through, for {service}, on {day}, at {time}. It still needs the team's approval."
    ),
    Line.RECAP_BOOKED: "So you're booked for {service}, on {day}, at {time}.",
    Line.RECAP_BOOKED_FOR: "{name} is booked for {service}, on {day}, at {time}.",
    Line.RECAP_CANCELLED: "I've cancelled {service}, on {day}, at {time}.",
    Line.RECAP_REQUESTED: "So your request is waiting for approval, for {day}, at {time}.",
    Line.RECAP_PASSED_ON: "So your request is with the team, and isn't booked yet.",
    Line.NOTHING_CHANGED: "I haven't changed any appointment.",
    Line.NOTHING_ELSE_CHANGED: "I haven't changed anything else.",
    Line.NOT_BOOKED: "I haven't made that appointment.",
    Line.NO_OTHER_BOOKING: "I haven't booked anything else.",
    Line.NOT_SURE: "I'm sorry, I'm not sure whether that went through.",
    Line.DIARY_DOWN: "I'm sorry, I can't get to the diary just now, so I haven't made the appointment.",
    Line.DIARY_DOWN_FOR_CHANGE: "I'm sorry, I can't get to the diary just now, so I haven't changed it.",
    Line.CHANGED_MEANWHILE: (
        "I'm sorry, someone else has just altered that appointment, so I haven't changed it."
    ),
    Line.CANNOT_BOOK_THAT: "I'm sorry, I can't make that appointment myself.",
    Line.PASSED_ON: "I've left a note for the team.",
    Line.PASSED_TO_THEM: "I've left them a note.",
    Line.REQUEST_PASSED_ON: (
        "I've left your request for the team. It isn't booked until they confirm it with you."
    ),
    Line.PLEASE_CALL_BACK: "Please call again a little later.",
    Line.DROPPED: "No problem, I'll leave that.",
    Line.STARTING_AGAIN: "No problem, let's start again.",
    Line.LEFT_AS_IT_IS: "No problem, it stays as it is.",
    Line.HOURS: "Our hours are, {hours}.",
    Line.HOURS_ON_DAY: "We're open that day, from {hours}.",
    Line.CLOSED_ON_DAY: "We're closed that day.",
    Line.NEXT_OPEN: "After that, we're open on {weekday}, from {time}.",
    Line.ADDRESS: "We're at {address}.",
    Line.PRICE: "The price for {service} is {price}.",
    Line.TAKES: "It takes about {length}.",
    Line.IS_WITH: "It's with {staff}.",
    Line.WOULD_BE_WITH: "It would be with {staff}.",
    Line.WORKS_ON: "{staff} is usually in on {days}.",
    Line.COME_AT: "We're expecting you on {day}, at {time}.",
    Line.WHY_PHONE: "It's so the team can reach you if anything changes.",
    Line.WHY_PROOF: "It's so that nobody else can get at the appointment.",
    Line.WHY_QUESTION: "It helps the team to prepare, but we can skip it.",
    Line.AUTOMATED: "I'm an automated receptionist, not a person.",
    Line.THIS_IS: "You've reached {business}.",
    Line.WRONG_NUMBER: "No problem. This is {business}.",
    Line.ARE_YOU_A_PERSON: "This is {business}. If someone's there, how can I help?",
    Line.EMERGENCY: "If this is an emergency, please hang up and call the emergency services now.",
    Line.DO_NOT_KNOW: "I'm sorry, I don't know that.",
    Line.ASK_IS_THAT: "Just to be sure, is that {name}?",
    Line.ASK_USUAL: "Is it for {service}, like last time?",
    Line.ASK_USUAL_STAFF: "Would you like {staff} again?",
    Line.ASK_TO_RESUME: "Last time, we didn't finish booking {booking}. Shall we carry on with that?",
    Line.ASK_CALLERS_NAME: "And what's your name?",
    Line.THE_CHOICES: "It can be {choices}.",
    Line.READ_BACK_ACTION: "Just to check, you want us to {action}.",
    Line.ASK_ACTION: "Shall I go ahead?",
    Line.ASK_ACTION_APPROVAL: "The team has to approve that. Shall I send it to them?",
    Line.ACTION_DONE: "That's been seen to.",
    Line.ACTION_HELD: "I've left that for the team. It won't happen until they approve it.",
    Line.ACTION_FAILED: "I'm sorry, I couldn't do that.",
    Line.ACTION_REPEATED: "You asked for that earlier in this call.",
    Line.NOT_AS_ASKED: "I haven't gone ahead, as that's one for the team.",
    Line.CANNOT_UNDO: "I'm sorry, I can't change that from here, but the team can.",
    Line.CANNOT_FIND_OUT: "I'm sorry, I can't find that from here, but the team can check.",
    Line.ASK_WHOSE: "What name is the appointment under?",
    Line.ASK_WHOSE_AGAIN: "I can't match that from this phone yet. Could you spell the name it's under?",
    Line.SECURITY_CHECK: "Just to check it's you.",
    Line.ASK_WHICH_APPOINTMENT: "Which one do you mean?",
    Line.ASK_THAT_APPOINTMENT: "Is that the one?",
    Line.NOT_THAT_ONE: "I can't see that one.",
    Line.ALREADY_THEN: "That's when it is now.",
    Line.YOU_HAVE: "I've found it. You have {service}, on {day}, at {time}.",
    Line.YOU_ALSO_HAVE: "You also have {service}, on {day}, at {time}.",
    Line.THEY_HAVE: "I've found it. {name} has {service}, on {day}, at {time}.",
    Line.THERE_IS: "There's {service}, on {day}, at {time}.",
    Line.THERE_IS_ALSO: "There's also {service}, on {day}, at {time}.",
    Line.AND_MORE: "There are more after that.",
    Line.AWAITS_APPROVAL: "That one is still waiting for approval.",
    Line.CANNOT_LOOK: "I'm sorry, I can't get to the diary just now, but the team can check.",
    Line.NOT_FOUND: "I can't find it from this phone with those details, but the team can check.",
    Line.NO_OTHER_FOUND: "I can't find that one from here, but the team can check.",
    Line.KEPT_ELSEWHERE: "I can't see the diary myself, but I can ask the team.",
    Line.TOO_LATE_TO_CHANGE: ("I'm sorry, with less than {notice} to go, only the team can change it."),
    Line.ALREADY_BEGUN: "That one has already begun, so only the team can change it.",
    Line.MOVE_NEEDS_APPROVAL: "It stands for now, as only the team can move that one.",
    Line.PUTTING_THROUGH: "I'll put you through. Please hold.",
    Line.TRYING_THEM: "I'll try {staff} for you. Please hold.",
    Line.CANNOT_SEE_THAT: "I can't see that from here.",
    Line.URGENT_THROUGH: "That sounds urgent, so I'll put you through now. Please hold.",
    Line.TAKING_OVER: "Someone from the team would like to speak to you.",
    Line.NOT_TAKEN_OVER: "I'm sorry, they couldn't pick up after all.",
    Line.NOBODY_FREE: "I'm sorry, nobody is free just now, but I can take a message.",
    Line.CLOSED_NOW: "We're closed just now, but I can take a message.",
    Line.CANNOT_REACH_THEM: "I can't reach {staff} just now, but I can take a message.",
    Line.URGENT_NOBODY: "I can't reach anyone just now, so I'll leave the team an urgent message.",
    Line.STAFF_BRIEF: "Call for {business}, from {caller}. {why} Press 1 to take it.",
    Line.BRIEF_SAID: "They said: {words}",
    Line.BRIEF_URGENT: "It's urgent. They said: {words}",
    Line.BRIEF_WANTS_PERSON: "They asked for a person.",
    Line.BRIEF_NOT_UNDERSTOOD: "The receptionist couldn't understand them.",
    Line.BRIEF_FAULT: "The receptionist has a fault.",
    Line.BRIEF_BUSY: "The receptionist is busy.",
    Line.VOICEMAIL: "Nobody is free just now. Please leave your name, number and message after the tone.",
    Line.URGENT_TAKEN: "I've left that for the team, marked urgent.",
    Line.OFFER_MESSAGE: "Would you like to leave a message for the team?",
    Line.ASK_MESSAGE: "What would you like me to tell the team?",
    Line.ASK_MESSAGE_FOR: "What would you like me to tell {staff}?",
    Line.ASK_MESSAGE_NAME: "And who shall I say it's from?",
    Line.MESSAGE_TAKEN: "I've left that message for the team.",
    Line.LATE_TAKEN: "Thanks for letting us know. I've left a note for the team that you're on your way.",
    Line.NAME_ADDED: "Thanks, I've added that.",
    # One clause, so that half of it is never left hanging before the answer.
    Line.HOLD: "One moment please.",
    Line.STILL_HOLDING: "Thanks for waiting, I'm still working on it.",
    Line.TAKE_YOUR_TIME: "Of course, take your time.",
    Line.SLOWING_DOWN: "Of course, I'll slow down.",
    Line.WELCOME: "You're welcome.",
    Line.NOT_CAUGHT: "Sorry, I didn't catch that.",
    Line.NOT_CAUGHT_AGAIN: "I'm sorry, I still didn't get that.",
    Line.ASK_KIND_OF_HELP: (
        "Sorry, I didn't quite follow. Is it about an appointment, or shall I take a message?"
    ),
    Line.HINT_REQUEST: "Please tell me in a few words, like book an appointment, or leave a message.",
    Line.HINT_SERVICE: "Please say just the name of the service.",
    Line.HINT_WHEN: "Please say just a day and a time, like Friday at ten.",
    Line.HINT_NAME: "Please spell the name, one letter at a time.",
    Line.HINT_PHONE: "Please key in the number, or press the pound key to go without one.",
    Line.HINT_CHOICE: "Please say the time you want, or press 1 for the first, 2 for the second, and so on.",
    Line.HINT_READ_BACK: "Say yes or press 1 to go ahead, or say no or press 2 to change it.",
    Line.HINT_YES_NO: "Please say yes or no, or press 1 for yes and 2 for no.",
    Line.HINT_MESSAGE: "Please say your message now.",
    Line.HINT_BIRTH_DATE: "Please say the month, the day and the year, like May 9th, 1962.",
    Line.HINT_CODE: "Please say it one letter or number at a time.",
    Line.CANNOT_UNDERSTAND: "I'm sorry, I'm having trouble understanding.",
    Line.PLEASE_CALL_AGAIN: "I'm sorry, I still can't make that out.",
    Line.KEYPAD: "Let's try the keypad.",
    Line.NO_SUCH_KEY: "Sorry, that isn't one of the choices.",
    Line.KEY_OPTION: "For {option}, press {key}.",
    Line.KEY_REQUESTS: (
        "To book an appointment, press 1. To leave a message, press 2. To finish, press 3. "
        "To move an appointment, press 4, or to cancel one, 5."
    ),
    Line.KEY_CHANGES: "To change the day, press 1. The time, 2. The service, 3. The name, 4.",
    Line.KEY_YES_NO: "Press 1 for yes, or 2 for no.",
    Line.KEY_NAME: "Or press 1 to go by your phone number.",
    Line.KEY_SKIP: "Or press the pound key to skip this.",
    Line.KEY_OTHER_DAY: "For another day, press 8.",
    Line.KEY_MORE: "For more, press 9.",
    Line.KEY_MORNING: "the morning",
    Line.KEY_AFTERNOON: "the afternoon or later",
    Line.KEY_ANYONE: "anyone",
    Line.STILL_THERE: "Are you still there?",
    Line.NOTHING_HEARD: "I can't hear anything on the line.",
    Line.CANNOT_HEAR: "I still can't hear you, so I'll end the call.",
    Line.WRAP_UP: "I'll need to finish this call soon.",
    Line.LAST_WRAP_UP: "This is the last thing I can help with on this call.",
    Line.OUT_OF_TIME: "I'm sorry, I have to end the call here.",
    Line.WENT_WRONG: "I'm sorry, something has gone wrong on our side.",
    Line.BUSY: "I'm sorry, our receptionist is busy.",
    Line.GOODBYE: "Thanks for calling. Goodbye.",
}

# Consent is to the exact change, so these lines may not leave out any of their blanks.
_MUST_KEEP_BLANKS = {
    Line.READ_BACK,
    Line.READ_BACK_MOVE,
    Line.READ_BACK_NEW_TIME,
    Line.READ_BACK_AMEND,
    Line.READ_BACK_CANCEL,
    Line.READ_BACK_REQUEST,
    Line.READ_BACK_ACTION,
    Line.WITH_STAFF,
    Line.AS_A_DROP_OFF,
    Line.OFFER_DROP_OFF,
    Line.OFFER,
    Line.OFFER_NEAREST,
    Line.OFFER_DAY,
}


def blanks_in(template: str) -> set[str]:
    """The names in braces. Raises ValueError on anything fancier than a name."""
    fields = [field[1:] for field in Formatter().parse(template) if field[1] is not None]
    if any(spec or conversion for _, spec, conversion in fields):
        raise ValueError("only a name may stand between braces")
    return {str(name) for name, _, _ in fields}


def check_rewording(line: Line, text: str) -> None:
    """Raises ValueError unless the text can stand in for the line."""
    if not any(character.isalpha() for character in text):
        raise ValueError("there is nothing here to say")
    try:
        used = blanks_in(text)
    except ValueError:
        raise ValueError("braces must come in pairs around a name, as in {business}") from None
    usual = blanks_in(DEFAULT_WORDING[line])
    if unknown := used - usual - {"business"}:
        raise ValueError(f"this line has no {_listed(unknown)}; it can use {_listed(usual | {'business'})}")
    if line in _MUST_KEEP_BLANKS and (missing := usual - used):
        raise ValueError(f"callers must hear every detail, so this line needs {_listed(missing)}")


def _listed(blanks: set[str]) -> str:
    return ", ".join(f"{{{blank}}}" for blank in sorted(blanks))
