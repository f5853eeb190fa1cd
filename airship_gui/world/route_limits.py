"""Where the GM does not want a suggested route to go."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from airship_gui.hexes.region import NOWHERE, Region


@dataclass(frozen=True)
class RouteLimits:
    """`most_ef` is the strongest vortex allowed; −1 allows none."""

    no_fly: Region = NOWHERE
    most_ef: Annotated[int, Field(ge=-1, le=5)] = 5
    thunderstorms: bool = True
    icing: bool = True
