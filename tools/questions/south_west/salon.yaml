name: Turquoise Door Salon
timezone: America/Denver
phone: (575) 555-0150
address: 238 North Water Street, Las Cruces, New Mexico
hours:
  Mon-Fri: 9am-7pm
  Sat: 9am-4pm
closed: [Jan 1, Jul 4, Thanksgiving, Dec 25]
services:
  - name: haircut
    minutes: 45
    price: from $52
    also_called: [cut, trim]
    description: Wash, cut and style for medium or long hair, including layers and bangs.
    staff: [Noemi, Tess, Andre]
  - name: clipper cut
    minutes: 30
    price: $30
    also_called: [men's cut, fade]
    description: Short barber-style cuts, with a neck and beard tidy.
    staff: [Andre]
  - name: root touch-up
    minutes: 90
    price: $78
    description: Covers regrowth and gray at the roots.
    staff: [Noemi, Tess]
  - name: highlights
    minutes: 150
    price: from $145
    also_called: [foils, balayage]
    description: Lighter pieces for brightness and dimension.
    staff: [Noemi, Tess]
  - name: color correction consult
    minutes: 30
    price: free
    description: For color that came out wrong, brassy, patchy or too dark.
    staff: [Noemi]
  - name: keratin smoothing
    minutes: 150
    price: from $240
    also_called: [Brazilian blowout]
    description: Tames frizz and cuts drying time.
    staff: [Tess]
  - name: deep conditioning
    minutes: 30
    price: $38
    description: Moisture and repair for dry, brittle or over-processed hair.
    staff: [Noemi, Tess, Andre]
  - name: event styling
    minutes: 60
    price: from $80
    also_called: [updo]
    description: Updos and curls for weddings, proms and parties.
    staff: [Noemi, Tess]
  - name: brow and lip wax
    minutes: 20
    price: $28
    staff: [Priya]
  - name: gel manicure
    minutes: 60
    price: $45
    also_called: [nails, mani]
    description: Shaping, cuticle care and gel polish.
    staff: [Priya]
staff: [Noemi, Tess, Andre, Priya]
booking:
  every_minutes: 15
  notice_hours: 2
  cancel_notice_hours: 24
handoff: (575) 555-0151
emergency:
  say: If you are having a serious reaction or have been hurt, please hang up and call 9 1 1.
staff_only: [refund]
facts:
  - ask: Where can I park?
    say: The city lot across Water Street is free for three hours.
  - ask: Do you take walk-ins?
    say: We take walk-ins for clipper cuts and waxing when someone is free, and everything else is by appointment.
  - ask: Do you sell gift cards?
    say: Gift cards come in any amount and never expire.
  - ask: How can I pay?
    say: We take cash, all major cards and Apple Pay.
  - ask: What products do you use?
    say: We color with Redken and sell Olaplex and Davines at the front desk.
  - ask: Is the salon accessible?
    say: There is a ramp at the side entrance, and one shampoo bowl adjusts for wheelchairs.
knowledge: salon-docs
