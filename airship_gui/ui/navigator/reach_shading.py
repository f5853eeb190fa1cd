"""Keeps the map shaded by the ship's reach while that is switched on."""

from dataclasses import replace

from PySide6.QtCore import QObject, QTimer

from airship_gui.drawing.scene import ReachShading
from airship_gui.planning.routing.obstacles import NoRoute
from airship_gui.planning.routing.reach import Reach, find_reach
from airship_gui.ui.navigator.requests import Request, WorkerLink
from airship_gui.ui.navigator.same_odds import as_flown
from airship_gui.ui.session.session import Session
from airship_gui.world.ships import Course, Ship

_REST_MS = 150


class ReachShader(QObject):
    """The shading goes as soon as it is out of date, and comes back once the edits or the flight pause."""

    def __init__(self, session: Session, link: WorkerLink) -> None:
        super().__init__(link)
        self.request, self.on = Request[Reach | NoRoute](link, "reach"), False
        self._session = session
        self._ship: Ship | None = None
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
            ship = replace(as_flown(now.world.ship), hex=None, course=Course(night=now.world.ship.course.night))
            self._ship = self._ship if self._ship == ship else ship
            asked = now.state, now.world_for(self._ship), now.route_limits
        if asked != self._asked:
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
        shading = None
        if isinstance(reach, Reach):
            shading = ReachShading(reach.hours.astype(float), reach.one_way, reach.there_and_back)
        self._session.show(reach=shading)
