"""A list of zones, airfields or notes that follows the selection, with a switch to hide each from the players."""

from dataclasses import replace
from typing import Generic, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QToolButton, QWidget

from airship_gui.campaign.campaign import Campaign
from airship_gui.hexes.grid import Hex
from airship_gui.ui.editors.selection import delete_selected, edit_selected
from airship_gui.ui.kit.changes import Changes
from airship_gui.ui.kit.rows import Row
from airship_gui.ui.kit.search_list import SearchList, words_of
from airship_gui.ui.kit.widgets import column, icon_button, label, row
from airship_gui.ui.session.session import Session
from airship_gui.world.airfields import Airfield
from airship_gui.world.notes import Note
from airship_gui.world.zones import Zone

Thing = TypeVar("Thing", Zone, Airfield, Note)


class ThingList(QWidget, Generic[Thing]):
    def __init__(self, session: Session, title: str, empty: str, *more: QToolButton) -> None:
        super().__init__()
        self.session, self._changes = session, Changes()
        self.rows, self._row_changes, self._word_changes = SearchList(title, empty), Changes(), Changes()
        self.list = self.rows.list
        self._listed: tuple[Thing, ...] = ()
        self._words: dict[str, tuple[Thing, str]] = {}
        self._buttons = [
            *more,
            icon_button("pencil-outline", "Edit", lambda: edit_selected(self.window(), session)),
            icon_button("delete-outline", "Delete", lambda: delete_selected(session)),
        ]
        self.setLayout(column(row(label(title, "heading"), 1, *self._buttons, spacing=0), self.rows, spacing=0))
        self.rows.chose.connect(self._select)
        self.list.picked.connect(self._bring_into_view)
        self.list.switched.connect(self._switch)
        self.list.deleted.connect(self._delete)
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

    def _select(self) -> None:
        lead, ids = self.rows.lead, [self._listed[number].id for number in self.rows.chosen]
        self.session.select(None if lead is None else self._listed[lead].id, ids)

    def _bring_into_view(self, at: int) -> None:
        self.session.wants_in_view.emit(self.hex_of(self._listed[self.rows.number_at(at)]))

    def _delete(self) -> None:
        # What is selected may be in another list, or left out by the search.
        if self.rows.chosen:
            delete_selected(self.session)

    def _switch(self, at: int) -> None:
        thing = self._listed[self.rows.number_at(at)]
        name = "Show to the players" if thing.hidden else "Hide from the players"
        self.session.edit(name, self.stored(replace(thing, hidden=not thing.hidden)))

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _words_of(self, thing: Thing) -> str:
        """Remembered, since every stroke of the brush searches the list again."""
        if thing.id not in self._words or self._words[thing.id][0] is not thing:
            self._words[thing.id] = thing, words_of(self.row_of(thing))
        return self._words[thing.id][1]

    def _list(self) -> None:
        things = self.things()
        # A stroke of the brush changes a zone and no row, so the list need not be painted again.
        in_place = [thing.id for thing in things] == [thing.id for thing in self._listed]
        self._listed = things

        def row_at(at: int) -> Row:
            return self.row_of(things[at])._replace(switch="eye-off-outline" if things[at].hidden else "eye-outline")

        self.rows.show_rows(len(things), row_at, lambda at: self._words_of(things[at]), in_place)

    def _refresh(self) -> None:
        campaign, selected, ids = self.session.campaign, self.session.scene.selected, self.session.selection
        if not self.isVisible() or not self._changes.changed(self.source(), selected, ids, campaign.book):
            return
        if self._word_changes.changed(campaign.book, campaign.clock_hour, campaign.map.numbering):
            self._words.clear()
        if self._row_changes.changed(self.source(), campaign.book):
            self._list()
        numbers = {thing.id: number for number, thing in enumerate(self._listed) if thing.id in ids}
        self.rows.choose(set(numbers.values()), numbers.get(selected or ""))
        for each in self._buttons:
            each.setEnabled(len(numbers) == 1)
        self._buttons[-1].setEnabled(bool(numbers))
