# Calls that test the ear, and so mean nothing without sound.
business: ../businesses/dental.yaml
now: 2027-03-01 10:00    # A Monday
from: "+13125550142"
audio_only: true

scenarios:
  - name: A loud echo does not stop the agent or spoil a booking
    line: {echo_db: 8}
    caller:
      opens: This is David Kim. I'd like a cleaning on Friday at ten.
      answers:
        read_back: Yes, please.
        request: No, that's all, thanks.
    expect:
      diary:
        - {name: David Kim, service: cleaning, start: 2027-03-05 10:00}
      most_stops: 0
      ended: goodbye

  - name: The echo of the read-back is not consent
    line: {echo_db: 20, echo_ms: 550, jitter_ms: 60}
    caller:
      opens: My name is Helen Carter. Can I have a filling on Wednesday at nine?
      answers:
        read_back: /silence
    expect:
      diary: []
      said: [still there]
      most_stops: 0
      reason: silence

  - name: A caller can talk over the agent and its echo
    line: {echo_db: 12}
    caller:
      opens: This is David Kim. I'd like a check-up on Friday at ten.
      answers:
        read_back: ["/interrupt No, sorry, make it Thursday.", "Yes, that's right."]
        request: No, that's all, thanks.
    expect:
      diary:
        - {name: David Kim, service: check-up, start: 2027-03-04 10:00}
      most_stops: 1

  - name: A television does not stop the agent or spoil a booking
    line: {television_db: 18}
    caller:
      opens: This is David Kim. I'd like a cleaning on Thursday at two.
      answers:
        read_back: Yes, that's right.
        request: No, that's all, thanks.
    expect:
      diary:
        - {name: David Kim, service: cleaning, start: 2027-03-04 14:00}
      most_stops: 0
      ended: goodbye

  - name: A yes on the television is not consent
    line: {television_db: 15, echo_db: 20}
    caller:
      opens: This is David Kim. I'd like a filling on Friday at nine.
      answers:
        when: At nine.
        read_back: /silence
    expect:
      diary: []
      said: [still there]
      most_stops: 0
      reason: silence

  - name: A slow speaker on a noisy line has the parts joined and is then waited for
    line: {noise_db: 25}
    caller:
      opens: This is David Kim. I would like a cleaning /pause 1.5 on Friday at ten.
      answers:
        read_back: ["No, make it Thursday /pause 1.5 at eleven.", "Yes, please."]
        request: No, that's all, thanks.
    expect:
      diary:
        - {name: David Kim, service: cleaning, start: 2027-03-04 11:00}
      most_cut_ins: 1
