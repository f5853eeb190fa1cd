"""Dice: their notation, their chances, and a seeded roller that is the same on every machine."""

import re
import secrets
from fractions import Fraction
from functools import cache
from hashlib import blake2b
from itertools import accumulate
from typing import Annotated, Literal, NamedTuple, Self, TypeAlias

from pydantic import Field, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from airship_gui.values import record

Edge: TypeAlias = Literal["advantage", "disadvantage"]
MOST_DICE = MOST_SIDES = MOST_PLUS = 100
# JSON readers that use doubles keep every whole number up to here.
MOST_SEED = 2**53 - 1


class Dice(NamedTuple):
    number: int
    sides: int
    plus: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        found = re.fullmatch(r"([0-9]{0,9})d([0-9]{1,9}|%)(?:\+([0-9]{1,9}))?", "".join(text.lower().split()))
        if not found:
            raise ValueError("should be dice such as 3d12 or 1d4+1")
        dice = cls(int(found[1] or 1), 100 if found[2] == "%" else int(found[2]), int(found[3] or 0))
        if not (1 <= dice.number <= MOST_DICE and 1 <= dice.sides <= MOST_SIDES and dice.plus <= MOST_PLUS):
            raise ValueError(f"should be 1 to {MOST_DICE} dice of 1 to {MOST_SIDES} sides, plus at most {MOST_PLUS}")
        return dice

    def __str__(self) -> str:
        return f"{self.number if self.number != 1 else ''}d{self.sides}{f'+{self.plus}' if self.plus else ''}"

    @property
    def least(self) -> int:
        return self.number + self.plus

    @property
    def most(self) -> int:
        return self.number * self.sides + self.plus

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_after_validator_function(
            cls.parse, core_schema.str_schema(), serialization=core_schema.plain_serializer_function_ser_schema(str)
        )


D20 = Dice(1, 20)
D100 = Dice(1, 100)


def net_edge(advantage: bool, disadvantage: bool) -> Edge | None:
    """Any advantage and any disadvantage cancel."""
    return None if advantage == disadvantage else "advantage" if advantage else "disadvantage"


@cache
def chances(dice: Dice, edge: Edge | None = None) -> dict[int, Fraction]:
    """The chance of each total. An edge rolls one die twice and keeps the better or the worse."""
    if edge:
        ways = list(range(1, 2 * dice.sides, 2))[:: 1 if edge == "advantage" else -1]
    else:
        ways = [1]
        for _ in range(dice.number):
            # One more die: each total sums a window of the last ones, which is a difference of running sums.
            running = list(accumulate([0] * dice.sides + ways + [0] * (dice.sides - 1)))
            ways = [high - low for low, high in zip(running, running[dice.sides :], strict=False)]
    every = sum(ways)
    return {total: Fraction(count, every) for total, count in enumerate(ways, dice.least)}


@record
class Roller(NamedTuple):
    """A place in an endless, seeded run of dice. Going back to a place gives the same faces again."""

    seed: Annotated[int, Field(ge=0, le=MOST_SEED)] = 0
    position: Annotated[int, Field(ge=0, le=MOST_SEED)] = 0

    @classmethod
    def fresh(cls) -> "Roller":
        return cls(secrets.randbelow(10**9))

    def branch(self, name: str) -> "Roller":
        """Other dice, which follow from this seed and a name."""
        digest = blake2b(f"{self.seed}:{name}".encode(errors="replace"), digest_size=6).digest()
        return Roller(int.from_bytes(digest))

    def roll(self, number: int, sides: int) -> tuple[tuple[int, ...], "Roller"]:
        end = self.position + number
        digests = (blake2b(b"%d:%d" % (self.seed, at), digest_size=8).digest() for at in range(self.position, end))
        return tuple(int.from_bytes(digest) % sides + 1 for digest in digests), Roller(self.seed, end)
