"""The open campaign, its undo history, and what the GM is looking at."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.days_ahead import NO_ROOM, is_out_of_room, kept_up
from airship_gui.drawing.scene import Scene
from airship_gui.errors import Refusal
from airship_gui.planning.plan import Plan
from airship_gui.rules.dice import Roller
from airship_gui.rules.rulebook import ManeuverKind
from airship_gui.ui.kit.widgets import literal
from airship_gui.ui.session.next_spell import NextSpell
from airship_gui.ui.session.planner import Planner
from airship_gui.values import Exact

UNDO_STEPS = 2000


class _Swap(QUndoCommand):
    def __init__(self, session: "Session", name: str, after: Campaign, gesture: object) -> None:
        super().__init__(literal(name))
        self._session, self.before, self.after, self.gesture = session, session.campaign, after, gesture

    def undo(self) -> None:
        self._session.swap(self.before)

    def redo(self) -> None:
        self._session.swap(self.after)


class Session(QObject):
    """`changed` follows the campaign; `scene_changed` follows that and everything else that the map shows."""

    changed = Signal()
    scene_changed = Signal()
    opened = Signal()
    # The GM has begun a gesture, so a ship in flight should wait.
    interrupted = Signal()
    said = Signal(str)
    wants_in_view = Signal(object)

    def __init__(self, campaign: Campaign, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.undo_stack = QUndoStack(self)
        self.undo_stack.setUndoLimit(UNDO_STEPS)
        self.scene = Scene(self._seeded(campaign))
        # The ids of all that is selected. `scene.selected` is the one among them that the map marks.
        self.selection: frozenset[str] = frozenset()
        self.flying = False
        self.studied: tuple[ManeuverKind, int | None] = "landing", None
        self._last: _Swap | None = None
        self._next_spell = NextSpell(self)
        self.planner = Planner(self)
        self.planner.follow(self.campaign, flying=False)

    @staticmethod
    def _seeded(campaign: Campaign) -> Campaign:
        # Seeded before the first undo step, so that undoing a whole flight does not reroll it.
        return campaign if campaign.dice else replace(campaign, dice=Roller.fresh())

    @property
    def campaign(self) -> Campaign:
        return self.scene.campaign

    @property
    def shown_clock(self) -> Exact:
        """The minute whose sky is on the map: the forecast's, or else now."""
        return self.campaign.clock if self.scene.clock is None else self.scene.clock

    @property
    def plan(self) -> Plan | None:
        """Of the ship in hand, however long that takes. What follows every edit should read `planner` instead."""
        return self.planner.current()

    def open(self, campaign: Campaign) -> None:
        self.undo_stack.clear()
        self._last, self.selection = None, frozenset()
        self.scene = self.scene.afresh(self._seeded(campaign))
        self.planner.forget()
        self.opened.emit()
        self.swap(self.campaign)

    def swap(self, campaign: Campaign, mid_gesture: bool = False) -> None:
        self.scene = replace(self.scene, campaign=campaign, then=None)
        self.planner.follow(campaign, self.flying, mid_gesture)
        if self.flying:
            self._next_spell.prepare(campaign)
        self.changed.emit()
        self.scene_changed.emit()

    def set_flying(self, flying: bool) -> None:
        self.flying = flying
        self.planner.follow(self.campaign, flying)
        self.scene_changed.emit()

    def edit(self, name: str, campaign: Campaign, gesture: object = None) -> None:
        """One undo step called `name`. Edits in a row that pass the same `gesture` object share a step."""
        if campaign is self.campaign:
            return
        campaign = kept_up(self.campaign, campaign)
        last, is_filed = self._last, len(campaign.journal) > len(self.campaign.journal)
        if gesture is not None and last and last.gesture is gesture and last.after is self.campaign:
            last.after = campaign
            self.swap(campaign, mid_gesture=True)
        else:
            self._last = _Swap(self, name, campaign, gesture)
            self.undo_stack.push(self._last)
            if is_out_of_room(campaign):
                self.said.emit(NO_ROOM)
        if is_filed:
            self.said.emit("The last voyage is now in the journal. Voyage > Reopen the last voyage takes it back out.")

    def undo(self) -> None:
        # A gesture that goes on after an undo starts a step of its own.
        self._last = None
        self.said.emit(f"Undone: {self.undo_stack.undoText().replace('&&', '&')}")
        self.undo_stack.undo()

    def redo(self) -> None:
        self.said.emit(f"Redone: {self.undo_stack.redoText().replace('&&', '&')}")
        self.undo_stack.redo()

    def attempt(self, name: str, change: Callable[[Campaign], Campaign], gesture: object = None) -> bool:
        """An edit that may be refused, in which case the GM is told why."""
        try:
            campaign = change(self.campaign)
        except Refusal as refusal:
            self.said.emit(str(refusal))
            return False
        self.edit(name, campaign, gesture)
        return True

    def remove(self, name: str, change: Callable[[Campaign], Campaign], loss: str, count: int = 1) -> None:
        """An attempt that takes something away, perhaps out of sight, so the GM is told of the `loss`."""
        before = self.campaign
        if self.attempt(name, change) and self.campaign is not before:
            self.said.emit(f"{loss}. Undo brings {'it' if count == 1 else 'them'} back.")

    def show(self, **parts: Any) -> None:
        """Set fields of the `Scene`: selection, highlights, the forecast's clock and so on."""
        if any((old := getattr(self.scene, key)) is not part and old != part for key, part in parts.items()):
            # Looking ahead ends a look at the past.
            self.scene = replace(self.scene, **({"then": None} | parts if "clock" in parts else parts))
            self.scene_changed.emit()

    def select(self, id: str | None, others: Iterable[str] = ()) -> None:
        selection = frozenset() if id is None else frozenset((id, *others))
        if id != self.scene.selected:
            self.studied = self.studied[0], None
        elif selection == self.selection:
            return
        self.selection, self.scene = selection, replace(self.scene, selected=id, then=None)
        self.scene_changed.emit()

    def study(self, kind: ManeuverKind, runway: int | None = None) -> None:
        """Which maneuver and runway of the selected field to show; with None, the one that the pilot would use."""
        self.studied = kind, runway
        self.scene_changed.emit()
