"""Campaigns with several ships under orders, for tests."""

from dataclasses import replace
from random import Random

from airship_gui.campaign.campaign import Fog
from airship_gui.campaign.days_ahead import with_climate
from airship_gui.campaign.playing import play
from airship_gui.campaign.playing.happenings import held_happening, with_usual_answers
from airship_gui.hexes.region import Region
from airship_gui.rules.weather import Weather
from airship_gui.voyage.prompts import Choice
from airship_gui.world.climate import Climate
from airship_gui.world.hex_map import Place
from airship_gui.world.notes import Note
from airship_gui.world.ship_orders import ShipOrders
from airship_gui.world.ships import Person, Wait
from airship_gui.world.zones import Zone
from tests.builders import ACE, make_campaign, make_field, make_map, make_ship, make_table

PURSUE, FLEE, PATROL = ShipOrders("pursue", "wren"), ShipOrders("flee", "wren"), ShipOrders("patrol")


def lookout(perception):
    return Person("Pip", perception=perception)


def other(*waypoints, **changes):
    """The Gull, which makes no rolls and flies through the night."""
    usual = {"id": "gull", "name": "Gull", "night": "fly", "scripted": True, "orders": ShipOrders()}
    return make_ship(*waypoints, **usual | changes)


def open_sky(*others, crew=(ACE,), start=(4, 4), end=(14, 4), **wren):
    """Wren crosses a plain at a hex an hour."""
    ship = make_ship(start, end, **{"crew": crew, "night": "fly"} | wren)
    return replace(make_campaign(), map=make_map(*["." * 24] * 9), ships=(ship, *others))


def bank(kind, first, last):
    """Weather over whole columns."""
    return Zone(id=kind, weather=Weather(kind), runs=Region.of_runs((row, first, last) for row in range(9)))


def hunt(seed):
    """Five ships, one under each kind of orders, among cloud, fog and hidden sites."""
    pick = Random(seed).choice

    def ship(id, orders, *waypoints):
        figures = {"speed": pick([45, 60, 70, 95]), "scripted": pick([True, False]), "crew": (ACE, lookout(2))}
        traits = {"night": pick(["dawn", "camp", "fly"]), "hidden": pick([True, True, False]), "stealth": 3}
        return other(*waypoints, id=id, name=id, orders=orders, **figures | traits)

    campaign = open_sky(
        ship("pirate", PURSUE, (pick([0, 9, 16]), 1)),
        ship("smuggler", ShipOrders("flee", pick(["wren", "pirate"])), (6, 5)),
        ship("cutter", PATROL, (10, 2), (10, 6), (13, 4)),
        ship("trader", ShipOrders(), (16, 4), (2, 4)),
        crew=(ACE, lookout(3)),
        end=(20, 4),
        night=pick(["dawn", "fly"]),
        stealth=1,
    )
    return replace(
        campaign,
        map=replace(campaign.map, places=(Place("Tower", (9, 5), hidden=True),)),
        zones=(bank("cloudy", 7, 9), replace(bank("fog", 12, 13), starts_hour=13.5)),
        airfields=(make_field(16, row=4, hidden=True, notice_dc=12),),
        notes=(Note(id="cave", hex=(6, 3), text="A dragon sleeps here"),),
        fog=Fog(True, 2),
        dice=campaign.dice._replace(seed=seed),
    )


def answered(campaign):
    """Whatever is waiting, settled as it would be unattended."""
    if held_happening(campaign):
        return with_usual_answers(campaign)
    prompt = play.pending_prompt(campaign)
    if isinstance(prompt, Choice):
        return play.choose(campaign, next(iter(prompt.options)))
    return play.answer(campaign, *play.app_roll(campaign)) if prompt else campaign


def lines_of(campaign, id, *kinds):
    return [line for line in campaign.voyage_of(id).log if line.event.kind in kinds]


def everything(seed):
    """A `hunt` with every extra: a climate, encounters, hit points, a wait, watches, and a wounded crew in port."""
    campaign = hunt(seed)
    crew = (replace(ACE, hit_points=9), Person("Bo", piloting=25, hit_points=60, damage=5), lookout(3))
    course = replace(campaign.ship.course, waypoints=((4, 4), (8, 4), (20, 4)), waits=(Wait((8, 4), 15),))
    campaign = replace(
        campaign.with_ship(replace(campaign.ship, crew=crew, course=course)),
        zones=(*campaign.zones, bank("thunderstorm", 5, 6)),
        encounter_tables=(make_table("2d4 harpies\nA kite", chance=(1, 4), rolled="both"),),
    )
    moored = make_ship((22, 8), id="moored", name="Moored", crew=(replace(ACE, hit_points=20, damage=12),))
    return with_climate(campaign.with_ship(moored), Climate(name="temperate", seed=seed))


def with_and_without_secrets(seed):
    """The first has encounter tables, and a ship and a note that the lookout rolls for and cannot notice."""
    campaign = everything(seed)
    ghost = other((5, 3), (21, 3), id="ghost", name="Ghost", hidden=True, stealth=100, speed=40)
    notes = (*campaign.notes, Note(id="vault", hex=(10, 5), text="A vault", notice_dc=100))
    return [replace(campaign.with_ship(ghost), notes=notes), replace(campaign, encounter_tables=())]
