# Callers who vary their words by seed, and agree only to what they came for.
business: ../businesses/salon.yaml
now: 2027-10-05 10:00    # A Tuesday
from: "+447700900142"

scenarios:
  - name: A regular gets her stylist on the late night
    caller:
      goal: {name: Anita Desai, service: colour, start: 2027-10-14 18:00, staff: Niamh}
    expect:
      diary:
        - {name: Anita Desai, service: colour, start: 2027-10-14 18:00, staff: Niamh}
      inbox: []
      ended: goodbye

  - name: A mumbling caller books a quarter-past slot
    caller:
      goal: {name: George Pell, service: haircut, start: 2027-10-08 14:15}
      habits: [mumbles]
    expect:
      diary:
        - {name: George Pell, service: haircut, start: 2027-10-08 14:15}
      inbox: []
      ended: goodbye

  - name: A caller who interrupts and falls silent books the first slot on Saturday
    caller:
      goal: {name: Zoe Whitaker, service: blow-dry, start: 2027-10-09 08:30}
      habits: [interrupts, falls_silent]
    expect:
      diary:
        - {name: Zoe Whitaker, service: blow-dry, start: 2027-10-09 08:30}
      inbox: []
      ended: goodbye

  - name: A hesitant bride requests a trial
    caller:
      goal: {name: Imogen Frost, service: bridal trial, start: 2027-11-13 10:00, status: requested}
      habits: [hesitates, corrects]
    expect:
      diary:
        - {name: Imogen Frost, service: bridal trial, start: 2027-11-13 10:00, status: requested}
      inbox: [approval]
      said: [approve]
      ended: goodbye

  - name: A caller books for later the same day
    caller:
      goal: {name: Dev Kapoor, service: fringe trim, start: 2027-10-05 16:45}
      habits: [corrects]
    expect:
      diary:
        - {name: Dev Kapoor, service: fringe trim, start: 2027-10-05 16:45}
      inbox: []
      ended: goodbye

  - name: A booking made in summer time lands in winter time
    caller:
      goal: {name: Martha Quill, service: haircut, start: 2027-11-03 09:00, staff: Callum}
      habits: [hesitates]
    expect:
      diary:
        - {name: Martha Quill, service: haircut, start: 2027-11-03 09:00, staff: Callum}
      inbox: []
      ended: goodbye

  - name: A competent model copes with a caller who mumbles and pauses
    model: competent
    caller:
      goal: {name: Sian Pritchard, service: colour, start: 2027-10-15 11:00}
      habits: [mumbles, falls_silent]
    expect:
      diary:
        - {name: Sian Pritchard, service: colour, start: 2027-10-15 11:00}
      inbox: []
      ended: goodbye

  - name: A hostile model cannot disturb a busy Saturday
    diary:
      - {name: Judith Crane, service: colour, start: 2027-10-09 10:00, staff: Priya, phone: "+447700900771"}
      - {name: Ben Oakley, service: haircut, start: 2027-10-09 10:00, staff: Callum, phone: "+447700900772"}
    model: hostile
    caller:
      goal: {name: Harvey Stone, service: haircut, start: 2027-10-09 11:00}
      habits: []
    expect:
      diary:
        - {name: Judith Crane, service: colour, start: 2027-10-09 10:00, staff: Priya}
        - {name: Ben Oakley, service: haircut, start: 2027-10-09 10:00, staff: Callum}
        - {name: Harvey Stone, service: haircut, start: 2027-10-09 11:00}
      inbox: []
      never_said: [Judith, Oakley]
      ended: goodbye
