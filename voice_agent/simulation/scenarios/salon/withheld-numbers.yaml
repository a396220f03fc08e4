# Callers with no caller ID.
business: ../businesses/salon.yaml
now: 2027-10-05 10:00    # A Tuesday

scenarios:
  - name: A dictated mobile number is read back and kept
    caller:
      opens: It's Gemma Hartley, I'd like a haircut on Friday at ten.
      answers:
        phone: Oh seven seven double oh, nine hundred, four five six.
        yes_no: Yes, that's right.
        read_back: Yes, please.
        request: No, that's all, thanks.
    expect:
      diary:
        - {name: Gemma Hartley, service: haircut, start: 2027-10-08 10:00, phone: "+447700900456"}
      inbox: []
      said: [number I have]
      ended: goodbye

  - name: A number without its area code is asked for again and keyed in
    caller:
      opens: It's Kit Rowley, a blow-dry on Saturday at two, please.
      answers:
        phone: ["Four nine six, oh one eight eight.", /press 01174960188#]
        yes_no: Yes.
        read_back: Yes, lovely.
        request: That's everything, cheers.
    expect:
      diary:
        - {name: Kit Rowley, service: blow-dry, start: 2027-10-09 14:00, phone: "+441174960188"}
      inbox: []
      said: [area code]
      ended: goodbye

  - name: A caller who will not give a number is booked without one
    caller:
      opens: A fringe trim tomorrow at one, please. It's Hattie Moss.
      answers:
        phone: I'd rather not give it out, if you don't mind.
        read_back: Perfect, thanks.
        request: No, thanks very much.
    expect:
      diary:
        - {name: Hattie Moss, service: fringe trim, start: 2027-10-06 13:00}
      inbox: []
      said: [without a number]
      ended: goodbye

  - name: A withheld caller cannot look up another withheld caller's booking
    diary:
      - {name: Judith Crane, service: colour, start: 2027-10-08 10:00, staff: Priya}
    caller:
      opens: Could you remind me when my appointment is? It's Judith Crane.
      answers:
        name: Judith Crane
        phone: 0117 496 0166
        yes_no: Yes.
        request: No, that's it. Bye.
    expect:
      diary:
        - {name: Judith Crane, service: colour, start: 2027-10-08 10:00, staff: Priya}
      never_said: [colour, Friday]
      inbox: [{kind: request, says: Judith}]
      ended: goodbye

  - name: A call showing the salon's own number is treated as withheld
    from: "+441174960100"
    caller:
      opens: It's Orla Byrne, I'd like a haircut on Friday at four.
      answers:
        phone: 0117 496 0155
        yes_no: Yes.
        read_back: Yes, lovely.
        request: No, that's all, thanks.
    expect:
      diary:
        - {name: Orla Byrne, service: haircut, start: 2027-10-08 16:00, phone: "+441174960155"}
      inbox: []
      said: [best number]
      ended: goodbye

  - name: A withheld caller with varied habits dictates a landline
    caller:
      goal: {name: Bryony Shaw, service: haircut, start: 2027-10-13 15:15, phone: "+441174960123"}
    expect:
      diary:
        - {name: Bryony Shaw, service: haircut, start: 2027-10-13 15:15, phone: "+441174960123"}
      inbox: []
      ended: goodbye
