"""The commands that bring in a map or parts of a campaign, and dropping a file on the window. Dialogs load on use."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from airship_gui.campaign.edits.picture_edits import without_picture
from airship_gui.importers.suffixes import MAP_SUFFIXES, PICTURE_SUFFIXES
from airship_gui.ui.document.document import Document
from airship_gui.ui.kit.files import ask_for_file
from airship_gui.ui.session.commands import Command
from airship_gui.ui.session.session import Session


def _dropped_file(event: QDropEvent) -> Path | None:
    """Only one local file: an address dragged from a browser is never fetched."""
    urls = event.mimeData().urls()
    return Path(urls[0].toLocalFile()) if len(urls) == 1 and urls[0].isLocalFile() and not urls[0].host() else None


class Importing(QObject):
    def __init__(self, window: QWidget, session: Session, document: Document) -> None:
        super().__init__(window)
        self._window, self._session, self._document = window, session, document
        any_map = partial(self._ask, "Import a map", "Maps and pictures", MAP_SUFFIXES + PICTURE_SUFFIXES, self.bring)
        picture = partial(self._ask, "Choose a picture", "Pictures", PICTURE_SUFFIXES)

        def has_picture() -> bool:
            return session.campaign.map.picture is not None

        self.commands = [
            Command("import_map", "&Import a map…", any_map, "Ctrl+I"),
            Command("borrow", "&Take from another campaign…", self._borrow),
            Command("picture_map", "New from a &picture…", partial(picture, self.new_from_picture)),
            Command("set_picture", "Put a picture &under the map…", partial(picture, self.put_picture)),
            Command("align_picture", "A&lign the picture…", partial(self.put_picture, None), enabled=has_picture),
            Command("remove_picture", "Re&move the picture", self._remove_picture, enabled=has_picture),
        ]
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def _ask(self, title: str, kind: str, suffixes: tuple[str, ...], chosen: Callable[[Path], object]) -> None:
        filters = f"{kind} ({' '.join(f'*{suffix}' for suffix in suffixes)})", "All files (*)"
        ask_for_file(self._window, title, filters, self._document.folder, chosen)

    def bring(self, path: Path) -> None:
        """A campaign, a picture or another tool's map."""
        if path.suffix.lower() == ".airship":
            self._document.open(path)
        elif path.suffix.lower() in PICTURE_SUFFIXES:
            self.new_from_picture(path)
        else:
            from airship_gui.ui.importing.import_dialog import import_file

            self._document.begin_another(partial(import_file, self._window, path))

    def new_from_picture(self, path: Path) -> None:
        from airship_gui.ui.importing.picture_dialog import new_from_picture

        self._document.begin_another(partial(new_from_picture, self._window, path))

    def put_picture(self, path: Path | None) -> None:
        """With no path, the picture that is there is aligned again."""
        from airship_gui.ui.importing.picture_dialog import put_picture

        self._session.interrupted.emit()
        put_picture(self._window, path, self._session)

    def _borrow(self) -> None:
        from airship_gui.ui.editors.borrow import choose_and_borrow

        choose_and_borrow(self._window, self._session, self._document.folder)

    def _remove_picture(self) -> None:
        self._session.edit("Remove the picture", without_picture(self._session.campaign))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or not (path := _dropped_file(event)):
            return False
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            # The program that the file came from waits until the drop has been answered.
            QTimer.singleShot(0, self, partial(self.bring, path))
        return True
