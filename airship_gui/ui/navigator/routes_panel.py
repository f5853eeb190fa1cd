"""Finding the fastest or safest route within the GM's limits, and shading the ship's reach."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QGridLayout, QProgressBar, QWidget

from airship_gui.campaign.edits.ship_edits import plot
from airship_gui.planning.routing.obstacles import NoRoute
from airship_gui.planning.routing.routes import Goal, Route, find_route
from airship_gui.text.quantities import duration_text, miles_text
from airship_gui.text.routes import no_route_text
from airship_gui.ui.kit.changes import Changes
from airship_gui.ui.kit.fields import Dropdown, check_field
from airship_gui.ui.kit.widgets import box, button, column, label, row, tip
from airship_gui.ui.navigator.painting import small_button
from airship_gui.ui.navigator.reach_shading import ReachShader
from airship_gui.ui.navigator.requests import Request, WorkerLink
from airship_gui.ui.session.session import Session
from airship_gui.values import number_text

_VORTEX_LIMITS = {5: "Any vortex", **{ef: f"No vortex over EF{ef}" for ef in range(4, -1, -1)}, -1: "No vortex at all"}


def _route_text(goal: Goal, route: Route, unchanged: bool) -> str:
    plan, stops = route.plan, len(route.course.stops)
    figures = [
        f"{miles_text(plan.miles)}",
        f"{duration_text(plan.minutes_aloft)} aloft",
        f"{number_text(plan.fuel_oz)} oz",
    ]
    figures += [f"{stops} fuel stop{'s' * (stops > 1)}"] * bool(stops)
    opening = f"This course is already the {goal}" if unchanged else f"{goal.capitalize()} route"
    return f"{opening}: {', '.join(figures)}."


class RoutesPanel(QWidget):
    def __init__(self, session: Session, link: WorkerLink) -> None:
        super().__init__()
        self._session, self._changes, self._kinds = session, Changes(), Changes()
        self._goal: Goal = "fastest"
        self.request, self.shader = Request[Route | NoRoute](link, "route"), ReachShader(session, link)
        self.fastest = button("Fastest", partial(self.find_route, "fastest"), icon_name="speedometer")
        self.safest = button("Safest", partial(self.find_route, "safest"), icon_name="shield-check-outline")
        self.fastest.setToolTip(tip("Replace the course with the quickest way to its last waypoint."))
        self.safest.setToolTip(tip("Replace the course with the way likeliest to reach its last waypoint."))
        self.vortex = Dropdown(_VORTEX_LIMITS).on_pick(lambda ef: self._limit(most_ef=ef))
        self.vortex.setAccessibleName("Strongest vortex allowed")
        self.avoided: dict[str, QCheckBox] = {}
        self._avoiding = QGridLayout()
        self.reach = check_field("Shade the ship's reach", False, self.show_reach)
        self.reach.setToolTip(tip("Hours to each hex, with the one-way and there-and-back range on the fuel aboard."))
        self.progress, self.cancel = QProgressBar(), small_button("Cancel", self.request.cancel)
        self.progress.setTextVisible(False)
        self.progress.setAccessibleName("Route search")
        self._searching, self.message = box(row(self.progress, self.cancel)), label("", "muted", wrap=True)
        limits = self.vortex, self._avoiding
        actions = row(self.fastest, self.safest), self._searching, self.message
        self.setLayout(column(label("Find a route", "heading"), *limits, *actions, self.reach, spacing=6))
        self.request.changed.connect(self._hear)
        self.shader.request.changed.connect(self._hear_reach)
        session.changed.connect(self._follow)
        self._hear()
        self._follow()

    @property
    def can_route(self) -> bool:
        campaign = self._session.campaign
        return campaign.ship is not None and len(campaign.ship.waypoints) > 1

    def find_route(self, goal: Goal) -> None:
        self._session.interrupted.emit()
        campaign, self._goal = self._session.campaign, goal
        self.request.request(find_route, campaign.state, campaign.world, 0, limits=campaign.route_limits, goal=goal)
        self._say(f"Finding the {goal} route…")

    def show_reach(self, shown: bool) -> None:
        self.reach.setChecked(shown)
        self.shader.switch(shown)

    def _limit(self, **changes: Any) -> None:
        campaign = self._session.campaign
        if (limits := replace(campaign.route_limits, **changes)) != campaign.route_limits:
            self._session.edit("Change route limits", replace(campaign, route_limits=limits))

    def _say(self, text: str, bad: bool = False) -> None:
        """Over the map, if this panel is out of sight."""
        if text != self.message.text():
            self.message.setText(text)
            self.message.setProperty("look", "bad" if bad else "muted")
            self.style().unpolish(self.message)
            self.style().polish(self.message)
        self.message.setVisible(bool(text))
        if text and not self.isVisible():
            self._session.said.emit(text)

    def _follow(self) -> None:
        now = self._session.campaign
        if not self._changes.changed(now.ship and now.world, now.route_limits, now.clock_hour, now.voyage):
            return
        # A route found for the campaign as it was would overwrite what the GM has done since.
        searching = self.request.status == "running"
        self.request.forget()
        self._say("The search was stopped, as the campaign changed." if searching else "")
        self.fastest.setEnabled(self.can_route)
        self.safest.setEnabled(self.can_route)
        self.reach.setEnabled(now.is_placed)
        self.vortex.choose(now.route_limits.most_ef)
        if self._kinds.changed(now.weather_kinds):
            self._offer_kinds()
        for kind, tick in self.avoided.items():
            tick.setChecked(kind in now.route_limits.avoid)

    def _offer_kinds(self) -> None:
        """A tick for each weather that a route might want to keep out of. Those with an EF number have their list."""
        for old in self.avoided.values():
            old.hide()
            old.deleteLater()
        book = self._session.campaign.book
        kinds = [kind for kind in book.kinds.values() if (kind.check and not kind.has_ef) or kind in book.own_kinds]
        self.avoided = {
            kind.kind: check_field(f"No {kind.noun}", False, partial(self._avoid, kind.kind)) for kind in kinds
        }
        for at, each in enumerate(self.avoided.values()):
            # A long name must not widen the panel.
            each.setMinimumWidth(1)
            self._avoiding.addWidget(each, at, 0)

    def _avoid(self, kind: str, barred: bool) -> None:
        others = (each for each in self._session.campaign.route_limits.avoid if each != kind)
        self._limit(avoid=(*others, kind) if barred else tuple(others))

    def _say_no_route(self, refusal: NoRoute) -> None:
        self._say(no_route_text(refusal, self._session.campaign.state, self._session.campaign.world), bad=True)

    def _hear(self) -> None:
        request = self.request
        self._searching.setVisible(request.status == "running")
        self.progress.setValue(round(request.share * 100))
        if isinstance(request.result, NoRoute):
            self._say_no_route(request.result)
        elif route := request.result:
            self._apply(route)
        elif request.status != "running":
            self._say(request.refusal, bad=True)

    def _apply(self, route: Route) -> None:
        self.request.forget()
        name, same = f"{self._goal.capitalize()} route", route.is_plotted
        if same or self._session.attempt(name, partial(plot, **route.course._asdict())):
            self._say(_route_text(self._goal, route, same))

    def _hear_reach(self) -> None:
        request = self.shader.request
        busy = request.status == "running"
        self.reach.setText(
            f"Finding the reach… {request.share:.0%}" if busy and request.share else "Shade the ship's reach"
        )
        if isinstance(request.result, NoRoute):
            self._say_no_route(request.result)
        elif request.refusal:
            self._say(request.refusal, bad=True)
