"""Tells whether someone in a file is a customer whom we already have."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from voice_agent.call.clock import RandomIds
from voice_agent.call.names import name_key
from voice_agent.importing.contacts import Contact
from voice_agent.importing.headings import folded
from voice_agent.importing.report import Outcome
from voice_agent.store.customers import Customer


class CustomerBook:
    """A family shares a number, and strangers share a name, so neither alone makes two people one."""

    def __init__(self, customers: Iterable[Customer]) -> None:
        self._by_name: dict[str, dict[str, Customer]] = defaultdict(dict)
        self.changed: dict[str, Customer] = {}
        for customer in customers:
            self._by_name[name_key(customer.name)][customer.id] = customer

    def number_of(self, contact: Contact) -> str | None:
        found = self._could_be(contact)
        return found[0].phone if len(found) == 1 else None

    def record(self, contact: Contact, *, overwrite: bool) -> Outcome:
        """A blank never wipes a detail. Without `overwrite`, only blanks are filled in."""
        found = self._could_be(contact)
        if not found:
            self._keep(
                Customer(RandomIds().new("cus"), contact.name, contact.phone, contact.email, contact.notes)
            )
            return Outcome.IMPORTED
        if any(_merged(each, contact, overwrite) == each for each in found):
            return Outcome.ALREADY_THERE
        if len(found) > 1:
            raise ValueError(f"{len(found)} customers could be this {contact.name}. Add their phone number.")
        self._keep(_merged(found[0], contact, overwrite))
        return Outcome.UPDATED

    def _could_be(self, contact: Contact) -> list[Customer]:
        namesakes = self._by_name[name_key(contact.name)].values()
        return (
            [each for each in namesakes if contact.phone and each.phone == contact.phone]
            or [each for each in namesakes if contact.email and each.email == contact.email]
            or [
                each
                for each in namesakes
                # With nothing else to go on, names that only sound alike are two people.
                if folded(each.name) == folded(contact.name)
                and not (each.phone and contact.phone)
                and not (each.email and contact.email)
            ]
        )

    def _keep(self, customer: Customer) -> None:
        self._by_name[name_key(customer.name)][customer.id] = self.changed[customer.id] = customer


def _merged(known: Customer, contact: Contact, overwrite: bool) -> Customer:
    first, second = (contact, known) if overwrite else (known, contact)
    # Notes add up, since two files may each know something.
    lines = dict.fromkeys(
        line for notes in (known.notes, contact.notes) for line in (notes or "").splitlines()
    )
    return replace(
        known,
        phone=first.phone or second.phone,
        email=first.email or second.email,
        notes="\n".join(lines) or None if contact.notes else known.notes,
    )
