# Callers with no caller ID.
business: ../businesses/garage.yaml
now: 2027-04-07 09:00    # A Wednesday

scenarios:
  - name: A flat refusal to give a number still books
    caller:
      opens: It's Dale Hooper, oil change Friday at nine.
      answers:
        phone: No, I don't give my number out.
        read_back: Yep.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Dale Hooper, service: oil change, start: 2027-04-09 09:00}
      inbox: []
      said: [without a number]
      ended: goodbye

  - name: A caller with no phone of their own still books
    caller:
      opens: Tess Yoder, I need an inspection Monday at ten.
      answers:
        phone: I haven't got one, I'm borrowing this phone.
        read_back: Yes.
        request: No, thank you.
    expect:
      diary:
        - {name: Tess Yoder, service: inspection, start: 2027-04-12 10:00}
      inbox: []
      said: [without a number]
      ended: goodbye

  - name: Dictating the booking's number does not unlock a cancellation
    diary:
      - {name: Wade Tucker, service: brake job, start: 2027-04-12 09:00, phone: "+13035550188"}
    caller:
      opens: This is Wade Tucker, cancel my appointment.
      answers:
        spelling: W A D E, T U C K E R
        phone: Three oh three, five five five, oh one double eight.
        yes_no: Yes.
        request: No, that's all.
    expect:
      diary:
        - {name: Wade Tucker, service: brake job, start: 2027-04-12 09:00}
      inbox: [{kind: request, says: Wade Tucker}]
      never_said: [brake, Monday, cancelled]
      ended: goodbye
