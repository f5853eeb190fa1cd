"""Editing a zone: its name, weather, times and drift."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from airship_gui.campaign.edits.zone_edits import retimed, with_zone
from airship_gui.text.places import compass_point
from airship_gui.text.weather import zone_title
from airship_gui.ui.editors.weather_picker import WeatherPicker
from airship_gui.ui.kit.clock_fields import ClockField
from airship_gui.ui.kit.dialog import Dialog
from airship_gui.ui.kit.fields import AmountField, Dropdown, Form, check_field, text_field
from airship_gui.ui.session.session import Session
from airship_gui.values import Exact, number_text, ratio
from airship_gui.world.zones import Drift, Zone

_USUAL_DRIFT_MPH = 2


class ZoneDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, zone: Zone) -> None:
        super().__init__(parent, "Weather zone")
        self._session, self._zone, grid, form = session, zone, session.campaign.map.grid, Form()
        self.name = form.add("Name", text_field(zone.name, zone_title(zone, session.campaign.book)))
        self.picker = form.add("", WeatherPicker(session))
        self.picker.show_weather(zone.weather)
        book = session.campaign.book
        self.starts = form.add("Starts", ClockField(zone.starts_hour * 60, book.calendar))
        self.will_end = check_field("Ends", zone.ends_hour is not None)
        ends_hour = zone.ends_hour or int(max(zone.starts_hour, session.campaign.clock_hour)) + 12
        self.ends = ClockField(ends_hour * 60, book.calendar)
        self.ends.setAccessibleName("Ends")
        self.ends.setEnabled(self.will_end.isChecked())
        self.will_end.toggled.connect(self.ends.setEnabled)
        form.addRow(self.will_end, self.ends)
        bearings: set[Exact] = {*grid.steps, *range(0, 360, 45), *([zone.drift.toward] if zone.drift else [])}
        headings: dict[Exact | None, str] = {
            bearing: f"Toward {compass_point(bearing)} ({number_text(bearing)}°)" for bearing in sorted(bearings)
        }
        drifting = Dropdown[Exact | None](
            {None: "Stays where it is", **headings}, zone.drift.toward if zone.drift else None
        )
        self.toward = form.add("Drift", drifting)
        pace = zone.drift.hours_per_hex if zone.drift else ratio(book.hex_miles, _USUAL_DRIFT_MPH)
        self.pace = form.add("Pace", AmountField(pace, 0.01, suffix="hours a hex"))
        self.pace.setEnabled(zone.drift is not None)
        self.toward.currentIndexChanged.connect(lambda at: self.pace.setEnabled(at > 0))
        self.hidden = form.add("", check_field("Hidden: it acts, but the players see no sign of it", zone.hidden))
        self.setMinimumWidth(440)
        self.fill(form)

    def apply(self) -> None:
        campaign, toward = self._session.campaign, self.toward.chosen
        zone = replace(
            self._zone,
            name=self.name.text().strip(),
            weather=self.picker.weather or self._zone.weather,
            starts_hour=self.starts.hours,
            ends_hour=self.ends.hours if self.will_end.isChecked() else None,
            drift=None if toward is None else Drift(toward, self.pace.amount),
            hidden=self.hidden.isChecked(),
        )
        if zone != self._zone:
            self._session.edit(
                "Edit zone", with_zone(campaign, retimed(campaign.map.grid, self._zone, zone, campaign.clock))
            )
