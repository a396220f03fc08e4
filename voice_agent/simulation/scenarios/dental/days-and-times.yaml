# The ways that people say when. Callers have no answer to a question that they have already answered.
business: ../businesses/dental.yaml
now: 2027-03-01 10:00    # A Monday
from: "+13125550142"

scenarios:
  - name: Everything said in one breath is not asked for again
    caller:
      opens: Hi, this is Ines Ortega, I'd like a cleaning on Wednesday at ten, please.
      answers:
        read_back: Yes, please.
        request: No, that's all.
    expect:
      diary:
        - {name: Ines Ortega, service: cleaning, start: 2027-03-03 10:00}
      inbox: []
      said: [Wednesday, booked in]
      never_said: [What name, What day]
      ended: goodbye

  - name: Details given one at a time add up to a booking
    caller:
      opens: I need to make an appointment.
      answers:
        service: Just a check-up.
        when: [Thursday., Two thirty.]
        choice: Two thirty.
        name: It's Walter Pruitt.
        read_back: Yes.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Walter Pruitt, service: check-up, start: 2027-03-04 14:30}
      inbox: []
      never_said: [didn't catch]
      ended: goodbye

  - name: A time given before its day is kept
    caller:
      opens: Could I get a cleaning at three o'clock?
      answers:
        when: On Friday.
        choice: On Friday.
        name: Dana Whitfield
        read_back: That's right.
        request: No, thank you.
    expect:
      diary:
        - {name: Dana Whitfield, service: cleaning, start: 2027-03-05 15:00}
      inbox: []
      ended: goodbye

  - name: The day after tomorrow is two days on
    caller:
      opens: Can I come in for an exam the day after tomorrow, at nine in the morning?
      answers:
        name: Theo Marsh
        read_back: Yes, please.
        request: Nope, I'm all set.
    expect:
      diary:
        - {name: Theo Marsh, service: check-up, start: 2027-03-03 09:00}
      inbox: []
      said: [Wednesday]
      ended: goodbye

  - name: A bare date that has passed this month means next month
    now: 2027-03-22 10:00
    caller:
      opens: I'd like a cleaning on the 2nd at eleven.
      answers:
        name: Lucia Ferrante
        read_back: Yes.
        request: No, that's all.
    expect:
      diary:
        - {name: Lucia Ferrante, service: cleaning, start: 2027-04-02 11:00}
      inbox: []
      said: [Friday, April]
      ended: goodbye

  - name: A week from Friday skips this Friday
    caller:
      opens: I need a cavity filled, a week from Friday at 2 p.m. if you can.
      answers:
        name: Gordon Achebe
        read_back: That's right.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Gordon Achebe, service: filling, start: 2027-03-12 14:00}
      inbox: []
      ended: goodbye

  - name: Next Tuesday said on a Friday is four days away
    now: 2027-03-05 10:00
    caller:
      opens: Do you have a check-up next Tuesday at eight thirty?
      answers:
        name: Mina Park
        read_back: Yes, please.
        request: No, thank you.
    expect:
      diary:
        - {name: Mina Park, service: check-up, start: 2027-03-09 08:30}
      inbox: []
      ended: goodbye

  - name: The soonest time respects notice and the lunch break
    now: 2027-03-01 10:10
    caller:
      opens: What's the soonest you can get me in for a cleaning?
      answers:
        choice: The first one.
        name: Abel Novak
        read_back: Yes.
        request: Nope, I'm all set.
    expect:
      diary:
        - {name: Abel Novak, service: cleaning, start: 2027-03-01 13:00}
      inbox: []
      ended: goodbye

  - name: A ruled-out day is never offered
    now: 2027-03-01 16:00
    caller:
      opens: I'd like a check-up, any day but Tuesday.
      answers:
        choice: Wednesday at nine, if you have it.
        when: Wednesday at nine, if you have it.
        name: Rosa Delgado
        read_back: That's right.
        request: No, that's all.
    expect:
      diary:
        - {name: Rosa Delgado, service: check-up, start: 2027-03-03 09:00}
      inbox: []
      never_said: [Tuesday]
      ended: goodbye

  - name: First thing means opening time
    caller:
      opens: Can I get a cleaning first thing Saturday morning?
      answers:
        choice: The earliest one.
        name: Kenji Mori
        read_back: Yes, please.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Kenji Mori, service: cleaning, start: 2027-03-06 09:00}
      inbox: []
      ended: goodbye

  - name: The last appointment of the day still ends by closing
    caller:
      opens: I need a filling on Thursday, the last appointment of the day.
      answers:
        choice: The latest one.
        name: Paula Reyes
        read_back: Yes.
        request: No, thank you.
    expect:
      diary:
        - {name: Paula Reyes, service: filling, start: 2027-03-04 16:00}
      inbox: []
      ended: goodbye

  - name: A weekday that does not match its date is queried
    caller:
      opens: A cleaning on Tuesday the 10th at ten, please.
      answers:
        when: Oh, sorry, I meant the Wednesday.
        choice: Oh, sorry, I meant the Wednesday.
        name: Harriet Cole
        read_back: That's right.
        request: Nope, I'm all set.
    expect:
      diary:
        - {name: Harriet Cole, service: cleaning, start: 2027-03-10 10:00}
      inbox: []
      said: [is a Wednesday]
      ended: goodbye

  - name: A date that does not exist is pointed out
    caller:
      opens: I'd like a check-up on April 31st at nine.
      answers:
        when: Right, April 30th at nine, then.
        name: Simon Adler
        read_back: Yes, please.
        request: No, that's all.
    expect:
      diary:
        - {name: Simon Adler, service: check-up, start: 2027-04-30 09:00}
      inbox: []
      said: [no April]
      ended: goodbye

  - name: Tomorrow said just before midnight keeps its day after midnight
    now: 2027-03-01 23:59:45
    caller:
      opens: I'd like a cleaning tomorrow at two.
      answers:
        name: [/silence, Nora Quinn]
        read_back: Yes.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Nora Quinn, service: cleaning, start: 2027-03-02 14:00}
      inbox: []
      said: [Tuesday]
      never_said: [Wednesday]
      ended: goodbye

  - name: A booking across the spring clock change keeps its local time
    now: 2027-03-13 18:30
    caller:
      opens: A check-up on Monday at eight in the morning, please.
      answers:
        name: Victor Hale
        read_back: That's right.
        request: No, thank you.
    expect:
      diary:
        - {name: Victor Hale, service: check-up, start: 2027-03-15 08:00}
      inbox: []
      ended: goodbye

  - name: Tomorrow is the practice's tomorrow when it is already tomorrow in UTC
    now: 2027-03-02 20:30
    caller:
      opens: Could I have an exam tomorrow at 11 a.m.?
      answers:
        name: Joy Mensah
        read_back: Yes, please.
        request: Nope, I'm all set.
    expect:
      diary:
        - {name: Joy Mensah, service: check-up, start: 2027-03-03 11:00}
      inbox: []
      never_said: [Thursday]
      ended: goodbye

  - name: A time in the lunch break leads to one after it
    caller:
      opens: Can I get a cleaning Wednesday at noon?
      answers:
        choice: One o'clock works.
        name: Carl Jensen
        read_back: Yes.
        request: No, that's all.
    expect:
      diary:
        - {name: Carl Jensen, service: cleaning, start: 2027-03-03 13:00}
      inbox: []
      said: [break, nearest]
      ended: goodbye

  - name: A holiday is closed though its weekday is open
    caller:
      opens: I'd like a check-up on March 26th at ten.
      answers:
        choice: How about the 29th at ten?
        name: Bea Lawson
        read_back: That's right.
        request: That's everything, thanks.
    expect:
      diary:
        - {name: Bea Lawson, service: check-up, start: 2027-03-29 10:00}
      inbox: []
      said: [closed that day]
      ended: goodbye

  - name: Asking for the earliest on a given day brings an offer
    caller:
      opens: What's the earliest Dr. Okafor can do a filling on Friday?
      answers:
        choice: The first one.
        name: Warren Tull
        read_back: Yes, please.
        request: No, thank you.
    expect:
      diary:
        - {name: Warren Tull, service: filling, start: 2027-03-05 08:00, staff: Dr. Okafor}
      inbox: []
      ended: goodbye
