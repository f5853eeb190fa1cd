"""The migration from format 1. No other code knows of that format.

It differs from format 2 in its voyages, its one set of dice, and the paths of its drifting zones.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias, TypeVar

from pydantic import ConfigDict

from airship_gui.campaign.archive import with_weather_filed
from airship_gui.campaign.campaign import FORMAT, Campaign
from airship_gui.campaign.consistency import check, with_ids
from airship_gui.campaign.files.complaints import validated
from airship_gui.campaign.past import PastVoyage
from airship_gui.errors import Refusal
from airship_gui.hexes.grid import Grid, Hex
from airship_gui.rules.rulebook import Obstacle
from airship_gui.values import FILE_CONFIG, Amount, Minutes, Name
from airship_gui.voyage.log import Voyage
from airship_gui.voyage.state import Phase
from airship_gui.world.zones import Zone

T = TypeVar("T")
Tree: TypeAlias = dict[str, Any]
_Phase: TypeAlias = Literal[Phase, "icing", "stall", "lightning", "vortex", "blown", "harm", "crashed"]
_WEATHER_OF = {"lightning": "thunderstorm", "vortex": "vortex", "icing": "icing"}
# The phases that came between entering a hex and crossing it, and the kind whose check was the last before each.
_CHECKED = {"icing": "", "stall": "icing", "lightning": "icing", "vortex": "thunderstorm", "blown": "vortex"}
_DEALT = re.compile(r"([0-9]{1,12}) to (the hull(?:, |$))?(.*)", re.S)
_PARTS = re.compile(r"Purchase DC ([0-9]{1,6})")
_COLLISION = re.compile(r"Speed difference ((?:[0-9]{1,3},)?[0-9]{1,3}(?:\.[0-9]{1,2})?)(?:, (\S+): ([0-9]{1,12}))?")


@dataclass(frozen=True)
class _Harm:
    __pydantic_config__ = FILE_CONFIG

    cause: Literal["lightning", "vortex", Obstacle]
    force: Amount = 0


@dataclass(frozen=True)
class _State:
    """The keys of a state that the migration reads. The others, and any that are missing, are left to the reader."""

    __pydantic_config__ = ConfigDict(extra="ignore")

    phase: _Phase = "ready"
    resume: _Phase = "ready"
    hex: Hex | None = None
    came_from: Hex | None = None
    clock: Minutes = 0
    entered_at: Minutes = 0
    read_at: Minutes = 0
    aloft: bool = False
    vortex: Literal["passed", "failed"] | None = None
    harm: _Harm | None = None


@dataclass(frozen=True)
class _Event:
    __pydantic_config__ = ConfigDict(extra="ignore")

    kind: Name = ""
    name: Name = ""
    sources: tuple[Name, ...] = ()


@dataclass(frozen=True)
class _Voyages:
    __pydantic_config__ = FILE_CONFIG

    voyages: tuple[Voyage, ...]


@contextmanager
def _refusals_reworded(pattern: str, words: str) -> Iterator[None]:
    """A fault is named at its place in the old file."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(re.sub(pattern, words, str(refusal), count=1)) from None


def _part(shape: type[T], tree: Tree, place: str) -> T:
    with _refusals_reworded("^", f"{place}."):
        return validated(shape, tree)


def _migrate_state(state: Tree, campaign: Campaign, place: str) -> None:
    old, grid, book = _part(_State, state, place), campaign.map.grid, campaign.book
    phase, harm = old.phase, None
    if phase in ("harm", "crashed"):
        phase = "attempt" if old.resume in ("harm", "crashed") else old.resume
        harm = old.harm or _Harm("solid")
    for key in ("vortex", "harm") if phase in ("repair", "repair_time") else ("vortex", "harm", "resume"):
        state.pop(key, None)
    if harm and harm.cause in _WEATHER_OF:
        ef = int(harm.force) if harm.cause == "vortex" else None
        state["harm"] = {"weather": {"kind": _WEATHER_OF[harm.cause], "ef": ef}}
    elif harm:
        state["harm"] = {"obstacle": harm.cause, "speed": harm.force}
    if old.vortex and (phase == "blown" or phase not in _CHECKED):
        failed = old.vortex == "failed"
        state["shares"] = [{"kind": "vortex", "percent": 0 if failed else book.vortex_speed_percent, "failed": failed}]
    if phase in _CHECKED:
        checked = book.kinds.places.get(_CHECKED[phase], -1) + 1
        state["reading"] = {"entering": old.read_at == old.entered_at, "checked": checked}
        phase = "moving"
    if old.came_from and old.hex and grid.distance(old.came_from, old.hex) == 1:
        state["heading"] = grid.heading(old.came_from, old.hex)
    elif old.aloft:
        state["read_at"] = old.clock
    if "phase" in state:
        state["phase"] = phase


def _figure(name: str, value: str, rule: str) -> list[Tree]:
    return [{"name": name, "terms": [{"label": name.lower(), "value": value, "rule": rule}]}]


def _migrate_event(event: Tree, place: str) -> None:
    """Format 1 kept some figures in a phrase, and no weather with a roll."""
    old = _part(_Event, event, place)
    if isinstance(roll := event.get("roll"), dict):
        if weather := _WEATHER_OF.get(old.name or str(roll.get("kind"))):
            event["weathers"] = [{"kind": weather}]
        event["name"] = ""
    elif old.kind == "wind" and event.get("weathers"):
        # The new wind's zone came last.
        event["sources"] = old.sources[::-1]
    elif old.kind in ("damaged", "healed") and (found := _DEALT.fullmatch(old.name)):
        people = found[3].split(", ") if found[3] else []
        event |= {"total": int(found[1]), "name": "hull" if found[2] else "", "people": people}
    elif old.kind == "parts" and (found := _PARTS.fullmatch(old.name)):
        event |= {"name": "", "figures": _figure("Purchase DC", found[1], "repair")}
    elif old.kind == "collision" and (found := _COLLISION.fullmatch(old.name)):
        event |= {"name": found[2] or "", "figures": _figure("Speed difference", found[1].replace(",", ""), "crash")}
        event["total"] = found[3] and int(found[3])


def _voyage(tree: Any, campaign: Campaign, place: str) -> Voyage:
    log = tree.get("log") if isinstance(tree, dict) else None
    lines = {f"{place}.log[{at}]": line for at, line in enumerate(log)} if isinstance(log, list) else {}
    for within, holder in ({place: tree} | lines).items():
        if isinstance(holder, dict) and isinstance(holder.get("state"), dict):
            _migrate_state(holder["state"], campaign, f"{within}.state")
        if isinstance(holder, dict) and isinstance(holder.get("event"), dict):
            _migrate_event(holder["event"], f"{within}.event")
    with _refusals_reworded(r"^voyages\[0\]", place):
        return validated(_Voyages, {"voyages": [tree]}).voyages[0]


def _on_its_old_path(zone: Zone, grid: Grid) -> Zone:
    """It drifted along the nearest of the six headings."""
    if not zone.drift:
        return zone
    return replace(zone, drift=replace(zone.drift, toward=grid.nearest_heading(zone.drift.toward)))


def _with_own_dice(campaign: Campaign) -> Campaign:
    """The campaign's dice were those of the selected ship, and no other ship may repeat them."""
    ship, dice = campaign.ship, campaign.dice
    if not ship or not dice or ship is campaign.ships[0]:
        return campaign
    return replace(campaign, dice=dice.branch(campaign.ships[0].id)).with_dice(ship, dice)


def read(tree: Tree) -> Campaign:
    """The checked campaign of a format-1 file's tree, which it changes."""
    journal, voyage = tree.pop("journal", []), tree.pop("voyage", None)
    if "voyages" in tree:
        raise Refusal("there is no key called “voyages” in format 1. Did you mean “voyage”?")
    if not isinstance(journal, list):
        raise Refusal("journal: should be a list in [ ].")
    with _refusals_reworded(r"mean “voyages”\?$", "mean “voyage”?"):
        campaign = with_ids(validated(Campaign, tree | {"format": FORMAT}))
    campaign = replace(
        campaign,
        zones=tuple(_on_its_old_path(zone, campaign.map.grid) for zone in campaign.zones),
        voyages=() if voyage is None else (_voyage(voyage, campaign, "voyage"),),
        journal=tuple(PastVoyage.of(_voyage(each, campaign, f"journal[{at}]")) for at, each in enumerate(journal)),
    )
    with _refusals_reworded(r"^voyages\[0\]", "voyage"):
        check(campaign)
    if campaign.voyages:
        # The one ship that flew was the ship in hand, whichever was selected.
        campaign = replace(campaign, selected_ship=campaign.voyages[0].ship_id)
    return with_weather_filed(_with_own_dice(campaign))
