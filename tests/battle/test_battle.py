import json

import icepool
import pytest

from judgescreen.battle import champions, muster, reports, rounds
from judgescreen.battle.odds import battle_odds, edge_of, round_odds
from judgescreen.battle.rulings import starting_dice
from judgescreen.cli import main
from judgescreen.demos import new_campaign
from judgescreen.errors import Refusal
from judgescreen.player_view.battle import battle_view
from tests.support import ScriptedPlay, workspace_of

GAMES = ["wasteland", "shatterlands"]


def battle_of(game="wasteland", party=("Ada",), ratings=(100, 100), health=8, **settings):
    play = ScriptedPlay(game, **settings)
    for name in party:
        play.add(name, health=health, pc=True)
    muster.face_off(play, ("Us", ratings[0]), ("Them", ratings[1]))
    muster.begin(play)
    return play, play.scene.battle


def fight(play, ours, theirs):
    rounds.type_successes(play, "ours", 0)
    rounds.roll_round(play, faces=(ours, theirs))


@pytest.mark.parametrize(
    ("ours", "theirs", "bonus", "expected"),
    [
        (12, 12, 0, (0.4894, 0.0213, 0.4894, 6.1947)),
        (12, 10, 0, (0.7428, 0.0204, 0.2369, 5.2276)),
        (12, 8, 0, (0.9184, 0.0115, 0.0701, 3.8637)),
        (8, 12, 2, (0.3997, 0.0165, 0.5838, 4.6483)),
    ],
)
def test_reference_odds(ours, theirs, bonus, expected):
    assert battle_odds(ours, theirs, edge_of(bonus)) == pytest.approx(expected, abs=5e-5)


@pytest.mark.parametrize("flat", [-30, -3, 0, 2, 30])
def test_a_round_agrees_with_icepool(flat):
    margin = icepool.d8 + flat + 3 @ icepool.Die([0, 0, 0, 1]) - icepool.d12 - icepool.Die([0, 1])
    expected = [float(margin.probability(sign, 0)) for sign in (">", "==", "<")]
    assert round_odds(8, 12, edge_of(flat, [0.25] * 3, [0.5])) == pytest.approx(expected)


def test_starting_dice():
    pairs = [(100, 100), (100, 80), (100, 79), (79, 100)]
    assert [starting_dice(*pair) for pair in pairs] == [(12, 12), (12, 10), (12, 8), (8, 12)]
    assert battle_of(ratings=(100, 20), house={"battle-weaker-die": "20"})[1].dice == (12, 10)


def test_a_side_is_the_sum_of_its_members_and_can_be_prepared():
    play = ScriptedPlay("wasteland")
    play.library = new_campaign("wasteland", "Test").library
    dog = next(one for one in play.library.bestiary if one.name == "Cinder dog")
    play.add("Ada", health=10, pc=True)
    muster.new_battle(play, "Ford")
    with pytest.raises(Refusal, match="no strength"):
        muster.begin(play)
    muster.add_troops(play, "ours", "", 5, 3)
    muster.add_creatures(play, "theirs", dog.id, 4)
    muster.add_leader(play, "theirs", creature_id=dog.id)
    muster.save_prepared(play)
    play.add("Bo", health=6, pc=True)
    muster.open_prepared(play, play.library.battles[0].id)
    muster.begin(play)
    assert [force.rating for force in play.scene.battle.forces] == [10 + 6 + 15, 5 * (4 + 2)]
    assert play.library.battles[0].phase == "setup"
    with pytest.raises(Refusal, match="still being fought"):
        muster.new_battle(play)


def test_a_new_skill_adds_one_and_a_repeated_one_takes_one():
    play, battle = battle_of()
    ada = battle.ours.champions[0]
    for theirs, totals in ((1, (6, 1)), (2, (5, 2))):
        rounds.pick_skill(play, ada.id, "tech")
        rounds.roll_round(play.given(6, 5, 5, theirs))
        assert battle.history[-1].totals == totals
    assert {one.skill for one in champions.skill_options(play, ada) if one.mark < 0} == {"Tech"}
    assert battle.dice == (12, 8)


@pytest.mark.parametrize(("setting", "checks"), [("player", 1), ("character", 2)])
def test_who_makes_checks(setting, checks):
    play = ScriptedPlay(house={"battle-checks": setting})
    for name in ("Ada", "Bo"):
        play.add(name, pc=True, player="Kim")
    muster.face_off(play, ("", 1), ("", 1))
    muster.begin(play)
    ours = play.scene.battle.ours
    rounds.pick_skill(play, ours.champions[1].id, "Singing")
    assert len(champions.acting(play, ours)) == checks


def test_ties_cost_both_sides_no_health_and_end_in_a_draw():
    play, battle = battle_of()
    for _ in range(5):
        fight(play, 1, 1)
    assert (battle.result, battle.round, len(reports.chart(play, battle))) == ("draw", 5, 6)


@pytest.mark.parametrize(("setting", "die"), [("one", 4), ("each", 2)])
def test_health_checks_and_the_extra_step(setting, die):
    play, battle = battle_of(party=("Ada", "Bo"), ratings=(1, 9), house={"battle-extra-steps": setting})
    fight(play, 1, 2)
    assert [len(row.passed) for row in battle.health] == [3, 3]
    rounds.type_health(play, battle.health[0].champion, 0, False)
    rounds.settle_health(play.given(3, 3, 8, 2, 1))
    assert [who.sheet.health.current for who in play.scene.characters] == [6, 4]
    assert battle.ours.die == die


@pytest.mark.parametrize(("game", "script"), [("wasteland", ()), ("shatterlands", (9, 6))])
def test_the_unconscious_leave_stable_and_fatigued(game, script):
    play, battle = battle_of(game, health=1)
    fight(play, 1, 2)
    rounds.settle_health(play.given(*script))
    (ada,) = play.scene.characters
    assert ada.state == "down" and not any(one.clock for one in ada.conditions)
    assert ada.has("exhausted") or ada.sheet.fatigue == 1
    assert (battle.dice, champions.acting(play, battle.ours)) == ((8, 12), [])


def test_the_judge_can_step_to_a_rout_and_back():
    play, battle = battle_of()
    rounds.step_die(play, "theirs", -9)
    assert (battle.result, reports.chart(play, battle)[-1].chance) == ("victory", 1)
    rounds.step_die(play, "theirs", 1)
    assert (battle.phase, battle.round, battle.dice) == ("skills", 1, (12, 4))
    with pytest.raises(Refusal, match="from 1 to 4"):
        fight(play, 1, 5)


@pytest.mark.parametrize("shown", [False, True])
def test_players_see_enemy_ratings_and_odds_only_if_allowed(shown):
    play, _ = battle_of(ratings=(100, 7654), show_battle_odds=shown)
    view = battle_view(play)
    assert ("7654" in repr(view), view.chance is not None) == (shown, shown)
    muster.close_battle(play)
    muster.new_battle(play)
    assert battle_view(play) is None


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_battle_paused_for_every_die_equals_one_run_straight_through(game):
    def play_out(roller):
        play, _ = battle_of(game, ("Ada", "Bo"), (50, 100), players_roll=roller, judge_rolls=roller)
        workspace, pauses = workspace_of(play, seed=3), 0
        while (phase := workspace.world.scene.battle.phase) != "over":
            rule = rounds.roll_round if phase == "skills" else rounds.settle_health
            workspace.run("Battle", lambda draft, rule=rule: rule(draft, by_app=False))
            while workspace.question:
                pauses += 1
                workspace.roll_for_me()
        return workspace, pauses

    (straight, none), (paused, many) = play_out("app"), play_out("faces")
    assert none == 0 < many
    assert (paused.world.scene, paused.log) == (straight.world.scene, straight.log)
    paused.undo()
    assert paused.world.scene.battle.phase != "over"


def test_the_app_can_roll_for_players_without_changing_their_setting():
    workspace = workspace_of(battle_of(players_roll="faces")[0])
    workspace.run("Roll", lambda play: rounds.roll_round(play, by_app=True))
    assert (workspace.question, workspace.world.settings.players_roll) == (None, "faces")


def test_the_command(capsys):
    assert main(["battle", "50", "100", "--bonus", "1", "-1", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert answer.pop("dice") == [8, 12]
    assert answer == pytest.approx(
        {"win": 0.3997, "draw": 0.0165, "loss": 0.5838, "rounds": 4.6483}, abs=5e-5
    )
    assert [main(["battle", rating, "5"]) for rating in ("0", "-3", "many")] == [1, 1, 1]


@pytest.mark.parametrize(("setting", "phase"), [("none", "over"), ("also", "health")])
def test_a_rout_ends_the_battle_before_any_health_check(setting, phase):
    play, battle = battle_of(house={"battle-last-health": setting})
    battle.ours.die = 4
    fight(play, 1, 2)
    assert battle.phase == phase


@pytest.mark.parametrize(("troops", "result"), [(0, "defeat"), (3, "")])
def test_a_party_that_is_all_unconscious_has_lost_unless_it_has_troops(troops, result):
    play = ScriptedPlay("wasteland")
    play.add("Ada", health=1, pc=True)
    muster.face_off(play, ("", None), ("", 1))
    if troops:
        muster.add_troops(play, "ours", "Militia", troops, 1)
    muster.begin(play)
    fight(play, 1, 2)
    rounds.settle_health(play)
    assert play.scene.battle.result == result
