"""How a table plays: which dice it rolls, which the players see, and what pauses the flight."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from airship_gui.rules.weather_kinds import KindId, Kinds
from airship_gui.values import AnyCase
from airship_gui.voyage.events import FixedRoll, RollKind

Pause: TypeAlias = Literal["note", "stop", "fuel", "stall", "ice", "weather", "hazard", "watch", "morning"]

LOOKOUTS = "lookouts"
# The check of each kind of weather is a group of its own, under the name of its roll.
_FIXED_GROUPS: dict[str, tuple[FixedRoll, ...]] = {
    "maneuvers": ("takeoff", "landing", "abort_check", "traffic"),
    "hazards": ("hazard", "gust", "other_pilot"),
    "damage": ("damage",),
    "repair": ("repair", "mend"),
    "time": ("delay", "repair_time"),
    LOOKOUTS: ("perception",),
}
_GROUP_OF: dict[RollKind, str] = {kind: group for group, kinds in _FIXED_GROUPS.items() for kind in kinds}
_GROUP_OF["thaw"] = "icing"


def group_of(roll: RollKind) -> str:
    return _GROUP_OF.get(roll, roll)


def roll_groups(kinds: Kinds) -> list[str]:
    first, *others = _FIXED_GROUPS
    return [first, *kinds.by_roll, *others]


def taken_names(kinds: Kinds) -> set[str]:
    """What a new kind of weather may not have as its id, since its check goes by that."""
    return {*kinds, *roll_groups(kinds), *_GROUP_OF}


@dataclass(frozen=True)
class Table:
    """`asks` and `hidden_rolls` are groups of rolls. Play always pauses when a person is hurt."""

    asks: tuple[KindId, ...] = ()
    hidden_rolls: tuple[KindId, ...] = ()
    pauses: tuple[Annotated[Pause, AnyCase], ...] = ("note", "stop", "fuel", "stall")
