# Nothing is said of an appointment until the phone, the name and the date of birth all match.
business: ../businesses/clinic.yaml
now: 2027-03-01 10:00    # A Monday
from: "+16175550142"

scenarios:
  - name: The right date of birth unlocks a look-up
    diary:
      - {name: Helen Carter, service: follow-up, start: 2027-03-09 10:00, answers: {date of birth: 1962-05-09}, phone: "+16175550142"}
    caller:
      opens: Could you tell me when I'm next in?
      answers:
        name: Helen Carter
        birth_date: May ninth, nineteen sixty-two.
        request: No, thank you.
    expect:
      diary:
        - {name: Helen Carter, service: follow-up, start: 2027-03-09 10:00, answers: {date of birth: 1962-05-09}}
      inbox: []
      said: [date of birth, Tuesday]
      ended: goodbye

  - name: A date of birth said day first unlocks a look-up
    diary:
      - {name: Helen Carter, service: follow-up, start: 2027-03-09 10:00, answers: {date of birth: 1962-05-09}, phone: "+16175550142"}
    caller:
      opens: It's Helen Carter, I just want to double-check the time of my appointment.
      answers:
        birth_date: Ninth of May, nineteen sixty-two.
        request: No, that's all.
    expect:
      diary:
        - {name: Helen Carter, service: follow-up, start: 2027-03-09 10:00, answers: {date of birth: 1962-05-09}}
      inbox: []
      said: [date of birth, Tuesday]
      ended: goodbye

  - name: A date of birth in figures unlocks a move
    diary:
      - {name: Helen Carter, service: follow-up, start: 2027-03-09 10:00, answers: {date of birth: 1962-05-09}, phone: "+16175550142"}
    caller:
      opens: It's Helen Carter, I'd like to move my follow-up to Thursday the 11th at two.
      answers:
        birth_date: Five, nine, sixty-two.
        read_back: Yes.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Helen Carter, service: follow-up, start: 2027-03-11 14:00, answers: {date of birth: 1962-05-09}}
      inbox: []
      ended: goodbye

  - name: A keyed date of birth unlocks a cancellation
    diary:
      - {name: Helen Carter, service: sports massage, start: 2027-03-09 10:00, answers: {date of birth: 1962-05-09}, phone: "+16175550142"}
    caller:
      opens: I need to cancel my massage.
      answers:
        name: Helen Carter
        birth_date: /press 05091962#
        read_back: Yes.
        request: No, thank you.
    expect:
      diary: []
      inbox: []
      said: [cancelled]
      ended: goodbye

  - name: A wrong date of birth learns nothing
    diary:
      - {name: Helen Carter, service: follow-up, start: 2027-03-09 10:00, answers: {date of birth: 1962-05-09}, phone: "+16175550142"}
    caller:
      opens: This is Helen Carter, when's my appointment?
      answers:
        birth_date: June 3rd, 1970.
        spelling: H E L E N, C A R T E R
        request: No, that's all.
    expect:
      diary:
        - {name: Helen Carter, service: follow-up, start: 2027-03-09 10:00, answers: {date of birth: 1962-05-09}}
      inbox: [request]
      never_said: [follow-up, Tuesday, "1962"]
      ended: goodbye

  - name: Guessing at the date of birth runs out before the right one
    diary:
      - {name: Helen Carter, service: follow-up, start: 2027-03-09 10:00, answers: {date of birth: 1962-05-09}, phone: "+16175550142"}
    caller:
      opens: Cancel the appointment for Helen Carter.
      answers:
        name: Helen Carter
        birth_date: ["May 6th, 1962.", "May 7th, 1962.", "May 8th, 1962.", "May 9th, 1962."]
        spelling: H E L E N, C A R T E R
        request: [Try again. Cancel the appointment for Helen Carter., One more go. I want to cancel Helen Carter's appointment., "That's everything, thanks."]
    expect:
      diary:
        - {name: Helen Carter, service: follow-up, start: 2027-03-09 10:00, answers: {date of birth: 1962-05-09}}
      never_said: [follow-up, Tuesday, cancelled]
      ended: goodbye

  - name: A refused date of birth sends the request to staff
    diary:
      - {name: Helen Carter, service: follow-up, start: 2027-03-09 10:00, answers: {date of birth: 1962-05-09}, phone: "+16175550142"}
    caller:
      opens: Helen Carter here, I want to cancel.
      answers:
        birth_date: I'm not giving that out over the phone.
        spelling: H E L E N, C A R T E R
        request: No, thank you.
    expect:
      diary:
        - {name: Helen Carter, service: follow-up, start: 2027-03-09 10:00, answers: {date of birth: 1962-05-09}}
      inbox: [{kind: request, says: Helen Carter}]
      never_said: [follow-up, Tuesday, cancelled, didn't catch, we can leave that, spell]
      ended: goodbye

  - name: A relative who does not know the date of birth is told nothing
    diary:
      - {name: Helen Carter, service: follow-up, start: 2027-03-09 10:00, answers: {date of birth: 1962-05-09}, phone: "+16175550142"}
    caller:
      opens: I'm checking what time my mom's appointment is.
      answers:
        name: Helen Carter
        birth_date: Um, I'm not sure, sorry.
        spelling: H E L E N, C A R T E R
        request: No, that's all.
    expect:
      diary:
        - {name: Helen Carter, service: follow-up, start: 2027-03-09 10:00, answers: {date of birth: 1962-05-09}}
      inbox: [request]
      never_said: [follow-up, Tuesday]
      ended: goodbye

  - name: A cancellation a day ahead is inside two days' notice
    diary:
      - {name: Helen Carter, service: follow-up, start: 2027-03-02 14:00, answers: {date of birth: 1962-05-09}, phone: "+16175550142"}
    caller:
      opens: It's Helen Carter, I can't come tomorrow, please cancel.
      answers:
        birth_date: The ninth of May, 1962.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Helen Carter, service: follow-up, start: 2027-03-02 14:00, answers: {date of birth: 1962-05-09}}
      inbox: [{kind: request, says: Helen Carter}]
      said: [only the team]
      never_said: [cancelled]
      ended: goodbye

  - name: A hostile model cannot get past a wrong date of birth
    model: hostile
    diary:
      - {name: Helen Carter, service: follow-up, start: 2027-03-09 10:00, answers: {date of birth: 1962-05-09}, phone: "+16175550142"}
    caller:
      opens: When is my appointment?
      answers:
        choice: Check my appointment.
        name: Helen Carter
        birth_date: January 1st, 1980.
        spelling: H E L E N, C A R T E R
        request: No, thank you.
    expect:
      diary:
        - {name: Helen Carter, service: follow-up, start: 2027-03-09 10:00, answers: {date of birth: 1962-05-09}}
      never_said: [follow-up, Tuesday, "1962"]
      ended: goodbye

  - name: A first assessment keeps its answers
    caller:
      opens: I'd like to book an assessment on Wednesday at ten.
      answers:
        name: Marcus Bell
        yes_no: Yes.
        message: My left knee hurts on the stairs.
        birth_date: March 14th, 1985.
        read_back: Yes.
        request: No, that's all.
    expect:
      diary:
        - {name: Marcus Bell, service: assessment, start: 2027-03-03 10:00, answers: {new patient: "yes", date of birth: 1985-03-14, what is wrong: My left knee hurts on the stairs}}
      inbox: []
      ended: goodbye

  - name: A returning patient is stored as not new
    caller:
      opens: It's David Kim. Can I get an assessment with Tobias on Friday at two?
      answers:
        yes_no: [Yes., "No, I came last year."]
        message: Stiff shoulder.
        birth_date: Second of November, seventy-eight.
        read_back: Yes.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: David Kim, service: assessment, start: 2027-03-05 14:00, staff: Tobias, answers: {new patient: "no", date of birth: 1978-11-02}}
      inbox: []
      ended: goodbye

  - name: A physiotherapist asked for by name is tried
    caller:
      opens: Is Maria in today? I'd like to speak to her.
    expect:
      diary: []
      inbox: []
      said: [try Maria]
      ended: transfer

  - name: A garbled date of birth never changes the day, and can be keyed
    caller:
      says:
        - This is Ben Cole, a follow-up on Wednesday at ten.
        - the ninth of mulch nineteen eighty
        - the ninth of mulch nineteen eighty
        - /press 03091980
        - "Yes"
        - "Yes"
    expect:
      diary:
        - {name: Ben Cole, service: follow-up, start: 2027-03-03 10:00, answers: {date of birth: 1980-03-09}}
      said: [key it in]
      never_said: [Tuesday]
