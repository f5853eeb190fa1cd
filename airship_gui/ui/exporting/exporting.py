"""The export commands. What they run is imported on first use, to keep start-up short."""

from functools import partial

from PySide6.QtWidgets import QWidget

from airship_gui.ui.document.document import Document
from airship_gui.ui.kit.map_view import MapView
from airship_gui.ui.session.commands import Command
from airship_gui.ui.session.session import Session


class Exporting:
    def __init__(self, window: QWidget, session: Session, document: Document, canvas: MapView) -> None:
        self._window, self._session, self._document, self._canvas = window, session, document, canvas
        gm, players = partial(self._copy_log, players=False), partial(self._copy_log, players=True)
        self.commands: list[Command] = [
            Command("export_map", "The &map as a picture…", self._map, "Ctrl+Shift+E", "image-outline"),
            Command("export_briefing", "A flight &briefing to print…", self._briefing, "Ctrl+P", "printer-outline"),
            Command("export_log", "The voyage &log…", self._log, "", "text-box-outline", self._has_log),
            Command("copy_log", "Copy the &GM's log", gm, "", "content-copy", self._has_log),
            Command("copy_players_log", "Copy the &players' log", players, "Ctrl+Shift+C", "", self._has_log),
        ]

    def _has_log(self) -> bool:
        return bool(self._session.campaign.voyages or self._session.campaign.journal)

    def _map(self) -> None:
        from airship_gui.ui.exporting.map_dialog import MapDialog

        MapDialog(self._window, self._session, self._document, self._canvas).open()

    def _briefing(self) -> None:
        from airship_gui.ui.exporting.briefing_dialog import BriefingDialog

        BriefingDialog(self._window, self._session, self._document).open()

    def _log(self) -> None:
        from airship_gui.ui.exporting.log_dialog import LogDialog

        LogDialog(self._window, self._session, self._document).open()

    def _copy_log(self, players: bool) -> None:
        from airship_gui.ui.exporting.log_dialog import copy_log

        copy_log(self._session, players)
