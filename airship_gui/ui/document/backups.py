"""Choosing one of a campaign's dated backups."""

from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path

from PySide6.QtWidgets import QWidget

from airship_gui.campaign.files.backups import Backup
from airship_gui.ui.kit.dialog import Dialog
from airship_gui.ui.kit.rows import Row, RowList
from airship_gui.ui.kit.widgets import label


def when_text(moment: datetime) -> str:
    return f"{moment:%A} {moment.day} {moment:%B %Y} at {moment:%H:%M:%S}"


def _row(backup: Backup) -> Row:
    return Row(when_text(backup.saved_at), "Kept for good" if backup.permanent else "", icon="history")


class BackupsDialog(Dialog):
    def __init__(
        self, parent: QWidget, path: Path, backups: Sequence[Backup], open_copy: Callable[[Path], object]
    ) -> None:
        super().__init__(parent, "Backups", "Open")
        self.list = RowList("Backups")
        self.list.setMinimumHeight(240)
        self.list.show_rows(len(backups), lambda at: _row(backups[at]))
        self.list.pick(0)
        self.list.doubleClicked.connect(self.accept)
        self.accepted.connect(lambda: open_copy(backups[max(0, self.list.currentIndex().row())].path))
        self.fill(
            label(f"Earlier saves of {path.name}. A backup opens as an untitled copy, so no file changes.", wrap=True),
            self.list,
        )
