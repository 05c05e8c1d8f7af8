"""A mass battle, from nothing to the rout."""

import pytest

from judgescreen.games import GAMES
from tests.support import ScriptedPlay


def _party(start, game):
    play = ScriptedPlay(game, players_roll="faces")
    for name in ("Vex", "Selka"):
        play.add(name, play.rules.new_sheet(None, True), pc=True, player=name)
    judge = start(play=play)
    judge.press("F9", "F7")
    return judge


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_battle(start, game):
    judge = _party(start, game)
    judge.type("nTown\t100\tHorde\t80\n")
    view = judge.players_see.battle
    assert (view.ours.die, view.theirs.die, view.theirs.rating, view.chance) == (12, 10, None, None)

    # Both checks pass, and 3 + 2 loses to 9.
    for check in judge.panel("battle").phases["skills"].sides[0].checks:
        judge.click("Pass", check)
    judge.app_rolls((9, 10))
    judge.type("n3\n")
    assert (judge.desk.scene.battle.dice, judge.desk.scene.battle.phase) == ((10, 10), "health")
    for words in ("To roll", "Passed", "To roll"):
        judge.click(words)
    judge.type("a")
    assert judge.desk.scene.battle.dice == (8, 10)
    assert [
        who.label for who in judge.desk.scene.characters if judge.desk.rules.vitals(who.sheet).share < 1
    ] == ["Vex"]

    judge.window.close()
    judge = start(bare=True)
    judge.fill("Our bonus", "20")
    judge.press("Esc")
    judge.type("aaaa")
    assert "Horde routed after 5 rounds" in judge.reads("battle")
    judge.press("Ctrl+Z")
    assert judge.desk.scene.battle.dice == (8, 4)


def test_a_battle_is_mustered_saved_and_opened_later(start):
    judge = _party(start, "shatterlands")
    judge.click("Muster the sides")
    judge.field("Add to their side").setFocus()
    judge.type("40 raiders 2\nWarlord 9\n")
    assert judge.field("Their rating").placeholderText() == "89"
    assert judge.players_see.battle is None
    judge.click("Save for later")
    judge.click("Open")
    judge.type("n")
    battle = judge.desk.scene.battle
    assert (battle.dice, [one.name for one in battle.ours.champions]) == ((8, 12), ["Vex", "Selka"])
    judge.click("Step their die down")
    assert judge.players_see.battle.theirs.die == 10


def test_a_creature_named_without_a_number_joins_as_a_leader(start):
    judge = start("shatterlands", demo=True)
    judge.press("F7")
    judge.click("Muster the sides")
    judge.field("Add to their side").setFocus()
    judge.type("graft colonel\n1 tin rat\n")
    theirs = judge.desk.scene.battle.theirs
    assert [one.name for one in (*theirs.champions, *theirs.troops)] == ["Graft colonel", "Tin rat"]
    assert len(theirs.champions) == 1
