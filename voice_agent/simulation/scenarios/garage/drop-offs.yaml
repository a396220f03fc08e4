# Jobs that are left for the day, with a daily limit and questions of their own.
business: ../businesses/garage.yaml
now: 2027-04-07 09:00    # A Wednesday
from: "+13035550142"

scenarios:
  - name: A drop-off asks for a day and the plate, and no time
    caller:
      opens: My truck's due for its annual service.
      answers:
        when: Friday.
        choice: Friday.
        name: Hank Dawson
        code: K L M four eight two one.
        yes_no: Yes.
        read_back: Yep.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Hank Dawson, service: full service, start: 2027-04-09 07:30, answers: {registration: KLM4821}}
      inbox: []
      said: [drop]
      never_said: [What time, day and time]
      ended: goodbye

  - name: A repair keeps the plate and the fault
    caller:
      opens: Can I drop my car off Monday for a repair? It's Carla Ruiz.
      answers:
        code: B as in boy, T as in Tom, X, double seven, three.
        message: It makes a grinding noise when I turn left.
        yes_no: That's right.
        read_back: Yes.
        request: No, thank you.
    expect:
      diary:
        - {name: Carla Ruiz, service: repair, start: 2027-04-12 07:30, answers: {registration: BTX773, what is wrong: It makes a grinding noise when I turn left}}
      inbox: []
      ended: goodbye

  - name: A day at its limit leads to another day
    diary:
      - {name: Wade Tucker, service: full service, start: 2027-04-09 07:30, phone: "+13035550188"}
      - {name: June Abbott, service: full service, start: 2027-04-09 07:30, phone: "+13035550188"}
    caller:
      opens: I'd like to bring it in Friday for a full service.
      answers:
        choice: Monday, then.
        name: Ray Castillo
        code: 7ABC123
        yes_no: Yes.
        read_back: Yes.
        request: No, that's all.
    expect:
      diary:
        - {name: Wade Tucker, service: full service, start: 2027-04-09 07:30}
        - {name: June Abbott, service: full service, start: 2027-04-09 07:30}
        - {name: Ray Castillo, service: full service, start: 2027-04-12 07:30}
      inbox: []
      said: [we're full]
      ended: goodbye

  - name: A drop-off is not moved onto a full day
    diary:
      - {name: Wade Tucker, service: full service, start: 2027-04-09 07:30, phone: "+13035550188"}
      - {name: June Abbott, service: full service, start: 2027-04-09 07:30, phone: "+13035550188"}
      - {name: Gloria Stein, service: full service, start: 2027-04-13 07:30, phone: "+13035550142"}
    caller:
      opens: It's Gloria Stein. Could I bring my service forward to Friday?
      answers:
        choice: No, leave it where it is.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Wade Tucker, service: full service, start: 2027-04-09 07:30}
        - {name: June Abbott, service: full service, start: 2027-04-09 07:30}
        - {name: Gloria Stein, service: full service, start: 2027-04-13 07:30}
      inbox: []
      said: [we're full]
      never_said: [That's moved]
      ended: goodbye

  - name: A moved drop-off keeps its plate without asking again
    diary:
      - {name: Earl Jacobs, service: full service, start: 2027-04-13 07:30, answers: {registration: KLM4821}, phone: "+13035550142"}
    caller:
      opens: Earl Jacobs here, I need to reschedule to Thursday the 15th.
      answers:
        read_back: Yes.
        request: No, thank you.
    expect:
      diary:
        - {name: Earl Jacobs, service: full service, start: 2027-04-15 07:30, answers: {registration: KLM4821}}
      inbox: []
      never_said: [license plate]
      ended: goodbye

  - name: A plate that is read back wrong is given again
    caller:
      opens: It's Nina Patel, a major service on Monday, please.
      answers:
        code: [M P four five six., "N for November, P, four five six."]
        yes_no: [No., Yes.]
        read_back: Yes.
        request: No, that's all.
    expect:
      diary:
        - {name: Nina Patel, service: full service, start: 2027-04-12 07:30, answers: {registration: NP456}}
      inbox: []
      ended: goodbye

  - name: A caller who does not know the plate is still booked
    caller:
      opens: This is Russ Keller, I want to book a full service for Tuesday.
      answers:
        code: Oh gosh, I don't know it off the top of my head.
        read_back: Yes.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Russ Keller, service: full service, start: 2027-04-13 07:30}
      inbox: []
      never_said: [didn't catch]
      ended: goodbye

  - name: Never mind at the plate books nothing
    caller:
      opens: Wendy Zhao, full service on Monday.
      answers:
        code: You know what, forget it, I'll call back later.
        request: No, thank you.
    expect:
      diary: []
      inbox: []
      never_said: [booked in]
      ended: goodbye

  - name: A competent model asks a repair's questions
    model: competent
    caller:
      opens: I need to book a repair for Tuesday.
      answers:
        name: Curtis Lane
        code: Four four two, J K L.
        message: The heater only blows cold.
        yes_no: Yes.
        read_back: Yes.
        request: No, that's all.
    expect:
      diary:
        - {name: Curtis Lane, service: repair, start: 2027-04-13 07:30, answers: {registration: 442JKL}}
      inbox: []
      ended: goodbye
      ladder: []

  - name: Asking whether the work is finished reaches the shop
    caller:
      opens: I left my Honda with you this morning. Have you finished with it?
    expect:
      diary: []
      inbox: []
      never_said: [is ready, Which day, What day]
      ended: transfer
