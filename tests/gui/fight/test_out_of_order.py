"""Waiting, interrupting, calling initiative out of order, and a fight with only the pointer and the number keys."""

import pytest

from judgescreen.core.fight.conditions import add_condition
from judgescreen.core.model.combatant import Condition, Duration
from judgescreen.core.model.tables import Effect, Row
from judgescreen.games import GAMES
from judgescreen.player_view import player_view
from tests.games.shatterlands.cast import begin, foe, hero, own_table
from tests.support import ScriptedPlay


def three(start, game):
    """Ann, Bo and Cy in that order, with Ann dazed for two of her turns."""
    play = ScriptedPlay(game)
    ann, *_ = [play.add(name, pc=True) for name in ("Ann", "Bo", "Cy")]
    add_condition(play, ann, Condition(key="own:dazed", name="Dazed", duration=Duration("rounds", 2)))
    begin(play)
    judge = start(play=play)
    return judge, lambda: [one.duration.count for one in judge.who("Ann").conditions]


@pytest.mark.parametrize("game", GAMES)
def test_a_kept_turn_is_taken_with_one_key_and_ticks_once(start, game):
    judge, rounds_left = three(start, game)
    judge.type("Ythe door\n")
    assert (judge.acting, rounds_left()) == ("Bo", [2])
    assert "Waits: the door" in judge.panel("initiative").order.row_words(0)
    assert "Waits" in repr(player_view(judge.desk.world)) and "door" not in repr(
        player_view(judge.desk.world)
    )
    judge.type("o")
    assert (judge.acting, judge.desk.scene.fight.active_slot.members) == ("Ann", [judge.who("Bo").id])
    assert "Acts now" in repr(player_view(judge.desk.world))
    judge.type("n")
    assert (judge.acting, rounds_left()) == ("Bo", [1])
    judge.type("n")
    assert judge.acting == "Cy"


def test_a_turn_that_is_not_taken_is_gone(start):
    judge, rounds_left = three(start, "shatterlands")
    judge.type("ynn")
    assert (judge.acting, rounds_left(), "Ann has let their turn go by" in judge.log) == ("Ann", [1], True)
    judge.type("n")
    assert rounds_left() == []


def test_anyone_may_act_out_of_order_and_keeps_their_own_turn(start):
    judge, _ = three(start, "shatterlands")
    judge.select("Cy")
    judge.click("Act now")
    assert judge.acting == "Cy"
    judge.click("Go back")
    assert [judge.acting, judge.type("n") or judge.acting, judge.type("n") or judge.acting] == [
        "Ann",
        "Bo",
        "Cy",
    ]


@pytest.mark.parametrize("game", GAMES)
def test_an_actor_who_is_moved_down_acts_in_the_new_place(start, game):
    judge, rounds_left = three(start, game)
    judge.select("Ann")
    judge.press("Alt+Down")
    assert (judge.acting, rounds_left()) == ("Bo", [2])
    judge.type("n")
    assert judge.acting == "Ann"
    judge.type("n")
    assert (judge.acting, rounds_left()) == ("Cy", [1])


def place_of_apply(judge):
    apply = judge.panel("turn").prompt.apply
    return apply.mapTo(judge.window, apply.rect().bottomRight())


def test_initiative_is_called_in_any_order_and_apply_stays_put(judge):
    judge.type("aLee 9 @Sam\nNix 9 @Jo\nVex 9 @Kit\n")
    judge.press("Esc", "I")
    places = []
    for call in ("vex 17", "nix 3", "sam 9"):
        places.append(place_of_apply(judge))
        judge.type(f"{call}\n")
    assert judge.order == ["Vex", "Lee", "Nix"]
    judge.type("d")
    assert set(places) == {place_of_apply(judge)}


def test_a_packs_crits_and_fumbles_are_gathered(start):
    play = ScriptedPlay()
    for _ in range(3):
        foe(play, "Rat")
    hero(play, "Vex", hp=60)
    rows = (
        Row(low=0, high=1, text="A scratch", effects=(Effect(kind="damage", dice="1"),)),
        Row(low=2, text="A gash", effects=(Effect(kind="damage", dice="5"),)),
    )
    own_table(play, "crit-iii", rows=rows)
    own_table(play, "fumbles", Effect(kind="condition", condition="prone"))
    begin(play)
    judge = start(play=play)
    judge.app_rolls((20, 20), (2, 6), (1, 6), (1, 20), (3, 4), (20, 20), (2, 6), (1, 6))
    judge.type("p\n")
    assert (
        "Rat’s crit on Vex: A scratch\nRat 2’s fumble: Ouch\nRat 3’s crit on Vex: A scratch"
        in judge.reads("turn")
    )
    judge.click("2 · Change Rat’s")
    judge.click("2 · Next higher")
    assert "Rat’s crit on Vex: A gash" in judge.reads("turn")
    while judge.desk.asking:
        judge.type("\n")
    assert (judge.who("Vex").sheet.hp, judge.who("Rat 2").has("prone")) == (60 - 2 - 5 - 2 - 1, True)
