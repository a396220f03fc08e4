# Callers who stop for breath, or to think, inside a turn.
business: ../businesses/dental.yaml
now: 2027-03-01 10:00    # A Monday

scenarios:
  - name: Ten digits in three groups are one number
    caller:
      opens: This is David Kim. I'd like a cleaning on Friday at ten.
      answers:
        phone: Four one five /pause 1.2 five five five /pause 1.2 oh one two three.
        yes_no: Yes, that's right.
        read_back: Yes, please.
        request: No, that's all, thanks.
    expect:
      diary:
        - {name: David Kim, service: cleaning, start: 2027-03-05 10:00, phone: "+14155550123"}
      said: [number I have]
      never_said: [area code]
      most_cut_ins: 0

  - name: A number in groups may follow a few words
    caller:
      opens: My name is Marcus Bell, and I need a check-up on Thursday at two.
      answers:
        phone: Sure, it's three one two, /pause 1.2 five five five, /pause 1.2 zero one four eight.
        yes_no: Correct.
        read_back: Yes, that's right.
        request: No, thank you. Goodbye.
    expect:
      diary:
        - {name: Marcus Bell, service: check-up, start: 2027-03-04 14:00, phone: "+13125550148"}
      never_said: [area code]
      most_cut_ins: 0

  - name: A number is waited for through a pause before it and between its pairs
    caller:
      opens: This is Helen Carter. Can I have a filling on Wednesday at nine?
      answers:
        phone: My number is /pause 1.2 seven seven three /pause 1.2 five five five /pause 1.2 zero one /pause 1.2 six two.
        yes_no: Yes, it is.
        read_back: Yes, please.
        request: That's all, thank you.
    expect:
      diary:
        - {name: Helen Carter, service: filling, start: 2027-03-03 09:00, phone: "+17735550162"}
      never_said: [area code]
      most_cut_ins: 0

  - name: A slow speaker who pauses before the day gets one answer
    from: "+13125550142"
    caller:
      opens: This is David Kim. I'd like a cleaning on /pause 1.5 Friday at ten.
      answers:
        read_back: Yes, please.
        request: No, that's all, thanks.
    expect:
      diary:
        - {name: David Kim, service: cleaning, start: 2027-03-05 10:00}
      most_cut_ins: 0

  - name: A slow speaker is waited for in every turn
    from: "+13125550142"
    caller:
      opens: Hello, I would like to /pause 1.5 book a check-up.
      answers:
        when: Do you have /pause 1.5 Thursday at two?
        name: My name is /pause 1.5 Marcus Bell.
        read_back: Yes, that's right.
        request: No, that's all, thanks.
    expect:
      diary:
        - {name: Marcus Bell, service: check-up, start: 2027-03-04 14:00}
      most_cut_ins: 0

  - name: A slow speaker who is cut in on has the parts joined and is not cut in on again
    from: "+13125550142"
    caller:
      opens: I'd like a cleaning on Friday at ten /pause 1.5 thirty, please.
      answers:
        name: My name is Helen /pause 1.5 Carter.
        read_back: Yes, please.
        request: No, that's all, thanks.
    expect:
      diary:
        - {name: Helen Carter, service: cleaning, start: 2027-03-05 10:30}
      most_cut_ins: 1

  - name: A slow speaker who was cut in on is given time to take back a yes
    from: "+13125550142"
    caller:
      opens: This is David Kim. I need a filling /pause 1.5 on Wednesday at nine.
      answers:
        read_back: ["Yes, /pause 1.5 but make it Thursday.", "Yes, please."]
        request: No, that's all, thanks.
    expect:
      diary:
        - {name: David Kim, service: filling, start: 2027-03-04 09:00}
      most_cut_ins: 1
