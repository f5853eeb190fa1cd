"""Editing a place's name or a note."""

from dataclasses import replace
from typing import get_args

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from airship_gui.campaign.edits import map_edits
from airship_gui.errors import Refusal
from airship_gui.hexes.grid import Hex
from airship_gui.ui.editors.notice_field import add_notice_field
from airship_gui.ui.kit.dialog import Dialog
from airship_gui.ui.kit.fields import Dropdown, Form, check_field, text_field, titled
from airship_gui.ui.session.session import Session
from airship_gui.world.hex_map import Place, PlaceKind
from airship_gui.world.notes import Note

_MOST_CHARACTERS = 20_000


class PlaceDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, hex: Hex) -> None:
        super().__init__(parent, f"Place in {session.campaign.map.label(hex)}")
        self._session, self._old, form = session, map_edits.place_at(session.campaign, hex), Form()
        self._place = self._old or Place("", hex)
        self.name = form.add("Name", text_field(self._place.name))
        self.kind = form.add("Kind", Dropdown[PlaceKind](titled(get_args(PlaceKind)), self._place.kind))
        self.hidden = form.add("", check_field("Hidden from the players", self._place.hidden))
        self.notice_dc = add_notice_field(form, session.campaign, self._place.notice_dc, self.hidden)
        if self._old:
            self.add_button("Delete", self._delete)
        self.fill(form)

    def _delete(self) -> None:
        self._session.edit("Delete place", map_edits.with_place(self._session.campaign, self._old, None))
        self.reject()

    def apply(self) -> None:
        place = replace(
            self._place,
            name=self.name.text().strip(),
            kind=self.kind.chosen,
            hidden=self.hidden.isChecked(),
            notice_dc=self.notice_dc.whole,
        )
        self._session.edit("Name a place", map_edits.with_place(self._session.campaign, self._old, place))


class NoteDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, note: Note) -> None:
        super().__init__(parent, f"Note in {session.campaign.map.label(note.hex)}")
        self._session, self._note = session, note
        self.text = QPlainTextEdit(note.text)
        self.text.setAccessibleName("Note")
        self.text.setPlaceholderText("A voyage pauses here, and shows you this.")
        self.text.setTabChangesFocus(True)
        self.hidden = check_field("Hidden from the players", note.hidden)
        self.notice_dc = add_notice_field(form := Form(), session.campaign, note.notice_dc, self.hidden)
        if note in session.campaign.notes:
            self.add_button("Delete", self._delete)
        self.fill(self.text, self.hidden, form)

    def _delete(self) -> None:
        self._session.edit("Delete note", map_edits.delete(self._session.campaign, self._note.id))
        self.reject()

    def apply(self) -> None:
        text = self.text.toPlainText().strip()
        if not 0 < len(text) <= _MOST_CHARACTERS:
            raise Refusal(f"A note holds from 1 to {_MOST_CHARACTERS:,} characters.")
        note = replace(self._note, text=text, hidden=self.hidden.isChecked(), notice_dc=self.notice_dc.whole)
        self._session.edit("Pin a note", map_edits.with_note(self._session.campaign, note))
