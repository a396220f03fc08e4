# Callers who are running late, or who want someone in particular.
business: ../businesses/salon.yaml
now: 2027-10-05 10:00    # A Tuesday
from: "+447700900142"

scenarios:
  - name: Ten minutes late is passed on and nothing is moved
    now: 2027-10-05 13:50
    diary:
      - {name: Gemma Hartley, service: haircut, start: 2027-10-05 14:00, staff: Priya, phone: "+447700900142"}
    caller:
      opens: I'm ten minutes late for my two o'clock.
      answers:
        name: Gemma Hartley
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Gemma Hartley, service: haircut, start: 2027-10-05 14:00, staff: Priya}
      inbox: [{kind: late, says: ten minutes}]
      never_said: [moved, that's fine, What day]
      ended: goodbye

  - name: Stuck in traffic is passed on though the caller hangs up at once
    diary:
      - {name: Tom Ashworth, service: haircut, start: 2027-10-05 10:15, staff: Priya, phone: "+447700900142"}
    caller:
      says:
        - It's Tom Ashworth, I'm stuck in traffic, I'll be there about half past. /hangup
    expect:
      diary:
        - {name: Tom Ashworth, service: haircut, start: 2027-10-05 10:15, staff: Priya}
      inbox: [{kind: late, says: traffic}]
      ended: hangup

  - name: A late caller who asks to be waited for is promised nothing
    diary:
      - {name: Lorna Beck, service: blow-dry, start: 2027-10-05 10:15, staff: Priya, phone: "+447700900142"}
    caller:
      opens: My bus hasn't turned up so I'm running a bit behind. Will she still be able to see me?
      answers:
        name: Lorna Beck
        yes_no: No, thanks.
        request: No, that's all.
    expect:
      diary:
        - {name: Lorna Beck, service: blow-dry, start: 2027-10-05 10:15, staff: Priya}
      inbox: [{kind: late, says: bus}]
      never_said: [moved, will see you, that's fine]
      ended: goodbye

  - name: Asking whether a stylist is there tries her own number
    caller:
      opens: Hiya, is Priya there?
    expect:
      diary: []
      inbox: []
      said: [try Priya]
      never_said: [What day]
      ended: transfer

  - name: A stylist who does not pick up is left a message
    faults: [staff_do_not_answer]
    caller:
      opens: Could I have a quick word with Priya, please?
      answers:
        message: Tell her I've found the photo of the style I want.
        name: Imogen Frost
        request: No, thank you.
    expect:
      diary: []
      inbox: [{kind: message, says: [Priya, photo]}]
      said: [can't reach Priya]
      ended: goodbye

  - name: A stylist with no number of her own is left a message after closing
    now: 2027-10-05 19:00
    caller:
      opens: Can I speak to Niamh?
      answers:
        message: Please tell her the colour came out beautifully.
        name: Anita Desai
        request: No, that's all.
    expect:
      diary: []
      inbox: [{kind: message, says: [Niamh, beautifully]}]
      never_said: [put you through]
      ended: goodbye

  - name: A returned call is put through
    caller:
      opens: I've got a missed call from this number.
    expect:
      diary: []
      inbox: []
      never_said: [What day, didn't catch]
      ended: transfer

  - name: A returned call after closing becomes a message
    now: 2027-10-05 19:00
    caller:
      opens: You rang me earlier?
      answers:
        message: Just that I'm ringing back, and I'm free all tomorrow.
        name: Sophie Tran
        request: No, thank you.
    expect:
      diary: []
      inbox: [{kind: message, says: Sophie Tran}]
      never_said: [put you through]
      ended: goodbye

  - name: Never mind in a message leaves none
    caller:
      opens: Can I leave a message?
      answers:
        message: Actually, never mind, I'll tell her when I come in.
        request: No, that's all.
    expect:
      diary: []
      inbox: []
      never_said: [left that message]
      ended: goodbye
