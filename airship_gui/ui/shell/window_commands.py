"""The main window's commands, a function a menu."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow, QWidget

from airship_gui.bundled import version
from airship_gui.campaign.archive import keep_result
from airship_gui.campaign.edits.map_edits import set_fog
from airship_gui.campaign.edits.ship_edits import delete_ship, has_departed, new_ship
from airship_gui.campaign.playing.rewinding import can_reopen, reopen_last_voyage
from airship_gui.text.rules import rules_markdown
from airship_gui.ui.document.document import Document
from airship_gui.ui.editors.selection import delete_selected, edit_selected, reorder_selected, selected_thing
from airship_gui.ui.flight.flight import Flight
from airship_gui.ui.flight.records import Records
from airship_gui.ui.kit.dialog import Question
from airship_gui.ui.map.canvas import Canvas
from airship_gui.ui.map.panels.course_panel import clear_course
from airship_gui.ui.session.commands import Command
from airship_gui.ui.session.session import Session
from airship_gui.ui.shell.banners import Hints
from airship_gui.ui.shell.help import HelpDialog, shortcuts_markdown
from airship_gui.world.airfields import Airfield
from airship_gui.world.sample_ships import sample_ships
from airship_gui.world.zones import Zone

_ABOUT = """Version {}

A travel tool for game masters. It plays two fan-made rule sets: airship travel for 5e, from the Age of Orion \
campaign wiki, and takeoffs, landings and runways for d20 Modern, by DnDChick on EN World.

The icons are Material Design Icons."""


def file_commands(window: QWidget, document: Document) -> Iterator[Command]:
    def new() -> None:
        from airship_gui.ui.editors.new_campaign import NewCampaignDialog

        document.begin_another(lambda offer: NewCampaignDialog(window, offer).open())

    yield Command("new", "&New…", new, "Ctrl+N", "file-outline")
    yield Command("open", "&Open…", document.choose_and_open, "Ctrl+O", "folder-open-outline")
    yield Command("backups", "Open a &backup…", document.choose_backup, "", "history")
    yield Command("save", "&Save", document.save, "Ctrl+S", "content-save-outline")
    yield Command("save_as", "Save &as…", document.save_as, "Ctrl+Shift+S")
    yield Command("quit", "&Quit", window.close, "Ctrl+Q")


def edit_commands(window: QWidget, session: Session, canvas: Canvas) -> Iterator[Command]:
    def delete() -> None:
        if not (canvas.tool and canvas.tool.delete(canvas.pointer)):
            delete_selected(session)

    def edit_calendar() -> None:
        from airship_gui.ui.editors.calendar import CalendarDialog

        CalendarDialog(window, session).open()

    def edit_campaign() -> None:
        from airship_gui.ui.editors.campaign import CampaignDialog

        CampaignDialog(window, session).open()

    def edit_house_rules() -> None:
        from airship_gui.ui.editors.house_rules import HouseRulesDialog

        HouseRulesDialog(window, session).open()

    def edit_table() -> None:
        from airship_gui.ui.editors.table import TableDialog

        TableDialog(window, session).open()

    def is_zone() -> bool:
        return isinstance(selected_thing(session), Zone)

    yield Command("undo", "&Undo", session.undo, "Ctrl+Z", "undo")
    yield Command("redo", "&Redo", session.redo, "Ctrl+Shift+Z; Ctrl+Y", "redo")
    edit = partial(edit_selected, window, session)
    yield Command("edit_selected", "&Edit the selection…", edit, "F2", "pencil-outline", lambda: session.scene.selected)
    yield Command("delete", "&Delete", delete, "Del; Backspace", "delete-outline")
    yield Command("raise_zone", "Raise the zone", partial(reorder_selected, session, 1), "Ctrl+Up", "arrow-up", is_zone)
    yield Command(
        "lower_zone", "Lower the zone", partial(reorder_selected, session, -1), "Ctrl+Down", "arrow-down", is_zone
    )
    yield Command("campaign", "&Campaign and hexes…", edit_campaign, "", "map-outline")
    yield Command("calendar", "Ca&lendar…", edit_calendar, "", "calendar-month-outline")
    yield Command("house_rules", "&House rules…", edit_house_rules, "", "scale-balance")
    yield Command("table", "Dice and &pauses…", edit_table, "Ctrl+D", "dice-multiple-outline")


def view_commands(window: QWidget, session: Session, canvas: Canvas) -> Iterator[Command]:
    def switch(key: str, text: str) -> Command:
        def is_on() -> bool:
            return bool(getattr(session.scene, key))

        return Command(f"show_{key}", text, lambda: session.show(**{key: not is_on()}), checked=is_on)

    def find_ship() -> None:
        if canvas.scene and canvas.scene.ship_pose:
            canvas.centre_on(canvas.scene.ship_pose.position)

    def toggle_full_screen() -> None:
        window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)

    yield Command("zoom_in", "Zoom &in", lambda: canvas.zoom_by(1.25), "Ctrl++; Ctrl+=", "magnify-plus-outline")
    yield Command("zoom_out", "Zoom &out", lambda: canvas.zoom_by(0.8), "Ctrl+-", "magnify-minus-outline")
    yield Command("fit_map", "The whole &map", canvas.fit, "Ctrl+0", "fit-to-screen-outline")
    yield Command("fit_course", "The whole &course", canvas.frame_course, "Ctrl+1")
    yield Command("find_ship", "Find the &ship", find_ship, "Home", "crosshairs-gps")
    yield from map(switch, ("numbers", "grid_lines", "labels", "weather"), ("Hex numbers", "Grid", "Names", "Weather"))
    yield Command("full_screen", "&Full screen", toggle_full_screen, "F11", "fullscreen")


def map_and_course_commands(
    window: QWidget, session: Session, canvas: Canvas, take_up: Callable[[str], None]
) -> Iterator[Command]:
    def generate_weather() -> None:
        from airship_gui.ui.editors.generate_weather import GenerateWeatherDialog

        GenerateWeatherDialog(window, session).open()

    def climate() -> None:
        from airship_gui.ui.editors.climate import ClimateDialog

        ClimateDialog(window, session).open()

    def own_weather() -> None:
        from airship_gui.ui.editors.kind_list import open_own_weather

        open_own_weather(window, session)

    def past_weather() -> None:
        from airship_gui.ui.editors.past_weather import PastWeatherDialog

        PastWeatherDialog(window, session).open()

    def toggle_fog() -> None:
        session.edit("Fog of war", set_fog(session.campaign, enabled=not session.campaign.fog.enabled))

    def add_ship() -> None:
        from airship_gui.ui.editors.sample_ship import SampleShipDialog
        from airship_gui.ui.editors.ship import ShipDialog

        def start_from(at: int) -> None:
            ShipDialog(window, session, new_ship(session.campaign, sample_ships()[at])).open()

        SampleShipDialog(window, start_from).open()

    def edit_ship() -> None:
        from airship_gui.ui.editors.ship import ShipDialog

        ShipDialog(window, session, ship).open() if (ship := session.campaign.ship) else add_ship()

    def replot() -> None:
        take_up("course")
        session.said.emit("Drag a waypoint or a leg. For a new goal, clear the course with × and click the map.")

    def has_ship() -> object:
        return session.campaign.ship

    yield Command("own_weather", "Your &own weather…", own_weather, "", "weather-dust")
    yield Command("generate_weather", "&Generate weather…", generate_weather, "Ctrl+G", "weather-partly-lightning")
    yield Command("climate", "Cl&imate…", climate, "", "sun-snowflake-variant")
    yield Command("past_weather", "Past &weather…", past_weather, "", "history")
    yield Command(
        "draw_clearing",
        "Draw a &clearing",
        canvas.draw_clearing,
        "",
        "vector-polygon",
        lambda: isinstance(selected_thing(session), Airfield),
    )
    yield Command("fog", "&Fog of war", toggle_fog, checked=lambda: session.campaign.fog.enabled)
    yield Command("edit_ship", "&Ship and crew…", edit_ship, "Ctrl+E", "pencil-outline")
    yield Command("add_ship", "&Add a ship…", add_ship, "", "plus")
    yield Command(
        "delete_ship",
        "&Delete the ship",
        lambda: session.remove("Delete ship", delete_ship, f"Deleted {session.campaign.world.ship.name}"),
        "",
        "delete-outline",
        has_ship,
    )
    yield Command("clear_course", "C&lear the course", lambda: clear_course(session), "", "close", has_ship)
    yield Command("replot", "Replot from here", replot, "", "map-marker-path", has_ship)


def voyage_commands(
    session: Session, flight: Flight, change_pace: Callable[[int], None], records: Records
) -> Iterator[Command]:
    def has_voyage() -> object:
        return session.campaign.voyage

    def can_set_out() -> object:
        return session.campaign.has_course and not has_departed(session.campaign)

    def can_keep() -> object:
        return session.campaign.voyage and not session.campaign.under_way

    def has_one_to_reopen() -> object:
        return can_reopen(session.campaign)

    def has_journal() -> object:
        return session.campaign.journal

    def delete_voyages() -> None:
        if records.journal.selected:
            records.journal.delete_selected()
        else:
            records.setCurrentWidget(records.journal)
            session.said.emit("Select the voyages in the Journal first.")

    yield Command("fly", "&Fly", flight.toggle, "Space", "play")
    yield Command("set_out", "Set out, and hold the &clock", flight.set_out, "U", "airplane-takeoff", can_set_out)
    yield Command("next_hex", "To the next &hex", lambda: flight.fly("hex"), "N", "debug-step-over")
    yield Command("next_hour", "To the next h&our", flight.fly_to_the_hour, "H", "clock-fast")
    yield Command("next_roll", "To the next &roll", lambda: flight.fly("roll"), "L", "dice-d20-outline")
    yield Command("skip", "Skip to the &end", lambda: flight.fly("end"), "Ctrl+End", "skip-next")
    yield Command("faster", "Faster", lambda: change_pace(1), "]")
    yield Command("slower", "Slower", lambda: change_pace(-1), "[")
    yield Command("rewind", "Re&wind", records.rewind, "Ctrl+R", "history", has_voyage)
    yield Command(
        "keep", "&Keep the result", lambda: session.attempt("Keep the result", keep_result), "", "check", can_keep
    )
    yield Command("reset", "Re&set, with new dice", flight.reset, "Ctrl+Shift+R", "restart", has_voyage)
    reopen = partial(session.attempt, "Reopen the last voyage", reopen_last_voyage)
    yield Command("reopen", "Reopen the &last voyage", reopen, "", "book-open-outline", has_one_to_reopen)
    yield Command("delete_voyages", "&Delete the selected voyages", delete_voyages, "", "delete-outline", has_journal)


def help_commands(window: QMainWindow, session: Session, hints: Hints) -> Iterator[Command]:
    def show_rules() -> None:
        HelpDialog(window, "The rules", rules_markdown(session.campaign.book)).open()

    def show_shortcuts() -> None:
        HelpDialog(window, "Shortcuts", shortcuts_markdown(window.menuBar())).open()

    def show_about() -> None:
        Question(window, "Airship Navigator", _ABOUT.format(version())).open()

    yield Command("rules", "The &rules", show_rules, "F1", "book-open-variant")
    yield Command("shortcuts", "&Shortcuts", show_shortcuts, "Ctrl+/", "keyboard-outline")
    yield Command("hints", "Show the first &hints again", hints.start, "", "lightbulb-outline")
    yield Command("about", "&About", show_about)
