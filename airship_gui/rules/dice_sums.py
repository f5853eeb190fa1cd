"""Dice typed where an amount is asked for, such as 2d6 + 1d4 − 1, and rolling them."""

import re
from typing import NamedTuple, Self

from airship_gui.rules.dice import Dice, Roller
from airship_gui.values import Exact, number_text

_TERM = r"(?:[0-9]{0,9}d(?:[0-9]{1,9}|%)|[0-9]{1,9})"
_MOST_TERMS = 12


def _joined(terms: list[tuple[int, object]]) -> str:
    text = " ".join(f"{'−' if sign < 0 else '+'} {term}" for sign, term in terms)
    return text.removeprefix("+ ") if text.startswith("+") else f"−{text[2:]}"


class DiceSum(NamedTuple):
    """Each term is a sign, 1 or −1, with dice or a whole number."""

    terms: tuple[tuple[int, Dice | int], ...]

    @classmethod
    def parse(cls, text: str) -> Self | None:
        """None for text that is no sum with dice in it. Too many dice or sides are a `ValueError`."""
        text = re.sub(r"\s*([-+])\s*", r"\1", text.strip().lower().replace("−", "-"))
        if "d" not in text or not re.fullmatch(rf"[-+]?{_TERM}(?:[-+]{_TERM})*", text):
            return None
        found = re.findall(r"([-+]?)([^-+]+)", text)
        if len(found) > _MOST_TERMS:
            raise ValueError(f"should add up at most {_MOST_TERMS} dice and numbers")
        return cls(
            tuple((-1 if sign == "-" else 1, Dice.parse(term) if "d" in term else int(term)) for sign, term in found)
        )

    def __str__(self) -> str:
        return _joined(list(self.terms))

    def _ends(self) -> list[list[int]]:
        return [
            sorted((sign * term.least, sign * term.most)) if isinstance(term, Dice) else [sign * term] * 2
            for sign, term in self.terms
        ]

    @property
    def least(self) -> int:
        return sum(low for low, _ in self._ends())

    @property
    def most(self) -> int:
        return sum(high for _, high in self._ends())


class Throw:
    """The dice of one action. `roller` is where the campaign's dice then stand, and `working` tells what fell."""

    def __init__(self, roller: Roller | None) -> None:
        self.roller = roller or Roller()
        self.working = ""

    def signed(self, dice: DiceSum) -> int:
        fallen: list[tuple[int, int]] = []
        for sign, term in dice.terms:
            if isinstance(term, Dice):
                faces, self.roller = self.roller.roll(term.number, term.sides)
                fallen += [(sign, face) for face in faces]
            else:
                fallen.append((sign, term))
        total = sum(sign * number for sign, number in fallen)
        shown = f"{_joined(list(fallen))} = " if len(fallen) > 1 else ""
        self.working += f"{'; ' if self.working else ''}{dice}: {shown}{number_text(total)}"
        return total

    def amount(self, typed: Exact | DiceSum) -> Exact:
        """A number stands as it is. Dice that come to less than nothing are nothing, so damage never heals."""
        return max(0, self.signed(typed)) if isinstance(typed, DiceSum) else typed
