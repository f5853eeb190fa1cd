"""An encounter table: its rows, and where and how often it is rolled."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, Field, TypeAdapter

from airship_gui.bundled import read_table
from airship_gui.hexes.grid import Hex
from airship_gui.hexes.region import Region
from airship_gui.rules.dice import Dice, chances
from airship_gui.rules.dice_sums import DiceSum
from airship_gui.rules.weather_kinds import KindId
from airship_gui.values import AnyCase, Exact
from airship_gui.world.terrain import TerrainName
from airship_gui.world.world import World

MOST_TABLES, MOST_ROWS, MOST_NAME, MOST_TEXT, MOST_WEIGHT, MOST_TOTAL = 200, 1000, 80, 2000, 10_000, 200
# One that is "called" is rolled only by another table, or by the GM.
Rolled: TypeAlias = Literal["aloft", "camp", "both", "called"]
Hours: TypeAlias = Literal["any", "day", "night"]
_Total = Annotated[int, Field(ge=0, le=MOST_WEIGHT)]
_NO_ENCOUNTER = {"", "nothing", "none", "no encounter", "no encounters", "nothing happens", "no event"}


@dataclass(frozen=True)
class TableRow:
    """On a table with dice it has a `range` of totals, both ends included. On any other it has a `weight`."""

    text: Annotated[str, Field(min_length=1, max_length=MOST_TEXT)]
    weight: Annotated[int, Field(ge=1, le=MOST_WEIGHT)] = 1
    range: tuple[_Total, _Total] | None = None

    @property
    def is_nothing(self) -> bool:
        return self.text.casefold().strip(" .-–—") in _NO_ENCOUNTER


def range_text(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def table_dice(text: str) -> DiceSum:
    dice = DiceSum.parse(text)
    if dice is None or dice.least < 0 or dice.most > MOST_TOTAL or any(sign < 0 for sign, _ in dice.terms):
        raise ValueError(f"a table's dice should be such as d20, 2d6 or d12 + d8, and reach at most {MOST_TOTAL}")
    return dice


def _chances(dice: DiceSum) -> dict[int, float]:
    totals = {0: 1.0}
    for _, term in dice.terms:
        added: dict[int, float] = defaultdict(float)
        for more, chance in (chances(term) if isinstance(term, Dice) else {term: 1}).items():
            for total, so_far in totals.items():
                added[total + more] += so_far * float(chance)
        totals = added
    return totals


def _check_ranges(dice: DiceSum, rows: Sequence[TableRow]) -> None:
    """Every total that the dice can give should have exactly one row."""
    due, last = dice.least, ""
    for (low, high), text in sorted((row.range, row.text) for row in rows if row.range):
        named = f"“{range_text(low, high)} {text[:30]}”"
        if low > high:
            raise ValueError(f"the range of {named} runs backwards")
        if low < dice.least or high > dice.most:
            raise ValueError(f"{named} is beyond {dice}, which gives {dice.least} to {dice.most}")
        if low < due:
            raise ValueError(f"there is an overlap: {last} and {named} both have {range_text(low, min(high, due - 1))}")
        if low > due:
            raise ValueError(f"there is a gap: no row has {range_text(due, low - 1)}, before {named}")
        due, last = high + 1, named
    if due <= dice.most:
        raise ValueError(f"there is a gap: no row has {range_text(due, dice.most)} on {dice}, after {last}")


@dataclass(frozen=True, kw_only=True)
class EncounterTable:
    """It is rolled `chance[0]` times in `chance[1]`, for each hex entered or each watch of a camp.

    With no `terrain`, `weather` or `region` it applies in any. An empty region is nowhere.
    """

    name: Annotated[str, Field(max_length=MOST_NAME)]
    dice: Annotated[str, Field(max_length=MOST_NAME), AfterValidator(lambda text: str(table_dice(text)))] | None = None
    rows: Annotated[tuple[TableRow, ...], Field(min_length=1, max_length=MOST_ROWS)]
    rolled: Annotated[Rolled, AnyCase] = "aloft"
    chance: tuple[_Total, _Total] = (1, 12)
    hours: Annotated[Hours, AnyCase] = "any"
    terrain: tuple[TerrainName, ...] = ()
    weather: tuple[KindId, ...] = ()
    region: Region | None = None

    def __post_init__(self) -> None:
        if not self.name.strip() or {"[", "]"} & set(self.name):
            raise ValueError("a table needs a name, with no square brackets in it")
        if self.chance[0] > self.chance[1] or not self.chance[1]:
            raise ValueError("a chance should be such as 1 in 6, with the first number no more than the second")
        if any((row.range is None) != (self.dice is None) or (row.range and row.weight != 1) for row in self.rows):
            raise ValueError(
                "either a table has dice and each row a range, or it has no dice and its rows have weights"
            )
        if self.dice:
            _check_ranges(table_dice(self.dice), self.rows)

    @cached_property
    def shares(self) -> list[float]:
        """The chance of each row."""
        if not self.dice:
            whole = sum(row.weight for row in self.rows)
            return [row.weight / whole for row in self.rows]
        totals = _chances(table_dice(self.dice))
        ranges = (row.range for row in self.rows if row.range)
        return [sum(totals[total] for total in range(low, high + 1)) for low, high in ranges]

    @cached_property
    def encounter_chance(self) -> float:
        """That one hex or watch where it applies has an encounter."""
        something = sum(share for row, share in zip(self.rows, self.shares, strict=True) if not row.is_nothing)
        return something * self.chance[0] / self.chance[1]

    def applies(self, world: World, hex: Hex, clock: Exact, aloft: bool) -> bool:
        """To a ship that is entering a hex or, on the ground, beginning a watch."""
        if self.rolled not in ("both", "aloft" if aloft else "camp"):
            return False
        if self.hours != "any" and (self.hours == "night") != world.book.calendar.is_dark(clock):
            return False
        if self.region is not None and hex not in self.region:
            return False
        if self.terrain and world.map.terrain[hex] not in self.terrain:
            return False
        sky = world.forecast.sky(hex, clock)
        return not self.weather or any(weather.kind in self.weather for weather in sky.weathers)


Tables: TypeAlias = tuple[EncounterTable, ...]


def name_key(name: str) -> str:
    return " ".join(name.casefold().split())


def table_named(tables: Tables, name: str) -> EncounterTable | None:
    return next((table for table in tables if name_key(table.name) == name_key(name)), None)


@cache
def sample_tables() -> Tables:
    return TypeAdapter(Tables).validate_python(read_table("encounters")["tables"])
