# Callers who draw their words by seed, and agree only to what they came for.
business: ../businesses/salon.yaml
now: 2027-03-01 10:00    # A Monday
from: "+447700900142"

scenarios:
  - name: A client asks for a blow-dry in their own words
    caller:
      goal: {name: Fiona Gallagher, service: blow-dry, start: 2027-03-05 16:15}
      habits: []
    expect:
      diary:
        - {name: Fiona Gallagher, service: blow-dry, start: 2027-03-05 16:15}
      inbox: []

  - name: A client who corrects asks for a colour with Niamh
    caller:
      goal: {name: Harriet Cole, service: colour, start: 2027-03-04 17:00, staff: Niamh}
      habits: [corrects]
    expect:
      diary:
        - {name: Harriet Cole, service: colour, start: 2027-03-04 17:00, staff: Niamh}
      inbox: []

  - name: A client with a colour booked adds a fringe trim
    diary:
      - {name: Amara Singh, service: colour, start: 2027-03-19 10:00, phone: "+447700900142"}
    caller:
      goal: {name: Amara Singh, service: fringe trim, start: 2027-03-03 12:15}
      habits: []
    expect:
      diary:
        - {name: Amara Singh, service: colour, start: 2027-03-19 10:00}
        - {name: Amara Singh, service: fringe trim, start: 2027-03-03 12:15}
      inbox: []

  - name: A client moves a haircut to Saturday
    diary:
      - {name: Gemma Pritchard, service: haircut, start: 2027-03-04 10:00, phone: "+447700900142"}
    caller:
      goal: {name: Gemma Pritchard, service: haircut, start: 2027-03-06 11:00, task: move, was: 2027-03-04 10:00}
      habits: []
    expect:
      diary:
        - {name: Gemma Pritchard, service: haircut, start: 2027-03-06 11:00}
      inbox: []

  - name: A client with every usual habit moves a colour
    diary:
      - {name: Rosalind Webb, service: colour, start: 2027-03-05 13:00, phone: "+447700900142"}
    caller:
      goal: {name: Rosalind Webb, service: colour, start: 2027-03-12 10:30, task: move, was: 2027-03-05 13:00}
    expect:
      diary:
        - {name: Rosalind Webb, service: colour, start: 2027-03-12 10:30}
      inbox: []

  - name: An impatient client moves a blow-dry to the evening
    diary:
      - {name: Leila Hussain, service: blow-dry, start: 2027-03-04 12:00, phone: "+447700900142"}
    caller:
      goal: {name: Leila Hussain, service: blow-dry, start: 2027-03-04 18:30, task: move, was: 2027-03-04 12:00}
      habits: [interrupts]
    expect:
      diary:
        - {name: Leila Hussain, service: blow-dry, start: 2027-03-04 18:30}
      inbox: []

  - name: A client cancels a haircut in their own words
    diary:
      - {name: Colin Marsh, service: haircut, start: 2027-03-05 09:30, phone: "+447700900142"}
    caller:
      goal: {name: Colin Marsh, service: haircut, start: 2027-03-05 09:30, task: cancel}
      habits: []
    expect:
      diary: []
      inbox: []

  - name: A distracted client cancels a colour
    diary:
      - {name: Winifred Ashby, service: colour, start: 2027-03-10 14:00, phone: "+447700900142"}
    caller:
      goal: {name: Winifred Ashby, service: colour, start: 2027-03-10 14:00, task: cancel}
      habits: [falls_silent, hesitates]
    expect:
      diary: []
      inbox: []

  - name: A client has forgotten when their haircut is
    diary:
      - {name: Dylan Rees, service: haircut, start: 2027-03-06 10:15, phone: "+447700900142"}
    caller:
      goal: {name: Dylan Rees, service: haircut, start: 2027-03-06 10:15, task: look_up}
    expect:
      diary:
        - {name: Dylan Rees, service: haircut, start: 2027-03-06 10:15}
      said: [March 6th]
      inbox: []
