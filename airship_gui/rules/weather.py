"""Kinds of weather, how they stack in one hex, and the checks that they call for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple, TypeAlias, get_args

from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from airship_gui.rules.dice import Dice
from airship_gui.rules.figures import Figure, Term
from airship_gui.rules.rulebook import Rulebook, Strength
from airship_gui.values import AnyCase, Bearing, Exact, number_text

WeatherKind: TypeAlias = Literal["clear", "cloudy", "fog", "wind", "thunderstorm", "vortex", "icing"]
Layer: TypeAlias = Literal["cover", "wind", "thunderstorm", "vortex", "icing"]
WEATHER_KINDS: tuple[WeatherKind, ...] = get_args(WeatherKind)
LAYERS: tuple[Layer, ...] = get_args(Layer)
VORTEX_GUSTS_MPH = ("65–85", "86–110", "111–135", "136–165", "166–200", "over 200")
_COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")


def compass_point(bearing: Exact) -> str:
    return _COMPASS[int((2 * bearing + 45) // 90 % 8)]


def _one_message(given: object, read: ValidatorFunctionWrapHandler) -> object:
    try:
        return read(given)
    except ValidationError:
        raise ValueError("should be a bearing from 0 to 360, or head, tail or cross") from None


WindSource = Annotated[Bearing | Literal["head", "tail", "cross"], WrapValidator(_one_message), AnyCase]


@dataclass(frozen=True)
class Weather:
    kind: Annotated[WeatherKind, AnyCase]
    strength: Annotated[Strength, AnyCase] | None = None
    from_: WindSource | None = None
    ef: Annotated[int, Field(ge=0, le=5)] | None = None

    def __post_init__(self) -> None:
        for key, value, owner in (
            ("strength", self.strength, "wind"),
            ("from", self.from_, "wind"),
            ("ef", self.ef, "vortex"),
        ):
            if (value is None) == (self.kind == owner):
                raise ValueError(f"{self.kind} needs “{key}”" if value is None else f"{self.kind} takes no “{key}”")

    @property
    def layer(self) -> Layer:
        match self.kind:
            case "clear" | "cloudy" | "fog":
                return "cover"
            case kind:
                return kind

    def __str__(self) -> str:
        if self.kind == "vortex":
            return f"vortex EF{self.ef}"
        if self.from_ is None:
            return "clear sky" if self.kind == "clear" else self.kind
        if isinstance(self.from_, str):
            return f"{self.strength} {self.from_}wind"
        source = f"{number_text(self.from_)}°" if self.from_ % 45 else compass_point(self.from_)
        return f"{self.strength} wind from {source}"


class Sky(NamedTuple):
    """The weather of one hex at one time: at most one from each layer, and the id of the zone behind each.

    `covered` is the weather, with its zone's id, that would show if no zone were hidden from the players.
    """

    cover: Weather | None = None
    wind: Weather | None = None
    thunderstorm: Weather | None = None
    vortex: Weather | None = None
    icing: Weather | None = None
    zone_ids: tuple[str, ...] = ("",) * len(LAYERS)
    covered: tuple[tuple[Weather, str], ...] = ()

    @property
    def weathers(self) -> list[Weather]:
        return [weather for weather in self[:5] if weather]

    @property
    def forbids_camp(self) -> bool:
        return bool(self.thunderstorm or self.vortex or self.icing)

    def sources(self, *layers: Layer) -> tuple[str, ...]:
        return tuple(zone for layer in layers if (zone := self.zone_ids[LAYERS.index(layer)]))


def uppermost(weathers: Sequence[Weather]) -> list[Weather]:
    """The last one given of each layer, in the order of the layers."""
    top = {weather.layer: weather for weather in weathers}
    return [top[layer] for layer in LAYERS if layer in top]


def piloting_dc(book: Rulebook, name: str, proficient: bool, *terms: Term) -> Figure:
    unskilled = Term("no proficiency", 0 if proficient else book.unskilled_penalty, "proficiency")
    return Figure(name, terms[:1]).plus(*terms[1:], unskilled)


def vortex_dc(book: Rulebook, ef: int, proficient: bool) -> Figure:
    strength = Term(f"EF{ef}", ef * book.vortex_dc_per_ef, "vortex")
    return piloting_dc(book, "DC", proficient, Term("a vortex", book.vortex_dc, "vortex"), strength)


def vortex_damage(book: Rulebook, ef: int) -> Dice:
    return book.vortex_damage._replace(number=book.vortex_damage.number + ef)


def icing_dc(book: Rulebook) -> Figure:
    return Figure("DC", (Term("icing", book.icing_dc, "icing"),))
