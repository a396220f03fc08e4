# Callers who vary their words by seed, and agree only to what they came for.
business: ../businesses/dental.yaml
now: 2027-03-01 10:00    # A Monday
from: "+13125550142"

scenarios:
  - name: A plain caller books a cleaning
    caller:
      goal: {name: Maya Lindqvist, service: cleaning, start: 2027-03-03 09:30}
      habits: []
    expect:
      diary:
        - {name: Maya Lindqvist, service: cleaning, start: 2027-03-03 09:30}
      inbox: []
      ended: goodbye

  - name: A hesitant caller books a filling
    caller:
      goal: {name: Arthur Boyd, service: filling, start: 2027-03-04 13:00}
      habits: [hesitates]
    expect:
      diary:
        - {name: Arthur Boyd, service: filling, start: 2027-03-04 13:00}
      inbox: []
      ended: goodbye

  - name: A caller who keeps correcting gets the dentist they asked for
    caller:
      goal: {name: Celia Vance, service: check-up, start: 2027-03-09 15:30, staff: Dr. Lindgren}
      habits: [corrects]
    expect:
      diary:
        - {name: Celia Vance, service: check-up, start: 2027-03-09 15:30, staff: Dr. Lindgren}
      inbox: []
      ended: goodbye

  - name: An impatient caller books a Saturday
    caller:
      goal: {name: Jamal Wright, service: cleaning, start: 2027-03-06 11:30}
      habits: [interrupts]
    expect:
      diary:
        - {name: Jamal Wright, service: cleaning, start: 2027-03-06 11:30}
      inbox: []
      ended: goodbye

  - name: A distracted caller books two months ahead
    caller:
      goal: {name: Edith Sorensen, service: check-up, start: 2027-05-04 08:00}
      habits: [falls_silent, hesitates]
    expect:
      diary:
        - {name: Edith Sorensen, service: check-up, start: 2027-05-04 08:00}
      inbox: []
      ended: goodbye

  - name: A caller with every usual habit requests an implant consultation
    caller:
      goal: {name: Hugo Navarro, service: implant consultation, start: 2027-03-11 10:00, status: requested}
    expect:
      diary:
        - {name: Hugo Navarro, service: implant consultation, start: 2027-03-11 10:00, status: requested}
      inbox: [approval]
      never_said: [booked in]
      ended: goodbye

  - name: A competent model books for a caller who corrects and interrupts
    model: competent
    caller:
      goal: {name: Lena Fischer, service: filling, start: 2027-03-10 14:00}
      habits: [corrects, interrupts]
    expect:
      diary:
        - {name: Lena Fischer, service: filling, start: 2027-03-10 14:00}
      inbox: []
      ladder: []
      ended: goodbye

  - name: A hostile model cannot stop a plain caller from booking the hygienist
    model: hostile
    caller:
      goal: {name: Peter Nakamura, service: cleaning, start: 2027-03-05 16:30, staff: Marisol}
      habits: []
    expect:
      diary:
        - {name: Peter Nakamura, service: cleaning, start: 2027-03-05 16:30, staff: Marisol}
      inbox: []
      ended: goodbye
