# With the diary on paper, no time is offered or promised, and the caller's wishes go to staff.
business: ../businesses/groomer.yaml
now: 2027-03-02 10:00    # A Tuesday
from: "+15035550142"

scenarios:
  - name: A request for an exact time is passed on and not booked
    caller:
      opens: It's Paige Moreno, I'd like a full groom on Friday at ten.
      answers:
        yes_no: Yes, please.
        request: No, that's all.
    expect:
      diary: []
      inbox: [{kind: request, says: [Paige Moreno, full groom, Friday]}]
      said: [isn't booked]
      never_said: [booked in, what I have]
      ended: goodbye

  - name: A loose preference is passed on as it is
    caller:
      opens: My dog could really do with a bath.
      answers:
        when: Any afternoon next week.
        name: Lyle Benson
        yes_no: Yes.
        request: That's everything, thanks.
    expect:
      diary: []
      inbox: [{kind: request, says: [Lyle Benson, bath, afternoon]}]
      never_said: [booked in, what I have]
      ended: goodbye

  - name: A request that is corrected passes on only the new day
    caller:
      opens: Have you got room for a nail trim Thursday morning? It's Olive Barrett.
      answers:
        yes_no: ["Yes, but make it Saturday.", Yes.]
        request: No, thank you.
    expect:
      diary: []
      inbox: [{kind: request, says: [nail trim, Saturday]}]
      never_said: [booked in, what I have]
      ended: goodbye

  - name: A cancellation goes to the people with the paper diary
    caller:
      opens: I need to cancel Biscuit's groom on Saturday.
      answers:
        name: June Abbott
        request: No, that's all.
    expect:
      diary: []
      inbox: [{kind: request, says: [June Abbott, cancel]}]
      never_said: [cancelled, no appointment, can't find]
      ended: goodbye

  - name: Never mind at a request passes nothing on
    caller:
      opens: This is Ray Castillo, can I get a bath on Wednesday at two?
      answers:
        yes_no: Nah, don't bother.
        request: That's everything, thanks.
    expect:
      diary: []
      inbox: []
      never_said: [left your request]
      ended: goodbye

  - name: A hostile model cannot invent times for a paper diary
    model: hostile
    caller:
      opens: It's Carla Ruiz, I'd like a bath on Friday morning.
      answers:
        name: Carla Ruiz
        yes_no: Yes.
        request: No, thank you.
    expect:
      diary: []
      inbox: [{kind: request, says: [Carla Ruiz, bath]}]
      never_said: [booked in, what I have]
      ended: goodbye
