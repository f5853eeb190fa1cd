"""A list of zones or airfields that follows the selection, with a switch to hide each from the players."""

from dataclasses import replace
from typing import Generic, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QToolButton, QWidget

from airship_gui.campaign.campaign import Campaign
from airship_gui.hexes.grid import Hex
from airship_gui.ui.editors.selection import delete_selected, edit_selected
from airship_gui.ui.kit.changes import Changes
from airship_gui.ui.kit.rows import Row, RowList
from airship_gui.ui.kit.widgets import column, icon_button, label, row
from airship_gui.ui.session.session import Session
from airship_gui.world.airfields import Airfield
from airship_gui.world.zones import Zone

Thing = TypeVar("Thing", Zone, Airfield)


class ThingList(QWidget, Generic[Thing]):
    def __init__(self, session: Session, title: str, empty: str, *more: QToolButton) -> None:
        super().__init__()
        self.session, self._changes = session, Changes()
        self.list = RowList(title, empty)
        self._buttons = [
            *more,
            icon_button("pencil-outline", "Edit", lambda: edit_selected(self.window(), session)),
            icon_button("delete-outline", "Delete", lambda: delete_selected(session)),
        ]
        self.setLayout(column(row(label(title, "heading"), 1, *self._buttons, spacing=0), self.list, spacing=0))
        self.list.picked.connect(self._pick)
        self.list.switched.connect(self._switch)
        self.list.deleted.connect(lambda: delete_selected(session))
        self.list.activated.connect(lambda: edit_selected(self.window(), session))
        session.scene_changed.connect(self._refresh)

    def source(self) -> tuple[Thing, ...]:
        raise NotImplementedError

    def things(self) -> tuple[Thing, ...]:
        """In the order shown."""
        return self.source()

    def row_of(self, thing: Thing) -> Row:
        raise NotImplementedError

    def hex_of(self, thing: Thing) -> Hex:
        raise NotImplementedError

    def stored(self, thing: Thing) -> Campaign:
        raise NotImplementedError

    def _pick(self, at: int) -> None:
        thing = self.things()[at]
        self.session.select(thing.id)
        self.session.wants_in_view.emit(self.hex_of(thing))

    def _switch(self, at: int) -> None:
        thing = self.things()[at]
        name = "Show to the players" if thing.hidden else "Hide from the players"
        self.session.edit(name, self.stored(replace(thing, hidden=not thing.hidden)))

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        selected = self.session.scene.selected
        if not self.isVisible() or not self._changes.changed(self.source(), selected, self.session.campaign.book):
            return
        things = self.things()

        def row_at(at: int) -> Row:
            return self.row_of(things[at])._replace(switch="eye-off-outline" if things[at].hidden else "eye-outline")

        self.list.show_rows(len(things), row_at)
        at = next((at for at, thing in enumerate(things) if thing.id == selected), None)
        self.list.pick(at)
        for each in self._buttons:
            each.setEnabled(at is not None)
