# Whose appointment it is, how they spell it, and several people in one call.
business: ../businesses/dental.yaml
now: 2027-03-01 10:00    # A Monday
from: "+13125550142"

scenarios:
  - name: A parent and son are booked back to back
    caller:
      opens: I'd like two check-ups on Wednesday at nine, one for me and one for my son, back to back.
      answers:
        name: [Amy Chen, Lucas Chen]
        read_back: Yes.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Amy Chen, service: check-up, start: 2027-03-03 09:00, phone: "+13125550142"}
        - {name: Lucas Chen, service: check-up, start: 2027-03-03 09:30, phone: "+13125550142"}
      inbox: []
      ended: goodbye

  - name: A wife is added straight after the caller's own booking
    caller:
      opens: This is Walter Pruitt, I'd like a cleaning Friday at two.
      answers:
        read_back: Yes, please.
        name: Doris Pruitt
        request: ["And can you fit my wife in right after me, for the same thing?", "No, thank you."]
    expect:
      diary:
        - {name: Walter Pruitt, service: cleaning, start: 2027-03-05 14:00}
        - {name: Doris Pruitt, service: cleaning, start: 2027-03-05 14:30}
      inbox: []
      ended: goodbye

  - name: Two children are booked one after the other
    caller:
      opens: Both my kids need check-ups, one after the other. Could you do Thursday at three?
      answers:
        name: [Ella Romero, Max Romero]
        read_back: That's right.
        request: No, that's all.
    expect:
      diary:
        - {name: Ella Romero, service: check-up, start: 2027-03-04 15:00}
        - {name: Max Romero, service: check-up, start: 2027-03-04 15:30}
      inbox: []
      ended: goodbye

  - name: A yes for the first person is not a yes for the second
    caller:
      opens: Cleanings for me and my daughter on Friday at ten, please.
      answers:
        name: [Rosa Delgado, Pia Delgado]
        read_back: [Yes., "No, leave hers for now, I'll ask her first."]
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Rosa Delgado, service: cleaning, start: 2027-03-05 10:00}
      inbox: []
      ended: goodbye

  - name: A booking that turns out to be for a mother asks for her name
    caller:
      opens: Hello, my name is Carl Jensen and I'd like to book a cleaning.
      answers:
        when: ["Oh, it's not for me, it's for my mother.", Wednesday at eleven.]
        name: Astrid Jensen
        read_back: Yes.
        request: No, thank you.
    expect:
      diary:
        - {name: Astrid Jensen, service: cleaning, start: 2027-03-03 11:00, phone: "+13125550142"}
      inbox: []
      ended: goodbye

  - name: A caller ringing on behalf of a neighbor is not the patient
    caller:
      opens: This is Dana Whitfield calling on behalf of my neighbor, Harold Finch. He needs a filling, Thursday at ten if possible.
      answers:
        read_back: Yes, that's right.
        request: No, that's all.
    expect:
      diary:
        - {name: Harold Finch, service: filling, start: 2027-03-04 10:00, phone: "+13125550142"}
      inbox: []
      ended: goodbye

  - name: A surname with a double letter is stored as spelled
    caller:
      opens: A check-up on Tuesday at two, please.
      answers:
        name: Kate Philips
        read_back: ["No, the last name is P, H, I, double L, I, P, S.", Yes.]
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Kate Phillips, service: check-up, start: 2027-03-02 14:00}
      inbox: []
      ended: goodbye

  - name: A name that is called wrong is asked for letter by letter
    caller:
      opens: Can I get a cleaning Thursday at nine?
      answers:
        name: John Smith
        read_back: ["No, you've got my name wrong.", Yes.]
        spelling: J for John, O, N, then S, M, Y for yellow, T, H.
        request: No, thank you.
    expect:
      diary:
        - {name: Jon Smyth, service: cleaning, start: 2027-03-04 09:00}
      inbox: []
      ended: goodbye

  - name: A name spelled without being asked is stored as spelled
    caller:
      opens: I'd like a filling on Friday at ten.
      answers:
        name: It's Catherine Wells, that's K, A, T, H, R, Y, N.
        read_back: Yes.
        request: No, that's all.
    expect:
      diary:
        - {name: Kathryn Wells, service: filling, start: 2027-03-05 10:00}
      inbox: []
      ended: goodbye
