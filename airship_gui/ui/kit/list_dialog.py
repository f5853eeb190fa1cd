"""A dialog that lists some of the campaign's things, with buttons that act on the picked one."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from airship_gui.ui.kit.dialog import Dialog
from airship_gui.ui.kit.rows import Row, RowList


class ListDialog(Dialog):
    """It has no Cancel, since each change is made at once, as an undo step of its own."""

    def __init__(self, parent: QWidget, title: str, rows: RowList) -> None:
        super().__init__(parent, title, "Done", cancel="")
        self.list = rows
        self._buttons: Sequence[QWidget] = ()

    @property
    def _at(self) -> int:
        return max(0, self.list.currentIndex().row())

    def _show_rows(self, rows: Sequence[Row]) -> None:
        """Keeps the same place picked, and enables `_buttons` only while there is a row to act on."""
        at = self._at
        self.list.show_rows(len(rows), rows.__getitem__)
        self.list.pick(min(at, len(rows) - 1) if rows else None)
        for each in self._buttons:
            each.setEnabled(bool(rows))
        self.complain("")
