"""Airfields: built runways, or a wilderness clearing."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from airship_gui.hexes.grid import Hex
from airship_gui.rules.maneuvers import GroundFlaw, Runway
from airship_gui.values import AnyCase, Exact, Name, NoticeDc
from airship_gui.world.clearing import clear_runs

_Feet = Annotated[float, Field(ge=-50_000, le=50_000)]


@dataclass(frozen=True)
class Clearing:
    """An outline in feet, x east and y south."""

    outline: Annotated[tuple[tuple[_Feet, _Feet], ...], Field(min_length=3, max_length=200)]
    ground: tuple[Annotated[GroundFlaw, AnyCase], ...] = ()


@dataclass(frozen=True, kw_only=True)
class Airfield:
    id: Name = ""
    name: Name
    hex: Hex
    runways: Annotated[tuple[Runway, ...], Field(max_length=50)] = ()
    clearing: Clearing | None = None
    sells_fuel: bool = True
    hidden: bool = False
    notice_dc: NoticeDc | None = None

    def __post_init__(self) -> None:
        if not self.runways and not self.clearing:
            raise ValueError("an airfield needs a runway or a clearing")

    def runways_for(self, width_ft: Exact) -> tuple[Runway, ...]:
        """The built runways, then the clearing's longest run on each heading for a ship this wide."""
        if not self.clearing:
            return self.runways
        runs = clear_runs(self.clearing.outline, float(width_ft))
        return (*self.runways, *(Runway(run.length_ft, run.heading, self.clearing.ground) for run in runs))
