"""The menu bar, with the entries that change: recent files, samples, and the names of the undo steps."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar

from airship_gui.bundled import MAPS
from airship_gui.text.quantities import title_of
from airship_gui.ui.document.document import Document
from airship_gui.ui.kit.widgets import literal
from airship_gui.ui.session.commands import Commands
from airship_gui.ui.session.preferences import recent_files
from airship_gui.ui.session.session import Session
from airship_gui.ui.shell.menus import MENUS


def _name_step(action: QAction, verb: str, step: str) -> None:
    action.setText(f"{verb}: {step}" if step else verb)


class MenuBar(QMenuBar):
    def __init__(self, session: Session, commands: Commands, document: Document) -> None:
        super().__init__()
        self._document, stack = document, session.undo_stack
        for title, entries in MENUS.items():
            commands.fill(self.addMenu(title), entries)
        submenus = {menu.title(): menu for menu in self.findChildren(QMenu)}
        self._recent = submenus["Open &recent"]
        self._recent.aboutToShow.connect(self._list_recent)
        for path in sorted(MAPS.glob("*.airship")):
            name = title_of(path.stem.replace("-", " "))
            submenus["Open a sa&mple"].addAction(name, partial(document.open, path, as_copy=True))
        for action, possible, named in (
            (commands["undo"], stack.canUndoChanged, stack.undoTextChanged),
            (commands["redo"], stack.canRedoChanged, stack.redoTextChanged),
        ):
            action.setEnabled(False)
            possible.connect(action.setEnabled)
            named.connect(partial(_name_step, action, action.text()))

    def _list_recent(self) -> None:
        self._recent.clear()
        paths = recent_files()
        for path in paths:
            self._recent.addAction(literal(f"{path.name}  ({path.parent})"), partial(self._document.open, path))
        if not paths:
            self._recent.addAction("Nothing yet").setEnabled(False)
