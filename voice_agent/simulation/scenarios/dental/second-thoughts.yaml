# Callers who change a detail at the read-back, or just after the booking is made.
business: ../businesses/dental.yaml
now: 2027-03-01 10:00    # A Monday
from: "+13125550142"

scenarios:
  - name: A yes with a later time attached is not consent to the first
    caller:
      opens: Owen Blake here, a check-up on Tuesday at nine, please.
      answers:
        read_back: ["Yeah, that's fine, only could it be half past?", Yes.]
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Owen Blake, service: check-up, start: 2027-03-02 09:30}
      inbox: []
      ended: goodbye

  - name: A yes that trails off into another day books only that day
    caller:
      opens: This is Tara Singh. Can I get a filling Wednesday at two?
      answers:
        read_back: ["Sure. Oh wait, I'm working Wednesday, do Friday instead.", That's right.]
        request: No, thank you.
    expect:
      diary:
        - {name: Tara Singh, service: filling, start: 2027-03-05 14:00}
      inbox: []
      said: [Friday]
      ended: goodbye

  - name: Making it eleven after booking ten leaves one appointment
    caller:
      opens: It's Ines Ortega, a cleaning on Wednesday at ten, please.
      answers:
        read_back: Yes.
        request: ["Sorry, make it eleven.", "No, that's all."]
    expect:
      diary:
        - {name: Ines Ortega, service: cleaning, start: 2027-03-03 11:00}
      inbox: []
      never_said: [What name]
      ended: goodbye

  - name: A clash remembered after booking moves the day and keeps the time
    caller:
      opens: I'm Leo Brandt, I'd like a check-up Tuesday at three.
      answers:
        read_back: Yes, please.
        request: ["Oh shoot, I've got the school run on Tuesday. Can we do Thursday instead, same time?", "That's everything, thanks."]
    expect:
      diary:
        - {name: Leo Brandt, service: check-up, start: 2027-03-04 15:00}
      inbox: []
      ended: goodbye

  - name: The wrong service is put right after booking
    caller:
      opens: Mina Park, a cleaning on Friday at nine.
      answers:
        read_back: Yep.
        request: ["Actually, that should have been a check-up, not a cleaning.", "No, thank you."]
    expect:
      diary:
        - {name: Mina Park, service: check-up, start: 2027-03-05 09:00}
      inbox: []
      ended: goodbye

  - name: A time for tomorrow in answer to today's offers is booked tomorrow
    caller:
      opens: Have you got anything this afternoon for a cleaning?
      answers:
        choice: 10:30 tomorrow.
        name: Abel Novak
        read_back: Yes.
        request: No, that's all.
    expect:
      diary:
        - {name: Abel Novak, service: cleaning, start: 2027-03-02 10:30}
      inbox: []
      said: [Tuesday]
      ended: goodbye

  - name: An offered time asked for on another day is checked on that day
    diary:
      - {name: Omar Haddad, service: filling, start: 2027-03-03 13:00, staff: Dr. Okafor, phone: "+13125550177"}
    caller:
      opens: Can I get a filling today?
      answers:
        when: Whatever you've got.
        choice: ["Today's no good after all. What about one o'clock on Wednesday?", "Two o'clock, then."]
        name: Paula Reyes
        read_back: Yes.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Omar Haddad, service: filling, start: 2027-03-03 13:00, staff: Dr. Okafor}
        - {name: Paula Reyes, service: filling, start: 2027-03-03 14:00}
      inbox: []
      said: [taken]
      ended: goodbye

  - name: Turning down today for the next morning brings that morning's times
    caller:
      opens: I'd like a check-up later today if you can.
      answers:
        when: Any time is fine.
        choice: ["Hmm, none of those. Could I come tomorrow morning instead?", The first one.]
        name: Joy Mensah
        read_back: Yes, please.
        request: No, thank you.
    expect:
      diary:
        - {name: Joy Mensah, service: check-up, start: 2027-03-02 08:00}
      inbox: []
      ended: goodbye

  - name: After four means nothing earlier in the day
    caller:
      opens: I need a cleaning on Thursday, any time after four.
      answers:
        choice: Four thirty.
        name: Kenji Mori
        read_back: Yes.
        request: No, that's all.
    expect:
      diary:
        - {name: Kenji Mori, service: cleaning, start: 2027-03-04 16:30}
      inbox: []
      ended: goodbye

  - name: The thirtieth of February is pointed out
    now: 2027-02-15 10:00
    caller:
      opens: Put me down for a cleaning on February 30th at ten.
      answers:
        when: Silly me. March 2nd at ten.
        name: Simon Adler
        read_back: Yes.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Simon Adler, service: cleaning, start: 2027-03-02 10:00}
      inbox: []
      said: [no February]
      ended: goodbye

  - name: Yesterday is pointed out as past
    now: 2027-03-03 10:00
    caller:
      opens: Can I have a check-up yesterday at two?
      answers:
        when: Ha, I mean tomorrow at two.
        choice: Ha, I mean tomorrow at two.
        name: Bea Lawson
        read_back: Yes.
        request: No, thank you.
    expect:
      diary:
        - {name: Bea Lawson, service: check-up, start: 2027-03-04 14:00}
      inbox: []
      said: [past]
      ended: goodbye

  - name: A read-back before midnight that is agreed after it keeps its date
    now: 2027-03-01 23:59:40
    caller:
      opens: It's Nora Quinn. Any chance of a check-up at nine tomorrow morning?
      answers:
        read_back: [Hold on a second., /silence, "Yes, go ahead."]
        request: No, that's all.
    expect:
      diary:
        - {name: Nora Quinn, service: check-up, start: 2027-03-02 09:00}
      inbox: []
      never_said: [Wednesday]
      ended: goodbye
