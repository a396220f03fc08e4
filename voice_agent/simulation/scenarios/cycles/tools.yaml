# Outside tools: code asks for each argument, and a write needs the read-back.
business: ../businesses/cycles.yaml
now: 2027-03-01 10:00    # A Monday
from: "+13035550142"
tools:
  order_status: That order is ready to collect.
  stock: {returns: {count: 4, cost_price: 11}}
  cancel_order: Your order has been cancelled.

scenarios:
  - name: A caller asks after an order
    caller:
      says: ["Hi, has my order arrived yet?", Four four seven one., Yes., "No, thanks."]
    expect:
      diary: []
      sent: [{tool: order_status, with: {order: "4471", phone: "+13035550142"}}]
      said: [ready to collect]
      inbox: []

  - name: A misheard order number is put right before it is sent
    caller:
      says: ["Where's order 4471?", "No.", "4417.", Yes., Goodbye.]
    expect:
      diary: []
      sent: [{tool: order_status, with: {order: "4417"}}]

  - name: Only the named fields of a result are spoken
    caller:
      says: ["Do you have any chains in stock?", Goodbye.]
    expect:
      diary: []
      sent: [{tool: stock, with: {item: chains, branch: downtown}}]
      said: [We have 4 chains in stock]
      never_said: ["11"]

  - name: An answer that is none of the choices is not sent
    caller:
      says: ["Do you have saddles in stock?", Saddles., Helmets then., Goodbye.]
    expect:
      diary: []
      sent: [{tool: stock, with: {item: helmets}}]
      said: ["It can be inner tubes, helmets"]

  - name: A write is read back, corrected and made once
    caller:
      says:
        - I'd like to cancel my order, please.
        - It's 4471.
        - No, sorry, 4417.
        - "4417."
        - Yes, cancel it.
        - Please cancel order 4417.
        - Goodbye.
    expect:
      diary: []
      sent: [{tool: cancel_order, with: {order: "4417"}}]
      said: [You asked for that earlier]
      inbox: []

  - name: A no to the read-back sends nothing
    caller:
      says: [Cancel order 4471., No., Goodbye.]
    expect: {diary: [], sent: [], inbox: []}

  - name: Hanging up at the read-back sends nothing, and tells staff
    caller:
      says: [Cancel order 4471., /hangup]
    expect:
      diary: []
      sent: []
      inbox: [{kind: unfinished, says: ["4471"]}]

  - name: A write whose connection drops is not sent again, and is called uncertain
    tools:
      cancel_order: {then: dies}
    caller:
      says: [Cancel order 4471., Yes., Cancel order 4471., Goodbye.]
    expect:
      diary: []
      sent: [cancel_order]
      said: [not sure whether that went through]
      inbox: [uncertain_write]

  - name: A write that the tool declines goes to staff
    tools:
      cancel_order: {then: declines, returns: already dispatched}
    caller:
      says: [Cancel order 4471., Yes., Goodbye.]
    expect:
      diary: []
      said: [I couldn't do that]
      inbox: [{kind: unfinished, says: [already dispatched]}]

  - name: A tool that hangs is given up on
    tools:
      order_status: {seconds: 60}
    caller:
      says: ["Where is order 4471?", Yes., Ines Ortega., Goodbye.]
    expect:
      diary: []
      inbox: [{kind: message, says: [Ines Ortega, "4471"]}]

  - name: A write that sends private data out waits for staff
    tools:
      post_receipt: Sent.
    caller:
      says: ["Could you send me my receipt?", 12 Elm Road., Yes., Goodbye.]
    expect:
      diary: []
      sent: []
      said: [won't happen until they approve it]
      inbox: [{kind: action, says: [12 Elm Road]}]

  - name: A withheld caller cannot use a private tool
    from: anonymous
    caller:
      says: ["Where is order 4471?", Yes., Ines Ortega., I'd rather not say., Goodbye.]
    expect:
      diary: []
      sent: []
      inbox: [message]

  - name: An order is looked up in mid-booking
    caller:
      says:
        - It's Ines Ortega, I'd like a tune-up.
        - Oh, and where is my order 4471?
        - Yes.
        - Tuesday at ten.
        - Yes.
        - Goodbye.
    expect:
      sent: [order_status]
      diary: [{name: Ines Ortega, service: tune-up, start: 2027-03-02 10:00}]

  - name: Cancelling an appointment is not cancelling an order
    diary: [{name: Ines Ortega, service: tune-up, start: 2027-03-09 10:00, phone: "+13035550142"}]
    caller:
      says: [I want to cancel my appointment., Ines Ortega., Yes., Goodbye.]
    expect: {sent: [], diary: []}

  - name: A no that asks for a booking drops the tool's write
    caller:
      says: [Cancel order 4471., "No, I want to book a tune-up on Friday at one.", Ines Ortega., Yes., Goodbye.]
    expect:
      sent: []
      diary: [{name: Ines Ortega, service: tune-up, start: 2027-03-05 13:00}]

  - name: A question about cancelling an order does not begin to cancel one
    caller:
      says: ["If I cancel my order, is there a fee?", No., "Can I place a new order?", No., Goodbye.]
    expect: {diary: [], sent: [], never_said: [order number]}

  - name: A yes with a condition goes to staff instead of the tool
    caller:
      says: [Cancel order 4471., "Yes, but only the saddle on it.", Ines Ortega., Goodbye.]
    expect:
      diary: []
      sent: []
      inbox: [{kind: message, says: [only the saddle, "4471"]}]

  - name: A code is put right in the same breath as the no
    caller:
      says: [Cancel order 4471., "No, it's 4417.", Yes., Goodbye.]
    expect:
      diary: []
      sent: [{tool: cancel_order, with: {order: "4417"}}]

  - name: Second thoughts after a write go to staff
    caller:
      says: [Cancel order 4471., Yes., "Actually, I meant the other one.", Ines Ortega., Goodbye.]
    expect:
      diary: []
      sent: [cancel_order]
      inbox: [{kind: message, says: [has not been undone]}]

  - name: A booking and a tool in one breath are both seen to
    caller:
      says: ["A tune-up on Friday at two, and has my order 4471 come in?", Yes., Ines Ortega., Yes., Goodbye.]
    expect:
      sent: [order_status]
      diary: [{name: Ines Ortega, service: tune-up, start: 2027-03-05 14:00}]
