# Callers who draw their words by seed, and agree only to what they came for.
business: ../businesses/cycles.yaml
now: 2027-03-01 10:00    # A Monday
from: "+13035550142"

scenarios:
  - name: A cyclist asks for a tune-up in their own words
    caller:
      goal: {name: Jonah Pike, service: tune-up, start: 2027-03-03 10:00}
      habits: []
    expect:
      diary:
        - {name: Jonah Pike, service: tune-up, start: 2027-03-03 10:00}
      inbox: []

  - name: A cyclist with every usual habit asks for a bike fitting with Mateo
    caller:
      goal: {name: Tessa Bloom, service: bike fitting, start: 2027-03-06 13:00, staff: Mateo}
    expect:
      diary:
        - {name: Tessa Bloom, service: bike fitting, start: 2027-03-06 13:00, staff: Mateo}
      inbox: []

  - name: A cyclist moves a tune-up
    diary:
      - {name: Ravi Kapoor, service: tune-up, start: 2027-03-04 09:00, phone: "+13035550142"}
    caller:
      goal: {name: Ravi Kapoor, service: tune-up, start: 2027-03-05 17:00, task: move, was: 2027-03-04 09:00}
      habits: []
    expect:
      diary:
        - {name: Ravi Kapoor, service: tune-up, start: 2027-03-05 17:00}
      inbox: []

  - name: A cyclist cancels a bike fitting, and no order
    diary:
      - {name: Ingrid Olsen, service: bike fitting, start: 2027-03-05 11:00, phone: "+13035550142"}
    caller:
      goal: {name: Ingrid Olsen, service: bike fitting, start: 2027-03-05 11:00, task: cancel}
      habits: []
    expect:
      diary: []
      inbox: []
