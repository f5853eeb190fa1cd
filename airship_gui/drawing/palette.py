"""The colours of everything on the map but its terrain."""

from functools import lru_cache

from PySide6.QtGui import QColor

from airship_gui.rules.maneuvers import Fit

FIT_COLORS: dict[Fit, str] = {"normal": "#6fc28f", "short": "#f2b441", "too short": "#ee7266"}

INK = "#2b2620"
PAPER = "#fbf7ea"
BRASS = "#e2a846"
COURSE = "#c8500f"
# The navigator's alternatives, by the first goal that each is the best for. White lettering reads on all three.
GOAL_COLORS = {"fastest": "#1f6fd6", "safest": "#17854a", "cheapest": "#b0339c"}
DANGER = "#c9302a"
LIGHTNING = "#43318f"
WIND = "#23a898"
SPARK = "#ffe066"
SEA_INK = "#3f6579"
FOG_OF_WAR = "#2d333d"
VEIL_OPACITY = 0.3
BEACH = "#efe6c3"
# Shallows, open sea and the deep.
SEA_SHADES = ("#bad8dc", "#a8cbd6", "#9ac0d0")
# Six bands of hours, then what is out of range; the one-way range, then there and back.
REACH_COLORS = ("#1fa66a", "#7fc24a", "#e3d534", "#f2a52e", "#e8682f", "#b8336a", "#2d333d")
REACH_OPACITY = 0.36
RANGE_INKS = ("#7d1744", "#0d5c3a")
BACKDROP = "#1b1f26"


def faded(color: str | QColor, opacity: float) -> QColor:
    result = QColor(color)
    result.setAlphaF(min(max(opacity, 0), 1))
    return result


def mixed(color: str, other: str, share: float) -> str:
    """`share` of the way from one colour to the other."""
    first, second = QColor(color).rgb().to_bytes(4)[1:], QColor(other).rgb().to_bytes(4)[1:]
    return "#" + bytes(round(a + (b - a) * share) for a, b in zip(first, second, strict=True)).hex()


@lru_cache(maxsize=256)
def dark_shade(color: str) -> str:
    """Of a weather's color, for its outlines and its name."""
    given = QColor(color)
    saturation, lightness = min(1, given.hslSaturationF() * 1.05), min(given.lightnessF() * 0.62, 0.37)
    return QColor.fromHslF(max(given.hslHueF(), 0), saturation, lightness).name()
