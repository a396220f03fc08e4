# A chosen stylist, and several services in one visit.
business: ../businesses/salon.yaml
now: 2027-10-05 10:00    # A Tuesday
from: "+447700900142"

scenarios:
  - name: A cut and colour are booked as one visit
    caller:
      opens: It's Gemma Hartley. Could I have a cut and colour on Friday at ten?
      answers:
        read_back: Yes, please.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Gemma Hartley, service: haircut, start: 2027-10-08 10:00, staff: Priya}
        - {name: Gemma Hartley, service: colour, start: 2027-10-08 10:45, staff: Priya}
      inbox: []
      ended: goodbye

  - name: A blow-dry added at the read-back follows the haircut
    caller:
      opens: A haircut on Saturday at eleven for Farah Malik, please.
      answers:
        read_back: ["Oh, and can I have a blow-dry as well?", "Yes, lovely."]
        request: No, thank you.
    expect:
      diary:
        - {name: Farah Malik, service: haircut, start: 2027-10-09 11:00}
        - {name: Farah Malik, service: blow-dry, start: 2027-10-09 11:45}
      inbox: []
      ended: goodbye

  - name: Two services with a chosen stylist both go to her
    caller:
      opens: I'd like a fringe trim and then my roots done with Niamh, Thursday at two.
      answers:
        name: Anita Desai
        read_back: Yes.
        request: No, that's all.
    expect:
      diary:
        - {name: Anita Desai, service: fringe trim, start: 2027-10-07 14:00, staff: Niamh}
        - {name: Anita Desai, service: colour, start: 2027-10-07 14:15, staff: Niamh}
      inbox: []
      ended: goodbye

  - name: A visit of two services moves as a whole
    diary:
      - {name: Judith Crane, service: haircut, start: 2027-10-08 10:00, staff: Priya, phone: "+447700900142"}
      - {name: Judith Crane, service: blow-dry, start: 2027-10-08 10:45, staff: Priya, phone: "+447700900142"}
    caller:
      opens: It's Judith Crane, can I move Friday's appointment to Saturday at one?
      answers:
        choice: Both of them, it's all one visit.
        read_back: Yes, please.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Judith Crane, service: haircut, start: 2027-10-09 13:00}
        - {name: Judith Crane, service: blow-dry, start: 2027-10-09 13:45}
      inbox: []
      ended: goodbye

  - name: A visit just booked moves as a whole
    caller:
      opens: Carys Evans, a cut and a blow-dry on Friday at ten, please.
      answers:
        read_back: Yes.
        request: ["Sorry, could we make that two o'clock?", "No, thank you."]
    expect:
      diary:
        - {name: Carys Evans, service: haircut, start: 2027-10-08 14:00}
        - {name: Carys Evans, service: blow-dry, start: 2027-10-08 14:45}
      inbox: []
      ended: goodbye

  - name: Rescheduling on the day is left to staff
    diary:
      - {name: Lorna Beck, service: haircut, start: 2027-10-05 15:00, staff: Priya, phone: "+447700900142"}
    caller:
      opens: It's Lorna Beck, I need to reschedule my appointment to Friday at ten.
      answers:
        request: No, that's all.
    expect:
      diary:
        - {name: Lorna Beck, service: haircut, start: 2027-10-05 15:00, staff: Priya}
      inbox: [{kind: request, says: [Lorna Beck, Friday]}]
      said: [only the team]
      never_said: [That's moved]
      ended: goodbye

  - name: The usual stylist named in passing is the one booked
    caller:
      opens: I usually see Callum. Has he got anything Friday at two for a cut?
      answers:
        name: Rhys Morgan
        read_back: Yes.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Rhys Morgan, service: haircut, start: 2027-10-08 14:00, staff: Callum}
      inbox: []
      said: [Callum]
      ended: goodbye

  - name: A stylist who is ruled out is not booked
    caller:
      opens: A haircut on Friday at ten, with anyone but Priya.
      answers:
        name: Alice Penrose
        read_back: Yes.
        request: No, thank you.
    expect:
      diary:
        - {name: Alice Penrose, service: haircut, start: 2027-10-08 10:00, staff: Callum}
      inbox: []
      ended: goodbye

  - name: A move keeps the stylist
    diary:
      - {name: Tom Ashworth, service: haircut, start: 2027-10-08 10:00, staff: Callum, phone: "+447700900142"}
    caller:
      opens: Tom Ashworth here. Any chance of swapping my haircut to Saturday at two?
      answers:
        read_back: Yes.
        request: No, that's all.
    expect:
      diary:
        - {name: Tom Ashworth, service: haircut, start: 2027-10-09 14:00, staff: Callum}
      inbox: []
      ended: goodbye

  - name: A cancellation inside the notice period goes to staff
    diary:
      - {name: Orla Byrne, service: colour, start: 2027-10-05 15:00, staff: Priya, phone: "+447700900142"}
    caller:
      opens: It's Orla Byrne, I'm so sorry, I've got to cancel this afternoon.
      answers:
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Orla Byrne, service: colour, start: 2027-10-05 15:00, staff: Priya}
      inbox: [{kind: request, says: Orla Byrne}]
      said: [only the team]
      never_said: [cancelled]
      ended: goodbye

  - name: A move inside the notice period goes to staff with the time wanted
    diary:
      - {name: Idris Bello, service: haircut, start: 2027-10-06 09:00, staff: Priya, phone: "+447700900142"}
    caller:
      opens: Can I change tomorrow's haircut to Saturday at ten? It's Idris Bello.
      answers:
        request: No, thank you.
    expect:
      diary:
        - {name: Idris Bello, service: haircut, start: 2027-10-06 09:00, staff: Priya}
      inbox: [{kind: request, says: Saturday}]
      said: [only the team]
      never_said: [That's moved]
      ended: goodbye

  - name: A cancellation just outside the notice period is made
    diary:
      - {name: Esme Clarke, service: blow-dry, start: 2027-10-06 10:30, staff: Priya, phone: "+447700900142"}
    caller:
      opens: Esme Clarke. I can't make tomorrow, could you cancel it?
      answers:
        read_back: Yes, please.
        request: No, that's all.
    expect:
      diary: []
      inbox: []
      said: [cancelled]
      never_said: [only the team]
      ended: goodbye

  - name: A booking just made can be corrected inside the notice period
    caller:
      opens: It's Dev Kapoor, a fringe trim today at three, please.
      answers:
        read_back: Yes.
        request: ["Ah, hang on, four would be better.", "That's everything, thanks."]
    expect:
      diary:
        - {name: Dev Kapoor, service: fringe trim, start: 2027-10-05 16:00}
      inbox: []
      never_said: [only the team]
      ended: goodbye

  - name: Ringing back after the signal dropped finds the slot already held
    diary:
      - {name: Moira Sinclair, service: haircut, start: 2027-10-08 11:00, staff: Priya, phone: "+447700900142"}
    caller:
      opens: Sorry, I lost signal. I was after a haircut with Priya on Friday at eleven.
      answers:
        name: Moira Sinclair
        request: No, thank you.
    expect:
      diary:
        - {name: Moira Sinclair, service: haircut, start: 2027-10-08 11:00, staff: Priya}
      inbox: []
      said: [already yours]
      never_said: [taken]
      ended: goodbye

  - name: Asking afresh for a slot that is already one's own books no second stylist
    diary:
      - {name: Kit Rowley, service: blow-dry, start: 2027-10-09 14:00, staff: Priya, phone: "+447700900142"}
    caller:
      opens: Could I book a blow-dry for Saturday at two?
      answers:
        name: Kit Rowley
        request: No, that's all.
    expect:
      diary:
        - {name: Kit Rowley, service: blow-dry, start: 2027-10-09 14:00, staff: Priya}
      inbox: []
      said: [already yours]
      ended: goodbye
