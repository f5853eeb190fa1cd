"""Random evenings of play. Set AIRSHIP_EXAMPLES to play more of them."""

import os
from dataclasses import replace
from fractions import Fraction

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from airship_gui.campaign.archive import keep_result, past_zones, with_clock
from airship_gui.campaign.campaign import Fog, without_item
from airship_gui.campaign.days_ahead import is_as_drawn, kept_up, with_climate
from airship_gui.campaign.edits import map_edits, ship_edits
from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.campaign.players.view import PlayersView
from airship_gui.campaign.playing import ashore, play, rewinding
from airship_gui.campaign.playing.happenings import held_happening
from airship_gui.errors import Refusal
from airship_gui.hexes.region import NOWHERE, Region
from airship_gui.rules.calendar import DAY
from airship_gui.rules.dice import Dice, Roller
from airship_gui.rules.rulebook import Rules
from airship_gui.rules.weather import Weather
from airship_gui.rules.weather_kinds import Effect, WeatherCheck, WeatherKind
from airship_gui.voyage import actions, steering
from airship_gui.voyage.answers import ruled, rulings, typed_total
from airship_gui.voyage.prompts import Choice
from airship_gui.voyage.ramming import collision, ram
from airship_gui.world.climate import Climate
from airship_gui.world.notes import Note
from airship_gui.world.ship_orders import ShipOrders
from tests import builders as build
from tests.campaign.fleets import FLEE, PATROL, PURSUE

pick = st.sampled_from
HEXES = st.tuples(st.integers(0, 5), st.integers(0, 2))
MANA = WeatherKind(
    kind="mana",
    name="Mana storm",
    speed=-10,
    no_camp=True,
    reaches_ground=True,
    check=WeatherCheck(every="hour", skill="arcana", dc=15, fail=Effect(Dice(1, 6), speed_percent=50)),
)
WEATHERS = pick([Weather("mana"), build.STORM, build.ICING, build.vortex(0), build.vortex(4), build.wind("strong", 90)])
TROUBLE = {"uneventful": [1, 40], "crosswind": [41, 55], "air_traffic": [56, 70], "rough_runway": [71, 80]}
RULES = pick(
    [
        Rules(),
        Rules("5e", wind_stalls=True),
        Rules("modern"),
        Rules(house={"day_hours": 2, "stuck_hours": 3, "hazard_table": TROUBLE | {"equipment_failure": [81, 100]}}),
    ]
)
ORDERS = pick([None, ShipOrders(), PATROL, PURSUE, FLEE])
AMOUNTS = pick([-5, 0, 1, 3, Fraction(7, 2), 40, 500, 10**6, 10**9])
ACTIONS = st.one_of(
    st.tuples(pick([actions.de_ice, steering.land_here, actions.repair, actions.refuel])),
    st.tuples(pick([steering.camp_here, steering.use_open_ground])),
    st.tuples(pick([actions.hold, actions.change_cargo, actions.refuel]), AMOUNTS),
    st.tuples(pick([actions.fight_rounds, actions.set_boost, actions.swap_pilot]), pick([0, 1, 20])),
    st.tuples(st.just(actions.set_engine), st.booleans()),
    st.tuples(st.just(actions.damage), pick([-50, 7, 10**9]), st.booleans(), pick([(), (0, 1), (2,)])),
    st.tuples(st.just(actions.set_figure), pick(["fuel", "hull", "ice", "speed", "cargo", "clock"]), AMOUNTS),
    st.tuples(st.just(steering.replot), st.lists(HEXES, max_size=3), st.none() | st.lists(HEXES, max_size=3)),
    st.tuples(st.just(ram), st.just(collision(Rules().book, 60, 20, "head-on", "larger")), pick([0, 12])),
)


def preparation(campaign):
    """All that only the GM's editors change."""
    ships = [
        (ship.id, ship.name, ship.hidden, ship.fuel_oz_per_hour, sorted((one.name, one.goggles) for one in ship.crew))
        for ship in campaign.ships
    ]
    zones = sorted((zone for zone in (*campaign.zones, *past_zones(campaign)) if not is_as_drawn(zone)), key=repr)
    notes = [replace(note, noticed=False) for note in campaign.notes]
    made = campaign.map, campaign.airfields, campaign.rules, campaign.weather_kinds, campaign.table
    return ships, zones, notes, made, campaign.encounter_tables, campaign.fog.by_hand


def moment(campaign):
    """Where play stands. Two campaigns at one moment differ only by the GM's edits."""
    kept = [(entry.ship_id, entry.state) for entry in campaign.journal]
    return campaign.clock, kept, {voyage.ship_id: (voyage.state, voyage.log) for voyage in campaign.voyages}


def next_prompt(campaign):
    """Or as far as a few runs go, since a patrol may never need the table."""
    for _ in range(10):
        if held_happening(campaign) or play.pending_prompt(campaign) or (campaign.voyage and not campaign.under_way):
            break
        campaign = play.run(campaign, "roll", campaign.clock + DAY).campaign
    return campaign


class Evening(RuleBasedStateMachine):
    @initialize(
        rules=RULES,
        weather=WEATHERS,
        seed=st.integers(0, 999),
        fuel=pick([60, 9, 3]),
        buoyant=st.booleans(),
        asks=st.booleans(),
        hour=pick([6, 16, 20]),
        night=pick(["dawn", "camp", "fly"]),
        others=st.integers(0, 2),
        orders=st.tuples(ORDERS, ORDERS),
        extras=st.booleans(),
    )
    def set_up(self, rules, weather, seed, fuel, buoyant, asks, hour, night, others, orders, extras):
        crew = (build.PILOT, replace(build.MAGE, piloting=14))
        if extras:
            crew = tuple(replace(person, hit_points=12, perception=3) for person in crew)
        fields = [build.make_field(0, 170), build.make_field(2), build.make_field(5, 320)]
        campaign = build.make_campaign(".n.~s.", [build.make_zone(weather, 1, 3)], fields, rules, seed)
        ship = build.make_ship((0, 0), (2, 0), (5, 0), stops=((2, 0),), fuel_oz=fuel, buoyant=buoyant, crew=crew)
        ship = replace(ship, course=replace(ship.course, night=night))
        ships = (
            ship,
            build.make_ship((5, 2), (0, 1), id="kite", night="dawn", speed=70, crew=crew, orders=orders[0]),
            build.make_ship((0, 2), (5, 1), id="raider", night="fly", speed=45, hidden=True, orders=orders[1]),
        )
        campaign = replace(campaign, ships=ships[: 1 + others], clock_hour=hour, weather_kinds=(MANA,))
        self.campaign = build.asking(replace(campaign, fog=Fog(True, 1)), *build.GROUPS * asks)
        if extras:
            tables = build.make_table("2d4 harpies", chance=(1, 3), rolled="both")
            campaign = replace(
                build.with_tables(self.campaign, tables), notes=(Note(id="cave", hex=(3, 1), text="Cave"),)
            )
            self.campaign = with_climate(campaign, Climate(name="temperate", seed=seed))
        self.history, self.fog_kept = [], NOWHERE

    def change(self, edit, may_go_back=False):
        try:
            changed = kept_up(self.campaign, edit(self.campaign))
        except Refusal:
            return
        assert may_go_back or changed.clock >= self.campaign.clock
        for voyage in self.campaign.voyages:
            if len(voyage.log) == 1 and not (may_go_back or changed.voyage_of(voyage.ship_id)):
                # Put away with nothing for the journal. As with any voyage that is kept, its fog stays lifted.
                self.fog_kept |= voyage.log[0].lifted or NOWHERE
        self.campaign = changed

    @rule(goal=pick(["hex", "roll", "decision", "end"]), minutes=pick([15, Fraction(100, 7), 60, 200, None]))
    def fly(self, goal, minutes):
        before = self.campaign
        if before.ship.never_arrives:
            minutes = minutes or DAY
        flown = play.run(before, goal, minutes and before.clock + minutes)
        is_waiting = play.pending_prompt(before) or held_happening(before)
        assert flown.campaign != before or is_waiting, "a run must move on, or say what it waits for"
        assert flown.paused or flown.campaign.clock == before.clock + minutes
        self.change(lambda _: flown.campaign)

    @rule(picks=st.lists(st.integers(0, 30), min_size=1, max_size=6))
    def answer_prompts(self, picks):
        for number in picks:
            self.change(next_prompt)
            if held := held_happening(self.campaign):
                self.change(
                    lambda campaign, event=held.line.event: play.answer_happening(campaign, event._replace(held=False))
                )
            elif prompt := play.pending_prompt(self.campaign):
                self.change(lambda campaign, prompt=prompt, number=number: self.answered(campaign, prompt, number))

    @staticmethod
    def answered(campaign, prompt, number):
        if isinstance(prompt, Choice):
            return play.choose(campaign, list(prompt.options)[number % len(prompt.options)])
        if number < 10:
            return play.answer(campaign, *play.app_roll(campaign))
        if results := rulings(prompt):
            return play.answer(campaign, ruled(prompt, results[number % len(results)]))
        return play.answer(campaign, typed_total(prompt, str(number)))

    @rule(minutes=pick([0, 500, 2 * DAY]), hex=HEXES)
    def pass_days(self, minutes, hex):
        self.change(lambda campaign: ashore.pass_days(campaign, minutes, hex))

    @rule(shifts=st.integers(1, 2))
    def mend(self, shifts):
        self.change(lambda campaign: ashore.mend_hull(campaign, shifts))

    @rule(hours=pick([1, 9, 30]))
    def set_the_clock(self, hours):
        self.change(lambda campaign: with_clock(campaign, campaign.clock_hour + hours))

    @rule(action=ACTIONS)
    def act(self, action):
        self.change(lambda campaign: build.acted(campaign, *action))

    @precondition(lambda self: self.campaign.voyage)
    @rule()
    def turn_back(self):
        self.change(lambda campaign: build.acted(campaign, steering.turn_back, campaign.voyage.track))

    @rule(ahead=st.lists(HEXES, min_size=1, max_size=3), move_ship=st.booleans())
    def plot(self, ahead, move_ship):
        waypoints = ahead if move_ship else [self.campaign.state.hex, *ahead]
        self.change(lambda campaign: ship_edits.plot(campaign, waypoints, ahead[:1]))

    @rule(weather=WEATHERS, hex=HEXES, terrain=pick(["water", "plains"]), what=st.integers(0, 3), rules=RULES)
    def edit_the_world(self, weather, hex, terrain, what, rules):
        campaign, here = self.campaign, self.campaign.state.hex
        repainted = replace(campaign.map, terrain=campaign.map.terrain.painted(Region.of([here]), terrain))
        self.campaign = [
            build.painted(campaign, build.make_zone(weather, hex[0], here[0], row=here[1])),
            replace(campaign, zones=()),
            replace(campaign, map=repainted, airfields=without_item(campaign.airfields, f"field-{here[0]}-0")),
            replace(campaign, rules=rules),
        ][what]

    @rule(place=st.integers(0, 2), sets_out=st.booleans())
    def select_a_ship(self, place, sets_out):
        ships = self.campaign.ships
        self.change(lambda campaign: ship_edits.select_ship(campaign, ships[place % len(ships)].id))
        if sets_out:
            self.change(lambda campaign: play.run(campaign, until=campaign.clock).campaign)

    @rule(name=pick(["Wren", "Swift"]), burn=pick([3, 4]), hidden=st.booleans(), goggles=st.booleans())
    def edit_the_ship(self, name, burn, hidden, goggles):
        crew = tuple(replace(person, goggles=goggles) for person in self.campaign.ship.crew)
        ship = replace(self.campaign.ship, name=name, fuel_oz_per_hour=burn, hidden=hidden, crew=crew)
        self.change(lambda campaign: ship_edits.with_ship(campaign, ship))

    @rule(hex=HEXES)
    def reveal(self, hex):
        self.campaign = map_edits.reveal(self.campaign, Region.of([hex]), True)

    def take_back(self, edit):
        before = self.campaign
        self.change(edit, may_go_back=True)
        after = self.campaign
        assert preparation(after) == preparation(before), "taking play back changed the GM's preparation"
        assert not after.fog.by_hand - after.fog.revealed
        for then, _ in reversed(self.history):
            if moment(then) == moment(after) and not then.fog.by_hand - after.fog.by_hand:
                assert [(one.hull, one.fuel_oz) for one in after.ships] == [
                    (one.hull, one.fuel_oz) for one in then.ships
                ]
                fog = replace(
                    after.fog, revealed=then.fog.revealed | after.fog.by_hand | (self.fog_kept & after.fog.revealed)
                )
                assert PlayersView()(after) == PlayersView()(replace(after, fog=fog)), "the players still see more"
                break

    @precondition(lambda self: self.campaign.voyage)
    @rule(back=st.integers(0, 12))
    def rewind(self, back):
        log = self.campaign.voyage.log
        line = max(0, len(log) - 1 - back)
        self.take_back(lambda campaign: rewinding.rewind(campaign, line))
        assert (self.campaign.voyage.state, self.campaign.ship_dice) == (log[line].state, log[line].dice)

    @rule(minutes=pick([30, 150, 900]), hex=HEXES, hidden=st.booleans(), resets=st.booleans())
    def rehearse(self, minutes, hex, hidden, resets):
        """Play, then preparation, then a way back: too long a sequence to leave to chance."""
        self.fly("end", minutes)
        self.edit_the_ship("Rehearsed", 4, hidden, True)
        self.reveal(hex)
        if resets:
            self.take_back(lambda campaign: rewinding.reset(campaign, Roller(7)))
        else:
            self.take_back(lambda campaign: rewinding.rewind(campaign, 0))

    @rule()
    def keep(self):
        self.change(keep_result)

    @rule(edit=pick([rewinding.reopen_last_voyage, lambda campaign: rewinding.reset(campaign, Roller(7))]))
    def reopen_or_reset(self, edit):
        self.take_back(edit)

    @rule(back=st.integers(1, 4), reload=st.booleans())
    def undo_or_reload(self, back, reload):
        campaign, saved = self.history[-min(back, len(self.history))]
        assert encode(campaign) == saved, "an earlier campaign was changed in place"
        self.campaign = decode(saved) if reload else campaign

    @invariant()
    def is_sound(self):
        campaign, saved = self.campaign, encode(self.campaign)
        self.history.append((campaign, saved))
        assert decode(saved) == campaign
        assert 0 <= campaign.state.fuel <= campaign.ship.full_tank
        assert all(voyage.state.clock == campaign.clock for voyage in campaign.moving)
        known = PlayersView()(campaign)
        assert not any(ship.hidden for ship in known.ships) and not known.encounter_tables
        assert not any(line.event.held or line.event.secret for voyage in known.voyages for line in voyage.log)
        if voyage := campaign.voyage:
            clocks = [line.state.clock for line in voyage.log]
            assert clocks == sorted(clocks)
            assert all(build.log_text(campaign))
            assert campaign.map.grid.path(voyage.track) == tuple(voyage.track)
            assert voyage.track[-1] == voyage.state.hex


TestEvening = Evening.TestCase
TestEvening.settings = settings(
    max_examples=int(os.environ.get("AIRSHIP_EXAMPLES", 25)),
    derandomize="AIRSHIP_EXAMPLES" not in os.environ,
    stateful_step_count=25,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
