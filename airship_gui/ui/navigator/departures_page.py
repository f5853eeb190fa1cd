"""The course in hand by departure hour, and a wait at its start for the one chosen."""

from functools import partial

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.ship_edits import set_wait
from airship_gui.planning.compare import Prospect, compare_departures, leaving_at
from airship_gui.text.dates import clock_text
from airship_gui.text.odds import share_text
from airship_gui.text.quantities import duration_text, title_of
from airship_gui.ui.kit.widgets import ElidedLabel, box, column, row
from airship_gui.ui.navigator.departures_chart import DAYS, EVERY_HOURS, DeparturesChart, trip_minutes
from airship_gui.ui.navigator.outlook import Outlook, Page
from airship_gui.ui.navigator.painting import small_button
from airship_gui.ui.navigator.requests import Request, WorkerLink
from airship_gui.values import Exact, number_text
from airship_gui.voyage.state import Trip
from airship_gui.voyage.waits import wait_here

_WAIT_MS = 120


def best_departure(prospects: tuple[Prospect, ...]) -> int:
    """The earliest whose odds the sample cannot tell from the best."""
    best = max((each.odds for each in prospects), key=lambda odds: odds.share("arrived"))
    least = best.share("arrived") - best.margin("arrived")
    return next(at for at, each in enumerate(prospects) if each.odds.share("arrived") >= least)


def leave_at(campaign: Campaign, clock: Exact) -> Campaign:
    return set_wait(campaign, campaign.state.hex, leaving_at(campaign.state, campaign.world, clock))


class DeparturesPage(Page):
    def __init__(self, outlook: Outlook, link: WorkerLink) -> None:
        super().__init__(outlook)
        self.request = Request[tuple[Prospect, ...]](link, "departures")
        self._asked: Trip | None = None
        self._picked = False
        self.chart, self.summary = DeparturesChart(), ElidedLabel(right=True)
        self.wait_button = small_button("Leave then", self._wait, "timer-sand")
        self.tools = box(row(self.summary, self.wait_button))
        self.setLayout(column(self.chart))
        self.chart.actionTriggered.connect(self._pick)
        self.chart.valueChanged.connect(self._describe)
        self.request.changed.connect(self._show)

    def refresh(self) -> None:
        trip = None if self.outlook.flying else self.outlook.trip
        if trip is None:
            self.request.forget()
        elif trip is not self._asked:
            self._picked = False
            options = {"days": DAYS, "every_hours": EVERY_HOURS, "damage_so_far": trip.damage_so_far}
            self.request.request(compare_departures, trip.state, trip.world, _WAIT_MS, **options)
        self._asked = trip
        self._show()

    def retire(self) -> None:
        if not self.request.result:
            self._asked = None
            self.request.forget()

    @property
    def _fresh(self) -> bool:
        return self.request.fresh and not self.outlook.behind

    def _pick(self) -> None:
        self._picked = True

    def _show(self) -> None:
        outlook = self.outlook
        busy = "Pause the flight to compare departure hours." if outlook.flying else "Trying each departure hour…"
        advice = self.request.refusal or (busy if outlook.trip else outlook.advice)
        self.chart.show_prospects(
            self.request.value or (), not self._fresh, advice, outlook.trip and outlook.trip.world
        )
        if (found := self.request.result) and not self._picked:
            taken = (at for at, each in enumerate(found) if at and each.departs == self._leaves())
            self.chart.setValue(next(taken, best_departure(found)))
        self._describe()

    def _leaves(self) -> Exact:
        """When the course as it stands lets the ship go."""
        now = self.session.campaign
        wait = wait_here(now.state, now.world) if now.is_placed else None
        return wait.until if wait else now.clock

    def _describe(self) -> None:
        prospects, at = self.chart.prospects, self.chart.value()
        self.wait_button.setEnabled(self._fresh and bool(prospects) and prospects[at].departs != self._leaves())
        if not (prospects and self._fresh):
            self.summary.setText("Updating…" if prospects else "")
            return
        _, departs, plan, odds = prospects[at]
        best = "Best: " if self.request.result and at == best_departure(prospects) else ""
        trip = f"{duration_text(trip_minutes(prospects[at]))} · {number_text(plan.fuel_oz)} oz"
        trip = trip if plan.outcome == "arrived" else title_of(plan.outcome).lower()
        when = clock_text(departs, self.session.campaign.calendar) if at else "Now"
        self.summary.setText(f"{best}{when} · {share_text(odds, 'arrived')} · {trip}")
        self.chart.setAccessibleDescription(self.summary.text())

    def _wait(self) -> None:
        clock = self.chart.prospects[self.chart.value()].departs
        name = f"Leave {clock_text(clock, self.session.campaign.calendar)}"
        self.session.attempt(name, partial(leave_at, clock=clock))
