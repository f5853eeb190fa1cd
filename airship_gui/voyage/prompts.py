"""The two things that the engine stops for: a roll and a choice.

A prompt is never saved. It follows from the state and the world, so it is always up to date with the GM's edits.
"""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from airship_gui.rules.dice import D20, Dice, Edge, chances
from airship_gui.rules.figures import Figure
from airship_gui.rules.weather import Weather
from airship_gui.values import often_replaced
from airship_gui.voyage.events import Reason, Result, RollKind, Step

ChoiceKind: TypeAlias = Literal[
    "missed", "blown", "day_end", "hard_camp", "night", "threat", "falling", "stuck", "grounded", "landed"
]


@often_replaced
class Roll(NamedTuple):
    """Dice that the engine is waiting for. `weather` is what calls for a check or deals the damage.

    `bands` gives the least total for each result, highest first, and `lowest` is the result below them all.
    With no bands the total itself is the result. `best` is what a plan assumes; `then` resumes the voyage.
    """

    kind: RollKind
    dice: Dice
    then: Callable[[Result], Step]
    best: Result = "pass"
    bands: tuple[tuple[int, str], ...] = ()
    lowest: str = "fail"
    who: str = ""
    modifier: int = 0
    multiplier: int = 1
    dcs: tuple[Figure, ...] = ()
    sources: tuple[str, ...] = ()
    weather: Weather | None = None

    @property
    def is_check(self) -> bool:
        return bool(self.dcs)

    def total(self, rolled: int, bonus: int = 0) -> int:
        """From the sum of the dice, their own plus included."""
        return (rolled + self.modifier + bonus) * self.multiplier

    def result(self, total: int) -> Result:
        return next((name for least, name in self.bands if total >= least), self.lowest) if self.bands else total

    def chances(self, edge: Edge | None = None, bonus: int = 0) -> dict[Result, Fraction]:
        shares: dict[Result, Fraction] = defaultdict(Fraction)
        for rolled, chance in chances(self.dice, edge).items():
            shares[self.result(self.total(rolled, bonus))] += chance
        return dict(shares)


class Choice(NamedTuple):
    """A decision that the engine is waiting for. The first option is the one taken unattended."""

    kind: ChoiceKind
    options: dict[str, Step]
    reason: Reason | None = None

    @property
    def usual(self) -> Step:
        return next(iter(self.options.values()))


Prompt: TypeAlias = Roll | Choice


def never_resumed(result: Result) -> Step:
    """The `then` of a roll that is kept only for what it says."""
    raise AssertionError(f"a roll kept for its description was answered with {result}")


def check(
    kind: RollKind, who: str, modifier: int, dc: Figure, then: Callable[[Result], Step], sources: tuple[str, ...] = ()
) -> Roll:
    return Roll(
        kind, D20, then, bands=((int(dc.total), "pass"),), who=who, modifier=modifier, dcs=(dc,), sources=sources
    )


def quantity(kind: RollKind, dice: Dice, then: Callable[[int], Step]) -> Roll:
    return Roll(kind, dice, lambda result: then(int(result)), best=dice.least)
