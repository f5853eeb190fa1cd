"""The events at which play pauses, though the engine has nothing to ask."""

from airship_gui.campaign.table import Pause, Table
from airship_gui.voyage.events import Event, EventKind
from airship_gui.voyage.log import hurts_people
from airship_gui.voyage.state import State
from airship_gui.voyage.stays import is_staying
from airship_gui.world.world import World

_CAUSES: dict[EventKind, Pause] = {
    "note": "note",
    "last_fuel": "fuel",
    "boost_dropped": "fuel",
    "stall_near": "stall",
    "iced": "ice",
    "watch": "watch",
    "woke": "morning",
}


def _meets_new_checks(state: State, world: World) -> bool:
    here, behind = (world.forecast.sky(hex or state.hex, state.clock).checks for hex in (state.hex, state.came_from))
    return bool({due.weather for due in here} - {due.weather for due in behind})


def _cause(event: Event, state: State, world: World) -> Pause | None:
    if event.kind == "landed" and is_staying(state):
        return "stop"
    if event.kind == "entered" and _meets_new_checks(state, world):
        return "weather"
    if event.roll and event.roll.kind == "hazard" and event.roll.result != "uneventful":
        return "hazard"
    return _CAUSES.get(event.kind)


def pauses_play(table: Table, event: Event, state: State, world: World, unseen: bool = True) -> bool:
    """`unseen` is False where the table itself has just settled the event's roll."""
    if event.roll and not unseen:
        return False
    if event.kind == "camp" and state.phase == "camped":
        # A camp that the table has just chosen has had its card.
        return unseen and "stop" in table.pauses
    if event.kind == "down":
        return True
    return (hurts_people(event) and bool(world.ship.crew)) or _cause(event, state, world) in table.pauses
