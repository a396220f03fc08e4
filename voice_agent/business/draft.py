"""A business file that is being changed through forms. Its comments and its layout stay as they were typed.

A draft need not be a valid business: `parse_business(draft.text)` finds its mistakes.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from itertools import zip_longest
from typing import Literal, TypeAlias

from voice_agent.business.fields import fold_name, same_name
from voice_agent.business.model import Fact, Service
from voice_agent.business.typed_text import LIST_SEPARATOR
from voice_agent.business.yaml_document import fold_key
from voice_agent.business.yaml_edits import CannotEdit, rewritten
from voice_agent.business.yaml_layout import Content, Item, Layout, children, is_mapping, items_in, pairs_in
from voice_agent.business.yaml_writing import as_read

__all__ = ["CannotEdit", "Draft", "SectionName", "Typed"]

Typed: TypeAlias = Mapping[str, str | tuple[str, ...]]
"""An entry's values as typed, by field name. A key with no value is left out."""

SectionName: TypeAlias = Literal["services", "facts"]

_FIELDS = {"services": tuple(Service.model_fields), "facts": tuple(Fact.model_fields)}


@dataclass(frozen=True)
class Draft:
    """Raises InvalidFile, once it is used, if its text is not YAML at all."""

    text: str

    @property
    def hours(self) -> list[tuple[str, str]]:
        """Days, and their times."""
        return [(row.key or "", _text(row.value)) for _, row in _hours_rows(self._section("hours"))]

    @property
    def closed(self) -> list[str]:
        return [_text(date) for date in _dates(self._section("closed"))]

    def entries(self, section: SectionName) -> list[Typed]:
        return [_typed(section, entry.value) for entry in _entries(self._section(section))]

    def with_hours(self, rows: Sequence[tuple[str, str]]) -> "Draft":
        rows = [(as_read(days), as_read(times)) for days, times in rows]
        typed = [(as_read(days), as_read(times)) for days, times in self.hours]
        if rows == typed:
            return self
        hours = self._section("hours")
        olds = _hours_rows(hours)
        placed: list[tuple[Item | None, Item]] = []
        origins = _origins([days for days, _ in typed], [days for days, _ in rows])
        for (days, times), origin in zip(rows, origins, strict=True):
            group, row = (None, Item(())) if origin is None else olds[origin]
            placed.append((group, replace(_with_text(row, times), key=days)))
        is_list = isinstance(hours, tuple) and hours and not is_mapping(hours)
        return self._with({"hours": _regrouped(placed) if is_list else tuple(row for _, row in placed)})

    def with_closed(self, dates: Sequence[str]) -> "Draft":
        dates = [date for date in map(as_read, dates) if date]
        typed = [as_read(date) for date in self.closed]
        if dates == typed:
            return self
        closed = self._section("closed")
        olds = _dates(closed)
        items: list[Item] = []
        for date, origin in zip(dates, _origins(typed, dates), strict=True):
            parts = (Item(()),) if origin is None else olds[origin]
            items += parts if as_read(_text(parts)) == date else [replace(parts[0], value=date)]
        return self._with({"closed": _lone_if_it_was(closed, tuple(items))})

    def with_memory(self, *, enabled: bool) -> "Draft":
        memory, typed = self._section("memory"), "yes" if enabled else "no"
        return self._with({"memory": _put(memory, "enabled", typed) if is_mapping(memory) else typed})

    def with_entry(self, section: SectionName, index: int | None, values: Typed) -> "Draft":
        """An index of None appends. Only the keys given are touched, and an empty value removes its key."""
        old = self._section(section)
        entries = list(_entries(old))
        if index is None:
            index = len(entries)
            entries.append(Item(()))
        _check_index(index, entries)
        before = entries[index].value
        after = _changed_entry(section, before, values)
        entries[index] = replace(entries[index], value=after)
        if tuple(entries) == _entries(old):
            return self
        changes = {str(section): _lone_if_it_was(old, tuple(entries))}
        if section == "services":
            changes["staff"] = self._staff_after_renaming(_name(before), _name(after))
        return self._with(changes)

    def without_entry(self, section: SectionName, index: int) -> "Draft":
        entries = _entries(self._section(section))
        _check_index(index, entries)
        return self._with({section: entries[:index] + entries[index + 1 :]})

    @cached_property
    def _layout(self) -> Layout:
        return Layout(self.text)

    def _section(self, name: str) -> Content:
        return _get(self._layout.root.value, name)

    def _with(self, sections: Mapping[str, Content]) -> "Draft":
        root = self._layout.root.value
        if not is_mapping(root):
            raise CannotEdit("The business file is empty, or is not made of lines of 'key: value'.")
        for name, value in sections.items():
            root = _put(root, name, value, after="hours" if name == "closed" else None)
        layout = rewritten(self._layout, root)
        draft = Draft(layout.text)
        vars(draft)["_layout"] = layout  # It was read for the check, and reading is the slow part.
        return draft

    def _staff_after_renaming(self, old: str, new: str) -> Content:
        staff = self._section("staff")
        names = [fold_name(_name(entry.value)) for entry in _entries(self._section("services"))]
        # While two services share a name, its mentions stay with the one that keeps it.
        if not (old and new) or old == new or names.count(fold_name(old)) > 1:
            return staff
        members = (replace(each, value=_renamed(each.value, old, new, names)) for each in items_in(staff))
        return _lone_if_it_was(staff, tuple(members))


def _renamed(member: Content, old: str, new: str, known: list[str]) -> Content:
    services, minutes = _get(member, "services"), _get(member, "minutes")
    mentions: list[Item] = []
    for mention in items_in(services):
        names = list(_names_in(_text(mention.value), known))
        if any(same_name(name, old) for name in names):
            first, *rest = (new if same_name(name, old) else name for name in names)
            mentions += [replace(mention, value=first), *map(Item, rest)]
        else:
            mentions.append(mention)
    member = _put(member, "services", _lone_if_it_was(services, tuple(mentions)))
    lengths = pairs_in(minutes)
    renamed = tuple(replace(each, key=new) if same_name(each.key or "", old) else each for each in lengths)
    return member if renamed == lengths else _put(member, "minutes", renamed)


def _names_in(text: str, known: list[str]) -> Iterator[str]:
    """Cuts `cut and dry, colour` into names as loading does: no further than it must."""
    for part in [text] if fold_name(text) in known else map(str.strip, re.split("[,;]", text)):
        yield from filter(None, [part] if fold_name(part) in known else re.split(LIST_SEPARATOR, part))


def _changed_entry(section: SectionName, entry: Content, values: Typed) -> Content:
    changed = keyed = _with_keys(section, entry)
    for key, given in values.items():
        old = _get(changed, key)
        new = _changed_value(old, given)
        if new == old:
            continue
        if not new:
            changed = tuple(item for item in children(changed) if not _has_key(item, key))
        # A key that `<<` brings in cannot be removed, but it can be overridden with nothing.
        changed = _put(changed, key, new)
    return entry if changed == keyed else changed


def _changed_value(old: Content, given: str | tuple[str, ...]) -> Content:
    if isinstance(given, str):
        is_list = isinstance(_as_typed(old), tuple)
        return old if as_read(given) == as_read(_text(old)) and not is_list else as_read(given) or ()
    texts = [text for text in map(as_read, given) if text]
    olds = () if isinstance(old, str) or is_mapping(old) else old
    origins = _origins([as_read(_text(item.value)) for item in olds], texts)
    return tuple(
        Item(text) if origin is None else _with_text(olds[origin], text)
        for text, origin in zip(texts, origins, strict=True)
    )


def _typed(section: SectionName, entry: Content) -> Typed:
    values = {key: _get(_with_keys(section, entry), key) for key in _FIELDS[section]}
    return {key: _as_typed(value) for key, value in values.items() if value}


def _as_typed(value: Content) -> str | tuple[str, ...]:
    if isinstance(value, str) or is_mapping(value):
        return _text(value)
    return tuple(_text(item.value) for item in value)


def _with_keys(section: SectionName, entry: Content) -> Content:
    """A service may be written as its bare name."""
    return (Item(entry, _FIELDS[section][0]),) if entry and not is_mapping(entry) else entry


def _name(service: Content) -> str:
    return _text(_get(_with_keys("services", service), "name"))


def _check_index(index: int, entries: Sequence[Item]) -> None:
    if not 0 <= index < len(entries):
        raise CannotEdit("That entry is no longer in the business file. Reload the page and try again.")


def _hours_rows(hours: Content) -> list[tuple[Item, Item]]:
    """Each row with the group it is in, since days may have a dash before each."""
    return [
        (group, row)
        for group in items_in(hours)
        for row in pairs_in(group.value) or [Item((), _text(group.value))]
    ]


def _regrouped(placed: list[tuple[Item | None, Item]]) -> tuple[Item, ...]:
    groups: list[Item] = []
    for group, row in placed:
        if group and groups and groups[-1].spot == group.spot:
            groups[-1] = replace(groups[-1], value=(*children(groups[-1].value), row))
        elif group and all(each.spot != group.spot for each in groups):
            groups.append(replace(group, value=(row,)))
        else:
            groups.append(Item((row,)))
    return tuple(groups)


def _dates(closed: Content) -> list[tuple[Item, ...]]:
    """The items that make up each date, as YAML cuts `[Dec 24, 2027]` in two at its comma."""
    dates: list[tuple[Item, ...]] = []
    for item in _entries(closed):
        if dates and len(dates[-1]) == 1 and re.match(r"\d{4}($| )", _text(item.value)):
            dates[-1] += (item,)
        else:
            dates.append((item,))
    return dates


def _origins(old: Sequence[str], new: Sequence[str]) -> list[int | None]:
    """For each new row, the old one that it is an edit of, so that a comment stays beside its row."""
    origins: list[int | None] = []
    for kind, old_start, old_end, start, end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        # A row that only moved is not an edit of the row whose place it took.
        edited = (index for index in range(old_start, old_end) if kind == "equal" or old[index] not in new)
        origins += [origin for origin, row in zip_longest(edited, range(start, end)) if row is not None]
    return origins


def _entries(value: Content) -> tuple[Item, ...]:
    return () if isinstance(value, str) and value.casefold() == "none" else items_in(value)


def _lone_if_it_was(old: Content, items: tuple[Item, ...]) -> Content:
    was_lone = _entries(old) == (Item(old),)
    return (was_lone and len(items) == 1 and items[0].value) or items


def _text(value: Content) -> str:
    if isinstance(value, str):
        return value
    return ", ".join(f"{item.key}: " * bool(item.key) + _text(item.value) for item in value)


def _with_text(item: Item, text: str) -> Item:
    return item if as_read(_text(item.value)) == text else replace(item, value=text or ())


def _has_key(item: Item, key: str) -> bool:
    return fold_key(item.key or "") == fold_key(key)


def _get(mapping: Content, key: str) -> Content:
    return next((pair.value for pair in pairs_in(mapping) if _has_key(pair, key)), ())


def _put(mapping: Content, key: str, value: Content, after: str | None = None) -> Content:
    if _get(mapping, key) == value:
        return mapping
    items = list(children(mapping))
    for index, item in enumerate(items):
        if _has_key(item, key):
            items[index] = replace(item, value=value)
            return tuple(items)
    place = next(
        (index + 1 for index, item in enumerate(items) if after and _has_key(item, after)), len(items)
    )
    return (*items[:place], Item(value, key), *items[place:])
