"""The runway inset: which field it shows, and what it says of the chances there."""

from dataclasses import replace

from airship_gui.campaign.campaign import Campaign, item_by_id
from airship_gui.campaign.playing.play import pending_prompt
from airship_gui.drawing.runway_inset import RunwayInset, inset_for
from airship_gui.hexes.grid import Hex
from airship_gui.planning.runways import RunwayChances, runway_chances, runway_to_show
from airship_gui.rules.maneuvers import Orders, on_open_ground
from airship_gui.rules.rulebook import ManeuverKind
from airship_gui.text.rolls import chances_text
from airship_gui.text.runways import runway_chances_text
from airship_gui.ui.session.session import Session
from airship_gui.values import Exact
from airship_gui.voyage.maneuvering import approach_of
from airship_gui.voyage.prompts import Roll


def orders_at(campaign: Campaign, hex: Hex, kind: ManeuverKind) -> Orders | None:
    """None unless the course in hand makes its takeoff, or its last landing, in that hex."""
    ship = campaign.ship
    if ship is None or len(ship.waypoints) < 2 or hex != ship.waypoints[0 if kind == "takeoff" else -1]:
        return None
    return ship.course.takeoff if kind == "takeoff" else ship.course.landing


def _clock_there(session: Session, hex: Hex, kind: ManeuverKind) -> Exact:
    """When the plan lands there, unless the GM is looking at another hour."""
    plan = session.planner.plan
    if session.scene.clock is None and plan and kind == "landing":
        return next(
            (row.arrives for row in reversed(plan.hexes) if row.hex == hex and row.arrives), session.shown_clock
        )
    return session.shown_clock


def runways_at(session: Session, hex: Hex, kind: ManeuverKind) -> list[RunwayChances]:
    """An airfield's runways, and last the open ground beside it if there is any."""
    campaign, clock = session.campaign, _clock_there(session, hex, kind)
    state = campaign.state if campaign.is_placed else None
    ice, boost = (state.ice, state.boost) if state else (0, 0)
    orders = orders_at(campaign, hex, kind) or Orders()
    runways = runway_chances(campaign.world, hex, kind, clock, replace(orders, open_ground=False), ice, boost)
    if not campaign.world.has_open_ground(hex):
        return runways
    (ground,) = runway_chances(campaign.world, hex, kind, clock, on_open_ground(orders), ice, boost)
    if orders.open_ground or (state and state.open_ground and state.hex == hex):
        return [*(replace(each, chosen=False) for each in runways), ground]
    return [*runways, replace(ground, chosen=False)]


def maneuver_inset(campaign: Campaign) -> RunwayInset | None:
    """Of the takeoff or landing that is waiting for a roll or a decision."""
    if not campaign.under_way or not campaign.state.maneuver:
        return None
    way, prompt = approach_of(campaign.state, campaign.world), pending_prompt(campaign)
    footer = chances_text(prompt) if isinstance(prompt, Roll) and prompt.is_check else ""
    return inset_for(campaign.world, way, campaign.state.hex, footer) if way else None


def selected_inset(session: Session) -> RunwayInset | None:
    campaign, (kind, studied) = session.campaign, session.studied
    airfield = item_by_id(campaign.airfields, session.scene.selected)
    if airfield is None or campaign.ship is None:
        return None
    options = runways_at(session, airfield.hex, kind)
    usual = runway_to_show([each for each in options if each.chosen or each.approach.runway])
    option = options[studied] if studied is not None and studied < len(options) else usual
    return inset_for(campaign.world, option.approach, airfield.hex, runway_chances_text(option))
