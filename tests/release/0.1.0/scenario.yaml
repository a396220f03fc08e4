format: 1
name: A taken time leads to another, and is booked after a hesitation
business: business.yaml
now: 2027-03-01 10:00
from: "+14155550142"
diary:
  - {name: Omar Haddad, service: filling, start: 2027-03-02 09:00, staff: Dr. Okafor}
time_off:
  - {start: 2027-03-02 13:00, end: 2027-03-02 17:00}
caller:
  opens: I'd like a cleaning on Tuesday at /pause 0.8 nine.
  answers:
    choice: Eleven, then.
    name: Ines Ortega
    birth_date: May 9th 1962
    yes_no: "Yes"
    read_back: Yes, please.
    request: ["Do you take Visa?", "No, that's all."]
expect:
  diary:
    - {name: Omar Haddad, service: filling, start: 2027-03-02 09:00}
    - {name: Ines Ortega, service: cleaning, start: 2027-03-02 11:00, answers: {date of birth: 1962-05-09}}
  said: [taken, Mastercard]
  ended: goodbye
