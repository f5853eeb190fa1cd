"""Lets a panel skip a refresh when the parts of the campaign that it shows are the very same objects."""


class Changes:
    def __init__(self) -> None:
        self._seen: tuple[object, ...] | None = None

    def changed(self, *parts: object) -> bool:
        """Tuples and other large values are compared by identity, numbers and text by value."""
        seen, self._seen = self._seen, parts
        return seen is None or not all(
            old is new or (isinstance(new, int | str) and old == new) for old, new in zip(seen, parts, strict=True)
        )
