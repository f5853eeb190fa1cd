"""The bar above the map: files, tools, the flight controls and the player window."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSizePolicy, QToolBar, QWidget

from airship_gui.ui.flight.flight import PACES, Flight
from airship_gui.ui.kit.fields import Dropdown
from airship_gui.ui.kit.icons import icon
from airship_gui.ui.kit.widgets import action_button, button
from airship_gui.ui.session.commands import Commands
from airship_gui.ui.shell.menus import TOOLS


class MainToolBar(QToolBar):
    def __init__(self, commands: Commands, flight: Flight) -> None:
        super().__init__("Tools")
        self.setMovable(False)
        self.setIconSize(QSize(18, 18))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self._flight, self._commands = flight, commands
        self.fly = button("Fly", commands["fly"].trigger, primary=True, icon_name="play")
        self.fly.setFixedWidth(88)
        self.fly.setToolTip("Fly or pause (Space)")
        self.pace = Dropdown(PACES, flight.pace)
        self.pace.setAccessibleName("Playback speed")
        self.pace.setToolTip("Playback speed ([ and ])")
        self.pace.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.pace.setFixedWidth(60)
        self.pace.currentIndexChanged.connect(lambda: flight.set_pace(self.pace.chosen))
        self._add("open", "save", "undo", "redo")
        self._add_space()
        self._add(*TOOLS, with_text=True)
        self._add_space()
        self.addWidget(self.fly)
        self._add("next_hex", "next_hour", "next_roll", "skip", "rewind")
        self.addWidget(self.pace)
        self._add_space()
        self._add("table")
        self._add("player_window", with_text=True)
        flight.changed.connect(self._show_playing)

    def _add(self, *ids: str, with_text: bool = False) -> None:
        for id in ids:
            self.addWidget(action_button(self._commands[id], with_text))

    def _add_space(self) -> None:
        space = QWidget()
        space.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(space)

    def _show_playing(self) -> None:
        text, name = ("Pause", "pause") if self._flight.playing else ("Fly", "play")
        self.fly.setText(text)
        self.fly.setIcon(icon(name, "on_accent"))
