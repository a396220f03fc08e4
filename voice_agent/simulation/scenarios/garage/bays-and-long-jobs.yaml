# Counted bays, long jobs, notice and approval.
business: ../businesses/garage.yaml
now: 2027-04-07 09:00    # A Wednesday
from: "+13035550142"

scenarios:
  - name: The second bay takes a car at the same time
    diary:
      - {name: Wade Tucker, service: brake job, start: 2027-04-08 09:00}
    caller:
      opens: I need an oil change tomorrow at ten.
      answers:
        name: Carla Ruiz
        read_back: Yep.
        request: No, that's it.
    expect:
      diary:
        - {name: Wade Tucker, service: brake job, start: 2027-04-08 09:00}
        - {name: Carla Ruiz, service: oil change, start: 2027-04-08 10:00}
      inbox: []
      never_said: [sorry]
      ended: goodbye

  - name: With both bays in use the first free time is offered
    diary:
      - {name: Wade Tucker, service: brake job, start: 2027-04-08 08:00}
      - {name: June Abbott, service: brake job, start: 2027-04-08 08:00}
    caller:
      opens: Can I get my oil changed tomorrow at ten?
      answers:
        choice: Eleven works.
        name: Dale Hooper
        read_back: Sounds good.
        request: Nope, that'll do it.
    expect:
      diary:
        - {name: Wade Tucker, service: brake job, start: 2027-04-08 08:00}
        - {name: June Abbott, service: brake job, start: 2027-04-08 08:00}
        - {name: Dale Hooper, service: oil change, start: 2027-04-08 11:00}
      inbox: []
      said: [nearest]
      ended: goodbye

  - name: The one rack stays blocked through its reset time
    diary:
      - {name: Wade Tucker, service: wheel alignment, start: 2027-04-09 09:00}
    caller:
      opens: I'd like an alignment Friday at ten.
      answers:
        choice: Ten thirty, I guess.
        name: Tess Yoder
        read_back: Yes, go ahead.
        request: That's all, thanks.
    expect:
      diary:
        - {name: Wade Tucker, service: wheel alignment, start: 2027-04-09 09:00}
        - {name: Tess Yoder, service: wheel alignment, start: 2027-04-09 10:30}
      inbox: []
      said: [nearest]
      ended: goodbye

  - name: A long job that would run past closing starts earlier
    caller:
      opens: I need new brakes. Can I bring it in Friday at four?
      answers:
        choice: Two thirty, then.
        name: Marcus Bell
        read_back: Yep.
        request: No, I'm good.
    expect:
      diary:
        - {name: Marcus Bell, service: brake job, start: 2027-04-09 14:30}
      inbox: []
      said: [before we close]
      ended: goodbye

  - name: A six-hour job cannot go on a short Saturday and is only requested
    caller:
      opens: Could you do my timing belt Saturday at eight?
      answers:
        choice: Okay, Monday at eight.
        name: Lyle Benson
        read_back: Sounds good.
        request: No, that's it.
    expect:
      diary:
        - {name: Lyle Benson, service: timing belt, start: 2027-04-12 08:00, status: requested}
      inbox: [approval]
      said: [isn't confirmed]
      never_said: [booked in]
      ended: goodbye

  - name: A request that awaits approval is looked up as one
    diary:
      - {name: Lyle Benson, service: timing belt, start: 2027-04-12 08:00, phone: "+13035550142", status: requested}
    caller:
      opens: This is Lyle Benson, I'm checking whether my appointment is confirmed.
      answers:
        request: Nope, that'll do it.
    expect:
      diary:
        - {name: Lyle Benson, service: timing belt, start: 2027-04-12 08:00, status: requested}
      said: [waiting for approval]
      inbox: []
      ended: goodbye

  - name: Too little notice is explained
    caller:
      opens: Can I get an oil change in half an hour?
      answers:
        choice: One o'clock today, then.
        name: Nina Patel
        read_back: Yep.
        request: That's all, thanks.
    expect:
      diary:
        - {name: Nina Patel, service: oil change, start: 2027-04-07 13:00}
      inbox: []
      said: [too soon]
      ended: goodbye

  - name: A date past the horizon is refused and the caller may leave it
    caller:
      opens: I'd like an inspection on June 15th at nine.
      answers:
        choice: No, forget it, I'll call closer to the time.
        when: No, forget it, I'll call closer to the time.
        request: No, I'm good.
    expect:
      diary: []
      inbox: []
      said: [too far ahead]
      ended: goodbye

  - name: A time that has passed today is not moved to tomorrow unasked
    now: 2027-04-07 13:00
    caller:
      opens: Oil change today at eight a.m., please.
      answers:
        choice: Oh, I meant tomorrow at eight.
        name: Russ Keller
        read_back: Yes, go ahead.
        request: No, that's it.
    expect:
      diary:
        - {name: Russ Keller, service: oil change, start: 2027-04-08 08:00}
      inbox: []
      said: [past]
      ended: goodbye

  - name: A service that the garage does not offer is not booked as another
    caller:
      opens: I'd like to book a windshield replacement.
      answers:
        service: No, none of those. Never mind.
        yes_no: No, thanks.
        request: Nope, that'll do it.
    expect:
      diary: []
      never_said: [Shall I book, What day]
      ended: goodbye
