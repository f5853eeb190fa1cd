"""The words, properties and faintness by which a GM marks a thing as secret in another tool."""

import re
from collections.abc import Mapping
from functools import lru_cache

# Anything fainter cannot be seen.
_LEAST_OPACITY = 0.02
_LONGEST = 500
# "GMNotes" is two words, and "DMs" is one.
_CAMEL_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_FOR_WHAT = r"(?:only|eyes|notes?|info|layers?|maps?|stuff|secrets?|view)"
_GM = (
    rf"(?:[gd] ?m|(?:game|dungeon) ?s? ?master|referee|storyteller|spielleiter)(?: ?s)?(?: ?{_FOR_WHAT})*"
    # These are also people in the world, as in "Lighthouse keeper".
    rf"|(?:keeper|judge|warden|narrator|ref)(?: ?s)? ?{_FOR_WHAT}"
)
_SECRET = (
    r"secret(?!ar|ion)\w*|spoiler\w*|hidden\w*|hide|private|invisible|concealed|confidential|unrevealed|undiscovered"
    r"|(?:not?|never|do ?not|don ?t) ?(?:for |to )?(?:the )?(?:players?|show|shown|reveal|revealed|visible|public)"
)
_NAMES_GM = re.compile(rf"\b(?:{_GM})\b")
_NAMES_SECRET = re.compile(rf"\b(?:{_GM}|{_SECRET})\b|^(?:keeper|judge)$")
_DENIAL = re.compile(r"\b(?:no|not|non|without) (?:secret|spoiler|hidden)s?\b|\bspoiler free\b")
_TAG = re.compile(r"[(\[{]([^()\[\]{}]*)[)\]}]|^([^:]*):|\s[-–—]\s([^-–—]*)$")
_WHOLE_TAG = re.compile(rf"(?:{_SECRET})(?: from (?:the )?players)?")
_SHOWS = re.compile(
    r"\b(?:visible|visibility|public|shown?|revealed|discovered|known)\b|^(?:for )?players?(?: can see)?$"
)
_SAYS_WHO = re.compile(r"\b(?:visibility|visible|audience|access|shown?|view|status|tags?|layer|type|class)\b")
_YES, _NO = ("true", "1", "1.0", "yes", "y", "on", "x"), ("false", "0", "0.0", "no", "n", "off", "none")


def _spaced(text: str) -> str:
    """Only the words, in lower case."""
    return " ".join(re.findall(r"[^\W\d_]+", _CAMEL_JOINT.sub(" ", text[:_LONGEST]).lower()))


def is_yes(value: str) -> bool:
    return value.strip().lower() in _YES


def is_no(value: str) -> bool:
    return value.strip().lower() in _NO


def is_invisible(opacity: float) -> bool:
    return opacity < _LEAST_OPACITY


@lru_cache(maxsize=4096)
def says_secret(category: str) -> bool:
    """For the name of a layer, class, group or tag."""
    return bool(_NAMES_SECRET.search(_DENIAL.sub("", _spaced(category))))


def says_fog_of_war(layer: str) -> bool:
    return bool(re.search(r"\b(?:fog ?of ?war|fo ?w)\b", _spaced(layer)))


def is_tagged_secret(name: str) -> bool:
    """For a thing's own name: "Lair (secret)" and "GM: ambush" are, but "Hidden Valley" is only a name."""
    tags = ("".join(groups) for groups in _TAG.findall(name[:_LONGEST]))
    return bool(_NAMES_GM.search(_spaced(name))) or any(_WHOLE_TAG.fullmatch(_spaced(tag)) for tag in tags)


def _property_hides(name: str, value: str) -> bool:
    if says_secret(name):
        # Other text, such as "GM notes", is about the thing, which may be public.
        return is_yes(value)
    if is_no(value):
        return bool(_SHOWS.search(_spaced(name)))
    return bool(_SAYS_WHO.search(_spaced(name))) and says_secret(value)


def properties_hide(properties: Mapping[str, str]) -> bool:
    """As do secret = true, visible to players = false and visibility = GM."""
    return any(_property_hides(name, value) for name, value in properties.items())
