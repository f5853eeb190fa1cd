"""Keeps the map shaded by the ship's reach while that is switched on."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QObject, QTimer

from airship_gui.campaign.campaign import Campaign
from airship_gui.drawing.scene import ReachShading
from airship_gui.planning.routing.obstacles import NoRoute
from airship_gui.planning.routing.reach import Reach, stream_reach
from airship_gui.ui.navigator.requests import Request, WorkerLink
from airship_gui.ui.navigator.same_odds import as_flown
from airship_gui.ui.session.session import Session
from airship_gui.world.ships import Course, Ship

_REST_MS = 150
# A guess at the longest flight is made this much too long, and is kept for the whole result unless it is further out.
_AMPLE, _TOO_AMPLE = 1.2, 1.6


def _expected_hours(part: ReachShading, campaign: Campaign) -> float:
    """The longest flight that the whole search will find, from the pace of the part that it has covered."""
    if not np.array_equal(part.one_way, np.isfinite(part.hours)):
        # The search has already gone past the end of the fuel.
        return part.furthest_hours
    state, world, grid = campaign.state, campaign.world, campaign.map.grid
    rows, columns = np.nonzero(part.one_way & (part.hours >= part.furthest_hours * 0.9))
    edge = list(zip(columns.tolist(), rows.tolist(), strict=True))[:: len(rows) // 50 + 1]
    covered = max(1.0, float(np.median([grid.distance(state.hex, hex) for hex in edge])))
    corners = ((column, row) for column in (0, grid.columns - 1) for row in (0, grid.rows - 1))
    hexes = float(max(grid.distance(state.hex, corner) for corner in corners))
    if burn := world.ship.fuel_oz_per_hour:
        hexes = min(hexes, float(state.fuel * 60 * world.airspeed() / burn / world.book.step_effort))
    return part.furthest_hours * max(1, hexes / covered)


class ReachShader(QObject):
    """The shading goes as soon as it is out of date, and comes back once the edits or the flight pause."""

    def __init__(self, session: Session, link: WorkerLink) -> None:
        super().__init__(link)
        self.request, self.on = Request[Reach | NoRoute](link, "reach"), False
        self._session = session
        self._ship: Ship | None = None
        self._asked: object = None
        self._shaded: Reach | None = None
        self._shading: ReachShading | None = None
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
        self.request.request(stream_reach, now.state, now.world, 0, limits=now.route_limits)

    def _show(self) -> None:
        reach = self.request.value if self.request.fresh else None
        if not isinstance(reach, Reach):
            self._shaded = self._shading = None
        elif reach is not self._shaded:
            self._shaded, self._shading = reach, self._shade(reach)
        self._session.show(reach=self._shading)

    def _shade(self, reach: Reach) -> ReachShading:
        """The bands of the first partial result are kept for as long as they fit."""
        shading = ReachShading(reach.hours.astype(float), reach.one_way, reach.there_and_back)
        span = self._shading.least_hours if self._shading else 0
        if self.request.result:
            return replace(shading, least_hours=span) if span <= shading.furthest_hours * _TOO_AMPLE else shading
        if span < shading.furthest_hours:
            span = _expected_hours(shading, self._session.campaign) * _AMPLE
        return replace(shading, least_hours=span)
