from random import Random

import icepool
import msgspec
import pytest

from judgescreen import procedures
from judgescreen.battle import muster, rounds
from judgescreen.core.engine.auto_play import AutoPlay
from judgescreen.core.engine.hazard_adapter import Outcome, SkillCheck
from judgescreen.core.engine.questions import read_answer
from judgescreen.core.engine.table_play import TablePlay
from judgescreen.core.fight import attacks, turns
from judgescreen.core.fight.conditions import add_condition
from judgescreen.core.fight.targets import opponents
from judgescreen.core.model.combatant import Condition
from judgescreen.core.model.shipped_tables import shipped_tables
from judgescreen.demos import demo_campaign
from judgescreen.errors import Refusal
from judgescreen.games import GAMES, load_game
from judgescreen.games.scarterra.harm import soak_of
from judgescreen.games.scarterra.pools import chances, count
from judgescreen.games.scarterra.sheet import Sheet
from tests.support import request, workspace_of

GAME = load_game("scarterra")


def net(dice, difficulty):
    die = icepool.d10.map(lambda face: (face >= difficulty) - (face == 1))
    return (dice @ die).map(lambda total: max(total, 0))


def beats(first, second):
    return float((first - second).probability(">", 0))


@pytest.mark.parametrize(
    ("dice", "difficulty", "expected"),
    [
        (1, 6, (0.5, 0.4, 0.1)),
        (3, 6, (0.74, 0.199, 0.061)),
        (5, 6, (0.844, 0.135, 0.021)),
        (7, 8, (0.718, 0.2277, 0.0544)),
        (10, 9, (0.6157, 0.3052, 0.0791)),
    ],
)
def test_reference_values(dice, difficulty, expected):
    odds = chances(dice, difficulty)
    found = (odds.at_least(1), odds.successes[0] - odds.botch, odds.botch)
    assert found == pytest.approx(expected, abs=5e-5)


@pytest.mark.parametrize("difficulty", range(2, 11))
@pytest.mark.parametrize("dice", [1, 2, 6, 13])
def test_odds_agree_with_icepool(dice, difficulty):
    odds, expected = chances(dice, difficulty), net(dice, difficulty)
    assert odds.successes == pytest.approx([float(expected.probability(n)) for n in range(dice + 1)])
    best = icepool.d10.map(lambda face: 2 if face >= difficulty else int(face == 1)).highest(dice)
    assert odds.botch == pytest.approx(float(best.probability(1)))


def test_the_odds_box_allows_for_the_defence_and_the_reflexive_roll(duel):
    denied, parry = float(net(4, 8).probability(">=", 1)), net(4, 6)
    odds = duel.odds("rear", aim="small")
    assert odds.chance == pytest.approx(
        denied * beats(net(6, 8), parry) + (1 - denied) * beats(net(8, 8), parry)
    )
    assert (odds.headline, odds.sources) == ("8 dice", "3 Dexterity · +3 Melee · +2 rear")
    assert [row[:2] for row in odds.rows[:2]] == [
        ("Difficulty 8", "= 6 · +2 small target"),
        ("Damage 6 lethal", "= 5 Sword, soft · +1 small target; soak 0"),
    ]
    assert duel.odds("split").other_odds == "74.0% if undefended · 6.1% botch"


@pytest.mark.parametrize(
    ("faces", "expected"),
    [((10, 6, 5), (2, False)), ((6, 1, 1), (0, False)), ((5, 1), (0, True)), ((2,), (0, False))],
)
def test_counting_faces(faces, expected):
    result = count(faces, 6)
    assert (result.successes, result.botch) == expected


@pytest.mark.parametrize(
    ("duel", "hardest"), [({}, 10), ({"scarterra-difficulty": "9"}, 9)], indirect=["duel"]
)
def test_difficulty_is_clamped_and_the_raw_figure_shown(duel, hardest):
    assert f"difficulty {hardest} (raw 11)" in duel.odds("blind", aim="tiny").aim
    assert duel.pool("other", difficulty=-8) == (6, 2)


def test_faces_through_attack_defence_damage_and_soak(duel):
    duel.bo.sheet.wear("medium")
    rolls = duel.attack("0 9 7 6 1 2, 6 2 3 4, 8 8 8 8 2, 7 7 1 3 3")
    assert [roll[:2] for roll in rolls] == [("Attack", 6), ("Parry", 4), ("Lethal damage", 5), ("Soak", 5)]
    assert duel.bo.sheet.lethal == 3


@pytest.mark.parametrize(
    ("expendable", "penalties"), [(False, [0, 0, 0, 1, 1, 2, 2, 3, 5]), (True, [0, 1, 1, 3, 5])]
)
def test_the_health_tracks(duel, expendable, penalties):
    ada = duel.ada
    ada.sheet.expendable = expendable
    for penalty in penalties:
        GAME.damage(duel, ada, 1)
        assert (ada.state, duel.pool()[0]) == ("up", 6 - penalty)
    GAME.damage(duel, ada, 1)
    assert ada.state == "down"
    GAME.heal(duel, ada, 1)
    assert ada.state == "up"


def test_worse_damage_pushes_out_lighter_and_heals_last(duel):
    sheet = duel.bo.sheet
    for amount, kind in ((6, "bashing"), (2, "aggravated"), (5, "")):
        GAME.damage(duel, duel.bo, amount, kind)
    assert (sheet.bashing, sheet.lethal, sheet.aggravated) == (3, 5, 2)
    GAME.heal(duel, duel.bo, 4)
    assert (sheet.bashing, sheet.lethal, sheet.aggravated) == (0, 4, 2)


@pytest.mark.parametrize(
    ("duel", "stamina"), [({}, 0), ({"scarterra-soak": "stamina"}, 2)], indirect=["duel"]
)
def test_soak(duel, stamina):
    assert [soak_of(duel, duel.bo, harm).dice for harm in ("bashing", "lethal", "aggravated")] == [2, 0, 0]
    for armor, dice in (("light", 3), ("medium", 5), ("heavy", 6), ("plate", 7)):
        duel.bo.sheet.armor = armor
        assert [soak_of(duel, duel.bo, harm).dice for harm in ("bashing", "lethal")] == [
            dice + 2,
            dice + stamina,
        ]


def test_any_condition_can_cost_dice_defence_and_health(duel):
    add_condition(duel, duel.bo, Condition(key="own:hex", name="Hex", penalty=1, defence_loss=2, damage="2"))
    assert duel.attack("1, 1")[1] == ("Parry", 1, 6)
    assert duel.preview("check", targets=[duel.bo], ability="Melee").headline == "3 dice"
    duel.given(1, 9)
    turns.next_turn(duel)
    assert ([slot.initiative for slot in duel.fight.slots], duel.bo.sheet.lethal) == ([13, 6], 2)


def test_an_empty_pool_fails_without_a_roll(duel):
    duel.perform("attack", duel.ada, [duel.bo], situation=["other"], dice=-9)
    assert "Ada misses" in duel.text


def test_checks_in_notes_and_damage_dice(duel):
    [(words, key, picks)] = GAME.checks_in("Slick: dexterity+melee, difficulty 8, or fall.")
    assert words == "Dexterity + Melee, difficulty 8"
    odds = duel.preview(key, targets=[duel.ada], needed=2, **picks)
    assert odds.chance == pytest.approx(float(net(6, 8).probability(">=", 2)))
    duel.given("3", "1").perform("damage-dice", targets=[duel.ada], harm="bashing")
    assert duel.ada.sheet.bashing == 2


def test_rest_and_changing_weapons(duel):
    sheet = duel.ada.sheet
    sheet.bashing, sheet.lethal, sheet.fatigue = 3, 2, 3
    duel.perform("rest", nights=2, levels=1, waking="hours")
    assert (sheet.bashing, sheet.lethal, sheet.fatigue, duel.scene.clock) == (0, 1, 1, 40 * 3600)
    duel.pool()
    sheet.weapons += duel.bo.sheet.weapons
    duel.perform("change-weapon", duel.ada)
    assert (sheet.wielded.name, duel.ada.last_attack.picks["weapon"]) == ("Axe", "1")


@pytest.mark.parametrize(
    ("title", "typed", "shown"),
    [
        ("Health", "4", "4 / 10"),
        ("Health", "9/12", "9 / 12"),
        ("Dodge", "7", "7"),
        ("Armor", "Full plate", "7"),
    ]
    + [("Shield", typed, "Damaged 3 / 7") for typed in ("3", "damaged", "Damaged 3 / 7")],
)
def test_roster_columns(duel, title, typed, shown):
    column = next(column for column in GAME.columns if column.title == title)
    column.write(duel.ada, typed)
    assert column.read(duel.ada) == shown
    with pytest.raises(Refusal):
        column.write(duel.ada, "88")


def test_limits():
    assert [GAME.vitals(GAME.new_sheet(n, False)).text for n in (None, 1, 14)] == [
        "6 / 6",
        "1 / 1",
        "14 / 14",
    ]
    with pytest.raises(Refusal, match="1 to 99"):
        GAME.new_sheet(100, True)
    with pytest.raises(Refusal, match="All damage"):
        GAME.check_sheet(Sheet(bashing=6, lethal=6))


@pytest.mark.parametrize(
    ("typed", "outcome"),
    [
        ("botch", Outcome.CRITICAL_FAILURE),
        ("0", Outcome.FAILURE),
        ("2", Outcome.SUCCESS),
        ("3", Outcome.CRITICAL_SUCCESS),
    ],
)
def test_a_hazards_check(duel, typed, outcome):
    assert GAME.hazard_adapter.check(duel.given(typed), duel.ada, SkillCheck("Discipline", 2)) == outcome
    odds = GAME.hazard_adapter.check_odds(duel, duel.ada, SkillCheck("Discipline", 2))
    assert odds.success == pytest.approx(float(net(4, 7).probability(">=", 1)))


def test_falls_traps_fear_and_water(duel):
    ada = duel.ada
    ada.sheet.wear("light")
    duel.given("0", 6, 7, 2).perform("hazard-fall", targets=[ada], feet=30)
    assert ada.sheet.lethal == 2
    assert GAME.hazard_adapter.trap_odds(duel, ada, 4).success == pytest.approx(beats(net(8, 6), net(3, 6)))
    assert GAME.hazard_adapter.trap_attack(duel.given("3", "2", "2", "1"), ada, 4, 2, "Bolt")
    assert ada.sheet.lethal == 3
    duel.given("0").perform("hazard-fear", targets=[ada], rating="2")
    assert duel.pool() == (5, 6)
    assert duel.preview("hazard-breath", targets=[ada]).headline == "8 rounds"
    assert GAME.hazard_adapter.swimming_armor(ada) == "partial"


def test_a_mass_battle(duel):
    sheet = duel.ada.sheet
    assert GAME.hazard_adapter.survival_rating(sheet) == 16
    sheet.lethal = 9
    muster.face_off(duel, ("Us", 100), ("Them", 100))
    muster.begin(duel)
    rounds.type_successes(duel, "ours", 0)
    rounds.roll_round(duel, faces=(1, 12))
    rounds.settle_health(duel)
    assert (sheet.bashing, duel.ada.state, sheet.fatigue) == (1, "down", 1)


@pytest.mark.parametrize("seed", range(12))
def test_pausing_at_every_roll_ends_as_running_through_does(duel, seed):
    duel.shield(damage=5)
    duel.sword.shield_breaker = True
    order = request("attack", duel.ada, [duel.bo], situation=["rear"])
    real_dice = msgspec.structs.replace(duel.settings, players_roll="faces", judge_rolls="faces")
    library, duel.library = duel.library, msgspec.structs.replace(duel.library, settings=real_dice)
    workspace = workspace_of(duel, seed)
    workspace.run("attack", lambda play: procedures.perform(play, order))
    while question := workspace.question:
        if question.kind == "roll":
            workspace.answer(
                read_answer(question, " ".join(map(str, question.dice.throw(workspace.generator))))
            )
        else:
            pytest.fail(f"These seeds have no double botch: {question}")
    through = TablePlay(GAME, duel.scene, library, Random(seed))
    procedures.perform(through, order)
    assert (workspace.log, workspace.world.scene.who(duel.bo.id).sheet) == (through.lines, duel.bo.sheet)


def test_the_demo_outlasts_passing_turns_and_can_be_fought_out_unattended():
    demo = demo_campaign("scarterra")
    play = AutoPlay(GAME, demo.scene, demo.library, Random(1), procedures.UPKEEP)
    for one in (*demo.library.bestiary, *demo.scene.fighters):
        GAME.check_sheet(one.sheet)
    for _ in range(6):
        turns.next_round(play)
    assert {who.state for who in play.scene.fighters} == {"up"}
    while (foes := opponents(play, play.scene.actor)) and play.fight.round < 100:
        attacks.attack(play, request("attack", play.scene.actor, foes[:1]))
        turns.next_turn(play)
    assert not foes


def test_table_keys_are_unique_across_the_games():
    keys = [key for game in GAMES for key in shipped_tables(game)]
    assert len(keys) == len(set(keys))
