# Days with nothing to offer, and callers whom we cannot help.
business: ../businesses/salon.yaml
now: 2027-10-05 10:00    # A Tuesday
from: "+447700900142"

scenarios:
  - name: A service whose only stylist is away is offered on another day
    caller:
      opens: I'd like a bridal trial on the 24th of November at ten.
      answers:
        choice: The 30th of November at ten, then.
        name: Imogen Frost
        read_back: Yes, please.
        request: No, that's all, thanks.
    expect:
      diary:
        - {name: Imogen Frost, service: bridal trial, start: 2027-11-30 10:00, staff: Priya, status: requested}
      inbox: [approval]
      said: [nobody who does that]
      ended: goodbye

  - name: A day that is booked solid leads to another day
    now: 2027-12-01 10:00
    diary:
      - {name: Judith Crane, service: bridal trial, start: 2027-12-24 09:00, staff: Priya}
      - {name: Anita Desai, service: bridal trial, start: 2027-12-24 11:00, staff: Priya}
    caller:
      opens: Have you any room for a colour on the 24th?
      answers:
        choice: The 23rd at ten would do.
        name: Fiona Drake
        read_back: Yes, lovely.
        request: That's everything, cheers.
    expect:
      diary:
        - {name: Judith Crane, service: bridal trial, start: 2027-12-24 09:00, staff: Priya}
        - {name: Anita Desai, service: bridal trial, start: 2027-12-24 11:00, staff: Priya}
        - {name: Fiona Drake, service: colour, start: 2027-12-23 10:00}
      inbox: []
      said: [full]
      ended: goodbye

  - name: A reaction to a colour after closing is left as urgent
    now: 2027-10-05 21:00
    caller:
      opens: I had my colour done today and now my scalp is burning.
      answers:
        name: Sophie Tran
        message: It's really sore, please ring me first thing.
        request: No, thanks very much.
    expect:
      diary: []
      inbox: [{kind: urgent, says: scalp}]
      never_said: [9 9 9, put you through]
      ended: goodbye

  - name: A caller who is never understood after closing gets the fixed goodbye
    now: 2027-10-04 12:00
    caller:
      says:
        - /unclear So the um
        - /unclear So the um
        - /unclear So the um
        - /unclear So the um
        - /unclear So the um
        - /press 7
        - /press 7
        - /press 7
        - /press 7
    expect:
      diary: []
      never_said: [put you through]
      reason: not_understood
      ladder: [keypad, person, message, goodbye]
      ended: goodbye
