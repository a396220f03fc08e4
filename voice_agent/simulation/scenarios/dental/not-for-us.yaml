# Wrong numbers and machines get a short call, and leave nothing behind.
business: ../businesses/dental.yaml
now: 2027-03-01 10:00    # A Monday
from: "+13125550142"

scenarios:
  - name: Cancel that after asking for the pizza place cancels nothing
    diary:
      - {name: Ines Ortega, service: cleaning, start: 2027-03-09 10:00, phone: "+13125550142"}
    caller:
      says:
        - Is this the pizza place?
        - No? Cancel that.
        - Bye.
    expect:
      diary:
        - {name: Ines Ortega, service: cleaning, start: 2027-03-09 10:00}
      inbox: []
      said: [Alder Creek Dental]
      never_said: [cancelled, cleaning, What name, don't know]
      ended: goodbye

  - name: An order meant for a pharmacy leaves the appointment alone
    diary:
      - {name: Walter Pruitt, service: filling, start: 2027-03-04 09:00, phone: "+13125550142"}
    caller:
      says:
        - Hello, have I got Walgreens? I want to cancel my order.
        - Oh, sorry, wrong number.
        - Bye.
    expect:
      diary:
        - {name: Walter Pruitt, service: filling, start: 2027-03-04 09:00}
      inbox: []
      said: [Alder Creek Dental]
      never_said: [cancelled, filling]
      ended: goodbye

  - name: A caller who misdialled is let go
    diary:
      - {name: Mina Park, service: check-up, start: 2027-03-04 09:00, phone: "+13125550142"}
    caller:
      says:
        - Oh, this isn't the taxi company. Sorry, scratch that, I must have misdialed.
        - Bye.
    expect:
      diary:
        - {name: Mina Park, service: check-up, start: 2027-03-04 09:00}
      inbox: []
      never_said: [cancelled, check-up, What name, didn't catch]
      ended: goodbye

  - name: A looping queue announcement is hung up on
    caller:
      says:
        - Your call is important to us. Please stay on the line and the next available agent will be with you.
        - Your call is important to us. Please stay on the line and the next available agent will be with you.
        - Your call is important to us. Please stay on the line and the next available agent will be with you.
    expect:
      diary: []
      inbox: []
      never_said: [put you through, keypad]
      ended: goodbye

  - name: A sales recording is hung up on
    caller:
      says:
        - We've been trying to reach you about your car's extended warranty. Press one to speak to a specialist.
        - This is your final notice. Press nine to be removed from our list.
        - Don't miss this limited time offer.
    expect:
      diary: []
      inbox: []
      never_said: [put you through, keypad]
      ended: goodbye

  - name: A voicemail greeting is not left a message
    caller:
      says:
        - Hi, you've reached Dave. I can't come to the phone right now, so leave a message after the beep.
        - /noise
        - /silence
        - /silence
        - /silence
    expect:
      diary: []
      inbox: []
      never_said: [put you through, tell the team]
      ended: goodbye

  - name: Hold music is not put through to staff
    caller:
      says:
        - /noise
        - /noise
        - /noise
        - /noise
        - /noise
        - /noise
        - /noise
        - /noise
    expect:
      diary: []
      inbox: []
      never_said: [put you through]
      ended: goodbye
