"""The weather of a zone, how weathers stack in one hex, and the figures of their checks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from airship_gui.rules.dice import Dice
from airship_gui.rules.figures import Figure, Term
from airship_gui.rules.rulebook import Rulebook, Strength
from airship_gui.rules.weather_kinds import MOST_EF, KindId, Kinds, WeatherCheck
from airship_gui.values import AnyCase, Bearing

GUSTS_MPH = ("65–85", "86–110", "111–135", "136–165", "166–200", "over 200")


def _one_message(given: object, read: ValidatorFunctionWrapHandler) -> object:
    try:
        return read(given)
    except ValidationError:
        raise ValueError("should be a bearing from 0 to 360, or head, tail or cross") from None


WindSource = Annotated[Bearing | Literal["head", "tail", "cross"], WrapValidator(_one_message), AnyCase]


@dataclass(frozen=True)
class Weather:
    """A kind of weather, with the strength and direction or the EF number that its row asks for."""

    kind: KindId
    strength: Annotated[Strength, AnyCase] | None = None
    from_: WindSource | None = None
    ef: Annotated[int, Field(ge=0, le=MOST_EF)] | None = None


class ZoneWeather(NamedTuple):
    """A weather, with the id of the zone behind it."""

    weather: Weather
    zone: str = ""
    hidden: bool = False


class DueCheck(NamedTuple):
    """A check that a sky calls for. `place` is its kind's place in the order of checks."""

    place: int
    check: WeatherCheck
    weather: Weather
    zone: str


def uppermost(kinds: Kinds, stack: Iterable[ZoneWeather]) -> list[ZoneWeather]:
    """The last one given of each layer, in the order of the kinds."""
    top = {kinds[each.weather.kind].layer: each for each in stack}
    return sorted(top.values(), key=lambda each: kinds.places.get(each.weather.kind, len(kinds)))


class Sky:
    """The weather of one hex at one time, from a stack of zones with the winning ones last.

    `shown` is what there would be if no zone were hidden from the players.
    """

    def __init__(self, kinds: Kinds, stack: Sequence[ZoneWeather] = ()) -> None:
        self.top = uppermost(kinds, stack)
        self.shown = uppermost(kinds, (each for each in stack if not each.hidden))
        self.weathers = tuple(each.weather for each in self.top)
        rows = [(kinds[each.weather.kind], each) for each in self.top]
        self.winds = tuple(each.weather for row, each in rows if row.blows)
        self.pushing = tuple(each for row, each in rows if row.blows or row.speed)
        self.against_camp = tuple(each.zone for row, each in rows if row.no_camp)
        self.checks = tuple(
            DueCheck(kinds.places[row.kind], row.check, each.weather, each.zone) for row, each in rows if row.check
        )

    def sources(self, *weathers: Weather | None) -> tuple[str, ...]:
        """The ids of the zones behind those of the weathers that are here."""
        return tuple(each.zone for each in self.top if each.weather in weathers)


FAIR = Sky(Kinds())


def piloting_dc(book: Rulebook, name: str, proficient: bool, *terms: Term) -> Figure:
    unskilled = Term("no proficiency", 0 if proficient else book.unskilled_penalty, "proficiency")
    return Figure(name, terms[:1]).plus(*terms[1:], unskilled)


def check_dc(book: Rulebook, weather: Weather, proficient: bool = True) -> Figure:
    """Of a weather whose check is a skill's."""
    kind, ef = book.kinds[weather.kind], weather.ef or 0
    assert kind.check and kind.check.dc is not None
    terms = Term(kind.noun, kind.check.dc, kind.rule), Term(f"EF{ef}", ef * kind.check.dc_per_ef, kind.rule)
    return piloting_dc(book, "DC", proficient or kind.check.skill != "piloting", *terms)


def check_damage(book: Rulebook, weather: Weather, passed: bool = False) -> Dice | None:
    check = book.kinds[weather.kind].check
    dice = check.effect(passed).damage if check else None
    return dice._replace(number=dice.number + (weather.ef or 0)) if dice else None


def thaw_dc(book: Rulebook) -> Figure:
    """For a caster who tries to clear the ice outside any weather that makes it."""
    return Figure("DC", (Term("ice", book.icing_dc, "icing"),))
