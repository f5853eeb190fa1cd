import csv
from dataclasses import replace

import pytest

from airship_gui.campaign.files.storage import load, save
from airship_gui.exports.logs import as_csv, logbook
from airship_gui.rules.calendar import Calendar, Month, StartDate, sample_calendars
from airship_gui.text.dates import clock_text, with_short_months
from airship_gui.voyage import actions
from tests.builders import ACE, STORM, acted, flown, log_text, make_campaign, make_zone

OURS = sample_calendars()["Ours"]
MOONS = Calendar(
    (Month("Ember", 10, "Late Fall"), Month("Rime", 5, "Midwinter")), ("Sun", "Moon"), StartDate(812, 1, 9)
)


def dated(calendar, **changes):
    return replace(make_campaign(crew=(ACE,), **changes), calendar=calendar)


def test_our_calendar_knows_the_weekday_of_the_date_that_is_typed(start):
    gm = start(make_campaign())
    gm.menu("Edit", "Calendar")
    gm.pick(gm.named("Start from"), "Ours")
    gm.fill(gm.dialog.start.day, 6)
    gm.pick(gm.dialog.start.month, "May")
    gm.fill(gm.dialog.start.year, 1937)
    assert "Today: Thursday 6 May 1937 · Spring" in gm.words()
    gm.push("OK")
    clock = gm.window.flight_panel.clock
    assert (clock.text(), clock.date.text()) == ("06:00", "Thursday 6 May 1937 · Spring") and clock.date.isVisible()
    gm.press("Ctrl+Z")
    assert clock.text() == "Day 1, 06:00" and not clock.date.isVisible()


def test_a_calendar_is_made_from_nothing_and_nonsense_is_refused(start, tmp_path):
    gm = start(make_campaign())
    gm.menu("Edit", "Calendar")
    dialog = gm.dialog
    gm.push("Add a month")
    gm.press("Del")
    gm.push("OK")
    assert dialog.problem.text() == "Give month 1 a name."
    name, days, season, _ = dialog.months.editors[0].fields
    for field, text in ((name, "Ember"), (days, 10), (season, "Dry"), (dialog.weekdays, "Sun, Moon,")):
        gm.fill(field, text)
    gm.fill(dialog.start.day, 11)
    gm.push("OK")
    assert dialog.problem.text() == "It starts on day 11 of Ember, which has 10."
    gm.fill(dialog.start.day, 3)
    gm.pick(dialog.weekday, "Moon")
    gm.fill(dialog.dusk, 20)
    gm.push("OK")
    save(gm.campaign, path := tmp_path / "game.airship")
    assert load(path).calendar == Calendar((Month("Ember", 10, "Dry"),), ("Sun", "Moon"), StartDate(1, 1, 3, 2), 6, 20)


@pytest.mark.parametrize("calendar", [Calendar(), OURS, MOONS, Calendar(weekdays=("One, at last", "Two"))])
def test_opening_and_confirming_changes_nothing(start, calendar):
    gm = start(dated(calendar))
    before = gm.campaign
    gm.menu("Edit", "Calendar")
    gm.push("OK")
    assert gm.front is gm.window and gm.campaign is before


def test_removing_an_earlier_month_leaves_the_start_in_its_own(start):
    gm = start(dated(replace(OURS, start=StartDate(1900, 3, 1))))
    gm.menu("Edit", "Calendar")
    gm.push("Remove this row")
    gm.push("OK")
    assert gm.campaign.calendar.date(1).month.name == "March"


def test_the_clock_is_set_by_date_and_generated_weather_starts_at_its_season(start):
    gm = start(dated(MOONS))
    gm.press("Ctrl+G")
    assert gm.dialog.season.chosen == "autumn"
    gm.press("Esc")
    gm.menu("Edit", "Campaign")
    gm.fill(gm.named("Day"), 8)
    gm.push("OK")
    assert "Clock should not be before the campaign's first day, Sun 9 Ember 812." in gm.words()
    gm.pick(gm.named("Month"), "Rime")
    gm.push("OK")
    assert "Clock should be a day of Rime, which has 5." in gm.words()
    gm.fill(gm.named("Day"), 2)
    gm.push("OK")
    assert gm.campaign.clock_hour == 3 * 24 + 6
    gm.press("Ctrl+G")
    assert gm.dialog.season.chosen == "winter"


def test_a_zone_ends_on_a_date_in_the_next_year(start):
    gm = start(dated(MOONS, zones=[make_zone(STORM, 1, row=2, ends_hour=24)]))
    gm.double_click_hex((1, 2))
    ends = gm.dialog.ends.date
    assert ends.date == StartDate(812, 1, 10)
    gm.fill(ends.year, 813)
    gm.push("OK")
    assert gm.campaign.zones[0].ends_hour == 16 * 24


def test_a_spreadsheet_log_has_the_date():
    ended = flown(dated(MOONS))
    first, *_ = csv.DictReader(as_csv(logbook(ended, ended.voyage, True)).lstrip("\ufeff").splitlines())
    assert (first["Date"], first["Day"]) == ("Sun 9 Ember 812", "1")


def test_a_long_month_leaves_room_for_the_time():
    short = with_short_months(Calendar((Month("Embertide of the Long Watch", 1), Month("September", 30))))
    assert [clock_text(clock, short) for clock in (60, 1500)] == ["1 Embertide…, 01:00", "1 September, 01:00"]


def test_a_long_wait_is_logged_in_days():
    assert "A wait of 30 days 2 h" in str(log_text(acted(make_campaign(), actions.hold, 722 * 60)))
