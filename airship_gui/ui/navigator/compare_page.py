"""The course in hand and those kept, side by side."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from airship_gui.campaign.campaign import Campaign
from airship_gui.planning.compare import Prospect, compare_courses, still_ahead
from airship_gui.planning.odds.odds import VOYAGES
from airship_gui.rules.calendar import Calendar
from airship_gui.text.dates import brief_clock_text
from airship_gui.text.nav_log import placed_wait_text
from airship_gui.text.odds import outcome_lines, share_text
from airship_gui.text.places import short_name
from airship_gui.text.quantities import capitalized, count_text, duration_text, joined, miles_text, title_of
from airship_gui.text.warnings import word_warning
from airship_gui.ui.kit.changes import Changes
from airship_gui.ui.kit.widgets import box, column, row
from airship_gui.ui.navigator import kept_courses
from airship_gui.ui.navigator.outlook import Outlook, Page
from airship_gui.ui.navigator.painting import chance_role, small_button
from airship_gui.ui.navigator.requests import Request, WorkerLink
from airship_gui.ui.navigator.table import Cell, Column, CompactTable
from airship_gui.values import Exact, number_text
from airship_gui.world.ships import Course, Wait
from airship_gui.world.world import World

_COLUMNS = (
    Column("Course", 224, 4),
    Column("Distance", 66, 1),
    Column("Time", 92, 1),
    Column("Arrives", 112, 1),
    Column("Fuel", 60, 1),
    Column("Avg damage", 84, 1),
    Column("Odds of arriving", 140, 4),
)
_WAIT_MS = 120


class _Entry(NamedTuple):
    """`kept` is its place among the ship's alternatives, if it has one."""

    course: Course
    kept: int | None
    in_hand: bool


def _entries(campaign: Campaign) -> list[_Entry]:
    if not campaign.is_placed:
        return []
    ship = campaign.world.ship
    kept = [_Entry(each, at, kept_courses.is_in_hand(campaign, each)) for at, each in enumerate(ship.alternatives)]
    return [_Entry(ship.course, None, True)] * kept_courses.can_keep(campaign) + kept


def _waits(campaign: Campaign, course: Course) -> list[Wait]:
    """Those still to come."""
    ahead = {campaign.state.hex, *still_ahead(campaign.state, campaign.world, course)}
    return [wait for wait in course.waits if wait.until > campaign.clock and wait.hex in ahead]


def _way_text(world: World, course: Course) -> str:
    """Where it goes if that is not where the course in hand does; else what sets it apart."""
    hexes = course.waypoints
    if hexes[-1:] != world.ship.waypoints[-1:]:
        return f"to {short_name(world, hexes[-1])}" if hexes else ""
    way = f"by {short_name(world, hexes[len(hexes) // 2])}" if len(hexes) > 2 else "direct"
    return joined(way, course.night == "fly" and "no camps", by=", ")


def _figures(prospect: Prospect, found: tuple[Prospect, ...], calendar: Calendar) -> tuple[Cell, ...]:
    """The best of several that arrive is shown in green."""
    plan, odds = prospect.plan, prospect.odds
    rivals, arrives = [each for each in found if each.plan.outcome == "arrived"], plan.outcome == "arrived"

    def figure(text: str, measure: Callable[[Prospect], Exact]) -> Cell:
        values = set(map(measure, rivals))
        best = arrives and len(values) > 1 and measure(prospect) == min(values)
        return Cell(text, "good" if best else "text")

    return (
        figure(miles_text(plan.miles), lambda each: each.plan.miles),
        figure(duration_text(plan.minutes), lambda each: each.plan.minutes),
        Cell(brief_clock_text(plan.ends, calendar))
        if arrives
        else Cell(title_of(plan.outcome), "bad", (("alert", ""),)),
        figure(f"{number_text(plan.fuel_oz)} oz", lambda each: each.plan.fuel_oz),
        figure(f"{odds.mean_hull_damage:,.1f}", lambda each: round(each.odds.mean_hull_damage)),
        Cell(share_text(odds, "arrived"), chance_role(odds.share("arrived")), odds=odds),
    )


class ComparePage(Page):
    def __init__(self, outlook: Outlook, link: WorkerLink) -> None:
        super().__init__(outlook)
        self.request, self._changes = Request[tuple[Prospect, ...]](link, "compare"), Changes()
        self._entries: list[_Entry] = []
        self._lit = False
        self.table = CompactTable("Courses compared", _COLUMNS, self._tooltip)
        self.keep_button = small_button("Keep the course in hand", self.keep, "bookmark-plus-outline")
        self.take_button = small_button("Take in hand", self._take, "map-marker-path")
        self.delete_button = small_button("Delete", self._delete, "delete-outline")
        self.tools = box(row(1, self.keep_button, self.take_button, self.delete_button))
        self.setLayout(column(self.table))
        self.table.picked.connect(self._pick)
        self.table.doubleClicked.connect(self._take)
        self.table.entered_cell.connect(self._take)
        self.table.deleted.connect(self._delete)
        self.request.changed.connect(self._show)
        self.session.opened.connect(self.retire)
        self.session.changed.connect(self.refresh_if_shown)

    def keep(self) -> None:
        self.session.attempt("Keep course", kept_courses.keep)

    def refresh(self) -> None:
        now = self.session.campaign
        resting = not self.session.flying
        if not self._changes.changed(now.ship and now.world, resting and now.voyage, resting and now.clock_hour):
            return
        self._entries = _entries(now)
        if self._entries and resting:
            # The course in hand is passed as it stands, which spares the worker a replot in mid-step.
            courses = [now.world.ship.course if each.in_hand else each.course for each in self._entries]
            options = {"courses": courses, "voyages": VOYAGES, "damage_so_far": now.trip.damage_so_far}
            self.request.request(compare_courses, now.state, now.world, _WAIT_MS, **options)
        else:
            self.request.cancel()
        self.session.show(other_courses=tuple(each.course.waypoints for each in self._entries if not each.in_hand))
        self.keep_button.setEnabled(any(each.kept is None for each in self._entries))
        self._show()
        self._pick()

    def retire(self) -> None:
        self._changes, self._entries = Changes(), []
        self.request.forget()
        self._show()
        self._pick()
        self.session.show(other_courses=())

    def _prospect(self, at: int) -> Prospect | None:
        found = self.request.value if self.request.fresh else None
        return found[at] if found and at < len(found) else None

    def _show(self) -> None:
        count = len(self._entries)
        hint = "Keep this course, then plot or find another to compare with it."
        if count == 1 and self._entries[0].kept is not None:
            hint = "Now change the course, or find a route, to compare the two."
        if not (count and self.outlook.plan):
            hint = self.outlook.advice
        self.table.advice = self.request.refusal or ("" if count > 1 else hint)
        self.table.show_rows(count, self._cells, self.table.chosen if self.table.chosen < count else -1)

    def _cells(self, at: int) -> tuple[Cell, ...]:
        course, kept, in_hand = self._entries[at]
        name = "In hand" if kept is None else course.name or f"Course {kept + 1}"
        now = self.session.campaign
        if not (now.under_way or still_ahead(now.state, now.world, course)):
            return (Cell(name, icons=(("bookmark-outline", ""),), aside="ends where the ship now stands"),)
        aside = "in hand" if in_hand and kept is not None else _way_text(now.world, course)
        if waits := _waits(now, course):
            aside = f"{count_text(len(waits), 'wait')}, {aside}"
        first = Cell(name, icons=(("map-marker-path" if in_hand else "bookmark-outline", ""),), aside=aside)
        if prospect := self._prospect(at):
            return first, *_figures(prospect, self.request.value or (), now.calendar)
        return first, *[Cell("…", "muted")] * (len(_COLUMNS) - 1)

    def _tooltip(self, at: int, column: int) -> str:
        now = self.session.campaign
        if not column:
            return "\n".join(
                capitalized(placed_wait_text(each, now.world)) for each in _waits(now, self._entries[at].course)
            )
        if not (prospect := self._prospect(at)):
            return ""
        return "\n".join(
            [
                *outcome_lines(prospect.odds),
                *(word_warning(each, now.world).text for each in prospect.plan.warnings[:4]),
            ]
        )

    def _chosen(self) -> _Entry | None:
        return self._entries[self.table.chosen] if self.table.chosen >= 0 else None

    def _pick(self) -> None:
        entry = self._chosen()
        self.take_button.setEnabled(entry is not None and not entry.in_hand)
        self.delete_button.setEnabled(entry is not None and entry.kept is not None)
        if entry or self._lit:
            self._lit = entry is not None
            self.session.show(lit=self.session.campaign.map.grid.path(entry.course.waypoints) if entry else ())

    def _take(self) -> None:
        if (entry := self._chosen()) and entry.kept is not None and not entry.in_hand:
            self.session.interrupted.emit()
            self.table.clearSelection()
            self.session.attempt("Take course in hand", partial(kept_courses.take, at=entry.kept))

    def _delete(self) -> None:
        if (entry := self._chosen()) and entry.kept is not None:
            self.table.clearSelection()
            self.session.attempt("Delete kept course", partial(kept_courses.delete, at=entry.kept))
