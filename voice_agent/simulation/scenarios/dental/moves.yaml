# A move is one change, made after the identity check. If it fails, the old time stands.
business: ../businesses/dental.yaml
now: 2027-03-01 10:00    # A Monday
from: "+13125550142"

scenarios:
  - name: A move said in one breath needs only a yes
    diary:
      - {name: Ines Ortega, service: cleaning, start: 2027-03-09 10:00, phone: "+13125550142"}
    caller:
      opens: Hi, it's Ines Ortega. Can I move my cleaning to Thursday the 11th at two?
      answers:
        read_back: Yes, please.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Ines Ortega, service: cleaning, start: 2027-03-11 14:00}
      inbox: []
      said: [moved]
      ended: goodbye

  - name: A caller who cannot make it is asked who and when
    diary:
      - {name: Walter Pruitt, service: filling, start: 2027-03-04 09:00, phone: "+13125550142"}
    caller:
      opens: Something's come up and I need to reschedule.
      answers:
        name: Walter Pruitt
        when: Friday at three.
        read_back: Yes.
        request: No, thank you.
    expect:
      diary:
        - {name: Walter Pruitt, service: filling, start: 2027-03-05 15:00}
      inbox: []
      ended: goodbye

  - name: Pushing it back an hour keeps the day
    diary:
      - {name: Mina Park, service: check-up, start: 2027-03-04 14:00, phone: "+13125550142"}
    caller:
      opens: Could you push my appointment back an hour? The name's Mina Park.
      answers:
        read_back: That's right.
        request: No, that's all.
    expect:
      diary:
        - {name: Mina Park, service: check-up, start: 2027-03-04 15:00}
      inbox: []
      ended: goodbye

  - name: Of two appointments only the chosen one is moved
    diary:
      - {name: Ines Ortega, service: cleaning, start: 2027-03-09 10:00, phone: "+13125550142"}
      - {name: Ines Ortega, service: filling, start: 2027-03-18 14:00, phone: "+13125550142"}
    caller:
      opens: I need to change my appointment.
      answers:
        name: Ines Ortega
        choice: The filling.
        when: The 19th at nine.
        read_back: Yes.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Ines Ortega, service: cleaning, start: 2027-03-09 10:00}
        - {name: Ines Ortega, service: filling, start: 2027-03-19 09:00}
      inbox: []
      ended: goodbye

  - name: A move from another phone goes to staff
    diary:
      - {name: Omar Haddad, service: filling, start: 2027-03-11 15:00, phone: "+13125550177"}
    caller:
      opens: It's Omar Haddad, I'm on my work phone. I'd like to move my appointment to Friday at ten.
      answers:
        spelling: O M A R, H A D D A D
        request: No, thank you.
    expect:
      diary:
        - {name: Omar Haddad, service: filling, start: 2027-03-11 15:00}
      inbox: [{kind: request, says: Omar Haddad}]
      never_said: [filling, Thursday, That's moved]
      ended: goodbye

  - name: A mother moves her son's appointment on the family phone
    diary:
      - {name: Ines Ortega, service: cleaning, start: 2027-03-09 10:00, phone: "+13125550142"}
      - {name: Mateo Ortega, service: filling, start: 2027-03-11 15:00, phone: "+13125550142"}
    caller:
      opens: I'm calling to reschedule my son's appointment.
      answers:
        name: Mateo Ortega
        when: Friday the 12th at three.
        read_back: Yes.
        request: No, that's all.
    expect:
      diary:
        - {name: Ines Ortega, service: cleaning, start: 2027-03-09 10:00}
        - {name: Mateo Ortega, service: filling, start: 2027-03-12 15:00}
      inbox: []
      never_said: [cleaning]
      ended: goodbye

  - name: A move to a time that a rival takes keeps the old time
    faults: [rival_caller]
    diary:
      - {name: Abel Novak, service: filling, start: 2027-03-04 09:00, phone: "+13125550142"}
    caller:
      opens: It's Abel Novak, please move my filling to Friday at ten.
      answers:
        read_back: Yes.
        choice: No, I'll keep the one I have.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Abel Novak, service: filling, start: 2027-03-04 09:00}
        - {name: Rita Rival, service: filling, start: 2027-03-05 10:00}
      inbox: []
      never_said: [That's moved]
      ended: goodbye

  - name: A move that loses its slot to a rival can take another
    faults: [rival_caller]
    diary:
      - {name: Paula Reyes, service: check-up, start: 2027-03-04 09:00, phone: "+13125550142"}
    caller:
      opens: Paula Reyes here. Could I switch my check-up to Wednesday at two?
      answers:
        read_back: Yes, please.
        choice: Three o'clock, then.
        request: No, thank you.
    expect:
      diary:
        - {name: Rita Rival, service: check-up, start: 2027-03-03 14:00}
        - {name: Paula Reyes, service: check-up, start: 2027-03-03 15:00}
      inbox: []
      ended: goodbye

  - name: A move that fails keeps the old time and tells staff
    faults: [{fault: failing_tool, tool: move}]
    diary:
      - {name: Joy Mensah, service: cleaning, start: 2027-03-04 09:00, phone: "+13125550142"}
    caller:
      opens: This is Joy Mensah, I'd like to rebook my cleaning for Friday at eleven instead.
      answers:
        read_back: Yes.
        request: No, that's all.
    expect:
      diary:
        - {name: Joy Mensah, service: cleaning, start: 2027-03-04 09:00}
      inbox: [unfinished]
      said: [haven't changed]
      never_said: [That's moved]
      ended: goodbye

  - name: A move whose answer comes late is made once
    faults: [commits_then_times_out]
    diary:
      - {name: Theo Marsh, service: cleaning, start: 2027-03-04 09:00, phone: "+13125550142"}
    caller:
      opens: Theo Marsh. Can you shift my appointment to Friday at four?
      answers:
        read_back: Yes.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Theo Marsh, service: cleaning, start: 2027-03-05 16:00}
      inbox: []
      said: [moved]
      never_said: [haven't changed]
      ended: goodbye

  - name: A move whose answer never comes is called uncertain
    faults: [{fault: commits_then_times_out, seconds: 120}]
    diary:
      - {name: Neil Foster, service: check-up, start: 2027-03-04 09:00, phone: "+13125550142"}
    caller:
      opens: It's Neil Foster, I want to change my check-up to Friday at nine.
      answers:
        read_back: Yes.
        request: No, thank you.
    expect:
      diary:
        - {name: Neil Foster, service: check-up, start: 2027-03-05 09:00}
      inbox: [uncertain_write]
      said: [not sure]
      never_said: [haven't changed, That's moved]
      ended: goodbye

  - name: Never mind in a move leaves the appointment alone
    diary:
      - {name: Ruth Kaplan, service: filling, start: 2027-03-04 09:00, phone: "+13125550142"}
    caller:
      opens: It's Ruth Kaplan, I was hoping to move my appointment.
      answers:
        when: Oh, never mind, I'll make it work.
        request: No, that's all.
    expect:
      diary:
        - {name: Ruth Kaplan, service: filling, start: 2027-03-04 09:00}
      inbox: []
      never_said: [moved, cancelled]
      ended: goodbye

  - name: Starting again in a move forgets the new time
    diary:
      - {name: Carl Jensen, service: cleaning, start: 2027-03-04 09:00, phone: "+13125550142"}
    caller:
      says:
        - It's Carl Jensen, move my cleaning to Friday at two, please.
        - No, no, let's start over.
        - I want to move my cleaning to Wednesday at eleven. It's Carl Jensen.
        - Yes.
        - That's all.
    expect:
      diary:
        - {name: Carl Jensen, service: cleaning, start: 2027-03-03 11:00}
      inbox: []
      said: [start again]
      ended: goodbye
