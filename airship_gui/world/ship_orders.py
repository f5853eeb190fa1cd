"""Standing orders, under which a ship sets out and steers by itself."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from airship_gui.values import AnyCase, Name

OrdersKind: TypeAlias = Literal["course", "patrol", "pursue", "flee"]
CHASES: tuple[OrdersKind, ...] = ("pursue", "flee")


@dataclass(frozen=True)
class ShipOrders:
    """To fly its course once, to patrol it round and round, or to pursue or flee from the `ship` with that id."""

    kind: Annotated[OrdersKind, AnyCase] = "course"
    ship: Name = ""

    def __post_init__(self) -> None:
        if bool(self.ship) != (self.kind in CHASES):
            raise ValueError("“ship” should be given with orders to pursue or flee, and with no others")
