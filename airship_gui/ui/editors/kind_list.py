"""The campaign's own kinds of weather: adding, editing, ordering and deleting them."""

from functools import partial

from PySide6.QtWidgets import QWidget

from airship_gui.campaign.edits.kind_edits import delete_kind, swap_with_next, zones_of
from airship_gui.errors import Refusal
from airship_gui.rules.weather_kinds import WeatherKind
from airship_gui.text.quantities import count_text
from airship_gui.text.weather import kind_text
from airship_gui.ui.editors.kind import KindDialog
from airship_gui.ui.editors.kind_tiles import LOOK_ICONS, kind_ink
from airship_gui.ui.kit.dialog import Question
from airship_gui.ui.kit.list_dialog import ListDialog
from airship_gui.ui.kit.rows import Row, RowList
from airship_gui.ui.kit.widgets import button, icon_button, label, row
from airship_gui.ui.session.session import Session


def open_own_weather(parent: QWidget, session: Session) -> None:
    """The list or, while it would be empty, the editor."""
    (KindListDialog if session.campaign.weather_kinds else KindDialog)(parent, session).open()


class KindListDialog(ListDialog):
    """The kinds, in the order of their checks."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Your own weather", RowList("Kinds of weather", "None yet."))
        self._session = session
        self._buttons = (
            icon_button("arrow-up", "Check it sooner", partial(self._move, -1)),
            icon_button("arrow-down", "Check it later", partial(self._move, 1)),
            icon_button("pencil-outline", "Edit", self._edit),
            icon_button("delete-outline", "Delete", self._ask_to_delete),
        )
        about = label("Where several meet, their checks come in this order, after the printed ones.", "muted", True)
        self.fill(row(button("New…", self._add, icon_name="plus"), 1, *self._buttons, spacing=0), self.list, about)
        self.list.doubleClicked.connect(self._edit)
        self.list.deleted.connect(self._ask_to_delete)
        session.changed.connect(self._refresh)
        self.resize(600, 420)
        self._refresh()

    @property
    def _kind(self) -> WeatherKind:
        return self._session.campaign.weather_kinds[self._at]

    def _refresh(self) -> None:
        book = self._session.campaign.book
        rows = [Row(each.name, kind_text(book, each), LOOK_ICONS[each.look], kind_ink(each)) for each in book.own_kinds]
        self._show_rows(rows)

    def _add(self) -> None:
        dialog = KindDialog(self, self._session)
        dialog.accepted.connect(lambda: self.list.pick(len(self._session.campaign.weather_kinds) - 1))
        dialog.open()

    def _edit(self) -> None:
        KindDialog(self, self._session, self._kind).open()

    def _move(self, places: int) -> None:
        campaign, at = self._session.campaign, self._at
        try:
            moved = swap_with_next(campaign, min(at, at + places))
        except Refusal as refusal:
            self.complain(refusal)
            return
        if moved is not campaign:
            self._session.edit("Reorder weather", moved)
            self.list.pick(at + places)

    def _ask_to_delete(self) -> None:
        session, kind = self._session, self._kind

        def delete() -> None:
            session.remove(f"Delete {kind.name}", partial(delete_kind, id=kind.kind), f"Deleted {kind.name}")

        try:
            zones = len(zones_of(session.campaign, kind.kind))
        except Refusal as refusal:
            self.complain(refusal)
            return
        if zones:
            text = f"This also deletes its {count_text(zones, 'zone')}, past or present. Undo brings it all back."
            Question(self, f"Delete {kind.name}?", text, {"Delete": delete}).open()
        else:
            delete()
