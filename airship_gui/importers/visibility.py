"""What the players will see of an imported map and what is hidden from them, by layer."""

from collections import Counter
from typing import NamedTuple

HEADINGS = ("Layer", "Players see", "Hidden")
_EXAMPLES = 5
_PLURALS = {"hex": "hexes", "place": "places", "line": "lines", "note": "notes"}


class Share:
    """The things of one layer that are shown, or those that are hidden."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._names: dict[str, None] = {}

    def add(self, thing: str, name: str = "", count: int = 1) -> None:
        self._counts[thing] += count
        if name:
            self._names[name] = None

    @property
    def totals(self) -> dict[str, int]:
        return {plural: self._counts[thing] for thing, plural in _PLURALS.items()}

    def __str__(self) -> str:
        """As in "40 hexes, 2 places: Bree, Mill"."""
        counts = [(thing, self._counts[thing]) for thing in _PLURALS if self._counts[thing]]
        text = ", ".join(f"{count:,} {thing if count == 1 else _PLURALS[thing]}" for thing, count in counts)
        names = list(self._names)
        if len(names) > _EXAMPLES:
            names[_EXAMPLES:] = ["…"]
        return f"{text}: {', '.join(names)}" if names else text or "nothing"


class LayerVisibility(NamedTuple):
    layer: str
    shown: Share
    hidden: Share

    @property
    def cells(self) -> tuple[str, str, str]:
        """A row under `HEADINGS`."""
        return self.layer, str(self.shown), str(self.hidden)
