"""How long work says how far it has got, and how it is stopped."""

from collections.abc import Callable
from typing import TypeAlias

# Called often, with the share done. It stops the work by raising.
Progress: TypeAlias = Callable[[float], None]


def no_progress(share: float) -> None:
    """For work that nobody follows or cancels."""


def part_of(progress: Progress, index: int, count: int) -> Progress:
    """The progress for one of `count` equal parts of the work."""
    return lambda share: progress((index + share) / count)
