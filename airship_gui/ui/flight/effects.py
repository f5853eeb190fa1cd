"""What moves on the map besides the ship's progress: its turning, flashes, and maneuvers played in the inset.

It only displays new log lines and decides nothing. The player window has its own, fed the players' campaign.
"""

from dataclasses import replace

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from airship_gui.campaign.campaign import Campaign
from airship_gui.drawing.runway_inset import Play, RunwayInset, inset_for
from airship_gui.drawing.scene import Flash, Scene, pose_of
from airship_gui.rules.maneuvers import Orders, on_open_ground
from airship_gui.rules.rulebook import ManeuverKind, Rulebook
from airship_gui.text.rolls import brief_dice_text
from airship_gui.ui.flight.runways import maneuver_inset, orders_at
from airship_gui.voyage.log import LogLine

FRAME_MS = 16
_FLASH_SECONDS, _PLAY_SECONDS = 1.4, 1.5
_DEGREES_A_SECOND = 420


def _flash(line: LogLine, book: Rulebook) -> Flash | None:
    event, rolled = line.event, line.event.roll
    if event.kind == "damaged":
        return Flash(line.state.hex, "failed", 0, f"−{event.amount}")
    if rolled and rolled.kind == "damage":
        hit = Flash(line.state.hex, "crash", 0, f"−{rolled.total}")
        if event.weathers:
            return hit._replace(kind="lightning" if book.kinds[event.weathers[0].kind].look == "storm" else "failed")
        return hit
    return Flash(line.state.hex, "failed", 0, "Ice") if event.kind == "iced" else None


def _played(line: LogLine) -> tuple[ManeuverKind, Play] | None:
    event, rolled, maneuver = line.event, line.event.roll, line.state.maneuver
    if event.kind in ("took_off", "landed"):
        kind: ManeuverKind = "takeoff" if event.kind == "took_off" else "landing"
        return kind, kind
    if event.kind == "aborted" and maneuver:
        return maneuver.kind, "go_around" if maneuver.kind == "landing" else "abort"
    if rolled and rolled.kind == "abort_check":
        return "takeoff", "abort" if rolled.result == "pass" else "crash"
    if rolled and rolled.kind in ("takeoff", "landing") and rolled.result == "crash":
        return "takeoff" if rolled.kind == "takeoff" else "landing", "crash"
    return None


class Effects(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.speed = 1.0
        self._campaign: Campaign | None = None
        self._flashes: list[Flash] = []
        self._plays: list[RunwayInset] = []
        self._resting: RunwayInset | None = None
        self._bearing: float | None = None
        self._heading = 0.0
        self._since = QElapsedTimer()
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def playing_maneuver(self) -> bool:
        return bool(self._plays)

    @property
    def active(self) -> bool:
        return self._timer.isActive()

    def skip_maneuvers(self) -> None:
        self._plays.clear()

    def dismiss(self) -> None:
        self._resting = None
        self.skip_maneuvers()
        self.changed.emit()

    def follow(self, campaign: Campaign) -> None:
        before, self._campaign = self._campaign, campaign
        self._heading = pose_of(campaign.state, campaign.world).bearing if campaign.is_placed else 0
        if before and before.voyage is campaign.voyage:
            if not campaign.under_way:
                self._bearing = None
            return
        old, log = (each.voyage.log if each and each.voyage else () for each in (before, campaign))
        self._resting = None
        if (
            before is None
            or len(log) < len(old)
            or (old and log[len(old) - 1] != old[-1])
            or not before.is_placed
            or not campaign.is_placed
            or before.world.ship.id != campaign.world.ship.id
        ):
            self._flashes, self._plays, self._bearing = [], [], None
            return
        # After a skip, only what happened where the ship now is.
        fresh = [
            at
            for at in range(max(len(old), len(log) - 30), len(log))
            if log[at].state.clock >= log[-1].state.clock - 60
        ]
        self._flashes += [flash for at in fresh if (flash := _flash(log[at], campaign.book))]
        self._plays = (self._plays + [inset for at in fresh if (inset := self._inset(before, log, at))])[-3:]
        if self._bearing is None or not campaign.under_way:
            self._bearing = self._heading
        if self.active:
            # The ship's own frames carry the effects for as long as they come, so that none is painted twice.
            self._timer.start(2 * FRAME_MS)
            self._age()
        elif self._flashes or self._plays or self._bearing != self._heading:
            self._since.start()
            self._timer.start(FRAME_MS)

    @staticmethod
    def _inset(before: Campaign, log: tuple[LogLine, ...], at: int) -> RunwayInset | None:
        if not (played := _played(log[at])):
            return None
        (kind, play), state, world = played, log[at].state, before.world
        airspeed = world.airspeed(state.ice, state.boost)
        orders = orders_at(before, state.hex, kind) or Orders()
        way = world.approach(
            kind, state.hex, state.clock, airspeed, on_open_ground(orders) if state.open_ground else orders
        )
        roll = next(
            (line for line in log[at : max(0, at - 2) : -1] if line.event.roll and line.event.roll.kind == kind), None
        )
        return way and replace(inset_for(world, way, state.hex, brief_dice_text(roll.event) if roll else ""), play=play)

    def _tick(self) -> None:
        self._timer.start(FRAME_MS)
        self._age()
        self.changed.emit()

    def _age(self) -> None:
        seconds = min(self._since.restart(), 100) / 1000
        self._flashes = [
            aged
            for flash in self._flashes
            if (aged := flash._replace(age=flash.age + seconds / _FLASH_SECONDS)).age < 1
        ]
        if self._plays:
            playing = self._plays[0]
            self._plays[0] = replace(playing, progress=min(1, playing.progress + seconds * self.speed / _PLAY_SECONDS))
            if self._plays[0].progress == 1:
                done = self._plays.pop(0)
                self._resting = None if self._campaign and self._campaign.under_way else done
        if self._bearing is not None:
            turn, most = (self._heading - self._bearing + 180) % 360 - 180, seconds * _DEGREES_A_SECOND * self.speed
            self._bearing = self._heading if abs(turn) <= most else self._bearing + max(-most, min(most, turn))
        if not self._flashes and not self._plays and self._bearing in (None, self._heading):
            self._timer.stop()

    def dress(self, scene: Scene) -> Scene:
        campaign, pose = scene.campaign, scene.pose
        if pose is None and self._bearing not in (None, self._heading) and campaign.is_placed:
            pose = pose_of(campaign.state, campaign.world)._replace(bearing=self._bearing or 0)
        inset = self._plays[0] if self._plays else maneuver_inset(campaign) or scene.inset or self._resting
        return replace(scene, pose=pose, flashes=tuple(self._flashes), inset=inset)
