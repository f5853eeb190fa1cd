"""How long work says how far it has got, and how it is stopped."""

from collections.abc import Callable
from typing import TypeAlias

# Called often, with the share done. It stops the work by raising.
Watch: TypeAlias = Callable[[float], None]


def unwatched(share: float) -> None:
    """For work that nobody follows or cancels."""


def part_of(watch: Watch, index: int, count: int) -> Watch:
    """The watch for one of `count` equal parts of the work."""
    return lambda share: watch((index + share) / count)
