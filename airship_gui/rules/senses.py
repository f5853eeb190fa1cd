"""What weather and speed do to Perception, Stealth and sight."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from airship_gui.rules.dice import Edge, net_edge
from airship_gui.rules.rulebook import Rulebook
from airship_gui.rules.weather import Weather
from airship_gui.values import Exact

Cause: TypeAlias = Weather | Literal["headwind", "speed"]


class Sense(NamedTuple):
    helped_by: tuple[Cause, ...] = ()
    hindered_by: tuple[Cause, ...] = ()

    @property
    def edge(self) -> Edge | None:
        return net_edge(bool(self.helped_by), bool(self.hindered_by))


class Senses(NamedTuple):
    """`spotting` is Perception of Medium and smaller things on the ground."""

    perception: Sense
    spotting: Sense
    stealth: Sense


def senses(book: Rulebook, weathers: Sequence[Weather], headwind: bool, ground_speed: Exact, goggles: bool) -> Senses:
    def sense(edges: list[Edge | None], *hindrances: Cause) -> Sense:
        pairs = list(zip(weathers, edges, strict=True))
        helps, hinders = ([each for each, edge in pairs if edge == side] for side in ("advantage", "disadvantage"))
        return Sense(tuple(helps), (*hinders, *hindrances))

    rows = [book.kinds[weather.kind] for weather in weathers]
    wind: list[Cause] = ["headwind"] if headwind and not goggles else []
    blur: list[Cause] = ["speed"] if ground_speed >= book.blur_speed else []
    seeing = [row.perception for row in rows]
    return Senses(sense(seeing, *wind), sense(seeing, *wind, *blur), sense([row.stealth for row in rows]))


def sight(book: Rulebook, usual: int, weathers: Sequence[Weather]) -> int:
    """How many hexes a ship sees, where it would see `usual` under an unpainted sky."""
    return max(0, usual + sum(book.kinds[weather.kind].sight for weather in weathers))
