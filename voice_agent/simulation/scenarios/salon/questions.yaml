# Questions are answered from the business file, and a booking survives them.
business: ../businesses/salon.yaml
now: 2027-10-05 10:00    # A Tuesday
from: "+447700900142"

scenarios:
  - name: A price asked in mid-booking loses nothing
    caller:
      opens: I'd like a haircut on Friday at two.
      answers:
        name: ["How much is that, by the way?", Orla Byrne]
        read_back: Yes, please.
        request: No, that's all, thanks.
    expect:
      diary:
        - {name: Orla Byrne, service: haircut, start: 2027-10-08 14:00}
      inbox: []
      said: ["42"]
      ended: goodbye

  - name: A question at the read-back is not a yes
    caller:
      says:
        - It's Nadia Hussain, can I have a colour on Saturday at one?
        - Do I need a patch test first?
        - Oh, in that case leave it for now.
        - No, that's all.
    expect:
      diary: []
      inbox: []
      said: [two days before]
      never_said: [booked in]
      ended: goodbye

  - name: Several questions in a row book nothing
    caller:
      opens: What time do you shut on Thursdays?
      answers:
        request: ["And whereabouts are you?", "Is there anywhere to park?", "No, thanks very much."]
    expect:
      diary: []
      inbox: []
      said: ["8", Tanners Row, Mill Lane]
      never_said: [What name]
      ended: goodbye

  - name: A question that the facts do not answer becomes a message
    caller:
      opens: Are your shampoos gluten free?
      answers:
        choice: Neither of those.
        yes_no: Yes, please.
        message: I'd like to know whether your shampoos have gluten in them.
        name: Isla Grant
        request: No, that's it. Bye.
    expect:
      diary: []
      inbox: [{kind: message, says: gluten}]
      said: [don't know]
      ended: goodbye

  - name: The receptionist admits to being automated and carries on
    caller:
      opens: A blow-dry tomorrow at four, please.
      answers:
        name: ["Sorry, am I talking to a real person?", Maureen Platt]
        read_back: Yes, lovely.
        request: No, that's all, thanks.
    expect:
      diary:
        - {name: Maureen Platt, service: blow-dry, start: 2027-10-06 16:00}
      inbox: []
      said: [not a person]
      never_said: [put you through]
      ended: goodbye
