"""Rules that meet, as the Judge reaches them."""

import pytest

from tests.games.shatterlands.cast import SHOTGUN, begin, foe, hero
from tests.support import ScriptedPlay


def test_bleed_opens_a_wound_and_bl_blinds(demo):
    demo.select("Raider 2")
    demo.type("cbleed\ncbl\n")
    raider = demo.who("Raider 2")
    assert (raider.sheet.hp, [one.name for one in raider.conditions]) == (7, ["Bleeding", "Blinded"])


def test_the_second_target_of_a_spread_has_cover_of_their_own(start):
    play = ScriptedPlay(players_roll="faces")
    hero(play, weapon=SHOTGUN), foe(play, "Ash"), foe(play, "Bur")
    begin(play)
    judge = start(play=play)
    judge.select("Ash", "Bur")
    judge.click("Medium")
    second = judge.field("Second target")
    judge.click_at(second, second.place_of("Cover").center())
    judge.click("Attack")
    judge.type("16\n4\n")
    assert [judge.who(name).sheet.hp for name in ("Ash", "Bur")] == [16, 20]


@pytest.mark.parametrize(("kind", "reached"), [("melee", "only Ash."), ("grenade", "Ash, Bur, Cob.")])
def test_the_prompt_names_whom_the_attack_reaches(start, kind, reached):
    play = ScriptedPlay()
    hero(play, weapon={"name": "It", "kind": kind}), foe(play, "Ash"), foe(play, "Bur"), foe(play, "Cob")
    begin(play)
    judge = start(play=play)
    judge.select("Ash", "Bur", "Cob")
    judge.press("T")
    assert f"Enter attacks {reached}" in judge.reads("turn")


def test_p_gives_no_second_attack(start):
    play = ScriptedPlay()
    foe(play), foe(play), hero(play)
    begin(play)
    judge = start(play=play)
    judge.app_rolls((2, 20), (2, 20))
    judge.type("t\n")
    judge.type("p\n")
    judge.press("P")
    assert (judge.log.count("attacks Hero"), "has an attack left" in judge.message) == (2, True)


def test_removing_the_bleeding_asks_first(start):
    play = ScriptedPlay()
    foe(play), play.rules.damage(play, hero(play), 20)
    begin(play)
    judge = start(play=play)
    judge.select("Hero")
    judge.press("Delete")
    judge.type("2")
    assert ("Hero" in judge.order, judge.desk.workspace.pending) == (True, None)
    judge.press("Delete")
    judge.type("3")
    assert (judge.who("Hero").state, judge.order) == ("dead", ["Raider"])


@pytest.mark.parametrize(("chip", "until"), [("Until morning", "day 2, 06:00"), ("8 hours", "day 1, 16:00")])
def test_a_rest_offers_until_morning(start, chip, until):
    play = ScriptedPlay()
    hero(play)
    judge = start(play=play)
    judge.click("Rest")
    judge.click(chip)
    assert f"until {until}" in judge.reads("turn")


@pytest.mark.parametrize(("name", "due"), [("skeleton", 0), ("bog zombie", 0), ("skeleton king", 1)])
def test_mindless_undead_never_check_morale(judge, name, due):
    judge.type(f"a{name} 6\n")
    judge.press("Esc")
    judge.select(judge.order[0])
    judge.type("d3\n")
    assert (judge.desk.scene.fighters[0].sheet.hp, len(judge.desk.scene.reminders)) == (3, due)
