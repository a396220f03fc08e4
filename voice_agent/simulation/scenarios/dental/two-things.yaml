# Callers who say two things in one breath. Neither may be lost.
business: ../businesses/dental.yaml
now: 2027-03-01 10:00    # A Monday
from: "+13125550142"
diary:
  - &cleaning {name: Ben Cole, service: cleaning, start: 2027-03-03 10:00, phone: "+13125550142"}

scenarios:
  - name: An appointment is picked and named at once
    diary:
      - *cleaning
      - &filling {name: Ben Cole, service: filling, start: 2027-03-05 14:00, phone: "+13125550142"}
    caller:
      says: [I need to cancel my appointment, Ben Cole, "The first one, it's under Ben Cole", "Yes"]
    expect:
      diary: [*filling]

  - name: Words that may mean never mind do not cancel
    caller:
      says: [Cancel my cleaning, Ben Cole, scrap that]
    expect:
      diary: [*cleaning]

  - name: Instead, at yet another time
    caller:
      says: [A cleaning on Thursday at nine, Ben Cole, "Instead, but make it Friday at three", "Yes"]
    expect:
      diary: [{name: Ben Cole, service: cleaning, start: 2027-03-05 15:00}]

  - name: Instead of the day that they have
    caller:
      says: [A cleaning on Thursday at nine, Ben Cole, Instead of Wednesday, "Yes"]
    expect:
      diary: [{name: Ben Cole, service: cleaning, start: 2027-03-04 09:00}]

  - name: A booking is taken up again after a move that came first
    caller:
      says:
        - I need a filling
        - Actually, first I need to move my Wednesday cleaning
        - Ben Cole
        - Friday at two
        - "Yes"
        - Thursday at nine
        - "Yes"
    expect:
      diary:
        - {name: Ben Cole, service: filling, start: 2027-03-04 09:00}
        - {name: Ben Cole, service: cleaning, start: 2027-03-05 14:00}

  - name: A cancellation that is raised at a read-back waits its turn
    caller:
      says: [A filling on Friday at two, Ben Cole, Also I need to cancel my appointment, "Yes", "Yes"]
    expect:
      diary: [*filling]

  - name: A party does not displace a request that is waiting
    caller:
      says:
        - I need a filling on Friday at two, and also cancel my Wednesday cleaning
        - It's for me and my son
        - Ben Cole
        - "Yes"
        - Leo Cole
        - "Yes"
        - "Yes"
    expect:
      diary:
        - *filling
        - {name: Leo Cole, service: filling, start: 2027-03-05 15:00}
      said: [That's cancelled]

  - name: Two services with a time each are two bookings
    diary: []
    caller:
      says: [I need a filling on Friday at two and a cleaning on Wednesday at ten, Ben Cole, "Yes", "Yes"]
    expect:
      diary: [*cleaning, *filling]

  - name: A message beside a cancellation reaches staff
    caller:
      says: ["Cancel my Wednesday cleaning, and please have someone ring me about a refund", Ben Cole, "Yes"]
    expect:
      diary: []
      inbox: [{kind: message, says: refund}]

  - name: A message after a yes is no catch
    caller:
      says:
        - A filling on Friday at two
        - Ben Cole
        - Yes please. And could you have someone call me back about my bill?
    expect:
      diary: [*cleaning, *filling]
      inbox: [{kind: message, says: bill}]

  - name: A message that was given with the request is not asked for twice
    caller:
      says: [Could you tell Dr. Okafor I was charged twice and need a refund, "No, that's it", Ben Cole]
    expect:
      diary: [*cleaning]
      inbox: [{kind: message, says: charged twice}]

  - name: A note beside a number is kept
    caller:
      says:
        - A filling on Friday at two
        - Ben Cole
        - Tell the dentist I'm allergic to latex, and my number is 415 555 0166
        - "Yes"
    expect:
      diary: [*cleaning]
      inbox: [{kind: unfinished, says: latex}]

  - name: A number to ring reaches staff with no booking to carry it
    caller:
      says: ["What are your hours?", Ring me on 415 555 0166 rather than this one, Ben Cole, "Yes"]
    expect:
      diary: [*cleaning]
      inbox: [{kind: message, says: "+14155550166"}]

  - name: New questions are progress, even when we cannot answer them
    caller:
      says: ["Do you do veneers?", "No", "Do you do botox?", "No", "Do you do piercings?", "No"]
    expect:
      diary: [*cleaning]
      ladder: []

  - name: Having no English is not a name
    caller:
      says: [A filling on Friday at two, No hablo inglés]
    expect:
      diary: [*cleaning]
      said: [Para hablar con una persona]

  - name: A new time beside the name is taken
    diary: []
    caller:
      says: [A cleaning on Wednesday at nine, "Ben Cole. Oh, actually, could it be ten instead?", "Yes"]
    expect:
      diary: [*cleaning]

  - name: A booking may follow a no to leaving a message
    caller:
      says: ["Do you do veneers?", "No, that's okay. Can you do a filling on Friday at two?", Ben Cole, "Yes"]
    expect:
      diary: [*cleaning, *filling]

  - name: The day after is counted from the appointment
    caller:
      says: ["Can I move my cleaning to the day after, at three?", Ben Cole, "Yes"]
    expect:
      diary: [{name: Ben Cole, service: cleaning, start: 2027-03-04 15:00}]

  - name: The same weekday a week on
    caller:
      says: [Cancel my cleaning, Ben Cole, "Actually, could I move it to the Wednesday after, same time?", "Yes"]
    expect:
      diary: [{name: Ben Cole, service: cleaning, start: 2027-03-10 10:00}]

  - name: A reason does not outweigh leaving it as it is
    caller:
      says:
        - Move my cleaning to Friday at two
        - Ben Cole
        - No, I've just remembered that I work that afternoon. Leave it as it is.
    expect:
      diary: [*cleaning]
      said: [as it is]

  - name: A message that was only announced is asked for afterwards
    caller:
      says:
        - Cancel my Wednesday cleaning, and I'd like to leave a message for Dr. Okafor too
        - Ben Cole
        - "Yes"
        - The new brush is helping.
    expect:
      diary: []
      inbox: [{kind: message, says: new brush}]

  - name: Yes, and the other one cancels both
    diary: [*cleaning, *filling]
    caller:
      opens: Cancel my Wednesday cleaning
      answers: {name: Ben Cole, read_back: ["Yes, and the other one.", "Yes"], request: Goodbye}
    expect:
      diary: []

  - name: The other one is not the one that they described
    diary: [*cleaning, *filling]
    caller:
      says: ["I still want the cleaning on Wednesday, but cancel the other one please", Ben Cole, The filling, "Yes"]
    expect:
      diary: [*cleaning]

  - name: An hour later is counted from the time that they name
    caller:
      says: ["I'm in on Wednesday at ten, can we push that back an hour?", Ben Cole, "Yes"]
    expect:
      diary: [{name: Ben Cole, service: cleaning, start: 2027-03-03 11:00}]

  - name: A day before instead is the new one
    caller:
      says: ["Could we move my cleaning Friday instead, same time?", Ben Cole, "Yes"]
    expect:
      diary: [{name: Ben Cole, service: cleaning, start: 2027-03-05 10:00}]

  - name: Cancelling after a death is no emergency
    caller:
      opens: He's died, I'm afraid. I need to cancel his cleaning.
      answers: {urgency: "No", name: Ben Cole, read_back: "Yes", request: Goodbye}
    expect:
      diary: []

  - name: The one that is to be left alone is not cancelled too
    diary: [*cleaning, *filling]
    caller:
      opens: Scrap my cleaning, would you? Leave the filling alone.
      answers: {name: Ben Cole, read_back: "Yes", request: Goodbye}
    expect:
      diary: [*filling]

  - name: The one that stays is not offered in its place
    diary: [*cleaning, *filling]
    caller:
      opens: Cancel my Wednesday cleaning
      answers: {name: Ben Cole, read_back: ["Yes, just that one. The Friday one stays.", "Yes"], request: Goodbye}
    expect:
      diary: [*filling]

  - name: Being told not to cancel it leaves it standing
    caller:
      says: [Cancel my cleaning, Ben Cole, "Don't cancel it, I'll be there"]
    expect:
      diary: [*cleaning]
      said: [as it is]

  - name: A service that is ruled out is not booked
    caller:
      says: ["A filling on Friday at two, no cleaning this time", Ben Cole, "Yes"]
    expect:
      diary: [*cleaning, *filling]

  - name: Someone who only has a message is not kept in a booking
    caller:
      says:
        - I need an appointment
        - No, sorry, I only want to leave a message
        - Please send me a copy of my bill.
        - Ben Cole
        - Goodbye
    expect:
      diary: [*cleaning]
      inbox: [{kind: message, says: bill}]

  - name: A figure of speech is never hung up on
    caller:
      opens: I've been billed twice and I'd like to take it up with somebody who has a pulse.
      answers: {urgency: "No, it's not an emergency. Put me through to someone, please."}
    expect:
      diary: [*cleaning]
      ended: transfer
      reason: asked_for_person

  - name: Yes, and the Friday one cancels both
    diary: [*cleaning, *filling]
    caller:
      opens: Cancel my Wednesday cleaning
      answers: {name: Ben Cole, read_back: ["Yes. And the Friday one.", "Yes"], request: Goodbye}
    expect:
      diary: []

  - name: What was asked for twice is not looked for once it is cancelled
    diary: [*cleaning, *filling]
    caller:
      opens: I'd like to cancel both of my appointments
      answers: {name: Ben Cole, read_back: ["Yes, and the filling on Friday as well.", "Yes"], request: Goodbye}
    expect:
      diary: []
      inbox: []

  - name: A change that was made is not denied because a later one was not
    diary: [*cleaning, *filling]
    caller:
      says:
        - Cancel my Wednesday cleaning
        - Ben Cole
        - "Yes"
        - Move my filling
        - Never mind
        - Did that go through?
    expect:
      diary: [*filling]
      never_said: [haven't changed any appointment]
