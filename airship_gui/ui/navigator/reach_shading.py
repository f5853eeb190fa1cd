"""Keeps the map shaded by the ship's reach while that is switched on."""

from dataclasses import replace

from PySide6.QtCore import QObject, QTimer

from airship_gui.drawing.scene import ReachShading
from airship_gui.planning.routing.reach import Reach, find_reach
from airship_gui.ui.kit.changes import Changes
from airship_gui.ui.navigator.requests import Request, WorkerLink
from airship_gui.ui.navigator.trip import as_flown
from airship_gui.ui.session.session import Session
from airship_gui.world.ships import Course

_REST_MS = 150


class ReachShader(QObject):
    """The shading goes as soon as it is out of date, and comes back once the edits or the flight pause."""

    def __init__(self, session: Session, link: WorkerLink) -> None:
        super().__init__(link)
        self.request, self.on = Request[Reach](link, "reach"), False
        self._session, self._changes = session, Changes()
        self._asked: object = None
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self._ask)
        self.request.changed.connect(self._show)
        session.changed.connect(self._follow)

    def switch(self, on: bool) -> None:
        self.on = on
        self._follow(0)

    def _follow(self, rest_ms: int = _REST_MS) -> None:
        now, asked = self._session.campaign, None
        if self.on and now.is_placed:
            # Where the course leads has no bearing on the reach.
            ship = now.world.ship
            asked = now.state, replace(as_flown(ship), hex=None, course=Course(night=ship.course.night))
        if (
            self._changes.changed(now.map, now.zones, now.airfields, now.rules, now.route_limits)
            or asked != self._asked
        ):
            self._asked = asked
            self.request.forget()
            self._rest.start(rest_ms) if asked else self._rest.stop()
        elif self._session.scene.reach is None:
            self._show()

    def _ask(self) -> None:
        now = self._session.campaign
        self.request.request(find_reach, now.state, now.world, 0, limits=now.route_limits)

    def _show(self) -> None:
        reach = self.request.result
        self._session.show(reach=reach and ReachShading(reach.hours.astype(float), reach.one_way, reach.there_and_back))
