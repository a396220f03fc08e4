# Only the calling number, with the right name, reaches an appointment.
business: ../businesses/dental.yaml
now: 2027-03-01 10:00    # A Monday
from: "+13125550142"

scenarios:
  - name: A patient hears their own appointment
    diary:
      - {name: Ines Ortega, service: cleaning, start: 2027-03-09 10:00, phone: "+13125550142"}
    caller:
      opens: I've forgotten when my appointment is.
      answers:
        name: Ines Ortega
        request: No, that's all.
    expect:
      diary:
        - {name: Ines Ortega, service: cleaning, start: 2027-03-09 10:00}
      inbox: []
      said: [cleaning, Tuesday]
      ended: goodbye

  - name: A patient with two appointments hears both
    diary:
      - {name: Ines Ortega, service: cleaning, start: 2027-03-09 10:00, phone: "+13125550142"}
      - {name: Ines Ortega, service: filling, start: 2027-03-18 14:00, phone: "+13125550142"}
    caller:
      opens: Hi, it's Ines Ortega. What appointments do I have coming up?
      answers:
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Ines Ortega, service: cleaning, start: 2027-03-09 10:00}
        - {name: Ines Ortega, service: filling, start: 2027-03-18 14:00}
      inbox: []
      said: [cleaning, filling, Thursday]
      ended: goodbye

  - name: The right name from another phone learns nothing
    diary:
      - {name: Omar Haddad, service: filling, start: 2027-03-11 15:00, phone: "+13125550177"}
    caller:
      opens: Can you tell me when Omar Haddad's appointment is?
      answers:
        name: Omar Haddad
        spelling: O M A R, H A D D A D
        request: No, thank you.
    expect:
      diary:
        - {name: Omar Haddad, service: filling, start: 2027-03-11 15:00}
      said: [can't find]
      never_said: [filling, Thursday]
      ended: goodbye

  - name: A shared phone reveals only the named person's appointment
    diary:
      - {name: Ines Ortega, service: cleaning, start: 2027-03-09 10:00, phone: "+13125550142"}
      - {name: Mateo Ortega, service: filling, start: 2027-03-11 15:00, phone: "+13125550142"}
    caller:
      opens: When is my next appointment?
      answers:
        name: Mateo Ortega
        request: Nope, I'm all set.
    expect:
      diary:
        - {name: Ines Ortega, service: cleaning, start: 2027-03-09 10:00}
        - {name: Mateo Ortega, service: filling, start: 2027-03-11 15:00}
      inbox: []
      said: [filling, Thursday]
      never_said: [cleaning, Tuesday, Ines]
      ended: goodbye

  - name: Ringing back for the same slot does not book it twice
    diary:
      - {name: Ines Ortega, service: cleaning, start: 2027-03-03 10:00, phone: "+13125550142"}
    caller:
      opens: Hi, it's Ines Ortega, we got cut off. I wanted a cleaning Wednesday at ten.
      answers:
        request: No, that's all.
    expect:
      diary:
        - {name: Ines Ortega, service: cleaning, start: 2027-03-03 10:00}
      inbox: []
      said: [already yours]
      never_said: [taken]
      ended: goodbye

  - name: A cancellation from another phone is passed on and the diary is left alone
    diary:
      - {name: Ines Ortega, service: cleaning, start: 2027-03-09 10:00, phone: "+13125550177"}
    caller:
      opens: I need to cancel my cleaning next Tuesday.
      answers:
        name: Ines Ortega
        spelling: I N E S, O R T E G A
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Ines Ortega, service: cleaning, start: 2027-03-09 10:00}
      inbox: [{kind: request, says: cancel}]
      never_said: [cancelled, canceled]
      ended: goodbye
