"""Two small caches: one bounded by size, one keyed by identity."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

K = TypeVar("K")
D = TypeVar("D")
V = TypeVar("V")


class SizedCache(Generic[V]):
    """A cache that forgets what was used longest ago once its values weigh more than `most_bytes`."""

    def __init__(self, most_bytes: int, weigh: Callable[[V], int]) -> None:
        self._room, self._weigh = most_bytes, weigh
        self._values: OrderedDict[Hashable, V] = OrderedDict()

    def get(self, key: Hashable, make: Callable[[], V]) -> V:
        if (value := self._values.get(key)) is not None:
            self._values.move_to_end(key)
            return value
        value = self._values[key] = make()
        self._room -= self._weigh(value)
        while self._room < 0 and len(self._values) > 1:
            self._room += self._weigh(self._values.popitem(last=False)[1])
        return value


def by_identity(work: Callable[[K, D], V]) -> Callable[[K, D], V]:
    """Remembers the last few answers for a big immutable value, without the cost of hashing it."""
    latest: list[tuple[K, D, V]] = []

    def remembered(value: K, detail: D) -> V:
        for known, known_detail, answer in latest:
            if known is value and known_detail == detail:
                return answer
        latest[:] = [(value, detail, work(value, detail)), *latest[:3]]
        return latest[0][2]

    return remembered
