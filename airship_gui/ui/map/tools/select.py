"""Picking, moving and opening what is on the map."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from airship_gui.campaign.archive import with_voyage_filed
from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.consistency import check_course_length
from airship_gui.campaign.edits import map_edits, zone_edits
from airship_gui.campaign.edits.ship_edits import select_ship
from airship_gui.hexes.grid import Hex
from airship_gui.ui.editors.selection import edit_place, edit_selected
from airship_gui.ui.kit.widgets import box, column
from airship_gui.ui.map.panels.airfield_list import AirfieldList
from airship_gui.ui.map.panels.zone_list import ZoneList
from airship_gui.ui.map.tools.tool import Pointer, Tool
from airship_gui.ui.session.session import Session
from airship_gui.world.airfields import Airfield
from airship_gui.world.notes import Note
from airship_gui.world.ships import Ship
from airship_gui.world.zones import Zone

Move = Callable[[Campaign, Hex], Campaign]


def _parked_ship_at(campaign: Campaign, hex: Hex) -> Ship | None:
    others = (ship for ship in campaign.ships[::-1] if ship is not campaign.ship and ship.waypoints[:1] == (hex,))
    return next((ship for ship in others if not (voyage := campaign.voyage_of(ship.id)) or voyage.state.outcome), None)


def _ships_at(campaign: Campaign, hex: Hex) -> list[Ship]:
    return [ship for ship in campaign.ships if ship.waypoints and campaign.hex_of(ship) == hex]


def _has_ship(campaign: Campaign, hex: Hex) -> bool:
    states = (campaign.state_of(campaign.world_for(ship)) for ship in campaign.ships if ship.waypoints)
    return any(hex in (state.hex, state.came_from) for state in states)


def _parked(ship: Ship, campaign: Campaign, hex: Hex) -> Campaign:
    """The rest of its course stays."""
    onward = ship.waypoints[1:]
    waypoints = onward if onward[:1] == (hex,) else (hex, *onward)
    check_course_length(campaign.map.grid, waypoints)
    if finished := campaign.voyage_of(ship.id):
        campaign = with_voyage_filed(campaign, finished)
    return campaign.with_ship(ship.plotted(waypoints))


def _after(id: str | None, ids: list[str]) -> str:
    """The next one round, or else the first."""
    return ids[(ids.index(id) + 1) % len(ids) if id in ids else 0]


class SelectTool(Tool):
    """A parked ship moves when dragged. Anything else must be selected first, so that most drags pan the map."""

    cursor = Qt.CursorShape.ArrowCursor
    hint = "Click to select · drag what is selected to move it · double-click to edit · drag the map to pan"

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window, session)
        self._move: tuple[str, Move] | None = None
        self._start = self._last = (0, 0)

    def options(self) -> QWidget:
        self.zones, self.airfields = ZoneList(self.session), AirfieldList(self.session)
        page = column()
        page.addWidget(self.zones, 3)
        page.addWidget(self.airfields, 2)
        return box(page)

    def _things_at(self, hex: Hex) -> list[Airfield | Note | Zone]:
        """The topmost first."""
        campaign = self.session.campaign
        pinned = map_edits.airfield_at(campaign, hex), map_edits.note_at(campaign, hex)
        return [*(thing for thing in pinned if thing), *campaign.forecast.zones_at(hex, self.session.shown_clock)[::-1]]

    def _mover(self, thing: Airfield | Note | Zone, start: Hex) -> tuple[str, Move]:
        if isinstance(thing, Zone):
            return "Move zone", lambda campaign, hex: zone_edits.move(campaign, thing, self.grid.offset(start, hex))
        if isinstance(thing, Note):
            return "Move note", lambda campaign, hex: map_edits.with_note(campaign, replace(thing, hex=hex))
        return "Move airfield", lambda campaign, hex: map_edits.with_airfield(campaign, replace(thing, hex=hex))

    def press(self, pointer: Pointer) -> bool:
        things = self._things_at(pointer.hex) if pointer.on_map else []
        held = next((thing for thing in things if thing.id == self.session.scene.selected), None)
        self._start = self._last = pointer.hex
        self._move = self._mover(held, pointer.hex) if held else None
        if pointer.on_map and (held is None or isinstance(held, Zone)):
            # A ship is drawn over the weather, so it is the ship that was grabbed.
            if ship := _parked_ship_at(self.session.campaign, pointer.hex):
                self._move = "Move ship", partial(_parked, ship)
            elif _has_ship(self.session.campaign, pointer.hex):
                self._move = None
        return self._move is not None

    def click(self, pointer: Pointer) -> None:
        """A ship comes first. More clicks in the same hex go on to the things beneath, and then to the next ship."""
        ids = [thing.id for thing in self._things_at(pointer.hex)] if pointer.on_map else []
        selected, campaign = self.session.scene.selected, self.session.campaign
        ships, own = [ship.id for ship in _ships_at(campaign, pointer.hex)], campaign.ship.id if campaign.ship else None
        at_the_bottom = not ids or selected == ids[-1]
        if ships and (own not in ships or (at_the_bottom and len(ships) > 1)):
            self.session.select(None)
            self.session.attempt("Change ship", partial(select_ship, id=_after(own, ships)))
        else:
            self.session.select(_after(selected, ids) if ids else None)

    def drag(self, pointer: Pointer) -> None:
        if (move := self._move) and pointer.hex != self._last:
            self._last = pointer.hex
            self.session.attempt(move[0], lambda campaign: move[1](campaign, pointer.hex), move)

    def release(self, pointer: Pointer) -> None:
        if self._move and self._last == self._start:
            self.click(pointer)
        self.cancel()

    def cancel(self) -> None:
        self._move = None

    def double_click(self, pointer: Pointer) -> bool:
        things, place = self._things_at(pointer.hex), map_edits.place_at(self.session.campaign, pointer.hex)
        if place and not (things and not isinstance(things[0], Zone)):
            edit_place(self.window, self.session, pointer.hex)
        elif things:
            self.session.select(things[0].id)
            edit_selected(self.window, self.session)
        return True
