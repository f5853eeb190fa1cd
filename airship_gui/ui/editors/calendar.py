"""Editing the calendar: months, weekdays, the first day's date, dawn and dusk."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from airship_gui.rules.calendar import (
    MOST_DAYS,
    MOST_NAMES,
    MOST_WORD,
    Calendar,
    Month,
    StartDate,
    sample_calendars,
)
from airship_gui.text.dates import calendar_text, today_text
from airship_gui.ui.kit.clock_fields import DateFields, NameDropdown
from airship_gui.ui.kit.dialog import Dialog
from airship_gui.ui.kit.field_rows import FieldRows
from airship_gui.ui.kit.fields import AmountField, Dropdown, Form, check_field, text_field, whole_field
from airship_gui.ui.kit.widgets import box, column, label, row, scrolled
from airship_gui.ui.session.session import Session


class _MonthFields:
    def __init__(self, month: Month) -> None:
        self.name, self.season = text_field(month.name, "", MOST_WORD), text_field(month.season, "None", MOST_WORD)
        self.days, self.leap_day = whole_field(month.days, 1, MOST_DAYS), check_field("", month.leap_day)
        self.season.setFixedWidth(96)
        self.season.setToolTip("Any name. Generate weather knows spring, summer, autumn and winter.")
        self.leap_day.setToolTip("A day longer in a leap year, as February is")
        self.fields: Sequence[QWidget] = self.name, self.days, self.season, self.leap_day

    def value(self) -> Month:
        name, season = (" ".join(field.text().split()) for field in (self.name, self.season))
        return Month(name, self.days.value(), season, self.leap_day.isChecked())


class CalendarDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Calendar")
        self._session, self._shown, self._filling = session, session.campaign.calendar, False
        self._known_day, self._side = self._shown.start, Form()
        headings = "Month", "Days", "Season", "Leap day"
        self.months = FieldRows(headings, (), _MonthFields, "Add a month", Month("New month", 30), MOST_NAMES)
        self.sample, self.about = label(look="strong", wrap=True), label(look="muted", wrap=True)
        note = label("A new calendar renames the days. The clock, the weather and the logs stay put.", "muted", True)
        self._add_fields()
        side = box(column(self._side, box(column(self.sample, self.about, margin=10), "card"), note, 1, spacing=12))
        side.setFixedWidth(400)
        self.fill(row(side, scrolled(self.months), spacing=20))
        self.resize(900, 590)
        self.months.changed.connect(self._refresh)
        self.weekdays.textEdited.connect(self._refresh)
        self.start.changed.connect(self._follow_date)
        self.weekday.activated.connect(self._pin_weekday)
        self.dawn.valueChanged.connect(self._refresh)
        self.dusk.valueChanged.connect(self._refresh)
        self._show(self._shown)

    def _add_fields(self) -> None:
        form, own = self._side, self._shown
        sources = {Calendar(): "Numbered days: Day 12"} | {each: name for name, each in sample_calendars().items()}
        if own not in sources:
            sources = {own: "This campaign's calendar"} | sources
        self.source = form.add("Start from", Dropdown(sources, own)).on_pick(self._show)
        self.weekdays = form.add("Weekdays", text_field("", "Names, with commas between", 10_000))
        self.start = form.add("Day 1 is", DateFields(own.months, own.start))
        self.weekday = form.add("Its weekday", NameDropdown())
        self.dawn = form.add("Dawn", AmountField(own.dawn_hour, 0, 24, "o'clock"))
        self.dusk = form.add("Dusk", AmountField(own.dusk_hour, 0, 24, "o'clock"))
        for field in (self.dawn, self.dusk):
            field.setToolTip("On a 24-hour clock. 6.5 is half past six.")

    def _show(self, calendar: Calendar) -> None:
        """All but its dawn and dusk, which another way of naming the days should leave alone."""
        self._shown, self._known_day, self._filling = calendar, calendar.start, True
        self.months.show_values(calendar.months)
        self.weekdays.setText(", ".join(calendar.weekdays))
        self.weekdays.setCursorPosition(0)
        self.start.show_date(calendar.months, calendar.start)
        self.weekday.offer(dict(enumerate(calendar.weekdays, 1)), calendar.start.weekday)
        self._filling = False
        self._refresh()

    @property
    def _weekday_names(self) -> tuple[str, ...]:
        # A name from a file may have a comma of its own.
        if self.weekdays.text() == ", ".join(self._shown.weekdays):
            return self._shown.weekdays
        return tuple(" ".join(name.split()) for name in self.weekdays.text().split(",") if name.strip())

    def _typed(self) -> Calendar:
        months, weekdays = self.months.values(), self._weekday_names
        if nameless := [at for at, month in enumerate(months, 1) if not month.name]:
            raise ValueError(f"Give month {nameless[0]} a name.")
        if len(weekdays) > MOST_NAMES or any(len(name) > MOST_WORD for name in weekdays):
            raise ValueError(f"A week has at most {MOST_NAMES} days, with names of at most {MOST_WORD} characters.")
        start = replace(self.start.date if months else StartDate(), weekday=self.weekday.chosen if weekdays else 1)
        try:
            return Calendar(months, weekdays, start, self.dawn.amount, self.dusk.amount)
        except ValueError as problem:
            raise ValueError(f"{problem}.") from None

    def _pin_weekday(self) -> None:
        with suppress(ValueError):
            self._known_day = self._typed().start
        self._refresh()

    def _follow_date(self) -> None:
        """Another date falls on another weekday, counted from a day whose weekday is known."""
        if self._filling:
            return
        with suppress(ValueError):
            typed = self._typed()
            known, start = replace(typed, start=self._known_day), typed.start
            if known.weekdays:
                self.weekday.choose(known.weekday_number(known.day_number(start.year, start.month, start.day)))
        self._refresh()

    def _refresh(self) -> None:
        if self._filling:
            return
        months, weekdays = self.months.values(), self._weekday_names
        self.start.offer_months(months)
        self.weekday.offer_names(weekdays)
        self._side.setRowVisible(self.start, bool(months))
        self._side.setRowVisible(self.weekday, bool(weekdays))
        try:
            calendar = self._typed()
        except ValueError as problem:
            self.complain(problem)
            return
        self.complain("")
        self.sample.setText(f"Today: {today_text(self._session.campaign.clock, calendar)}")
        self.about.setText(calendar_text(calendar))

    def apply(self) -> None:
        campaign = self._session.campaign
        if (calendar := self._typed()) != campaign.calendar:
            self._session.edit("Change the calendar", replace(campaign, calendar=calendar))
