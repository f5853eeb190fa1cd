"""A kind of weather as a row of data. The printed kinds are such rows too, read from resources/weather.toml."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import AfterValidator, Field

from airship_gui.bundled import read_table
from airship_gui.rules.dice import Dice, Edge
from airship_gui.values import AnyCase

WeatherLook: TypeAlias = Literal["sun", "cloud", "fog", "wind", "frost", "storm", "vortex", "rain", "dust", "sparks"]
Skill: TypeAlias = Literal["piloting", "arcana"]
MOST_KINDS = 50
MOST_NAME = 60
MOST_EF = 5
MOST_SIGHT = 20
OWN_RULE = "weather:"


def _color(given: str) -> str:
    if len(given) != 7 or given[0] != "#" or given[1:].strip("0123456789abcdef"):
        raise ValueError("should be a color such as “#c9a35c”")
    return given


KindId = Annotated[str, Field(min_length=1, max_length=40), AnyCase]
_Figure = Annotated[int, Field(ge=0, le=100)]


@dataclass(frozen=True)
class Effect:
    """What passing or failing a check does. Damage has one more die for each EF; speed lasts until the next reading."""

    damage: Dice | None = None
    speed_percent: Annotated[int, Field(ge=0, le=1000)] = 100
    ice: Annotated[Literal["add", "clear"], AnyCase] | None = None


@dataclass(frozen=True, kw_only=True)
class WeatherCheck:
    """A skill against a DC, or a die that fails on a face or under."""

    every: Annotated[Literal["hex", "hour"], AnyCase] = "hex"
    name: Annotated[str, Field(max_length=MOST_NAME)] = ""
    skill: Annotated[Skill, AnyCase] | None = None
    dc: _Figure | None = None
    dc_per_ef: _Figure = 0
    die: Dice | None = None
    fails_on: Annotated[int, Field(ge=0, le=10_000)] | None = None
    pass_: Effect = Effect()
    fail: Effect = Effect()

    def __post_init__(self) -> None:
        given = [each is not None for each in (self.skill, self.dc, self.die, self.fails_on)]
        if given not in ([True, True, False, False], [False, False, True, True]):
            raise ValueError("a check needs either “skill” and “dc”, or “die” and “fails_on”")

    @cached_property
    def changes_ice(self) -> bool:
        return bool(self.pass_.ice or self.fail.ice)

    def effect(self, passed: bool) -> Effect:
        return self.pass_ if passed else self.fail


@dataclass(frozen=True, kw_only=True)
class WeatherKind:
    """A zone of a kind that `blows` has a strength and a direction, and one of a kind that `has_ef` an EF number."""

    kind: KindId
    name: Annotated[str, Field(min_length=1, max_length=MOST_NAME)]
    speed: Annotated[int, Field(ge=-1000, le=1000)] = 0
    check: WeatherCheck | None = None
    perception: Annotated[Edge, AnyCase] | None = None
    stealth: Annotated[Edge, AnyCase] | None = None
    sight: Annotated[int, Field(ge=-MOST_SIGHT, le=MOST_SIGHT)] = 0
    no_camp: bool = False
    reaches_ground: bool = False
    blows: bool = False
    has_ef: bool = False
    color: Annotated[str, AfterValidator(_color), AnyCase] = "#b98a4e"
    look: Annotated[WeatherLook, AnyCase] = "cloud"

    @property
    def layer(self) -> str:
        """A hex holds one weather from each layer."""
        return self.kind

    @property
    def rule(self) -> str:
        """The key of its explanation."""
        return f"{OWN_RULE}{self.kind}"

    @property
    def roll(self) -> str:
        """The name of its check in a log, and in the table's choice of dice."""
        return self.kind

    @property
    def noun(self) -> str:
        """Its name inside a sentence. A GM's own words keep their capitals."""
        return self.name

    @property
    def label(self) -> str:
        """Its name on a small button."""
        return self.name


@dataclass(frozen=True, kw_only=True)
class PrintedKind(WeatherKind):
    """A kind from the printed rules. The keys are explained in resources/weather.toml."""

    in_layer: str = ""
    rule_key: str = ""
    roll_key: str = ""
    short_name: str = ""

    @property
    def layer(self) -> str:
        return self.in_layer or self.kind

    @property
    def rule(self) -> str:
        return self.rule_key or self.kind

    @property
    def roll(self) -> str:
        return self.roll_key or self.kind

    @property
    def noun(self) -> str:
        return self.name.lower()

    @property
    def label(self) -> str:
        return self.short_name or self.name


class Kinds(dict[str, WeatherKind]):
    """A campaign's kinds by id, in the order of their checks. An old log may name a deleted one, which does nothing."""

    def __missing__(self, id: str) -> WeatherKind:
        return WeatherKind(kind=id, name=id.replace("_", " ").capitalize())

    @cached_property
    def places(self) -> dict[str, int]:
        return {id: at for at, id in enumerate(self)}

    @cached_property
    def layers(self) -> dict[str, int]:
        return {layer: at for at, layer in enumerate(dict.fromkeys(kind.layer for kind in self.values()))}

    @cached_property
    def by_roll(self) -> dict[str, WeatherKind]:
        """Those that have a check, by its name."""
        return {kind.roll: kind for kind in self.values() if kind.check}


@cache
def _printed_rows() -> dict[str, dict[str, Any]]:
    return read_table("weather")


def printed_kinds(figures: Mapping[str, Any]) -> list[PrintedKind]:
    """With these figures in place of the names in braces."""

    def filled(row: dict[str, Any]) -> dict[str, Any]:
        names = {key: value for key, value in row.items() if isinstance(value, str) and value.startswith("{")}
        return row | {key: figures[name.strip("{}")] for key, name in names.items()}

    def check(row: dict[str, Any]) -> WeatherCheck:
        rest = {key: value for key, value in filled(row).items() if key not in ("pass", "fail")}
        return WeatherCheck(**rest, pass_=Effect(**filled(row.get("pass", {}))), fail=Effect(**filled(row["fail"])))

    def kind(id: str, row: dict[str, Any]) -> PrintedKind:
        rest = {key: value for key, value in row.items() if key != "check"}
        return PrintedKind(kind=id, check=check(row["check"]) if "check" in row else None, **rest)

    return [kind(id, row) for id, row in _printed_rows().items()]
