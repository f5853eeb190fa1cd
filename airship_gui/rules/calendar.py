"""A campaign's calendar: its months, weekdays and seasons, and the hours of dawn and dusk."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, NamedTuple

from pydantic import Field, TypeAdapter

from airship_gui.bundled import read_table
from airship_gui.values import Exact, Within, exact

DAY = 1440
MOST_WORD, MOST_NAMES, MOST_DAYS, MOST_YEAR = 40, 100, 10_000, 1_000_000
_Word = Annotated[str, Field(min_length=1, max_length=MOST_WORD)]
_Ordinal = Annotated[int, Field(ge=1, le=MOST_DAYS)]
_HourOfDay = Annotated[Exact, Within(0, 24)]


@dataclass(frozen=True)
class Month:
    """With `leap_day` it is a day longer in every fourth year, but for three centuries in four, as February is."""

    name: _Word
    days: _Ordinal
    season: Annotated[str, Field(max_length=MOST_WORD)] = ""
    leap_day: bool = False


@dataclass(frozen=True)
class StartDate:
    """The date of day 1. The month and the weekday are places in their lists, from 1."""

    year: Annotated[int, Field(ge=-MOST_YEAR, le=MOST_YEAR)] = 1
    month: _Ordinal = 1
    day: _Ordinal = 1
    weekday: _Ordinal = 1


class Date(NamedTuple):
    year: int
    month: Month
    day: int
    month_number: int


def _leap_years_before(year: int) -> int:
    return (year - 1) // 4 - (year - 1) // 100 + (year - 1) // 400


def day_of(clock: Exact | float) -> int:
    """The number of a minute's day, from 1."""
    return int(clock // DAY) + 1


@dataclass(frozen=True)
class Calendar:
    """With no months, days are only numbered."""

    months: Annotated[tuple[Month, ...], Field(max_length=MOST_NAMES)] = ()
    weekdays: Annotated[tuple[_Word, ...], Field(max_length=MOST_NAMES)] = ()
    start: StartDate = StartDate()
    dawn_hour: _HourOfDay = 6
    dusk_hour: _HourOfDay = 18

    def __post_init__(self) -> None:
        if not 1 <= self.dusk_hour - self.dawn_hour <= 23:
            raise ValueError("dusk should come 1 to 23 hours after dawn")
        start = self.start
        if self.weekdays and start.weekday > len(self.weekdays):
            raise ValueError(f"it starts on weekday {start.weekday}, but a week has {len(self.weekdays)} days")
        if self.months and start.month > len(self.months):
            raise ValueError(f"it starts in month {start.month}, but a year has {len(self.months)} months")
        if self.months and start.day > (days := self.month_lengths(start.year)[start.month - 1]):
            raise ValueError(f"it starts on day {start.day} of {self.months[start.month - 1].name}, which has {days}")

    @property
    def has_names(self) -> bool:
        """Whether a day is more than its number."""
        return bool(self.months or self.weekdays)

    def month_lengths(self, year: int) -> list[int]:
        is_leap = _leap_years_before(year + 1) > _leap_years_before(year)
        return [month.days + (month.leap_day and is_leap) for month in self.months]

    @cached_property
    def _year_length(self) -> tuple[int, int]:
        """The days of a common year, and those that a leap year adds."""
        return sum(month.days for month in self.months), sum(month.leap_day for month in self.months)

    def _days_before(self, year: int, month: int = 1) -> int:
        """From the start of year 1 to the start of that month."""
        days, leap_days = self._year_length
        return (year - 1) * days + _leap_years_before(year) * leap_days + sum(self.month_lengths(year)[: month - 1])

    def day_number(self, year: int, month: int, day: int) -> int:
        """The campaign's day with that date. It is under 1 for a date before the start."""
        start = self.start
        return self._days_before(year, month) + day - self._days_before(start.year, start.month) - start.day + 1

    def date(self, day_number: int) -> Date | None:
        """None if there are no months."""
        if not self.months:
            return None
        mean_year = self._days_before(401) / 400
        year = self.start.year + int(day_number / mean_year) + 2
        while self.day_number(year, 1, 1) > day_number:
            year -= 1
        day = day_number - self.day_number(year, 1, 1) + 1
        for at, length in enumerate(self.month_lengths(year)):
            if day <= length:
                return Date(year, self.months[at], day, at + 1)
            day -= length
        raise AssertionError("a day falls in its year")

    def weekday_number(self, day_number: int) -> int:
        """Its place in the week, from 1."""
        return (self.start.weekday + day_number - 2) % len(self.weekdays) + 1

    def weekday(self, day_number: int) -> str:
        """Empty if there are no weekdays."""
        return self.weekdays[self.weekday_number(day_number) - 1] if self.weekdays else ""

    @cached_property
    def dawn(self) -> Exact:
        """In minutes after midnight."""
        return exact(self.dawn_hour * 60)

    @cached_property
    def dusk(self) -> Exact:
        return exact(self.dusk_hour * 60)

    def is_dark(self, clock: Exact) -> bool:
        return (clock - self.dawn) % DAY >= self.dusk - self.dawn

    def next_dawn(self, clock: Exact) -> Exact:
        return exact(((clock - self.dawn) // DAY + 1) * DAY + self.dawn)


@cache
def sample_calendars() -> dict[str, Calendar]:
    return TypeAdapter(dict[str, Calendar]).validate_python(read_table("calendars"))
