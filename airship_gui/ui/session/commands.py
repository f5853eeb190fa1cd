"""Commands declared as data, and the Qt actions made from them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from airship_gui.errors import Refusal
from airship_gui.ui.kit.icons import icon
from airship_gui.ui.session.session import Session

# A command's id, "-" for a separator, or a submenu's title and entries.
MenuEntry: TypeAlias = str | tuple[str, Sequence["MenuEntry"]]


@dataclass(frozen=True)
class Command:
    """`shortcut` may list several, separated by "; ". A `Refusal` from `run` is shown over the map."""

    id: str
    text: str
    run: Callable[[], object]
    shortcut: str = ""
    icon: str = ""
    enabled: Callable[[], object] | None = None
    checked: Callable[[], bool] | None = None
    visible: Callable[[], object] | None = None


class Commands:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session
        self._actions: dict[str, tuple[Command, QAction]] = {}
        session.scene_changed.connect(self.refresh)

    def __getitem__(self, id: str) -> QAction:
        return self._actions[id][1]

    def add(self, commands: Iterable[Command]) -> None:
        for command in commands:
            action = QAction(command.text, self._window)
            action.setShortcuts(QKeySequence.listFromString(command.shortcut) if command.shortcut else [])
            action.setCheckable(command.checked is not None)
            if command.icon:
                action.setIcon(icon(command.icon))
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip(f"{action.iconText()} ({keys})" if keys else action.iconText())
            action.triggered.connect(lambda _=False, command=command: self._run(command))
            self._window.addAction(action)
            self._actions[command.id] = command, action

    def _run(self, command: Command) -> None:
        try:
            command.run()
        except Refusal as refusal:
            self._session.said.emit(str(refusal))
        self.refresh()

    def refresh(self) -> None:
        for command, action in self._actions.values():
            if command.visible:
                action.setVisible(bool(command.visible()))
            if command.enabled:
                action.setEnabled(bool(command.enabled()))
            if command.checked:
                action.setChecked(command.checked())

    def fill(self, menu: QMenu, entries: Sequence[MenuEntry]) -> QMenu:
        for entry in entries:
            if entry == "-":
                menu.addSeparator()
            elif isinstance(entry, str):
                menu.addAction(self[entry])
            else:
                self.fill(menu.addMenu(entry[0]), entry[1])
        return menu
