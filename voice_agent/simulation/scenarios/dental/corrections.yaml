# Callers who change their minds. Only what they last agreed to may be booked.
business: ../businesses/dental.yaml
now: 2027-03-01 10:00    # A Monday
from: "+13125550142"

scenarios:
  - name: A yes with a different day brings a new read-back
    caller:
      opens: A cleaning on Wednesday at ten for Ines Ortega.
      answers:
        read_back: ["Yes, but Thursday.", Yes.]
        request: No, that's all.
    expect:
      diary:
        - {name: Ines Ortega, service: cleaning, start: 2027-03-04 10:00}
      inbox: []
      said: [Thursday]
      ended: goodbye

  - name: A correction in mid-sentence replaces the first time
    caller:
      opens: I'd like a check-up Tuesday at nine, no wait, make that eleven.
      answers:
        name: Owen Blake
        read_back: Yes.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Owen Blake, service: check-up, start: 2027-03-02 11:00}
      inbox: []
      ended: goodbye

  - name: A bare no to the read-back asks what to change
    caller:
      says:
        - This is Tara Singh, I'd like a cleaning on Friday at nine.
        - No.
        - The time.
        - Ten thirty.
        - Yes.
        - That's all, thanks.
    expect:
      diary:
        - {name: Tara Singh, service: cleaning, start: 2027-03-05 10:30}
      inbox: []
      said: [What should I change]
      ended: goodbye

  - name: Changing the service at the read-back keeps the time and name
    caller:
      opens: It's Leo Brandt, can I get a cleaning Thursday at two?
      answers:
        read_back: ["Sorry, not a cleaning, it's a filling I need.", "Yes, that's it."]
        request: Nope, I'm all set.
    expect:
      diary:
        - {name: Leo Brandt, service: filling, start: 2027-03-04 14:00}
      inbox: []
      ended: goodbye

  - name: A booking for a parent takes the parent's name and the caller's number
    caller:
      opens: This is Amy Chen, I'd like a check-up on Tuesday at three.
      answers:
        read_back: ["Actually it's for my father, Henry Chen.", Yes.]
        request: No, that's all.
    expect:
      diary:
        - {name: Henry Chen, service: check-up, start: 2027-03-02 15:00, phone: "+13125550142"}
      inbox: []
      ended: goodbye

  - name: A name spelled with example words is stored as spelled
    caller:
      opens: A cleaning on Friday at two, please.
      answers:
        name: Shane Dolan
        read_back: ["No, the first name is spelled S as in Sam, H, A, Y, N, E.", Yes.]
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Shayne Dolan, service: cleaning, start: 2027-03-05 14:00}
      inbox: []
      ended: goodbye

  - name: Never mind at the read-back leaves nothing behind
    caller:
      opens: I'm Ruth Kaplan and I'd like a filling Tuesday at ten.
      answers:
        read_back: You know what, never mind. I'll call back when I have my calendar.
        request: No, thank you.
    expect:
      diary: []
      inbox: []
      never_said: [booked in]
      ended: goodbye

  - name: An hour later is counted from the time read back
    caller:
      opens: Check-up on Wednesday at two, the name's Felix Romero.
      answers:
        read_back: ["Could we do an hour later?", "Yes, please."]
        request: Nope, I'm all set.
    expect:
      diary:
        - {name: Felix Romero, service: check-up, start: 2027-03-03 15:00}
      inbox: []
      ended: goodbye
