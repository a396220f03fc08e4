"""Whom an appointment is for, when that is not simply the caller."""

import re
from dataclasses import dataclass, replace

from voice_agent.conversation.commands import Guest
from voice_agent.core.events import Expects
from voice_agent.understanding.context import Context
from voice_agent.understanding.en.catalogue import Candidates, is_listed
from voice_agent.understanding.en.name_runs import candidates, is_capitalised, plain_run, written
from voice_agent.understanding.en.name_sense import NameDetector
from voice_agent.understanding.en.numbers import number
from voice_agent.understanding.en.utterance import (
    CLAUSE_END,
    Mark,
    Match,
    Mention,
    Utterance,
    ending,
    phrases,
)
from voice_agent.understanding.en.vocabulary import HESITATION, RELATIONS, TITLES

MAX_GUESTS = 6

_SAID_BACK_AS = {
    "kid": "child",
    "boy": "son",
    "lad": "son",
    "girl": "daughter",
    "twin": "child",
    "children": "child",
}
_SAID_BACK_AS |= dict.fromkeys(("little one", "eldest", "oldest", "youngest"), "child")
_SAID_BACK_AS |= {"grandchildren": "grandchild", "grandkid": "grandchild", "hubby": "husband"}
_RELATION = "|".join(sorted({*RELATIONS, *_SAID_BACK_AS, "other half"}, key=len, reverse=True))
_COUNT = "(?:two|three|four|five|[2-5])"
_DESCRIBED = (
    r"(?:(?:little|young(?:er|est)?|old(?:er|est)?|elder(?:ly)?|eldest|big|baby|teenage|other|best|dear|step"
    r"|(?:\w+ ){1,2}years? old) ){0,2}"
)
_NAMED = r"(?: (?:, )?(?:(?:whos |who is )?(?:called|named) )?G+)?"
_RELATIVE = (
    rf"(?:(?:both|all) (?:of )?)?(?:my|our|his|her|the(?= (?:{_COUNT} )?(?:kids|children|twins|boys|girls))"
    rf"|an?(?= (?:friend|child|colleague|neighbou?r|relative))|{_COUNT}(?= (?:kids|children))) "
    rf"(?:{_COUNT} )?{_DESCRIBED}(?:{_RELATION})s?(?: in law)?{_NAMED}"
)
_PERSON = (
    rf"(?:{_RELATIVE}|me|myself|(?<=and )i|(?:someone|somebody) else|another person|G+"
    rf"|(?:both|the {_COUNT}|all {_COUNT}) of us|us both|{_COUNT} (?:people|of us))"
)
_LIST = phrases(
    rf"{_PERSON}(?: (?:(?:, )?(?:and|plus)|,(?! (?:me|i|myself)\b)) (?:for )?"
    rf"(?:{_PERSON}|(?:{_RELATION})s?(?={CLAUSE_END}| (?:please|too|on|need))))*"
)
_MEMBER = phrases(_PERSON, f"(?:{_RELATION})s?")
_PARTS = re.compile(
    rf"(?P<count>\b{_COUNT} (?!years?))?.*?\b(?P<relation>{_RELATION})(?P<plural>s)?(?P<law> in law)?"
    r"(?= G| ,| wh| called| named|$)"
)

_VISIT = "(?:S+|appointments?|bookings?|slots?|visit)"
_FOR = ending("for|on behalf of")
_NOT_BOOKED_FOR = ending(
    r"(?:works?|working|suits?|fine|good|great|better|best|okay|alright|perfect|ideal|easier|easy|convenient"
    r"|possible|difficult|hard|early|late|soon|far|much|right|wrong|message|wait\w*|car(?:e|ing)|look\w*"
    r"|pay\w*|parking|access|not|isnt|home|there|present|gift|voucher|thanks|all)(?: out)? for"
)
_PLAINLY_FOR = ending(
    r"(?:its|is|thats|be|ones|was|no(?: ,)?|just|only|^)(?: ?(?:just|actually|really|only))? ?for"
)
_BRINGING = ending(r"(?:book|booking|schedule|register|reschedule|cancel|see)(?: in)?")
_BRINGING_IN = ending("bring|bringing|get|fit|squeeze|put|sign|pencil")
_NEEDING = phrases(
    r"(?:(?:, )?(?:he|she|they|who|both|all|each|also|really|just) )*"
    r"(?:needs?|wants?|would like|(?:is|are) (?:over)?due(?: for)?|(?:has|have)(?: got)?|could do with)"
    rf"(?: (?:to|have|get|book|make|an?|his|her|their|another|new|teeth|hair|D+|T+))* "
    rf"(?:{_VISIT}|be seen|come in|see (?:W+|the|a|someone)|one)",
    "(?:, )?(?:whos|who is|thats) (?:coming|the patient|having it)|is the (?:patient|one coming)",
    "(?:is|are) booked|(?:cant|wont be able to) (?:make|come)",
)
_OWNING = phrases(rf"(?:(?:D+|T+|next|dental|hair) )*(?:{_VISIT}|T+)|teeth|hair|name")
# Whoever gets ready for a relative's occasion is booking for themselves.
_OCCASION = phrases(
    r"(?:\w+ )?(?:wedding|birthday|party|graduation|funeral|memorial|christening|baptism|anniversary"
    r"|engagement|shower|reunion|retirement|mitzvah|big day)"
)
_AS_WELL = ending("so does|as does")
_FIRST_FOR_THE_CALLER = re.compile(
    rf"{_VISIT}(?: [^\s.?]+){{0,6}} (?:and|plus|,) (?:also )?(?:(?:one|another(?: one)?) for|so does"
    r"|as does)$"
)
_CALLER_NEEDS = re.compile(rf"\bid? (?:need|want|would like|like)(?: \w+){{0,3}} {_VISIT}(?: ,)?(?: and| ,)$")
_WHOLE_ANSWER = re.compile(rf"(?:(?:no|yes|sorry|actually|just|only|its|it is|{HESITATION}|[,.]) ?)*")
_SEVERAL = phrases(
    rf"(?<!my )(?<!the )(?<!our )(?<!got )(?<!i have )(?<!we have )(?<!cancel )(?P<count>{_COUNT}|a couple"
    r" of) "
    r"(?:separate |back to back )?(?:appointments|bookings|slots)",
    rf"(?:(?<=book )|(?<=need )|(?<=like )|(?<=want ))(?P<services>{_COUNT}) S+",
)

_PADDING = rf"(?: (?:,|{HESITATION}|{'|'.join(sorted(TITLES))}))*"
_RELATIVE_NAMED = ending(
    rf"(?:my|our|his|her|the|an?) (?:{_COUNT} )?{_DESCRIBED}(?:{_RELATION})s?(?: in law)?"
    rf"(?: (?:, )?(?:is|names?(?: is)?|whose name is|(?:whos |who is |is )?(?:called|named)))?{_PADDING}",
    "G+ (?:,|and|, and)|for (?:me|myself) and(?: one)?(?: for)?",
)
_PRONOUN_NAMED = ending(rf"(?:(?:his|her|their) (?:full |first )?names?(?: is)?|s?hes called){_PADDING}")
_AND_ANOTHER = phrases(rf"and (?!(?:my|i|im|its|the|an?|thats|can|could)\b)[a-z]+(?: [a-z]+)?{CLAUSE_END}")
_THEIRS = phrases(rf"(?:his|her|their) (?:(?:D+|T+|next) )*{_VISIT}")
_RELATIVE_FOLLOWS = phrases(rf"(?:, )(?:s?hes |thats )?my {_DESCRIBED}(?:{_RELATION}){CLAUSE_END}")
_SUFFERING = phrases(rf"(?:my|our) {_DESCRIBED}(?:{_RELATION})s?(?: in law)?{_NAMED}")
_OF_THE_CALLER = phrases("i|im|ive|me|my|mine|says?|said|thinks?|reckons?|noticed|told|wedding")


@dataclass(frozen=True)
class _Group:
    start: int
    end: int
    guests: tuple[Guest, ...]


def find_guest_names(utterance: Utterance, context: Context, sense: NameDetector) -> list[Mention[str]]:
    """Claims other people's names, so that they are not taken for the caller's."""
    asked = context.expects in (Expects.NAME, Expects.SPELLING)
    mentions = []
    for run in candidates(utterance, context):
        before, after = utterance.before(run[0].start), utterance.after(run[-1].end)
        first_of_two = asked and _AND_ANOTHER.match(after) and not before.endswith(("its", "im", "is"))
        certain = _PRONOUN_NAMED.search(before) or (asked and before.endswith(("hes", "shes")))
        related = (
            first_of_two
            or _RELATIVE_NAMED.search(before)
            or (before.endswith("for") and _RELATIVE_FOLLOWS.match(after))
        )
        if not (certain or related) or (
            before.endswith(("dr", "doctor")) and is_listed(plain_run(run).split(), context)
        ):
            continue
        # In "my daughter's wedding" or "my son's rash", what follows is theirs, and is no name.
        owned = utterance.typed[: run[0].offset].rstrip().endswith(("'s", "s'"))
        if certain or is_capitalised(utterance, run) or (not owned and sense.reads_as_name(plain_run(run))):
            utterance.claim(run[0].start, run[-1].end, Mark.GUEST)
            mentions.append(
                Mention(run[0].start, run[-1].end, (written(run) or "").removesuffix("'s").removesuffix("'S"))
            )
    return mentions


def read_party(
    utterance: Utterance, names: list[Mention[str]], services: list[Candidates]
) -> tuple[Guest, ...]:
    lists = list(utterance.find(_LIST))
    groups = [_group(utterance, each, names) for each in lists if _is_booked_for(utterance, each, len(lists))]
    if groups and all(guest.relation is not None for group in groups for guest in group.guests):
        groups = _with_the_caller(utterance, groups)
    elif len(lists) > 1 and len(groups) == 1 and groups[0].guests == (Guest(),):
        groups = groups if _PLAINLY_FOR.search(utterance.before(groups[0].start)) else []
    guests = _merged([guest for group in _with_services(groups, services) for guest in group.guests])
    if not guests and (several := next(utterance.find(_SEVERAL), None)):
        count = number((several["count"] or several["services"]).replace("a couple of", "two"))
        guests = [Guest(), *[Guest("")] * (count - 1)]
    if not guests and _THEIRS.search(utterance.unclaimed):
        guests = [Guest("")]
    return tuple(_sharing_a_surname(guests)[:MAX_GUESTS])


def sufferer(utterance: Utterance, start: int, end: int) -> Guest | None:
    """The relative whose trouble this is: "my son has a rash", but not "my wife says I snore"."""
    found = _SUFFERING.search(utterance.unclaimed, start, end)
    if not found or _OF_THE_CALLER.search(utterance.unclaimed, found.end(), end):
        return None
    name = [each.typed for each in utterance.tokens if found.start() <= each.start < found.end()]
    named = name[len(name) - len(re.findall("G+", found[0])) :] if "G" in found[0] else []
    return replace(_guests(found[0], owns=True)[0], name=" ".join(named).title().removesuffix("'S") or None)


def _sharing_a_surname(guests: list[Guest]) -> list[Guest]:
    """As in "Liam and Sophie Carter"."""
    surname = (guests[-1].name or "").partition(" ")[2] if guests else ""
    return [
        replace(each, name=f"{each.name} {surname}")
        if surname and each.name and " " not in each.name
        else each
        for each in guests
    ]


def _is_booked_for(utterance: Utterance, people: Match, lists: int) -> bool:
    before, after = utterance.before(people.start()), utterance.after(people.end())
    if _WHOLE_ANSWER.fullmatch(before) and after in ("", "please", ", please", "too", "as well"):
        return True
    if people[0] in ("me", "myself", "i"):
        alone = _PLAINLY_FOR.search(before) and (before != "for" or after.startswith((", not", "not")))
        with_others = lists > 1 and _FOR.search(before) and not after.startswith("for ")
        return bool(alone or with_others or before + after == "for") and not _NOT_BOOKED_FOR.search(before)
    if _FOR.search(before):
        return not (_NOT_BOOKED_FOR.search(before) or (people[0].endswith("s") and _OCCASION.match(after)))
    if before.endswith("not"):
        return False
    if re.fullmatch("G+ and G+", people[0]):
        return True
    if people[0].isupper():
        return bool(_PRONOUN_NAMED.search(before) or re.search(r"s name(?: is)?$", before))
    return bool(
        _NEEDING.match(after)
        or (people[0].endswith(("s", "G")) and _OWNING.match(after))
        or _AS_WELL.search(before)
        or _BRINGING.search(before)
        or (_BRINGING_IN.search(before) and re.match(r"(?:in|down|booked|up for|an? S|for an? S)", after))
    )


def _group(utterance: Utterance, people: Match, names: list[Mention[str]]) -> _Group:
    guests: list[Guest] = []
    last = next(each for each in reversed(utterance.tokens) if each.start < people.end())
    owns = last.typed.endswith("'s") or bool(_OWNING.match(utterance.after(people.end())))
    for person in _MEMBER.finditer(people.string, people.start(), people.end()):
        name = next((each.value for each in names if person.start() <= each.start < person.end()), None)
        if person[0].isupper():
            unnamed = next((at for at, guest in enumerate(guests) if guest.relation and not guest.name), None)
            if unnamed is not None:
                guests[unnamed] = replace(guests[unnamed], name=name)
            else:
                guests.append(Guest("", name))
        else:
            first, *others = _guests(person[0], owns)
            guests += [replace(first, name=name), *others]
    # "For Leo, my son" is one person.
    if people[0].isupper() and (related := _RELATIVE_FOLLOWS.match(utterance.after(people.end()))):
        guests = [replace(_guests(related[0], owns=True)[0], name=guests[0].name)]
    if len(guests) == 2 and re.match("G+ , my", people[0]):
        guests = [replace(guests[1], name=guests[0].name)]
    return _Group(*people.span(), tuple(guests))


def _guests(person: str, owns: bool) -> list[Guest]:
    if person in ("me", "myself", "i"):
        return [Guest()]
    if person.endswith(("else", "person")):
        return [Guest("")]
    if not (parts := _PARTS.search(person)):
        count = re.search(rf"\b{_COUNT}\b", person)
        return [Guest(), *[Guest("")] * (number(count[0]) - 1 if count else 1)]
    relation = _SAID_BACK_AS.get(parts["relation"], parts["relation"]) + ("-in-law" if parts["law"] else "")
    # A recogniser may drop the apostrophe, so "my son's" is also told from "my sons" by what follows.
    plural = "children" in person or (parts["plural"] and not owns) or person.startswith("both")
    count = re.search(rf"\b{_COUNT}\b(?! years?)", person)
    return [Guest(relation)] * (number(count[0]) if count else 2 if plural else 1)


def _with_the_caller(utterance: Utterance, groups: list[_Group]) -> list[_Group]:
    """In "I need a cleaning, and one for my son", the first is the caller's."""
    before = utterance.before(groups[0].start)
    if match := _CALLER_NEEDS.search(before) or _FIRST_FOR_THE_CALLER.search(before):
        start = groups[0].start - len(match[0]) - 1
        return [_Group(start - 1, start, (Guest(),)), *groups]
    return groups


def _with_services(groups: list[_Group], services: list[Candidates]) -> list[_Group]:
    if len(groups) < 2 or len(services) < 2:
        return groups
    if services[0].start < groups[0].start:
        edges = [0, *(group.end for group in groups[:-1]), services[-1].end]
    else:
        edges = [*(group.start for group in groups), services[-1].end]
    own = [
        tuple(name for each in services if edges[at] <= each.start < edges[at + 1] for name in each.value)
        for at in range(len(groups))
    ]
    return [
        replace(group, guests=tuple(replace(guest, services=names) for guest in group.guests))
        for group, names in zip(groups, own, strict=True)
    ]


def _merged(guests: list[Guest]) -> list[Guest]:
    """In "it's for my son, his name is Leo", the two are one."""
    merged: list[Guest] = []
    for guest in guests:
        unnamed = next((at for at, each in enumerate(merged) if each.relation and not each.name), None)
        if guest.relation == "" and guest.name and unnamed is not None:
            merged[unnamed] = replace(merged[unnamed], name=guest.name)
        elif guest.relation is not None or all(each.relation is not None for each in merged):
            merged.append(guest)
    return merged
