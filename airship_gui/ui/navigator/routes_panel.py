"""Finding the fastest or safest route within the GM's limits, and shading the ship's reach."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from airship_gui.campaign.edits.ship_edits import plot
from airship_gui.planning.route_change import RouteChange, weigh_change
from airship_gui.planning.routing.obstacles import NoRoute
from airship_gui.planning.routing.routes import Goal, Route, find_route
from airship_gui.text.routes import change_text, no_route_text, route_text
from airship_gui.ui.kit.changes import Changes
from airship_gui.ui.kit.fields import check_field
from airship_gui.ui.kit.widgets import Look, box, button, column, label, row, tip
from airship_gui.ui.navigator.alternatives_page import AlternativesPage
from airship_gui.ui.navigator.limits_button import ALLOW_IMPOSSIBLE, LimitsButton, set_limits
from airship_gui.ui.navigator.painting import small_button
from airship_gui.ui.navigator.reach_shading import ReachShader
from airship_gui.ui.navigator.requests import Request, WorkerLink
from airship_gui.ui.session.session import Session

_FASTEST = "Replace the course with the one that arrives earliest at its last waypoint, camps, stops and waits counted."
_SAFEST = "Replace the course with the one likeliest to reach its last waypoint, however long that takes."
_ALTERNATIVES = "Set the quick, the safe and the cheap way side by side. The course stays until you take one."


class RoutesPanel(QWidget):
    """`needs_showing` comes with a refusal whose remedy is a button here."""

    needs_showing = Signal()
    wants_alternatives_shown = Signal()

    def __init__(self, session: Session, link: WorkerLink, alternatives: AlternativesPage) -> None:
        super().__init__()
        self._session, self._alternatives, self._changes = session, alternatives, Changes()
        self._goal: Goal = "fastest"
        self._ask_again: Callable[[], None] = self.find_alternatives
        self.request, self.shader = Request[Route | NoRoute](link, "route"), ReachShader(session, link)
        self.weighing = Request[RouteChange](link, "route change")
        self.fastest = button("Fastest", partial(self.find_route, "fastest"), icon_name="speedometer")
        self.safest = button("Safest", partial(self.find_route, "safest"), icon_name="shield-check-outline")
        self.others = button("Show alternatives", self.find_alternatives, icon_name="directions-fork")
        for each, text in ((self.fastest, _FASTEST), (self.safest, _SAFEST), (self.others, _ALTERNATIVES)):
            each.setToolTip(tip(text))
        self.limits, self.allow = (
            LimitsButton(session),
            small_button("Allow impossible checks", self._allow, primary=True),
        )
        self.allow.setToolTip(tip(f"{ALLOW_IMPOSSIBLE}, and search again."))
        self.reach = check_field("Shade the ship's reach", False, self.show_reach)
        self.reach.setToolTip(tip("Hours to each hex, with the one-way and there-and-back range on the fuel aboard."))
        self.progress, self.cancel = QProgressBar(), small_button("Cancel", self.request.cancel)
        self.progress.setTextVisible(False)
        self.progress.setAccessibleName("Route search")
        self._searching, self.message = box(row(self.progress, self.cancel)), label("", "muted", wrap=True)
        self.message.setStyleSheet("font-size: 12px")
        # What comes and goes is above the buttons, so that they stay under the pointer.
        news = self.message, self.allow, self._searching
        actions = self.limits, row(self.fastest, self.safest), self.others, self.reach
        self.setLayout(column(label("Find a route", "heading"), *news, *actions, spacing=6))
        self.request.changed.connect(self._hear)
        self.weighing.changed.connect(self._hear_weighing)
        self.shader.request.changed.connect(self._hear_reach)
        alternatives.refused.connect(self._say_no_route)
        session.changed.connect(self._follow)
        self._hear()
        self._follow()

    @property
    def can_route(self) -> bool:
        campaign = self._session.campaign
        return campaign.ship is not None and len(campaign.ship.waypoints) > 1

    def find_route(self, goal: Goal) -> None:
        self._session.interrupted.emit()
        campaign, self._goal, self._ask_again = self._session.campaign, goal, partial(self.find_route, goal)
        self.weighing.forget()
        if not self._alternatives.cards:
            # A search for them would only slow this one.
            self._alternatives.put_away()
        self.request.request(find_route, campaign.state, campaign.world, 0, limits=campaign.route_limits, goal=goal)
        self._say(f"Finding the {goal} route…")

    def find_alternatives(self) -> None:
        self._session.interrupted.emit()
        self._ask_again = self.find_alternatives
        self.request.forget()
        self._alternatives.ask()
        self.wants_alternatives_shown.emit()

    def show_reach(self, shown: bool) -> None:
        self.reach.setChecked(shown)
        self.shader.switch(shown)

    def _allow(self) -> None:
        set_limits(self._session, impossible_checks=True)
        self._ask_again()

    def _say(self, text: str, look: Look = "") -> None:
        """Over the map, if this panel is out of sight."""
        if text != self.message.text():
            self.message.setText(text)
            self.message.setProperty("look", look)
            self.style().unpolish(self.message)
            self.style().polish(self.message)
        self.message.setVisible(bool(text))
        self.allow.hide()
        if text and not self.isVisible():
            self._session.said.emit(text)

    def _follow(self) -> None:
        now = self._session.campaign
        if not self._changes.changed(now.ship and now.world, now.route_limits, now.clock_hour, now.voyage):
            return
        # A route found for the campaign as it was would overwrite what the GM has done since.
        searching = self.request.status == "running"
        self.request.forget()
        self.weighing.forget()
        self._say("The search was stopped, as the campaign changed." if searching else "")
        for each in (self.fastest, self.safest, self.others):
            each.setEnabled(self.can_route)
        self.reach.setEnabled(now.is_placed)

    def _say_no_route(self, refusal: NoRoute) -> None:
        if refusal.cause == "impossible":
            self.needs_showing.emit()
        self._say(no_route_text(refusal, self._session.campaign.state, self._session.campaign.world), "bad")
        self.allow.setVisible(refusal.cause == "impossible")

    def _hear(self) -> None:
        request = self.request
        self._searching.setVisible(request.status == "running")
        self.progress.setValue(round(request.share * 100))
        if isinstance(request.result, NoRoute):
            self._say_no_route(request.result)
        elif route := request.result:
            self._apply(route)
        elif request.status != "running":
            self._say(request.refusal, "bad")

    def _apply(self, route: Route) -> None:
        self.request.forget()
        name, (state, world, damage) = f"{self._goal.capitalize()} route", self._session.campaign.trip
        if route.is_plotted or self._session.attempt(name, partial(plot, **route.course._asdict())):
            self._say(f"{route_text(self._goal, route, world)} Working out its odds…")
            limits = self._session.campaign.route_limits
            self.weighing.request(weigh_change, state, world, 0, route=route, limits=limits, damage_so_far=damage)
            self._alternatives.ask()

    def _hear_weighing(self) -> None:
        if change := self.weighing.result:
            self._say(change_text(self._goal, change, self._session.campaign.world))
        elif self.weighing.refusal:
            self._say(self.weighing.refusal, "bad")

    def _hear_reach(self) -> None:
        request = self.shader.request
        busy = request.status == "running"
        self.reach.setText(
            f"Finding the reach… {request.share:.0%}" if busy and request.share else "Shade the ship's reach"
        )
        if isinstance(request.result, NoRoute):
            self._say_no_route(request.result)
        elif request.refusal:
            self._say(request.refusal, "bad")
