"""Days and times of the campaign clock, in the campaign's own calendar."""

import math
from dataclasses import replace
from functools import lru_cache

from airship_gui.rules.calendar import DAY, Calendar, day_of
from airship_gui.text.quantities import count_text, joined
from airship_gui.values import Exact

_MOST_IN_A_PANEL = 10


def time_of_day(clock: Exact | float) -> str:
    return "{:02}:{:02}".format(*divmod(math.floor(clock) % DAY, 60))


def day_text(day: int, calendar: Calendar) -> str:
    """For example, "Day 12" or "4 Harvest"."""
    date = calendar.date(day)
    return f"{date.day} {date.month.name}" if date else f"Day {day}"


@lru_cache(maxsize=4)
def with_short_months(calendar: Calendar) -> Calendar:
    """For panels, where a month with a very long name would crowd out the time."""
    if all(len(month.name) <= _MOST_IN_A_PANEL for month in calendar.months):
        return calendar
    months = (replace(month, name=_shortened(month.name)) for month in calendar.months)
    return replace(calendar, months=tuple(months))


def _shortened(name: str) -> str:
    return name if len(name) <= _MOST_IN_A_PANEL else f"{name[: _MOST_IN_A_PANEL - 1].rstrip()}…"


def brief_day_text(day: int, calendar: Calendar) -> str:
    """For a narrow column: "D12" or "4 Har"."""
    date = calendar.date(day)
    return f"{date.day} {date.month.name[:3]}" if date else f"D{day}"


def days_text(first: int, last: int, calendar: Calendar) -> str:
    """For example, "Day 2–3" or "4–5 Harvest"."""
    start, end = calendar.date(first), calendar.date(last)
    if first == last:
        return day_text(first, calendar)
    if not (start and end):
        return f"Day {first}–{last}"
    return f"{start.day if start[:2] == end[:2] else day_text(first, calendar)}–{day_text(last, calendar)}"


def full_day_text(day: int, calendar: Calendar) -> str:
    """For a heading: "Day 12", or "Restday 4 Harvest 1492"."""
    if date := calendar.date(day):
        year = str(date.year) if abs(date.year) >= 100 else f"year {date.year}"
        return joined(calendar.weekday(day), day_text(day, calendar) + ("" if year[0].isdigit() else ","), year, by=" ")
    return joined(day_text(day, calendar), calendar.weekday(day), by=", ")


def season_text(day: int, calendar: Calendar) -> str:
    return date.month.season if (date := calendar.date(day)) else ""


def today_text(clock: Exact | float, calendar: Calendar) -> str:
    """All that the calendar says of a minute's day: "Restday 4 Harvest 1492 · Autumn"."""
    return joined(full_day_text(day_of(clock), calendar), season_text(day_of(clock), calendar))


def calendar_text(calendar: Calendar) -> str:
    months, days = calendar.months, sum(month.days for month in calendar.months)
    return joined(
        f"A year of {count_text(days, 'day')} in {count_text(len(months), 'month')}."
        if months
        else "Days are numbered.",
        calendar.weekdays and f"A week of {count_text(len(calendar.weekdays), 'day')}.",
        f"Daylight from {time_of_day(calendar.dawn)} to {time_of_day(calendar.dusk)}.",
        by=" ",
    )


def clock_text(clock: Exact | float, calendar: Calendar) -> str:
    """For example, "Day 12, 14:30"."""
    return f"{day_text(day_of(clock), calendar)}, {time_of_day(clock)}"


def brief_clock_text(clock: Exact | float, calendar: Calendar) -> str:
    """Where a month's whole name would not fit: "4 Har, 14:30"."""
    day = (brief_day_text if calendar.months else day_text)(day_of(clock), calendar)
    return f"{day}, {time_of_day(clock)}"
