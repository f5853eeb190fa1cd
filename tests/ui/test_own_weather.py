from dataclasses import replace

from airship_gui.campaign.edits.kind_edits import own_copy
from airship_gui.campaign.files.storage import load, save
from airship_gui.drawing.scene import Scene
from airship_gui.exports.audience import known_to
from airship_gui.exports.frames import frame_of_width
from airship_gui.exports.logs import as_markdown, logbook
from airship_gui.exports.pictures import map_image
from airship_gui.rules.calendar import sample_calendars
from airship_gui.rules.dice import Dice
from airship_gui.rules.rulebook import Rules
from airship_gui.rules.weather import Weather
from airship_gui.rules.weather_kinds import MOST_KINDS, Effect, WeatherCheck, WeatherKind
from airship_gui.ui.editors.borrow import BorrowDialog
from tests.builders import ACE, asking, make_campaign, make_zone

SANDSTORM = WeatherKind(
    kind="sandstorm",
    name="Sandstorm",
    speed=-20,
    check=WeatherCheck(skill="piloting", dc=40, fail=Effect(Dice(2, 6))),
    look="dust",
)
CURSE = WeatherKind(kind="curse", name="Lich's curse", check=WeatherCheck(die=Dice(1, 6), fails_on=0))


def with_kinds(*kinds, **changes):
    return replace(make_campaign("......", crew=(ACE,), **changes), weather_kinds=kinds)


def test_a_kind_added_as_data_goes_from_the_brush_to_the_players_export(start):
    gm = start(asking(with_kinds(SANDSTORM, CURSE, zones=[make_zone(Weather("curse"), 4, hidden=True)]), "sandstorm"))
    calm = gm.session.plan.end.elapsed
    gm.press("W")
    gm.push("Sandstorm")
    gm.click_hex((2, 0))
    zone = gm.campaign.zones[-1]
    assert zone.weather == Weather("sandstorm")
    # At Speed 40 a hex takes 90 minutes, not 60.
    assert gm.session.plan.end.elapsed == calm + 30 * sum((column, 0) in zone.runs for column in range(1, 6))
    gm.hurry()
    gm.fly()
    assert "Sandstorm check" in gm.words(gm.card)
    while not gm.campaign.voyage.state.outcome:
        gm.answer("1") if gm.card else gm.fly()
    assert gm.campaign.voyage.hull_damage >= 2
    ours, theirs = (as_markdown(logbook(gm.campaign, gm.campaign.voyage, players)) for players in (False, True))
    assert "Sandstorm check" in theirs and "curse" in ours and "curse" not in theirs
    known = known_to(gm.campaign, True)
    assert known.weather_kinds == (SANDSTORM,)
    scene = Scene(known, for_players=True)
    frame = frame_of_width(known.map.grid, 600)
    assert map_image(scene, frame) != map_image(Scene(replace(known, zones=()), for_players=True), frame)


def test_a_sandstorm_is_made_from_the_brush_and_is_then_in_hand(start):
    gm = start(with_kinds())
    gm.press("W")
    gm.push("Make your own…")
    dialog = gm.dialog
    gm.type("Sandstorm")
    gm.fill(dialog.speed, -20)
    gm.pick(dialog.check.roll, "Piloting")
    gm.fill(dialog.check.dc, 40)
    gm.fill(gm.named("Damage on a fail"), "lots")
    gm.press("Return")
    assert dialog.problem.text().startswith("Damage on a fail")
    gm.fill(gm.named("Damage on a fail"), "2d6")
    assert dialog.sentence.text() == "−20 ground speed. Piloting DC 40 each hex. Fail: 2d6 damage."
    gm.press("Return")
    assert gm.campaign.weather_kinds == (SANDSTORM,)
    gm.click_hex((2, 0))
    assert gm.campaign.zones[0].weather == Weather("sandstorm")
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert not gm.campaign.weather_kinds


def test_a_copy_of_each_printed_kind_does_what_it_does(start):
    gm = start(with_kinds())
    for kind in list(gm.campaign.book.kinds.values()):
        gm.press("W")
        gm.push("Make your own…")
        gm.pick(gm.dialog.source, f"A copy of {kind.noun}")
        gm.push("Add")
        assert replace(gm.campaign.weather_kinds[-1], kind=kind.kind, name=kind.name) == own_copy(kind)


def test_deleting_a_painted_kind_asks_first(start):
    gm = start(with_kinds(SANDSTORM, zones=[make_zone(Weather("sandstorm"), 2)]))
    gm.menu("Map", "Your own weather")
    gm.push("Delete")
    assert "its 1 zone" in gm.words()
    gm.push("Cancel")
    assert gm.campaign.zones
    gm.push("Delete")
    gm.push("Delete")
    assert not (gm.campaign.zones or gm.campaign.weather_kinds)


def test_the_dice_of_the_most_kinds_fit_a_small_screen(start):
    gm = start(with_kinds(*(replace(CURSE, kind=f"curse_{at}", name=f"Curse {at}") for at in range(MOST_KINDS))))
    gm.press("Ctrl+D")
    assert gm.dialog.height() < 720 and "Curse 49" in gm.words()


def test_what_is_ticked_is_taken_from_another_campaign_in_one_step(start, qtbot, tmp_path):
    ours = sample_calendars()["Ours"]
    theirs = with_kinds(replace(SANDSTORM, speed=-5), CURSE, rules=Rules(house={"icing_dc": 20}))
    save(replace(theirs, calendar=ours), path := tmp_path / "other.airship")
    gm = start(with_kinds(SANDSTORM))
    before = gm.campaign
    gm.menu("File", "Take from another")
    gm.choose_file(path)
    qtbot.waitUntil(lambda: isinstance(gm.front, BorrowDialog))
    assert "comes as “Sandstorm 2”" in gm.words() and "In place of this campaign's own house rules" in gm.words()
    assert not gm.front.rules.isChecked()
    gm.push("House rules")
    gm.push("Lich's curse")
    gm.push("Take")
    assert [kind.name for kind in gm.campaign.weather_kinds] == ["Sandstorm", "Sandstorm 2"]
    assert (gm.campaign.calendar, gm.campaign.book.icing_dc) == (ours, 20)
    save(gm.campaign, path)
    assert load(path).weather_kinds == gm.campaign.weather_kinds
    gm.press("Ctrl+Z")
    assert gm.campaign is before
