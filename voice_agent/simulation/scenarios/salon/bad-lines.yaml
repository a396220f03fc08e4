# Noise, silence, interruptions and hang-ups, at each step.
business: ../businesses/salon.yaml
now: 2027-10-05 10:00    # A Tuesday
from: "+447700900142"

scenarios:
  - name: Noise and silence after the read-back are not consent
    caller:
      says:
        - It's Gemma Hartley, a haircut on Friday at ten, please.
        - /noise
        - /silence
        - /silence
        - /silence
        - /silence
    expect:
      diary: []
      inbox: [unfinished]
      never_said: [booked in]
      ended: goodbye
      reason: silence

  - name: A yes over the start of the read-back is not consent
    caller:
      opens: It's Tom Ashworth, a haircut on Friday at three, please.
      answers:
        read_back: ["/interrupt Mm-hm, yeah.", /hangup]
    expect:
      diary: []
      inbox: [unfinished]
      never_said: [booked in]
      ended: hangup

  - name: A correction over the read-back is acted on
    caller:
      opens: It's Farah Malik, a blow-dry on Friday at three, please.
      answers:
        read_back: ["/interrupt No, sorry, Saturday.", "Yes, please."]
        request: No, thanks very much.
    expect:
      diary:
        - {name: Farah Malik, service: blow-dry, start: 2027-10-09 15:00}
      inbox: []
      ended: goodbye

  - name: Asking over the outcome whether it went through books once
    caller:
      opens: It's Rhys Morgan, a haircut tomorrow at twelve, please.
      answers:
        read_back: Yes, please.
        request: ["/interrupt Did that go through?", "No, that's it. Bye."]
    expect:
      diary:
        - {name: Rhys Morgan, service: haircut, start: 2027-10-06 12:00}
      inbox: []
      said: [went through]
      ended: goodbye

  - name: A doubtful yes is not enough to book
    caller:
      says:
        - It's Alice Penrose, a blow-dry on Friday at nine, please.
        - /unclear Yes.
        - No, I said forget it.
        - No, that's all.
    expect:
      diary: []
      inbox: []
      never_said: [booked in]
      ended: goodbye

  - name: A misheard day is caught before it is booked
    caller:
      opens: I'd like a fringe trim, please.
      answers:
        when: [/unclear Tuesday at two., Thursday at two.]
        name: Esme Clarke
        read_back: ["No, I said Thursday.", "Yes, please."]
        request: That's everything, cheers.
    expect:
      diary:
        - {name: Esme Clarke, service: fringe trim, start: 2027-10-07 14:00}
      inbox: []
      ended: goodbye

  - name: Hanging up straight after the yes still books
    caller:
      opens: It's Idris Bello, a haircut on Saturday at nine.
      answers:
        read_back: Yes. /hangup
    expect:
      diary:
        - {name: Idris Bello, service: haircut, start: 2027-10-09 09:00}
      inbox: []
      ended: hangup

  - name: Hanging up before giving a name leaves staff a note
    caller:
      opens: I'd like a colour on Friday at one.
      answers:
        name: /hangup
    expect:
      diary: []
      inbox: [{kind: unfinished, says: colour}]
      ended: hangup
      reason: caller_hung_up

  - name: Hanging up at the greeting troubles nobody
    caller:
      says:
        - /hangup
    expect:
      diary: []
      inbox: []
      ended: hangup

  - name: A line that is silent from the start ends politely
    caller:
      says:
        - /silence
        - /silence
        - /silence
        - /silence
    expect:
      diary: []
      inbox: []
      said: [still there]
      ended: goodbye
      reason: silence

  - name: A caller who asks for a moment is waited for
    caller:
      opens: I'd like a haircut, please.
      answers:
        when: ["Hang on, let me find my diary.", /silence, /silence, "Right, Friday at eleven."]
        name: Moira Sinclair
        read_back: Yes, lovely.
        request: No, thanks very much.
    expect:
      diary:
        - {name: Moira Sinclair, service: haircut, start: 2027-10-08 11:00}
      inbox: []
      said: [take your time]
      never_said: [end the call]
      ended: goodbye

  - name: Offered times are repeated on request
    caller:
      opens: Have you got a blow-dry on Friday morning?
      answers:
        choice: ["Sorry, could you say that again?", "Nine o'clock, please."]
        name: Lorna Beck
        read_back: Perfect, thanks.
        request: No, that's it. Bye.
    expect:
      diary:
        - {name: Lorna Beck, service: blow-dry, start: 2027-10-08 09:00}
      inbox: []
      never_said: [didn't catch]
      ended: goodbye
