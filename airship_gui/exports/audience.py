"""Whom an export is for. The players' version of anything is made from the players' campaign alone."""

from dataclasses import replace

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.players.view import players_campaign


def known_to(campaign: Campaign, players: bool) -> Campaign:
    """The campaign as its reader may know it: a new value with nothing cached, to send to another process."""
    return replace(players_campaign(campaign) if players else campaign)


def copy_name(players: bool) -> str:
    return "Players' copy" if players else "GM's copy"


def file_ending(what: str, players: bool, suffix: str) -> str:
    """What follows the campaign's name in a suggested file name."""
    return f" {what} ({'players' if players else 'GM only'}){suffix}"
