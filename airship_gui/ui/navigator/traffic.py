"""Keeps the other ships' coming days worked out, a slice at a time, for the forecast strip and the nav log."""

import time
from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer, Signal

from airship_gui.campaign.playing.foresight import Crossing, Foresight, has_traffic
from airship_gui.drawing.scene import Pose, pose_of
from airship_gui.ui.kit.changes import Changes
from airship_gui.ui.session.session import Session
from airship_gui.values import Exact

_LULL_MS, _SLICE_SECONDS = 120, 0.003


class Traffic(QObject):
    """It looks as far as the selected ship's voyage lasts, and further only when the forecast asks."""

    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._changes = session, Changes()
        self.crossings: list[Crossing] = []
        self._foresight: Foresight | None = None
        self._turns: Iterator[Exact] | None = None
        self._reached: Exact = 0
        self._wanted: Exact = 0
        self._next = QTimer(self, singleShot=True)
        self._next.timeout.connect(self._work)
        session.scene_changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        session = self._session
        if not self._changes.changed(session.flying or session.campaign):
            return
        self._foresight = self._turns = None
        self._reached = self._wanted = 0
        self._next.stop()
        if not session.flying and has_traffic(session.campaign):
            self._next.start(_LULL_MS)
        elif self.crossings:
            self.crossings = []
            self.changed.emit()

    def _work(self) -> None:
        if self._foresight is None:
            self._foresight = Foresight(self._session.campaign)
            self._turns = self._foresight.turns()
        foresight, deadline = self._foresight, time.perf_counter() + _SLICE_SECONDS
        for reached in self._turns or ():
            self._reached = reached
            has_landed = foresight.lead.state.outcome or not self._session.campaign.has_course
            if has_landed and self._reached > self._wanted:
                break
            if time.perf_counter() > deadline:
                self._next.start(1)
                return
        else:
            self._turns = None
        self.crossings = foresight.crossings() if self._session.campaign.has_course else []
        self.changed.emit()

    def poses_at(self, clock: Exact) -> dict[str, Pose]:
        """By the ships' ids, as far as they are known yet. `changed` follows when there is more."""
        self._wanted = clock
        if self._turns and self._reached <= clock and not self._next.isActive():
            self._next.start(0)
        states = self._foresight.states_at(clock) if self._foresight else {}
        return {id: pose_of(state, world) for id, (state, world) in states.items()}
