"""The migration from format 1. No other code knows of that format.

It works on the file's plain values, and leaves alone whatever is malformed, for the reader to name.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from airship_gui.campaign.archive import with_weather_filed
from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.past import PastVoyage
from airship_gui.hexes.grid import Grid
from airship_gui.rules.rulebook import Rules
from airship_gui.values import Bearing

Tree = dict[str, Any]
_MALFORMED = AttributeError, KeyError, IndexError, TypeError, ValueError
_WEATHER_OF = {"lightning": "thunderstorm", "vortex": "vortex", "icing": "icing"}
# The phases that came between entering a hex and crossing it, and the kind whose check was the last before each.
_CHECKED = {"icing": None, "stall": "icing", "lightning": "icing", "vortex": "thunderstorm", "blown": "vortex"}


def _each(tree: Any, key: str) -> Iterator[Tree]:
    items = tree.get(key) if isinstance(tree, dict) else None
    return (item for item in items if isinstance(item, dict)) if isinstance(items, list) else iter(())


def _state(state: Tree, grid: Grid, vortex_percent: int) -> None:
    phase, harm = state["phase"], state.get("harm")
    if phase in ("harm", "crashed"):
        phase = state.pop("resume", "ready")
        phase = "attempt" if phase == "crashed" else phase
    if harm:
        cause, force = harm["cause"], harm.get("force", 0)
        weather = {"kind": _WEATHER_OF.get(cause)} | ({"ef": force} if cause == "vortex" else {})
        state["harm"] = {"weather": weather} if cause in _WEATHER_OF else {"obstacle": cause, "speed": force}
    if result := state.pop("vortex", None):
        failed = result == "failed"
        state["shares"] = [{"kind": "vortex", "percent": 0 if failed else vortex_percent, "failed": failed}]
    if phase in _CHECKED:
        checked = Rules().book.kinds.places.get(_CHECKED[phase] or "", -1) + 1
        state["reading"] = {"entering": state.get("read_at") == state.get("entered_at"), "checked": checked}
        if phase != "blown":
            state.pop("shares", None)
        phase = "moving"
    if state.get("came_from"):
        state["heading"] = grid.heading(state["came_from"], state["hex"])
    elif state.get("aloft"):
        state["read_at"] = state["clock"]
    state["phase"] = phase


def _figure(name: str, value: object, rule: str) -> list[Tree]:
    return [{"name": name, "terms": [{"label": name.lower(), "value": value, "rule": rule}]}]


def _event(event: Tree) -> None:
    """Format 1 kept some figures in a phrase."""
    kind, name = event["kind"], event.get("name", "")
    if roll := event.get("roll"):
        if weather := _WEATHER_OF.get(name or roll["kind"]):
            event["weathers"] = [{"kind": weather}]
        event["name"] = ""
    elif kind in ("damaged", "healed") and (found := re.fullmatch(r"(\d+) to (the hull(?:, |$))?(.*)", name, re.S)):
        people = found[3].split(", ") if found[3] else []
        event |= {"total": int(found[1]), "name": "hull" if found[2] else "", "people": people}
    elif kind == "parts" and name:
        event |= {"name": "", "figures": _figure("Purchase DC", int(name.split()[-1]), "repair")}
    elif kind == "collision" and (found := re.fullmatch(r"Speed difference ([\d,.]+)(?:, (\S+): (\d+))?", name)):
        event |= {"name": found[2] or "", "figures": _figure("Speed difference", found[1].replace(",", ""), "crash")}
        event["total"] = found[3] and int(found[3])


def _voyage(voyage: Tree, grid: Grid, vortex_percent: int) -> None:
    for holder in (voyage, *_each(voyage, "log")):
        with suppress(*_MALFORMED):
            _state(holder["state"], grid, vortex_percent)
        with suppress(*_MALFORMED):
            _event(holder["event"])


def migrate(tree: Tree) -> Callable[[Campaign], Campaign]:
    """Changes the tree in place. Gives the last step, to take once the tree has been read and its ids given."""
    journal, voyage = tree.pop("journal", None) or [], tree.pop("voyage", None)
    tree["format"], tree["voyages"] = (
        2,
        [*journal, *([voyage] if voyage else [])] if isinstance(journal, list) else journal,
    )
    percent = Rules().book.vortex_speed_percent
    with suppress(*_MALFORMED):
        percent = tree["rules"]["house"]["vortex_speed_percent"]
    with suppress(*_MALFORMED):
        grid, bearings = Grid(1, 1, tree["map"]["layout"].strip().lower()), TypeAdapter(Bearing)
        for each in _each(tree, "voyages"):
            _voyage(each, grid, percent)
        for zone in _each(tree, "zones"):
            # It drifted along the nearest of the six headings, and keeps that path.
            with suppress(*_MALFORMED):
                zone["drift"]["toward"] = grid.nearest_heading(bearings.validate_python(zone["drift"]["toward"]))

    def finish(campaign: Campaign) -> Campaign:
        kept, flying = campaign.voyages[: len(journal)], campaign.voyages[len(journal) :]
        campaign = replace(campaign, voyages=flying, journal=tuple(map(PastVoyage.of, kept)))
        if flying:
            # The one ship that flew was the selected one, and the campaign's dice were its own.
            campaign = replace(campaign, selected_ship=flying[0].ship_id)
        if campaign.ship and campaign.dice:
            campaign = campaign.with_dice(campaign.ship, campaign.dice)
        return with_weather_filed(campaign)

    return finish
