"""The days and times of a turn, taken together."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from voice_agent.call.when import Days, Times
from voice_agent.understanding.en import day_ends
from voice_agent.understanding.en.choice import choose_option, read_position
from voice_agent.understanding.en.dates import DayMention, choose_days, find_days, wants_any_day
from voice_agent.understanding.en.meaning import Context, Detail, Meaning
from voice_agent.understanding.en.moments import day_of, find_moments
from voice_agent.understanding.en.offsets import find_offset
from voice_agent.understanding.en.times import TimeMention, choose_times, find_times, wants_any_time
from voice_agent.understanding.en.utterance import Mark, Mention, Utterance


@dataclass(frozen=True)
class WhenSaid:
    days: list[DayMention]
    times: list[TimeMention]
    moments: list[Mention[datetime]]
    offset: Mention[timedelta] | None
    position: int | None
    latest: bool
    any_day: bool
    any_time: bool


def find_when(utterance: Utterance, context: Context) -> WhenSaid:
    latest = day_ends.wants_latest(utterance, context)
    offset = find_offset(utterance, context)
    moments = find_moments(utterance, context)
    position = read_position(utterance, context)
    days = find_days(utterance, context)
    times = find_times(utterance, context, moments)
    any_time = wants_any_time(utterance)
    return WhenSaid(
        days, times, moments, offset, position, latest, wants_any_day(utterance, context, days), any_time
    )


def with_when(utterance: Utterance, context: Context, said: WhenSaid, meaning: Meaning) -> Meaning:
    """Fills in the days and times that the caller wants, and the option that they pick out."""
    times = choose_times(utterance, said.times, context, said.any_time)
    days = choose_days(utterance, said.days, context, said.any_day)
    earliest = bool(said.days) and not times.times and day_ends.wants_earliest(utterance)
    if said.latest or earliest:
        times = replace(times, times=replace(times.times or Times(), latest_first=said.latest))
    if not days.days and not days.problem and (day := day_of(said.moments, times.times)):
        days = replace(days, days=Days.only(day))
    # The first or last time of a day need not be among those offered, so it takes a new search.
    searches_again = said.latest or earliest or (times.rejected and not times.times)
    unclear = meaning.declines or days.problem or (searches_again and said.position is None)
    offset = said.offset if said.offset and utterance.unclaimed[said.offset.start] == Mark.OFFSET else None
    return replace(
        meaning,
        days=days.days,
        times=times.times,
        date_problem=days.problem,
        offset=offset.value if offset else None,
        choice=None if unclear else choose_option(context, said.position, days.days, times.times),
        disputed=meaning.disputed
        or (Detail.DAY if days.rejected else Detail.TIME if times.rejected else None),
    )
