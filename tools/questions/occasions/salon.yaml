name: Copper & Comb
timezone: America/Phoenix
phone: (520) 555-0140
address: 318 South Ocotillo Avenue, Tucson, Arizona
hours:
  Mon-Fri: 9am-7pm
  Sat: 9am-4pm
closed: [Thanksgiving, Christmas Day]
services:
  - name: haircut
    minutes: 60
    price: from $62
    also_called: [cut, trim]
    description: Wash, scissor cut and style, from a tidy-up to a whole new shape.
    staff: [Marguerite, Dani, Theo]
  - name: clipper cut
    minutes: 30
    price: $35
    also_called: [men's cut, fade]
    description: Short barber styles, with neck and beard cleanup.
    staff: [Theo]
  - name: root touch-up
    minutes: 90
    price: $85
    description: Covers regrowth and gray.
    staff: [Marguerite, Dani]
  - name: highlights
    minutes: 150
    price: from $165
    also_called: [balayage, foils]
    description: Lighter pieces, foiled or hand painted.
    staff: [Marguerite, Dani]
  - name: color correction consult
    minutes: 30
    price: free
    description: For color that went wrong, or before a big change of shade.
    staff: [Marguerite]
  - name: keratin smoothing
    minutes: 150
    price: $275
    description: Tames frizz and cuts drying time.
    staff: [Dani]
  - name: deep conditioning
    minutes: 30
    price: $40
    description: Repair for dry, brittle or overprocessed hair.
    staff: [Marguerite, Dani, Theo]
  - name: blowout
    minutes: 45
    price: $48
    staff: [Marguerite, Dani, Theo]
  - name: updo
    minutes: 60
    price: $90
    description: Formal styling for weddings, proms and parties.
    staff: [Dani]
  - name: brow shaping
    minutes: 20
    price: $24
    also_called: [eyebrow wax]
    staff: [Noor]
staff: [Marguerite, Dani, Theo, Noor]
handoff: (520) 555-0141
emergency:
  say: If you are having a serious reaction or are hurt, please hang up and dial 9 1 1.
facts:
  - ask: Where should I park?
    say: Street meters are out front, and we validate for two hours at the Pennington garage.
  - ask: Do you take walk-ins?
    say: We take walk-ins for clipper cuts and brows only.
  - ask: Do you sell gift cards?
    say: Gift cards come in any amount and never expire.
  - ask: What payment do you accept?
    say: We are cashless, and take cards and Apple Pay.
  - ask: Do you do nails?
    say: We don't offer manicures or pedicures.
  - ask: Which product lines do you carry?
    say: We use and sell Davines and Olaplex.
knowledge: salon-docs
