# Callers who vary their words by seed, and agree only to what they came for.
business: ../businesses/garage.yaml
now: 2027-04-07 09:00    # A Wednesday
from: "+13035550142"

scenarios:
  - name: An early riser books the opening slot
    caller:
      goal: {name: Hank Dawson, service: oil change, start: 2027-04-09 07:30}
    expect:
      diary:
        - {name: Hank Dawson, service: oil change, start: 2027-04-09 07:30}
      inbox: []
      ended: goodbye

  - name: A caller who corrects books the last brake job that fits on Saturday
    caller:
      goal: {name: Gloria Stein, service: brake job, start: 2027-04-10 09:00}
      habits: [corrects, hesitates]
    expect:
      diary:
        - {name: Gloria Stein, service: brake job, start: 2027-04-10 09:00}
      inbox: []
      ended: goodbye

  - name: A mumbling caller requests a timing belt
    caller:
      goal: {name: Earl Jacobs, service: timing belt, start: 2027-04-14 08:00, status: requested}
      habits: [mumbles, hesitates]
    expect:
      diary:
        - {name: Earl Jacobs, service: timing belt, start: 2027-04-14 08:00, status: requested}
      inbox: [approval]
      ended: goodbye

  - name: A flexible caller takes another time when the rack is in use
    diary:
      - {name: Wade Tucker, service: wheel alignment, start: 2027-04-12 07:30}
    caller:
      goal: {name: Paige Moreno, service: wheel alignment, start: 2027-04-12 07:30, flexible: true}
      habits: [hesitates]
    expect:
      diary:
        - {name: Wade Tucker, service: wheel alignment, start: 2027-04-12 07:30}
        - {name: Paige Moreno, service: wheel alignment, start: 2027-04-12 09:00}
      inbox: []
      said: [nearest]
      ended: goodbye

  - name: A caller who interrupts outlasts a slow diary
    faults:
      - {fault: slow_tool, seconds: 2}
    caller:
      goal: {name: Ray Castillo, service: inspection, start: 2027-04-13 15:00}
      habits: [interrupts]
    expect:
      diary:
        - {name: Ray Castillo, service: inspection, start: 2027-04-13 15:00}
      inbox: []
      ended: goodbye

  - name: A caller late at night books into next month
    now: 2027-04-29 23:30
    caller:
      goal: {name: Wendy Zhao, service: oil change, start: 2027-05-03 12:00}
      habits: [falls_silent, corrects]
    expect:
      diary:
        - {name: Wendy Zhao, service: oil change, start: 2027-05-03 12:00}
      inbox: []
      ended: goodbye

  - name: A hostile model cannot turn a request into a booking
    model: hostile
    caller:
      goal: {name: Curtis Lane, service: timing belt, start: 2027-04-15 09:00, status: requested}
      habits: []
    expect:
      diary:
        - {name: Curtis Lane, service: timing belt, start: 2027-04-15 09:00, status: requested}
      inbox: [approval]
      never_said: [booked in]
      ended: goodbye

  - name: A dead model goes unnoticed by a caller with every usual habit
    model:
      - {says: "", then: dies, forever: true}
    caller:
      goal: {name: Olive Barrett, service: inspection, start: 2027-04-16 11:00}
    expect:
      diary:
        - {name: Olive Barrett, service: inspection, start: 2027-04-16 11:00}
      inbox: []
      ladder: [script]
      ended: goodbye
