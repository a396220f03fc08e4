# Callers who draw their words by seed, and agree only to what they came for.
business: ../businesses/clinic.yaml
now: 2027-03-01 10:00    # A Monday
from: "+16175550142"

scenarios:
  - name: A follow-up is asked for in the patient's own words
    caller:
      goal: {name: Agnes Moreau, service: follow-up, start: 2027-03-04 11:30}
      habits: []
    expect:
      diary:
        - {name: Agnes Moreau, service: follow-up, start: 2027-03-04 11:30}
      inbox: []

  - name: A sports massage with Tobias is asked for with every usual habit
    caller:
      goal: {name: Devon Clarke, service: sports massage, start: 2027-03-05 16:00, staff: Tobias}
    expect:
      diary:
        - {name: Devon Clarke, service: sports massage, start: 2027-03-05 16:00, staff: Tobias}
      inbox: []

  - name: A follow-up is moved after a date of birth
    diary:
      - {name: Martin Kowalski, service: follow-up, start: 2027-03-05 09:00, phone: "+16175550142", answers: {date of birth: 1962-05-09}}
    caller:
      goal: {name: Martin Kowalski, service: follow-up, start: 2027-03-09 14:30, task: move, was: 2027-03-05 09:00}
      habits: []
    expect:
      diary:
        - {name: Martin Kowalski, service: follow-up, start: 2027-03-09 14:30}
      inbox: []

  - name: An assessment is moved by a hesitant patient who corrects
    diary:
      - {name: Sylvia Brandt, service: assessment, start: 2027-03-08 10:00, phone: "+16175550142", answers: {date of birth: 1962-05-09}}
    caller:
      goal: {name: Sylvia Brandt, service: assessment, start: 2027-03-11 15:00, task: move, was: 2027-03-08 10:00}
      habits: [hesitates, corrects]
    expect:
      diary:
        - {name: Sylvia Brandt, service: assessment, start: 2027-03-11 15:00}
      inbox: []

  - name: A sports massage is cancelled after a date of birth
    diary:
      - {name: Rohan Mehta, service: sports massage, start: 2027-03-05 12:00, phone: "+16175550142", answers: {date of birth: 1962-05-09}}
    caller:
      goal: {name: Rohan Mehta, service: sports massage, start: 2027-03-05 12:00, task: cancel}
      habits: []
    expect:
      diary: []
      inbox: []

  - name: A follow-up is cancelled with every usual habit
    diary:
      - {name: Phyllis Grant, service: follow-up, start: 2027-03-10 08:30, phone: "+16175550142", answers: {date of birth: 1962-05-09}}
    caller:
      goal: {name: Phyllis Grant, service: follow-up, start: 2027-03-10 08:30, task: cancel}
    expect:
      diary: []
      inbox: []

  - name: A follow-up is looked up after a date of birth
    diary:
      - {name: Oscar Lund, service: follow-up, start: 2027-03-09 17:00, phone: "+16175550142", answers: {date of birth: 1962-05-09}}
    caller:
      goal: {name: Oscar Lund, service: follow-up, start: 2027-03-09 17:00, task: look_up}
      habits: []
    expect:
      diary:
        - {name: Oscar Lund, service: follow-up, start: 2027-03-09 17:00}
      said: [March 9th]
      inbox: []
