from random import Random

import icepool
import pytest

from judgescreen import procedures
from judgescreen.core.engine.auto_play import AutoPlay
from judgescreen.core.engine.hazard_adapter import SkillCheck
from judgescreen.core.fight import conditions, roster, turns
from judgescreen.core.model.combatant import Condition
from judgescreen.core.model.shipped_tables import shipped_tables
from judgescreen.demos import demo_campaign, starter_bestiary
from judgescreen.errors import Refusal
from judgescreen.games.wasteland.game import GAME
from judgescreen.games.wasteland.sheet import Pool, Sheet, Weapon
from judgescreen.workspace import Workspace
from tests.support import ScriptedPlay, request


@pytest.fixture
def play():
    return ScriptedPlay("wasteland")


def survivor(play, name="Ada", **sheet):
    return play.add(name, Sheet(grit=6, **sheet), pc=True)


@pytest.mark.parametrize(
    ("training", "ways", "success", "critical", "botch"),
    [
        ("untrained", 72, 27, 6, 27),
        ("apprentice", 60, 27, 6, 15),
        ("professional", 48, 27, 6, 6),
        ("expert", 36, 26, 6, 1),
        ("master", 24, 21, 6, 0),
    ],
)
def test_reference_odds_of_a_check(play, training, ways, success, critical, botch):
    odds = GAME.hazard_adapter.check_odds(
        play, survivor(play, training={"Tech": training}), SkillCheck("Tech")
    )
    assert [ways * p for p in (odds.success, odds.chances[3], odds.chances[0])] == pytest.approx(
        [success, critical, botch]
    )


@pytest.mark.parametrize(
    ("die", "words"),
    [(5, "critical failure"), (6, "failure"), (8, "failure"), (9, "success"), (12, "success")],
)
def test_outcome_bands(play, die, words):
    play.given(die, 3).perform("check", targets=[survivor(play)])
    assert play.text.endswith(f"= {die + 3}, {words}")


def test_attack_odds_count_every_modifier(play):
    ada = survivor(play, training={"Ranged": "expert"}, weapons=[Weapon(name="Gun", skill="Ranged", bonus=1)])
    ada.sheet.wound_penalty = 1
    foe = play.add("Foe", Sheet(defense=13))
    conditions.add_condition(play, ada, Condition(key="own", name="Dizzy", penalty=2))
    conditions.add_condition(play, foe, Condition(key="own", name="Exposed", defence_loss=3))
    preview = play.preview("attack", ada, [foe], difficulty="2")
    assert preview.chance == pytest.approx(float((2 @ icepool.d6 + 6 + 1 - 1 - 2 - 2).probability(">=", 10)))
    assert "−2 Dizzy" in preview.sources


def test_a_hit_meets_armor_wears_it_and_checks_each_wound_on_the_stepped_die(play):
    ada = survivor(play, weapons=[Weapon(name="Axe", wounds=4)])
    foe = play.add("Foe", Sheet(armor=Pool(8, 8), armor_rating=2))
    play.given(8, 4, 2, 5, 1, 3).perform("attack", ada, [foe])
    assert [str(question.dice) for question, _ in play.exchanges[1:]] == ["1d8", "1d6", "1d8", "1d6"]
    assert (foe.sheet.armor.current, foe.sheet.protection, foe.sheet.health.current) == (6, 1, 6)


def test_a_stopped_hit_rolls_one_armor_die_and_a_miss_none(play):
    ada, foe = survivor(play), play.add("Foe", Sheet(armor=Pool(8, 8), armor_rating=2))
    play.given("hit", 1).perform("attack", ada, [foe])
    play.given(8, 3).perform("attack", ada, [foe])
    assert (foe.sheet.armor.current, foe.sheet.health.current) == (6, 8)


def test_cybernetics_go_first_and_dice_that_cannot_pass_are_not_asked_for(play):
    ada = survivor(play, health=Pool(2, 8), cybernetic=Pool(1, 4))
    roster.damage(play, [ada.id], 2)
    assert (ada.sheet.cybernetic.current, ada.sheet.health.current, ada.state) == (0, 1, "up")
    roster.damage(play, [ada.id], 5)
    assert ada.state == "down"
    roster.heal(play, [ada.id], 3)
    assert (ada.sheet.health.current, ada.state) == (4, "up")


def test_the_pool_can_be_asked_for():
    play = ScriptedPlay("wasteland", house={"wasteland-pool": "ask"})
    ada = survivor(play, cybernetic=Pool(6, 6))
    roster.damage(play.given("Health", 1), [ada.id], 1)
    assert (ada.sheet.cybernetic.current, ada.sheet.health.current) == (6, 6)


def test_survival_rating():
    training = {"Melee": "apprentice", "Ranged": "professional", "Power": "master"}
    assert Sheet(health=Pool(10, 12), cybernetic=Pool(4, 4), training=training).survival_rating == 19


def test_initiative_is_rolled_each_round_and_conditions_wound(play):
    ada, bo = survivor(play), survivor(play, "Bo", typed_initiative=10)
    conditions.add_condition(play, bo, Condition(key="own", name="Acid", damage="1"))
    turns.next_turn(play.given(12, 6))
    assert play.scene.actor is ada
    turns.next_turn(play.given(1))
    turns.next_turn(play.given(1, 1, 1))
    assert (play.scene.actor, bo.sheet.health.current) == (bo, 4)


def test_a_night_removes_one_fatigue_and_repairs_mend_armor(play):
    ada = survivor(play, fatigue=2, health=Pool(4, 10), armor=Pool(2, 8))
    before = play.scene.clock
    play.perform("rest", targets=[ada], waking="hours")
    play.perform("repair", targets=[ada])
    assert (ada.sheet.fatigue, ada.sheet.health.current, ada.sheet.armor.current) == (1, 6, 8)
    assert play.scene.clock - before == 8 * 3600


@pytest.mark.parametrize("column", [one for one in GAME.columns if one.write], ids=lambda one: one.title)
def test_columns_read_back_what_they_show_and_refuse_nonsense(play, column):
    ada = survivor(play, health=Pool(4, 8), armor=Pool(6, 8), armor_rating=2, wound_penalty=1)
    before = GAME.copy_sheet(ada.sheet)
    column.write(ada, column.read(ada))
    for nonsense in ("", "d7", "²", "d12 / d4"):
        with pytest.raises(Refusal):
            column.write(ada, nonsense)
    assert ada.sheet == before


def test_checks_in_notes():
    found = GAME.checks_in("hard athletics, then a Moderate Resistance (Physical) check")
    assert [picks for _, _, picks in found] == [
        {"skill": "Athletics", "difficulty": "2"},
        {"skill": "Physical", "difficulty": "1"},
    ]


def test_shipped_data_is_sound():
    bestiary = starter_bestiary(GAME)
    assert len(bestiary) >= 8
    for creature in bestiary:
        GAME.check_sheet(creature.sheet)
    for key, table in shipped_tables("wasteland").items():
        assert key.startswith("wasteland-") and table.topic and table.words and table.text
        assert all(len(row.cells) == len(table.columns) for row in table.rows)


def test_the_demo_opens_in_mid_battle_with_a_fight_that_lasts():
    workspace = Workspace(demo_campaign("wasteland"), Random(1))
    scene = workspace.world.scene
    assert (scene.showing.kind, scene.battle.phase, scene.fight.round) == ("battle", "skills", 1)
    play = AutoPlay(GAME, scene, workspace.world.library, Random(2), procedures.UPKEEP)
    for _ in range(6):
        turns.next_round(play)
    assert all(who.state == "up" for who in scene.fighters)


def test_every_form_previews_and_runs_with_its_defaults():
    for key, procedure in procedures.procedures(GAME).items():
        if procedure.place in ("attack", "checks", "hazards"):
            campaign = demo_campaign("wasteland")
            play = AutoPlay(GAME, campaign.scene, campaign.library, Random(3), procedures.UPKEEP)
            party = campaign.scene.characters
            for targets in (party[1:2], party[1:]):
                asked = request(key, party[0], targets)
                assert procedure.preview(procedure.fill(play, asked)).headline
                procedure.perform(play, asked)
