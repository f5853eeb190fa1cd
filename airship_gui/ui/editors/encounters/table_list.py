"""The campaign's encounter tables: adding, editing and deleting them."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.table_edits import delete_table, has_table, take_tables
from airship_gui.errors import Refusal
from airship_gui.text.encounters import applies_text, size_text
from airship_gui.ui.editors.encounters.table_dialog import EncounterTableDialog
from airship_gui.ui.kit.list_dialog import ListDialog
from airship_gui.ui.kit.rows import Row, RowList
from airship_gui.ui.kit.widgets import button, icon_button, row
from airship_gui.ui.session.session import Session
from airship_gui.world.encounters.tables import EncounterTable, Rolled, sample_tables

_ICONS: dict[Rolled, str] = {"aloft": "bird", "camp": "tent", "both": "paw", "called": "subdirectory-arrow-right"}
_EMPTY = "None yet. Paste in one of your own, or add the samples. A result pauses play, and only you see it."


class TableListDialog(ListDialog):
    """The tables. `paint` takes up the brush for a table's region."""

    def __init__(self, parent: QWidget, session: Session, paint: Callable[[str], object]) -> None:
        super().__init__(parent, "Encounter tables", RowList("Encounter tables", _EMPTY))
        self._session, self._paint = session, paint
        self._samples = button("Add the samples", self._add_samples)
        self._buttons = (
            icon_button("brush", "Paint its region", self._paint_region),
            icon_button("pencil-outline", "Edit", self._edit),
            icon_button("delete-outline", "Delete", self._delete),
        )
        adding = button("New…", self._add, icon_name="plus")
        self.fill(row(adding, self._samples, 1, row(*self._buttons, spacing=0)), self.list)
        self.list.doubleClicked.connect(self._edit)
        self.list.deleted.connect(self._delete)
        session.changed.connect(self._refresh)
        self.resize(600, 420)
        self._refresh()

    @property
    def _table(self) -> EncounterTable:
        return self._session.campaign.encounter_tables[self._at]

    def _refresh(self) -> None:
        campaign = self._session.campaign
        rows = [
            Row(table.name, f"{applies_text(table, campaign.book)} · {size_text(table)}", _ICONS[table.rolled])
            for table in campaign.encounter_tables
        ]
        self._show_rows(rows)
        self._samples.setEnabled(not all(has_table(campaign, table) for table in sample_tables()))

    def _change(self, name: str, change: Callable[[Campaign], Campaign]) -> None:
        try:
            self._session.edit(name, change(self._session.campaign))
        except Refusal as refusal:
            self.complain(refusal)

    def _add(self) -> None:
        dialog = EncounterTableDialog(self, self._session)
        dialog.accepted.connect(lambda: self.list.pick(len(self._session.campaign.encounter_tables) - 1))
        dialog.open()

    def _add_samples(self) -> None:
        self._change("Add the sample tables", lambda campaign: take_tables(campaign, sample_tables(), sample_tables()))

    def _edit(self) -> None:
        EncounterTableDialog(self, self._session, self._table).open()

    def _delete(self) -> None:
        self._change(f"Delete {self._table.name}", lambda campaign: delete_table(campaign, self._table))

    def _paint_region(self) -> None:
        name = self._table.name
        self.accept()
        self._paint(name)
