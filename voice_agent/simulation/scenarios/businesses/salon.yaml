# A made-up salon: stylists with their own hours and speeds, two basins, and one late night.
name: Foxglove Hair Studio
timezone: Europe/London
phone: 0117 496 0100
address: 7 Tanners Row, Bristol

hours:
  Tue, Wed, Fri: 9am-5:30pm
  Thu: 9am-8pm
  Sat: 8:30am-4pm
  Dec 24: 9am-1pm
closed: [Dec 25, Dec 26, Jan 1]

services:
  - name: haircut
    minutes: 45
    price: 42
    also_called: [cut, cut and finish, restyle]
    needs: [basin]
  - name: blow-dry
    minutes: 30
    price: 28
    also_called: [blowout]
    needs: [basin]
  - name: colour
    minutes: 90
    buffer_minutes: 15
    price: from £75
    also_called: [tint, roots, highlights]
    staff: [Priya, Niamh]
    needs: [basin]
  - name: fringe trim
    minutes: 15
    price: 8
  - name: bridal trial
    minutes: 120
    price: 95
    also_called: [wedding hair]
    staff: [Priya]
    needs_approval: yes

staff:
  - name: Priya
    phone: 0117 496 0102
    away: Nov 22-27, 2027
  - name: Callum
    hours:
      Wed-Sat: 9am-5pm
    minutes:
      haircut: 60
  - name: Niamh
    hours:
      Tue: 9am-3pm
      Thu: 12pm-8pm
      Sat: 8:30am-4pm
    away: Oct 19-23, 2027

resources:
  basin: 2

booking:
  every_minutes: 15
  notice_hours: 1
  horizon_days: 84
  cancel_notice_hours: 24

handoff:
  - number: 0117 496 0101
urgent:
  when: [burning scalp, rash after a colour, hair falling out]
emergency:
  say: If someone is in danger, please hang up and ring 9 9 9.

facts:
  - ask: Do I need a patch test?
    say: Yes, please pop in for a patch test two days before your first colour.
  - ask: Where can I park?
    say: The nearest car park is on Mill Lane, two minutes away.
  - ask: Do you sell gift vouchers?
    say: Yes, we sell gift vouchers at the desk, for any amount.

knowledge: salon-documents
