# Callers who do not put things our way.
business: ../businesses/dental.yaml
now: 2027-03-01 10:00    # A Monday
from: "+13125550142"

scenarios:
  - name: A reminder is a reason to book
    caller:
      says:
        - "your text said I was due so I'm ringing"
        - "A cleaning on Wednesday at ten"
        - "Ben Cole"
        - "Yes"
    expect:
      diary: [{name: Ben Cole, service: cleaning, start: 2027-03-03 10:00}]

  - name: A past cancellation is not a request for one
    caller:
      says:
        - "I cancelled last month and I'd like to get back in"
        - "A cleaning on Wednesday at ten"
        - "Ben Cole"
        - "Yes"
    expect:
      diary: [{name: Ben Cole, service: cleaning, start: 2027-03-03 10:00}]

  - name: Someone who cannot come is asked whether to cancel or move
    diary:
      - {name: Ben Cole, service: cleaning, start: 2027-03-03 10:00, phone: "+13125550142"}
    caller:
      says:
        - "wednesday's off I'm afraid, car's in the shop"
        - "Move it"
        - "Ben Cole"
        - "Friday at two"
        - "Yes"
    expect:
      diary: [{name: Ben Cole, service: cleaning, start: 2027-03-05 14:00}]

  - name: Being away is not a new booking
    diary:
      - {name: Ben Cole, service: cleaning, start: 2027-03-03 10:00, phone: "+13125550142"}
    caller:
      says:
        - "Wednesday morning I'm out of town now"
        - "Cancel it"
        - "Ben Cole"
        - "Yes"
    expect:
      diary: []

  - name: No longer needing it is a cancellation
    diary:
      - {name: Ben Cole, service: cleaning, start: 2027-03-03 10:00, phone: "+13125550142"}
    caller:
      says:
        - "I don't need Wednesday any more, the pain's gone"
        - "Ben Cole"
        - "Yes"
    expect:
      diary: []

  - name: Pushing mine is a move
    diary:
      - {name: Ben Cole, service: cleaning, start: 2027-03-03 10:00, phone: "+13125550142"}
    caller:
      says:
        - "could you push mine to Friday at two"
        - "Ben Cole"
        - "Yes"
    expect:
      diary: [{name: Ben Cole, service: cleaning, start: 2027-03-05 14:00}]

  - name: A time that is better now is a move
    diary:
      - {name: Ben Cole, service: cleaning, start: 2027-03-03 10:00, phone: "+13125550142"}
    caller:
      says:
        - "work have changed my shifts so Thursday at nine is better now"
        - "Ben Cole"
        - "Yes"
    expect:
      diary: [{name: Ben Cole, service: cleaning, start: 2027-03-04 09:00}]

  - name: The next slot after theirs is offered
    diary:
      - {name: Ben Cole, service: cleaning, start: 2027-03-03 10:00, phone: "+13125550142"}
    caller:
      says:
        - "what's the next slot after the one I have"
        - "Ben Cole"
    expect:
      diary: [{name: Ben Cole, service: cleaning, start: 2027-03-03 10:00}]
      said: ["10:30"]

  - name: A new time may be instead
    diary:
      - {name: Ben Cole, service: cleaning, start: 2027-03-03 10:00, phone: "+13125550142"}
    caller:
      says:
        - "A cleaning on Friday at two"
        - "Ben Cole"
        - "Instead"
        - "Yes"
    expect:
      diary: [{name: Ben Cole, service: cleaning, start: 2027-03-05 14:00}]
      said: [as well]

  - name: A new time may be as well
    diary:
      - {name: Ben Cole, service: cleaning, start: 2027-03-03 10:00, phone: "+13125550142"}
    caller:
      says:
        - "A cleaning on Friday at two"
        - "Ben Cole"
        - "As well"
        - "Yes"
    expect:
      diary:
        - {name: Ben Cole, service: cleaning, start: 2027-03-03 10:00}
        - {name: Ben Cole, service: cleaning, start: 2027-03-05 14:00}

  - name: Taking a booking back cancels it
    caller:
      says:
        - "This is Ben Cole, a cleaning on Wednesday at ten"
        - "Yes"
        - "never mind, scrap that"
        - "Yes"
    expect:
      diary: []

  - name: A reason is not a wish
    caller:
      says:
        - "a cleaning on Thursday, after one because I work mornings"
    expect:
      diary: []
      said: [1 PM]
      never_said: [8 AM, 9 AM]

  - name: A stated zone is converted, and both are said
    caller:
      says:
        - "A cleaning on Wednesday at three Eastern, I'm calling from Boston"
        - "Ben Cole"
        - "Yes"
    expect:
      diary: [{name: Ben Cole, service: cleaning, start: 2027-03-03 14:00}]
      said: [3 PM Eastern]

  - name: A vague caller leaves a message
    caller:
      says:
        - "um, it's about the thing I spoke to someone about"
        - "a message i guess"
        - "It's about my crown"
        - "Ben Cole"
    expect:
      diary: []
      inbox: [{kind: message, says: crown}]

  - name: A name said twice is taken once, and relief is no catch
    caller:
      says:
        - "A cleaning on Wednesday at ten"
        - "gutierrez maria gutierrez"
        - "yes please, I'll be glad to get it over with"
    expect:
      diary: [{name: Maria Gutierrez, service: cleaning, start: 2027-03-03 10:00}]

  - name: A respelling keeps the surname, and a symptom is kept
    caller:
      says:
        - "Sara Cole here, a cleaning on Wednesday at ten"
        - "yes, it's Sarah with one h at the end"
        - "Yes, go ahead and book that for me, my gums have been sore all week"
    expect:
      diary: [{name: Sarah Cole, service: cleaning, start: 2027-03-03 10:00, answers: {note: gums}}]

  - name: An allergy stays with the appointment
    caller:
      says:
        - "A cleaning on Wednesday at ten. And tell the dentist I'm allergic to latex."
        - "Ben Cole"
        - "Yes"
    expect:
      diary: [{name: Ben Cole, service: cleaning, start: 2027-03-03 10:00, answers: {note: latex}}]

  - name: Another number, given afterwards, reaches staff
    caller:
      says:
        - "This is Ben Cole, a cleaning on Wednesday at ten"
        - "Yes"
        - "Oh and ring me on 415 555 0166 rather than this one."
        - "Yes"
    expect:
      diary: [{name: Ben Cole, service: cleaning, start: 2027-03-03 10:00}]
      inbox: [{kind: message, says: '0166'}]

  - name: A condition is asked about by name
    caller:
      says:
        - "This is Ben Cole, a cleaning on Wednesday at ten"
        - "Yes, as long as I can bring my guide dog"
    expect:
      diary: []
      said: [guide dog]

  - name: A Spanish speaker is put through
    caller:
      says:
        - "Hola, quiero hacer una cita"
        - "No hablo inglés"
    expect:
      diary: []
      said: [marque el uno]
      ended: transfer

  - name: A Spanish speaker leaves a message
    caller:
      says:
        - "Hola, quiero hacer una cita"
        - "/press 2"
        - "Soy Marta Ruiz, llámenme por favor"
    expect:
      diary: []
      said: [He dejado su mensaje]
      inbox: [{kind: message, says: Marta Ruiz}]

  - name: Questions that we cannot answer reach staff as one message
    caller:
      says:
        - "Can I bring my parrot?"
        - "Are you hiring?"
        - "Is there a play area?"
        - "Do you sell toothpaste?"
        - "Do you have a fish tank?"
        - "Goodbye"
    expect:
      diary: []
      reason: caller_finished
      inbox: [{kind: message, says: [parrot, fish tank]}]

  - name: Someone who is always misheard gets offers, the keypad and a person
    caller:
      says:
        - "I need a cleaning."
        - "Wednesday, Tuesday."
        - "Wednesday, Tuesday."
        - "Wednesday, Tuesday."
        - "Wednesday, Tuesday."
        - "Wednesday, Tuesday."
        - "Wednesday, Tuesday."
        - "Wednesday, Tuesday."
        - "Wednesday, Tuesday."
        - "Wednesday, Tuesday."
    expect:
      diary: []
      said: [press 1]
      ended: transfer

  - name: Saying a looked-up time back asks for nothing
    diary:
      - {name: Ben Cole, service: cleaning, start: 2027-03-03 10:00, phone: "+13125550142"}
    caller:
      says: ["When is my appointment?", Ben Cole, "Wednesday at ten, got it. Thanks.", "No, that's all."]
    expect:
      diary: [{name: Ben Cole, service: cleaning, start: 2027-03-03 10:00}]
      inbox: []
      never_said: [instead, come in for]

  - name: A person can still be asked for once a message has begun
    caller:
      says: ["Can I leave a message?", "Actually, I'd rather speak to a real person."]
    expect:
      diary: []
      ended: transfer

  - name: A booking that we took for a move is put right
    caller:
      says:
        - I need to change my appointment.
        - No, sorry, I don't have one yet. I want to book a new one.
        - A cleaning on Friday at two.
        - Ben Cole
        - "Yes"
    expect:
      diary: [{name: Ben Cole, service: cleaning, start: 2027-03-05 14:00}]
      inbox: []

  - name: The same time the week after keeps the weekday
    diary:
      - {name: Ben Cole, service: cleaning, start: 2027-03-03 10:00, phone: "+13125550142"}
    caller:
      says: ["Could I move my appointment to the same time the following week?", Ben Cole, "Yes"]
    expect:
      diary: [{name: Ben Cole, service: cleaning, start: 2027-03-10 10:00}]

  - name: A question about their other appointment is not answered with the last change
    diary:
      - {name: Ben Cole, service: cleaning, start: 2027-03-03 10:00, phone: "+13125550142"}
      - {name: Ben Cole, service: filling, start: 2027-03-05 14:00, phone: "+13125550142"}
    caller:
      says: ["This is Ben Cole. Cancel my cleaning, please.", "Yes", "And the filling is still on, right?"]
    expect:
      diary: [{name: Ben Cole, service: filling, start: 2027-03-05 14:00}]
      said: ["a filling, on Friday"]

  - name: An appointment that is named twice is cancelled once
    diary:
      - {name: Ben Cole, service: cleaning, start: 2027-03-08 10:00, phone: "+13125550142"}
      - {name: Ben Cole, service: cleaning, start: 2027-03-15 10:00, phone: "+13125550142"}
    caller:
      says:
        - This is Ben Cole. I need to cancel both of my appointments.
        - Yes, and cancel the one on the fifteenth too.
        - "Yes"
        - No, that's all.
    expect:
      diary: []
      inbox: []
      reason: caller_finished
