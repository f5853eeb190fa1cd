"""Fields for a date and for a time of the campaign clock, in the campaign's calendar."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from airship_gui.rules.calendar import DAY, MOST_DAYS, MOST_YEAR, Calendar, Month, StartDate, day_of
from airship_gui.text.dates import full_day_text
from airship_gui.ui.kit.checks import Checked
from airship_gui.ui.kit.fields import Dropdown, whole_field
from airship_gui.ui.kit.widgets import column, row
from airship_gui.values import MOST_HOURS, Exact, ratio


class NameDropdown(Dropdown[int]):
    """One of a list of months or weekdays. It gives its place in the list, from 1."""

    def __init__(self) -> None:
        super().__init__({})

    def offer_names(self, names: Sequence[str]) -> None:
        """The choice stays with its name when others come or go, and with its place when it is renamed."""
        at, name = self.currentIndex(), self.currentText()
        if len(names) != self.count() and name in names and name not in names[at : at + 1]:
            at = names.index(name)
        self.offer(dict(enumerate(names, 1)), at + 1)


class DateFields(QWidget):
    """A day, a month and a year."""

    changed = Signal()

    def __init__(self, months: Sequence[Month], date: StartDate) -> None:
        super().__init__()
        self.day, self.year = whole_field(1, 1, MOST_DAYS), whole_field(date.year, -MOST_YEAR, MOST_YEAR)
        self.month = NameDropdown()
        for field, name in ((self.day, "Day"), (self.month, "Month"), (self.year, "Year")):
            field.setAccessibleName(name)
        self.day.setFixedWidth(62)
        self.year.setFixedWidth(76)
        self.setLayout(row(self.day, self.month, self.year, spacing=4))
        self.setFocusProxy(self.day)
        self.show_date(months, date)
        for signal in (self.day.valueChanged, self.month.activated, self.year.valueChanged):
            signal.connect(self.changed)

    def offer_months(self, months: Sequence[Month]) -> None:
        self.month.offer_names([month.name for month in months])

    def show_date(self, months: Sequence[Month], date: StartDate) -> None:
        self.offer_months(months)
        self.month.choose(date.month)
        self.day.setValue(date.day)
        self.year.setValue(date.year)

    @property
    def date(self) -> StartDate:
        return StartDate(self.year.value(), self.month.chosen, self.day.value())


class ClockField(QWidget, Checked):
    """A day's number or, in a calendar with months, its date; then an hour and a minute."""

    def __init__(self, clock: Exact, calendar: Calendar) -> None:
        super().__init__()
        self._given, self._calendar = clock, calendar
        self._last_day = max(MOST_HOURS // 24, day_of(clock))
        hour, minute = divmod(int(clock) % DAY, 60)
        self.date: DateFields | None = None
        if date := calendar.date(day_of(clock)):
            self.date = DateFields(calendar.months, StartDate(date.year, date.month_number, date.day))
            self.day = self.date.day
        else:
            self.day = whole_field(day_of(clock), 1, self._last_day)
            self.day.setPrefix("Day ")
        self.hour, self.minute = whole_field(hour, 0, 23, "h"), whole_field(minute, 0, 59, "min")
        for field, name in ((self.day, "Day"), (self.hour, "Hour"), (self.minute, "Minute")):
            field.setAccessibleName(name)
        self.minute.setMinimumWidth(self.minute.sizeHint().width())
        if self.date:
            self.setLayout(column(self.date, row(self.hour, self.minute, spacing=4), spacing=4))
        else:
            self.setLayout(row(self.day, self.hour, self.minute, spacing=4))
        self.setAccessibleName("Clock")
        self.setFocusProxy(self.day)

    def show_clock(self, clock: Exact) -> None:
        self._given = clock
        if self.date and (date := self._calendar.date(day_of(clock))):
            self.date.show_date(self._calendar.months, StartDate(date.year, date.month_number, date.day))
        else:
            self.day.setValue(day_of(clock))
        self.hour.setValue(int(clock) % DAY // 60)
        self.minute.setValue(int(clock) % 60)

    @property
    def _day_number(self) -> int:
        if not self.date:
            return self.day.value()
        typed = self.date.date
        return self._calendar.day_number(typed.year, typed.month, typed.day)

    @property
    def problem(self) -> str:
        if not self.date:
            return ""
        typed, calendar = self.date.date, self._calendar
        if typed.day > (days := calendar.month_lengths(typed.year)[typed.month - 1]):
            return f"should be a day of {calendar.months[typed.month - 1].name}, which has {days}"
        if self._day_number < 1:
            return f"should not be before the campaign's first day, {full_day_text(1, calendar)}"
        if self._day_number > self._last_day:
            return f"should not be after {full_day_text(self._last_day, calendar)}"
        return ""

    @property
    def clock(self) -> Exact:
        typed = (self._day_number - 1) * DAY + self.hour.value() * 60 + self.minute.value()
        return self._given if typed == int(self._given) else typed

    @property
    def hours(self) -> Exact:
        return ratio(self.clock, 60)
