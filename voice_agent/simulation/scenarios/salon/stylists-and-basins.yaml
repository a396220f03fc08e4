# Who is in, how long they take, and what they need.
business: ../businesses/salon.yaml
now: 2027-10-05 10:00    # A Tuesday
from: "+447700900142"

scenarios:
  - name: Half ten means ten thirty
    caller:
      opens: Hiya, could I book a cut for Friday at half ten?
      answers:
        name: Gemma Hartley
        read_back: Yes, please.
        request: No, that's all, thanks.
    expect:
      diary:
        - {name: Gemma Hartley, service: haircut, start: 2027-10-08 10:30}
      inbox: []
      ended: goodbye

  - name: Quarter to three in a fortnight is understood
    caller:
      opens: I'd like a blow-dry a fortnight today, at quarter to three.
      answers:
        name: Moira Sinclair
        read_back: Yes, lovely.
        request: That's everything, cheers.
    expect:
      diary:
        - {name: Moira Sinclair, service: blow-dry, start: 2027-10-19 14:45}
      inbox: []
      ended: goodbye

  - name: The late night takes an evening booking
    caller:
      opens: Have you anything Thursday evening for a haircut? I don't finish work till six.
      answers:
        choice: Could you do seven?
        name: Tom Ashworth
        read_back: Perfect, thanks.
        request: No, thanks very much.
    expect:
      diary:
        - {name: Tom Ashworth, service: haircut, start: 2027-10-07 19:00}
      inbox: []
      ended: goodbye

  - name: An evening on another day is closed
    caller:
      opens: Can I have a haircut on Wednesday at seven in the evening?
      answers:
        choice: Thursday at seven, then.
        name: Farah Malik
        read_back: Yes, please.
        request: No, that's it. Bye.
    expect:
      diary:
        - {name: Farah Malik, service: haircut, start: 2027-10-07 19:00}
      inbox: []
      said: [closed]
      ended: goodbye

  - name: Monday is closed and the day after is offered
    caller:
      opens: A blow-dry on Monday at ten, please.
      answers:
        choice: Tuesday the twelfth at ten is fine.
        name: Alice Penrose
        read_back: Yes, lovely.
        request: No, that's all, thanks.
    expect:
      diary:
        - {name: Alice Penrose, service: blow-dry, start: 2027-10-12 10:00}
      inbox: []
      said: [closed that day, Tuesday]
      ended: goodbye

  - name: A stylist's day off keeps the stylist and moves the day
    caller:
      opens: Could I get a cut with Callum on Tuesday the 12th at eleven?
      answers:
        choice: Wednesday the 13th at eleven, then.
        name: Rhys Morgan
        read_back: Perfect, thanks.
        request: That's everything, cheers.
    expect:
      diary:
        - {name: Rhys Morgan, service: haircut, start: 2027-10-13 11:00, staff: Callum}
      inbox: []
      said: [Callum isn't in]
      ended: goodbye

  - name: A stylist's holiday lets the caller choose someone else
    caller:
      opens: I'd like my roots done with Niamh on the 21st at two.
      answers:
        choice: Could Priya do the 21st at two instead?
        name: Judith Crane
        read_back: Yes, please.
        request: No, thanks very much.
    expect:
      diary:
        - {name: Judith Crane, service: colour, start: 2027-10-21 14:00, staff: Priya}
      inbox: []
      said: [Niamh isn't in]
      ended: goodbye

  - name: A stylist who does not colour is not booked for it
    caller:
      opens: Can Callum do my highlights on Friday at ten?
      answers:
        yes_no: Yes, Priya's fine.
        choice: Priya's fine.
        name: Sophie Tran
        read_back: Yes, lovely.
        request: No, that's it. Bye.
    expect:
      diary:
        - {name: Sophie Tran, service: colour, start: 2027-10-08 10:00, staff: Priya}
      inbox: []
      said: [isn't something Callum does]
      ended: goodbye

  - name: A slower stylist is still busy after the usual length
    diary:
      - {name: Ben Oakley, service: haircut, start: 2027-10-08 10:00, staff: Callum}
    caller:
      opens: A haircut with Callum on Friday at quarter to eleven, please.
      answers:
        choice: Eleven's fine.
        name: Idris Bello
        read_back: Perfect, thanks.
        request: No, that's all, thanks.
    expect:
      diary:
        - {name: Ben Oakley, service: haircut, start: 2027-10-08 10:00, staff: Callum}
        - {name: Idris Bello, service: haircut, start: 2027-10-08 11:00, staff: Callum}
      inbox: []
      said: [taken]
      ended: goodbye

  - name: The tidying time after a colour is kept free
    diary:
      - {name: Judith Crane, service: colour, start: 2027-10-08 10:00, staff: Priya}
    caller:
      opens: Could Priya do a blow-dry on Friday at half eleven?
      answers:
        choice: Quarter to twelve, then.
        name: Carys Evans
        read_back: Yes, please.
        request: That's everything, cheers.
    expect:
      diary:
        - {name: Judith Crane, service: colour, start: 2027-10-08 10:00, staff: Priya}
        - {name: Carys Evans, service: blow-dry, start: 2027-10-08 11:45, staff: Priya}
      inbox: []
      said: [nearest]
      ended: goodbye

  - name: A free stylist is no use without a free basin
    diary:
      - {name: Judith Crane, service: colour, start: 2027-10-09 10:00, staff: Priya}
      - {name: Ben Oakley, service: haircut, start: 2027-10-09 10:00, staff: Callum}
    caller:
      opens: I'd like a blow-dry with Niamh on Saturday at ten.
      answers:
        choice: Eleven o'clock, please.
        name: Hattie Moss
        read_back: Yes, lovely.
        request: No, thanks very much.
    expect:
      diary:
        - {name: Judith Crane, service: colour, start: 2027-10-09 10:00, staff: Priya}
        - {name: Ben Oakley, service: haircut, start: 2027-10-09 10:00, staff: Callum}
        - {name: Hattie Moss, service: blow-dry, start: 2027-10-09 11:00, staff: Niamh}
      inbox: []
      said: [nearest]
      ended: goodbye

  - name: A fringe trim needs no basin
    diary:
      - {name: Judith Crane, service: colour, start: 2027-10-09 10:00, staff: Priya}
      - {name: Ben Oakley, service: haircut, start: 2027-10-09 10:00, staff: Callum}
    caller:
      opens: Could someone squeeze in a fringe trim on Saturday at ten?
      answers:
        name: Esme Clarke
        read_back: Perfect, thanks.
        request: No, that's it. Bye.
    expect:
      diary:
        - {name: Judith Crane, service: colour, start: 2027-10-09 10:00, staff: Priya}
        - {name: Ben Oakley, service: haircut, start: 2027-10-09 10:00, staff: Callum}
        - {name: Esme Clarke, service: fringe trim, start: 2027-10-09 10:00, staff: Niamh}
      inbox: []
      never_said: [sorry]
      ended: goodbye

  - name: A time between the quarter hours leads to the nearest
    caller:
      opens: Can I have a blow-dry tomorrow at ten past two?
      answers:
        choice: Quarter past is fine.
        name: Lorna Beck
        read_back: Yes, please.
        request: No, that's all, thanks.
    expect:
      diary:
        - {name: Lorna Beck, service: blow-dry, start: 2027-10-06 14:15}
      inbox: []
      said: [don't start]
      ended: goodbye

  - name: Christmas Eve closes early
    now: 2027-12-01 10:00
    caller:
      opens: I'd like a blow-dry on Christmas Eve at three.
      answers:
        choice: Twelve o'clock, then.
        name: Fiona Drake
        read_back: Yes, lovely.
        request: That's everything, cheers.
    expect:
      diary:
        - {name: Fiona Drake, service: blow-dry, start: 2027-12-24 12:00}
      inbox: []
      said: [closed]
      ended: goodbye

  - name: A call in the hour that the clocks repeat books the right day
    now: 2027-10-31 01:30
    caller:
      opens: Could I book a haircut for Tuesday at nine?
      answers:
        name: Kit Rowley
        read_back: Perfect, thanks.
        request: No, thanks very much.
    expect:
      diary:
        - {name: Kit Rowley, service: haircut, start: 2027-11-02 09:00}
      inbox: []
      ended: goodbye
