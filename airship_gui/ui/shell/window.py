"""The GM's window: it builds the parts, joins them, and sends each key to the one that it is meant for."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QChildEvent, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QDialog,
    QMainWindow,
    QMenu,
    QWidget,
)

from airship_gui.campaign.campaign import Campaign
from airship_gui.hexes.grid import Hex
from airship_gui.ui.document.document import Document
from airship_gui.ui.exporting.exporting import Exporting
from airship_gui.ui.flight.crew_actions import CrewActions
from airship_gui.ui.flight.encounters import encounter_commands
from airship_gui.ui.flight.flight import Flight
from airship_gui.ui.flight.flight_panel import FlightPanel
from airship_gui.ui.flight.gm_actions import GmActions
from airship_gui.ui.flight.other_ships import orders_command
from airship_gui.ui.flight.roll_card import DieField
from airship_gui.ui.importing.importing import Importing
from airship_gui.ui.kit.checks import complaint
from airship_gui.ui.kit.theme import apply_theme, color, current_theme
from airship_gui.ui.kit.widgets import ENTER_KEYS
from airship_gui.ui.map.canvas import Canvas
from airship_gui.ui.map.tools.airfield import AirfieldTool
from airship_gui.ui.map.tools.course import CourseTool
from airship_gui.ui.map.tools.encounter_region import EncounterRegionTool
from airship_gui.ui.map.tools.markers import NoFlyTool, RevealTool
from airship_gui.ui.map.tools.places import PlacesTool
from airship_gui.ui.map.tools.select import SelectTool
from airship_gui.ui.map.tools.terrain import TerrainTool
from airship_gui.ui.map.tools.tool import Tool
from airship_gui.ui.map.tools.weather import WeatherTool
from airship_gui.ui.navigator.navigator import Navigator
from airship_gui.ui.session.commands import Command, Commands
from airship_gui.ui.session.preferences import settings
from airship_gui.ui.session.session import Session
from airship_gui.ui.shell.banners import Hints, Toast
from airship_gui.ui.shell.key_guard import KeyGuard
from airship_gui.ui.shell.menu_bar import MenuBar
from airship_gui.ui.shell.menus import GM_ACTIONS
from airship_gui.ui.shell.status_bar import StatusBar, readout
from airship_gui.ui.shell.table_commands import table_commands
from airship_gui.ui.shell.tool_panel import ToolPanel
from airship_gui.ui.shell.toolbar import MainToolBar
from airship_gui.ui.shell.window_commands import (
    edit_commands,
    file_commands,
    help_commands,
    map_and_course_commands,
    view_commands,
    voyage_commands,
)
from airship_gui.ui.shell.window_layout import WindowLayout

if TYPE_CHECKING:
    from airship_gui.ui.players.player_window import PlayerWindow

# Each tool's name, key and icon.
_TOOLS = {
    "select": ("Select", "V", "cursor-default-outline"),
    "terrain": ("Terrain", "T", "terrain"),
    "weather": ("Weather", "W", "weather-lightning"),
    "airfield": ("Airfield", "A", "airplane-takeoff"),
    "places": ("Places", "P", "map-marker-outline"),
    "course": ("Course", "C", "vector-polyline"),
    "reveal": ("Reveal", "R", "eye-outline"),
    "no_fly": ("No-fly hexes", "X", "cancel"),
}
# What a key may do while the player window has the keyboard: nothing that edits the map, or lifts the fog.
_FROM_THE_PLAYER_WINDOW = "fly", "next_hex", "next_hour", "next_roll", "faster", "slower", "save", "player_window"


class MainWindow(QMainWindow):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        apply_theme("light" if settings().value("theme") == "light" else "dark")
        self.session = session = Session(campaign, self)
        session.show(backdrop=color("backdrop").name())
        self.commands, self.flight = Commands(self, session), Flight(self, session)
        self.document, self.navigator = Document(self, session), Navigator(self, session)
        self.tool_panel, self.canvas = ToolPanel(), Canvas(session, self.flight)
        self.flight_panel = FlightPanel(session, self.flight, self.commands, self.navigator.odds)
        self.importing = Importing(self, session, self.document)
        self.exporting = Exporting(self, session, self.document, self.canvas)
        self.hints, self.status = Hints(self.canvas, session), StatusBar()
        self.toast = Toast(self.canvas, beneath=self.hints)
        self.players: PlayerWindow | None = None
        self.players_follow_gm = self._may_close = False
        course = CourseTool(self, session, self.navigator.routes, self.commands, self.flight_panel.show_form)
        self.commands.add([course.wait_command()])
        self.tools: dict[str, Tool] = {
            "select": SelectTool(self, session),
            "terrain": TerrainTool(self, session),
            "weather": WeatherTool(self, session),
            "airfield": AirfieldTool(self, session),
            "places": PlacesTool(self, session),
            "course": course,
            "reveal": RevealTool(self, session),
            "no_fly": NoFlyTool(self, session),
            "encounter_region": (region_tool := EncounterRegionTool(self, session)),
        }
        self.commands.add(table_commands(self, region_tool, self.take_up, self._holds))
        self._add_commands()
        self._lay_out()
        self._connect()
        self.take_up("select")
        self._show_title()
        self.canvas.setFocus()
        self.flight_panel.refresh()

    def _add_commands(self) -> None:
        for id, (text, key, icon) in _TOOLS.items():
            self.commands.add(
                [Command(id, text, partial(self.take_up, id), key, icon, checked=partial(self._holds, id))]
            )
        gm_actions = GmActions(self.session, self.flight, self.flight_panel.show_form)
        session, canvas = self.session, self.canvas
        self.commands.add([*file_commands(self, self.document), *edit_commands(self, session, canvas)])
        self.commands.add([*view_commands(self, session, canvas), *self._own_commands()])
        self.commands.add(map_and_course_commands(self, session, canvas, self.take_up))
        self.commands.add(voyage_commands(session, self.flight, self.change_pace, self.flight_panel.records))
        self.commands.add([*help_commands(self, session, self.hints), *gm_actions.commands()])
        self.commands.add([orders_command(session, self.flight)])
        self.commands.add(CrewActions(session, self.flight, self.flight_panel.show_form).commands())
        self.commands.add([*self.navigator.commands, *self.importing.commands, *self.exporting.commands])
        self.commands.add(encounter_commands(session, self.flight))
        self.setMenuBar(MenuBar(self.session, self.commands, self.document))
        self.flight_panel.gm.setMenu(self.commands.fill(QMenu(self), GM_ACTIONS))

    def _own_commands(self) -> Iterator[Command]:
        yield Command(
            "player_window",
            "&Player window",
            self.toggle_players,
            "Ctrl+Shift+P",
            "monitor",
            checked=self.shows_players,
        )
        yield Command(
            "players_follow", "Players follow my view", self.toggle_following, checked=lambda: self.players_follow_gm
        )
        for id, text, key, panel in (
            ("show_tool_panel", "Tool panel", "F9", self.tool_panel),
            ("show_nav_log", "Nav log", "F10", self.navigator.nav_log),
        ):
            yield Command(id, text, partial(self.toggle_panel, panel), key, checked=partial(self.shows_panel, panel))
        yield Command("light_theme", "&Light theme", self.toggle_theme, checked=lambda: current_theme() == "light")

    def _lay_out(self) -> None:
        self.setStatusBar(self.status)
        self._layout = WindowLayout(self, self.tool_panel, self.canvas, self.navigator.nav_log, self.flight_panel)
        # Tab follows the order in which widgets join the window, and a tool's page joins last of all.
        self.toolbar = MainToolBar(self.commands, self.flight)
        self.addToolBar(self.toolbar)
        self._layout.restore()

    def _connect(self) -> None:
        self.session.said.connect(self.toast.say)
        self.navigator.routes.needs_showing.connect(partial(self.take_up, "course"))
        self.navigator.routes.needs_showing.connect(self.tool_panel.show)
        self.document.changed.connect(self._show_title)
        self.canvas.hovered.connect(self._hovered)
        # Undo, a deletion and a flight change the hex under a pointer that is at rest.
        for signal in (self.session.said, self.flight.changed):
            signal.connect(self._read_hex_again, Qt.ConnectionType.QueuedConnection)
        self.flight_panel.released.connect(self.canvas.setFocus)
        self.session.opened.connect(self.canvas.setFocus)
        guard = KeyGuard(self, self.canvas, self._is_waiting_card)
        guard.held_back.connect(lambda: self.toast.say("That key works on the map. Press Esc to go back to it."))
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._focus_moved)

    def _is_waiting_card(self, focused: QWidget) -> bool:
        return focused is self.flight_panel.card.content or isinstance(focused, DieField)

    def _focus_moved(self, left: QWidget | None, _: QWidget | None) -> None:
        # A panel has no button that applies it, so leaving a field is the moment to refuse it.
        if left and complaint(left) and self.tool_panel.isAncestorOf(left):
            self.toast.say(complaint(left))

    def _holds(self, id: str) -> bool:
        return self.canvas.tool is self.tools[id]

    def take_up(self, id: str) -> None:
        tool = self.tools[id]
        self.tool_panel.show_tool(tool)
        self.canvas.take_up(tool)
        self.status.hint.setText(tool.hint)
        self.commands.refresh()

    def _hovered(self, hex: Hex | None) -> None:
        shown = self.canvas.scene or self.session.scene
        self.status.readout.setText(readout(shown.campaign, hex, shown.minute) if hex else "")
        self.navigator.point_at(hex)

    def _read_hex_again(self) -> None:
        pointer = self.canvas.pointer
        self._hovered(pointer.hex if pointer and pointer.on_map else None)

    def _show_title(self) -> None:
        path, name = self.document.path, self.session.campaign.name.replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*]{f' ({path.name})' if path else ''} · Airship Navigator")
        # Qt would send the title to the window manager again, at every frame of a flight.
        if self.isWindowModified() != self.document.unsaved:
            self.setWindowModified(self.document.unsaved)

    def change_pace(self, steps: int) -> None:
        pace = self.toolbar.pace
        pace.setCurrentIndex(min(max(pace.currentIndex() + steps, 0), pace.count() - 1))

    def shows_panel(self, panel: QWidget) -> bool:
        return panel.isVisibleTo(self) or not self.isVisible()

    def toggle_panel(self, panel: QWidget) -> None:
        panel.setVisible(panel.isHidden())

    def toggle_theme(self) -> None:
        apply_theme("light" if current_theme() == "dark" else "dark")
        settings().setValue("theme", current_theme())
        self.session.show(backdrop=color("backdrop").name())

    def shows_players(self) -> bool:
        return self.players is not None and self.players.isVisible()

    def toggle_players(self) -> None:
        if self.players is None:
            from airship_gui.ui.players.player_window import PlayerWindow

            self.players = PlayerWindow(self.session, self.canvas)
            self.players.closed.connect(self.commands.refresh)
            self.players.key_pressed.connect(self._key_from_players)
            self.destroyed.connect(self.players.deleteLater)
            if other := next((screen for screen in QApplication.screens() if screen is not self.screen()), None):
                self.players.move(other.availableGeometry().topLeft())
            if isinstance(geometry := settings().value("players"), QByteArray):
                self.players.restoreGeometry(geometry)
        self.players.follows_ship = not self.players_follow_gm
        self.players.setVisible(not self.players.isVisible())

    def toggle_following(self) -> None:
        self.players_follow_gm = not self.players_follow_gm
        if self.players:
            self.players.follow(ship=not self.players_follow_gm)

    def _key_from_players(self, event: QKeyEvent) -> None:
        if QApplication.activeModalWidget():
            return
        pressed = QKeySequence(event.keyCombination())
        if id := next((id for id in _FROM_THE_PLAYER_WINDOW if pressed == self.commands[id].shortcut()), None):
            self.commands[id].trigger()
        elif self._offer_to_card(event):
            self.activateWindow()

    def _offer_to_card(self, event: QKeyEvent) -> bool:
        """A digit or Enter that nothing else wanted is for the card that is waiting."""
        card = self.flight_panel.card.content
        if not card or card.hasFocus() or not (event.text().isdigit() or event.key() in ENTER_KEYS):
            return False
        card.setFocus()
        (card.focusProxy() or card).event(event)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() == Qt.Key.Key_Escape:
            self.session.show(then=None)
            self.canvas.let_go()
        elif event.key() not in ENTER_KEYS or focused is self.canvas:
            self._offer_to_card(event)
        elif isinstance(focused, QAbstractSpinBox) and self.tool_panel.isAncestorOf(focused):
            if problem := complaint(focused):
                self.toast.say(problem)
            else:
                # The number is entered, and the field would go on swallowing the one-letter shortcuts.
                self.canvas.setFocus()

    def childEvent(self, event: QChildEvent) -> None:
        # A dialog is about the campaign as it stands, so the ship must not fly on behind it.
        if event.polished() and isinstance(event.child(), QDialog):
            self.session.interrupted.emit()
        super().childEvent(event)

    def close_without_asking(self) -> None:
        self._may_close = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close and not self.document.is_safe:
            event.ignore()
            self.document.when_safe(self.close_without_asking)
            return
        self.flight.pause()
        self._layout.remember()
        if self.players:
            settings().setValue("players", self.players.saveGeometry())
            self.players.close()
        self.document.close()
        self.navigator.close()
