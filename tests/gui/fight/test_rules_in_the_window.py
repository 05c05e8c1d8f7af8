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
