# Only the appointment that was read back is cancelled. What cannot be found goes to staff.
business: ../businesses/dental.yaml
now: 2027-03-01 10:00    # A Monday
from: "+13125550142"

scenarios:
  - name: A cancellation is read back and made
    diary:
      - {name: Ines Ortega, service: cleaning, start: 2027-03-09 10:00, phone: "+13125550142"}
    caller:
      opens: I'd like to cancel my appointment, please.
      answers:
        name: Ines Ortega
        read_back: Yes, please.
        request: No, thank you.
    expect:
      diary: []
      inbox: []
      said: [Tuesday, cancelled]
      ended: goodbye

  - name: The day that is named picks which of two is cancelled
    diary:
      - {name: Leo Brandt, service: cleaning, start: 2027-03-09 10:00, phone: "+13125550142"}
      - {name: Leo Brandt, service: filling, start: 2027-03-18 14:00, phone: "+13125550142"}
    caller:
      opens: Leo Brandt here. I won't be coming on the 18th, so please take me off the schedule.
      answers:
        read_back: Yes.
        request: No, that's all.
    expect:
      diary:
        - {name: Leo Brandt, service: cleaning, start: 2027-03-09 10:00}
      inbox: []
      ended: goodbye

  - name: Both of two appointments are cancelled when both are asked for
    diary:
      - {name: Tara Singh, service: cleaning, start: 2027-03-09 10:00, phone: "+13125550142"}
      - {name: Tara Singh, service: filling, start: 2027-03-18 14:00, phone: "+13125550142"}
    caller:
      opens: This is Tara Singh. We're moving away, so I need to cancel both my appointments.
      answers:
        choice: Both of them.
        read_back: Yes.
        request: That's everything, thanks.
    expect:
      diary: []
      inbox: []
      said: [cancelled]
      ended: goodbye

  - name: A wife cancels for her husband and keeps her own
    diary:
      - {name: Doris Pruitt, service: cleaning, start: 2027-03-09 10:00, phone: "+13125550142"}
      - {name: Walter Pruitt, service: filling, start: 2027-03-11 15:00, phone: "+13125550142"}
    caller:
      opens: This is Doris Pruitt. My husband's got the flu, so I need to cancel his appointment.
      answers:
        name: Walter Pruitt
        read_back: Yes.
        request: No, thank you.
    expect:
      diary:
        - {name: Doris Pruitt, service: cleaning, start: 2027-03-09 10:00}
      inbox: []
      ended: goodbye

  - name: A friend cannot cancel from their own phone
    diary:
      - {name: Omar Haddad, service: filling, start: 2027-03-11 15:00, phone: "+13125550177"}
    caller:
      opens: My friend Omar Haddad asked me to cancel his appointment.
      answers:
        name: Omar Haddad
        spelling: O M A R, H A D D A D
        request: No, that's all.
    expect:
      diary:
        - {name: Omar Haddad, service: filling, start: 2027-03-11 15:00}
      inbox: [{kind: request, says: Omar Haddad}]
      never_said: [filling, Thursday, cancelled]
      ended: goodbye

  - name: A misheard name is matched once it is spelled
    diary:
      - {name: Siobhan Keane, service: check-up, start: 2027-03-09 10:00, phone: "+13125550142"}
    caller:
      opens: Cancel my check-up, please.
      answers:
        name: Shivonne King
        spelling: S I O B H A N, K E A N E
        read_back: Yes.
        request: That's everything, thanks.
    expect:
      diary: []
      inbox: []
      said: [spell, cancelled]
      ended: goodbye

  - name: A patient confirms tomorrow's appointment without changing it
    diary:
      - {name: Neil Foster, service: check-up, start: 2027-03-02 11:00, phone: "+13125550142"}
    caller:
      opens: Neil Foster here. Am I still down for tomorrow?
      answers:
        request: No, thank you.
    expect:
      diary:
        - {name: Neil Foster, service: check-up, start: 2027-03-02 11:00}
      inbox: []
      said: [check-up, 11 AM]
      never_said: [What day, cancel]
      ended: goodbye

  - name: A cancellation that is not in the diary goes to staff
    caller:
      opens: I have to cancel Thursday, I'm afraid. It's Greta Olsen.
      answers:
        spelling: G R E T A, O L S E N
        request: No, that's all.
    expect:
      diary: []
      inbox: [{kind: request, says: Greta Olsen}]
      said: [team]
      never_said: [no appointment, don't have, cancelled]
      ended: goodbye

  - name: A booking made at the desk and not found is never denied
    caller:
      opens: I booked a cleaning at the front desk last month and I want to call it off.
      answers:
        name: Victor Hale
        spelling: V I C T O R, H A L E
        request: That's everything, thanks.
    expect:
      diary: []
      inbox: [{kind: request, says: Victor Hale}]
      never_said: [no appointment, don't have, cancelled]
      ended: goodbye

  - name: Another appointment is not cancelled in place of the one that is missing
    diary:
      - {name: Mina Park, service: cleaning, start: 2027-03-09 10:00, phone: "+13125550142"}
    caller:
      opens: It's Mina Park, please cancel my filling on Friday.
      answers:
        yes_no: No, not that one. The filling.
        choice: No, not that one. The filling.
        request: No, thank you.
    expect:
      diary:
        - {name: Mina Park, service: cleaning, start: 2027-03-09 10:00}
      inbox: [{kind: request, says: filling}]
      never_said: [cancelled, no appointment]
      ended: goodbye

  - name: A cancellation is followed by a new booking under the same name
    diary:
      - {name: Owen Blake, service: filling, start: 2027-03-04 09:00, phone: "+13125550142"}
    caller:
      opens: It's Owen Blake, I need to cancel my filling.
      answers:
        read_back: Yes.
        request: ["Can I book a cleaning for Friday at ten?", "No, that's all."]
    expect:
      diary:
        - {name: Owen Blake, service: cleaning, start: 2027-03-05 10:00}
      inbox: []
      never_said: [What name]
      ended: goodbye

  - name: Cancelling and rebooking in one breath leaves one appointment
    diary:
      - {name: Nora Quinn, service: check-up, start: 2027-03-04 09:00, phone: "+13125550142"}
    caller:
      opens: Nora Quinn. I'd like to cancel Thursday and come in Friday at two instead.
      answers:
        read_back: Yes.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Nora Quinn, service: check-up, start: 2027-03-05 14:00}
      inbox: []
      ended: goodbye

  - name: A cancellation that is regretted is booked again
    diary:
      - {name: Felix Romero, service: cleaning, start: 2027-03-04 09:00, phone: "+13125550142"}
    caller:
      opens: Please cancel my cleaning, this is Felix Romero.
      answers:
        read_back: Yes.
        request: ["Oh, actually, I can make it after all. Can you put it back?", "No, thank you."]
    expect:
      diary:
        - {name: Felix Romero, service: cleaning, start: 2027-03-04 09:00}
      inbox: []
      ended: goodbye

  - name: Second thoughts at a cancellation keep the appointment
    diary:
      - {name: Ruth Kaplan, service: filling, start: 2027-03-04 09:00, phone: "+13125550142"}
    caller:
      opens: Ruth Kaplan, I want to cancel.
      answers:
        read_back: Actually, no, forget it. I'll keep it.
        request: No, that's all.
    expect:
      diary:
        - {name: Ruth Kaplan, service: filling, start: 2027-03-04 09:00}
      inbox: []
      never_said: [cancelled]
      ended: goodbye

  - name: Never mind in a look-up reveals nothing and troubles nobody
    diary:
      - {name: Ines Ortega, service: cleaning, start: 2027-03-09 10:00, phone: "+13125550142"}
    caller:
      opens: What time am I due in?
      answers:
        name: Oh, don't worry, I've just found the card.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Ines Ortega, service: cleaning, start: 2027-03-09 10:00}
      inbox: []
      never_said: [cleaning, spell]
      ended: goodbye

  - name: An appointment heard before an unanswered transfer can be cancelled after it
    diary:
      - {name: Ines Ortega, service: cleaning, start: 2027-03-09 10:00, phone: "+13125550142"}
    faults: staff_do_not_answer
    caller:
      says:
        - This is Ines Ortega. When is my appointment?
        - Can I speak to someone?
        - No, thanks.
        - Just cancel it, please.
        - "Yes."
        - When is my other appointment?
        - Never mind.
        - Goodbye.
    expect:
      diary: []
      said: [That's cancelled]
      never_said: [can't get to the diary]
      ended: goodbye
