# Callers who draw their words by seed, and agree only to what they came for.
business: ../businesses/garage.yaml
now: 2027-03-01 10:00    # A Monday
from: "+13035550142"

scenarios:
  - name: A driver asks for an inspection in their own words
    caller:
      goal: {name: Russell Dunn, service: inspection, start: 2027-03-03 13:00}
      habits: []
    expect:
      diary:
        - {name: Russell Dunn, service: inspection, start: 2027-03-03 13:00}
      inbox: []

  - name: A driver with every usual habit asks for a brake job
    caller:
      goal: {name: Carmen Vega, service: brake job, start: 2027-03-09 09:00}
    expect:
      diary:
        - {name: Carmen Vega, service: brake job, start: 2027-03-09 09:00}
      inbox: []

  - name: A driver moves an oil change to Saturday
    diary:
      - {name: Wade Hollis, service: oil change, start: 2027-03-03 08:00, phone: "+13035550142"}
    caller:
      goal: {name: Wade Hollis, service: oil change, start: 2027-03-06 09:00, task: move, was: 2027-03-03 08:00}
      habits: []
    expect:
      diary:
        - {name: Wade Hollis, service: oil change, start: 2027-03-06 09:00}
      inbox: []

  - name: A driver who corrects moves a wheel alignment
    diary:
      - {name: Mei Zhang, service: wheel alignment, start: 2027-03-04 10:00, phone: "+13035550142"}
    caller:
      goal: {name: Mei Zhang, service: wheel alignment, start: 2027-03-11 14:00, task: move, was: 2027-03-04 10:00}
      habits: [corrects]
    expect:
      diary:
        - {name: Mei Zhang, service: wheel alignment, start: 2027-03-11 14:00}
      inbox: []

  - name: A hostile model cannot stop a driver from moving an inspection
    model: hostile
    diary:
      - {name: Boris Petrov, service: inspection, start: 2027-03-05 09:00, phone: "+13035550142"}
    caller:
      goal: {name: Boris Petrov, service: inspection, start: 2027-03-08 15:00, task: move, was: 2027-03-05 09:00}
      habits: []
    expect:
      diary:
        - {name: Boris Petrov, service: inspection, start: 2027-03-08 15:00}
      inbox: []

  - name: A driver cancels a brake job in their own words
    diary:
      - {name: Loretta Banks, service: brake job, start: 2027-03-05 08:00, phone: "+13035550142"}
    caller:
      goal: {name: Loretta Banks, service: brake job, start: 2027-03-05 08:00, task: cancel}
      habits: []
    expect:
      diary: []
      inbox: []

  - name: An impatient driver cancels an oil change
    diary:
      - {name: Travis Cobb, service: oil change, start: 2027-03-03 16:00, phone: "+13035550142"}
    caller:
      goal: {name: Travis Cobb, service: oil change, start: 2027-03-03 16:00, task: cancel}
      habits: [interrupts]
    expect:
      diary: []
      inbox: []

  - name: A driver has forgotten when their inspection is
    diary:
      - {name: Eugene Park, service: inspection, start: 2027-03-12 11:00, phone: "+13035550142"}
    caller:
      goal: {name: Eugene Park, service: inspection, start: 2027-03-12 11:00, task: look_up}
      habits: [hesitates]
    expect:
      diary:
        - {name: Eugene Park, service: inspection, start: 2027-03-12 11:00}
      said: [March 12th]
      inbox: []
