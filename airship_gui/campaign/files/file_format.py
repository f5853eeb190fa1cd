"""A campaign to and from the bytes of an .airship file."""

from typing import Any

from pydantic import ValidationError

from airship_gui.campaign.campaign import FORMAT, Campaign
from airship_gui.campaign.consistency import check, check_zone_count, with_ids
from airship_gui.campaign.days_ahead import with_days_ahead
from airship_gui.campaign.files.complaints import quoted, suggestion, validated
from airship_gui.campaign.files.json_text import LONG_PACKED, NOT_A_CAMPAIGN, check_size, read_tree
from airship_gui.campaign.files.picture_header import check_picture
from airship_gui.campaign.files.schema import whole_tree
from airship_gui.campaign.files.writer import Written, written
from airship_gui.collector import collector_paused
from airship_gui.errors import Refusal
from airship_gui.rules.rulebook import default_entries

_last: tuple[Campaign, Written] | None = None


def _check_format(tree: dict[str, Any]) -> None:
    if "format" not in tree:
        if not isinstance(tree.get("map"), dict):
            raise Refusal(NOT_A_CAMPAIGN)
        raise Refusal(f'“format” is missing. A campaign starts with "format": {FORMAT}.')
    given = tree["format"]
    if type(given) in (int, float) and given > FORMAT:
        raise Refusal(
            f"It is in format {quoted(given)}, from a newer Airship Navigator, and this one reads format {FORMAT}. "
            "Update the program to open it."
        )
    if given not in (1, FORMAT) or given is True:
        raise Refusal(f"format: should be the number {FORMAT}, not {quoted(given)}.")


def _check_house_keys(rules: object) -> None:
    house = rules.get("house") if isinstance(rules, dict) else None
    for key in house if isinstance(house, dict) else ():
        if key not in default_entries():
            raise Refusal(f"rules.house: there is no rule called {quoted(key)}.{suggestion(key, default_entries())}")


def _campaign_of(tree: dict[str, Any]) -> Campaign:
    _check_format(tree)
    _check_house_keys(tree.get("rules"))
    if isinstance(zones := tree.get("zones"), list):
        check_zone_count(len(zones))
    if tree["format"] == FORMAT:
        campaign = with_ids(validated(Campaign, tree))
        check(campaign)
        campaign = with_days_ahead(campaign)
    else:
        from airship_gui.campaign.files import format_1

        campaign = format_1.read(tree)
    if campaign.map.picture:
        check_picture(campaign.map.picture)
    # Built now that the file is known to be sound, and before two threads can share them.
    fog = campaign.fog
    for region in (fog.revealed, fog.by_hand, campaign.route_limits.no_fly, *(zone.runs for zone in campaign.zones)):
        _ = region.box
    return campaign


def decode(data: bytes) -> Campaign:
    with collector_paused():
        try:
            return _campaign_of(read_tree(data))
        except Refusal as refusal:
            # Its traceback holds all that was read, which must be gone before the collector is back.
            cause = str(refusal)
    raise Refusal(cause)


def _bytes_of_the_past(campaign: Campaign) -> int:
    """Those that the reader sets aside, less the room for the label that it leaves for each."""
    texts = [entry.packed.text for entry in campaign.journal] + [batch.packed.text for batch in campaign.past_weather]
    return sum(len(text) - 8 for text in texts if len(text) >= LONG_PACKED)


def encode(campaign: Campaign) -> bytes:
    """The same bytes for the same campaign. It refuses one that `decode` would refuse."""
    global _last
    sound, last = _last or (None, None)
    try:
        text = written(campaign, last)
    except ValidationError:
        # Only the whole reader can name the place.
        _campaign_of(whole_tree(campaign))
        raise
    check(with_ids(campaign), sound)
    size, picture = sum(map(len, text.pieces)), campaign.map.picture
    check_size(size, size - len(picture.base64 if picture else "") - _bytes_of_the_past(campaign), text.values)
    _last = campaign, text
    return b"".join((*text.pieces, b"\n"))
