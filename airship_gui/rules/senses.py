"""What weather and speed do to Perception and Stealth."""

from typing import NamedTuple

from airship_gui.rules.dice import Edge, net_edge
from airship_gui.rules.rulebook import Rulebook
from airship_gui.rules.weather import Sky
from airship_gui.values import Exact


class Sense(NamedTuple):
    name: str
    helped_by: tuple[str, ...] = ()
    hindered_by: tuple[str, ...] = ()

    @property
    def edge(self) -> Edge | None:
        return net_edge(bool(self.helped_by), bool(self.hindered_by))

    @property
    def reasons(self) -> str:
        return " cancels ".join(", ".join(side) for side in (self.helped_by, self.hindered_by) if side)


def senses(book: Rulebook, sky: Sky, wind: Exact, ground_speed: Exact, goggles: bool) -> tuple[Sense, Sense, Sense]:
    """Perception, Perception of Medium and smaller things on the ground, and Stealth."""
    cover = sky.cover.kind if sky.cover else None
    helps = ("clear sky",) * (cover == "clear")
    hinders = ("fog",) * (cover == "fog") + ("headwind without goggles",) * (wind < 0 and not goggles)
    blur = ("speed",) * (ground_speed >= book.blur_speed)
    return (
        Sense("Perception", helps, hinders),
        Sense("Spotting small things below", helps, hinders + blur),
        Sense("Stealth", ("cloud",) * (cover == "cloudy")),
    )
