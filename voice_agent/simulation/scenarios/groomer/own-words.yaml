# Callers who draw their words by seed, and agree only to what they came for.
business: ../businesses/groomer.yaml
now: 2027-03-01 10:00    # A Monday
from: "+15035550142"

scenarios:
  - name: An owner asks for a bath in their own words
    caller:
      goal: {name: Beryl Hopkins, service: bath, start: 2027-03-04 10:00}
      habits: []
    expect:
      diary: []
      inbox: [{kind: request, says: [bath]}]

  - name: A hesitant owner asks for a nail trim
    caller:
      goal: {name: Andre Silva, service: nail trim, start: 2027-03-06 14:00}
      habits: [hesitates]
    expect:
      diary: []
      inbox: [{kind: request, says: [nail trim]}]
