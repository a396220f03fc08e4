name: Copper & Comb
timezone: America/New_York
phone: (919) 555-0150
address: 827 Ninth Street, Durham, North Carolina
hours:
  Mon-Fri: 8am-7pm
  Sat: 9am-4pm
services:
  - name: haircut
    minutes: 45
    price: $58
    also_called: [cut, trim, bangs]
  - name: single-process color
    minutes: 90
    price: from $95
    also_called: [root touch-up, dye, all-over color]
  - name: highlights
    minutes: 150
    price: from $160
    also_called: [balayage, foils]
  - name: blowout
    minutes: 45
    price: $48
  - name: keratin treatment
    minutes: 150
    price: $275
    also_called: [smoothing, Brazilian]
  - name: deep conditioning
    minutes: 30
    price: $40
  - name: updo
    minutes: 60
    price: $90
  - name: brow wax
    minutes: 15
    price: $22
staff: [Tasha, Noelle, Javi]
handoff: (919) 555-0151
urgent:
  when: [allergic reaction, chemical burn, product in the eyes, blistered scalp]
  on_call: (919) 555-0159
emergency:
  say: If your face or throat is swelling, it's hard to breathe, or anyone is badly hurt, call 9 1 1 right away.
facts:
  - ask: Where should I park?
    say: Park in the deck on Iredell Street and we'll validate your ticket.
  - ask: Do you take walk-ins?
    say: Walk-ins are welcome for cuts and brows whenever a chair is open. Color is always booked ahead.
  - ask: How can I pay?
    say: We take cards and Apple Pay. We don't keep a cash drawer for services.
  - ask: Do you sell gift cards?
    say: Yes, in any amount, at the desk or online, and they never expire.
  - ask: Do you cut men's hair?
    say: We cut everybody's hair, and the price is the same whatever your gender.
knowledge: salon-docs
