from functools import partial
from random import Random

import icepool
import pytest

from judgescreen import procedures
from judgescreen.core.engine.game import adapter_of
from judgescreen.core.engine.questions import Answer
from judgescreen.core.fight import fights, roster, turns
from judgescreen.core.model.combatant import Duration
from judgescreen.core.model.traps import Trap
from judgescreen.games import GAMES
from judgescreen.games.shatterlands.sheet import Score
from judgescreen.games.wasteland.sheet import Pool, Sheet
from judgescreen.hazards.traps import describe, standard_traps
from tests.support import ScriptedPlay, request, workspace_of

PASS, FAIL, BOTCH = (10, 5), (6, 5), (1, 1)
"""For the untrained, at up to Moderate."""


@pytest.fixture
def play():
    return ScriptedPlay("wasteland")


def survivor(play, name="Ada", **sheet):
    return play.add(name, Sheet(grit=6, health=Pool(12, 12), typed_initiative=5, **sheet), pc=True)


def untrained(penalty):
    return pytest.approx(float((icepool.d12 + icepool.d6 - penalty).probability(">=", 12)))


@pytest.mark.parametrize(("feet", "penalty"), [(10, 0), (29, 1), (30, 2), (40, 3), (50, 4), (60, 5)])
def test_the_athletics_ladder(play, feet, penalty):
    assert play.preview("hazard-fall", targets=[survivor(play)], feet=feet).chance == untrained(penalty)


def test_falls(play):
    ada = survivor(play, armor_rating=5)
    play.perform("hazard-fall", targets=[ada], feet=9)
    play.given(*PASS).perform("hazard-fall", targets=[ada], feet=20)
    play.given(*FAIL, 1, 3, 2).perform("hazard-fall", targets=[ada], feet=35)
    assert ada.sheet.health.current == 8
    play.given(*[3] * 7).perform("hazard-fall", targets=[ada], feet=70)


@pytest.mark.parametrize(
    ("die", "duration"),
    [
        (10, Duration("rounds", 1)),
        (7, Duration("rounds", 1)),
        (4, Duration("rounds", 3)),
        (3, Duration("fight")),
    ],
)
def test_fear_by_margin(play, die, duration):
    ada = survivor(play)
    play.given(5, 3, die, 3).perform("hazard-fear", targets=[ada], rating="1")
    assert [(one.penalty, one.duration) for one in ada.conditions] == [(1, duration)]


def test_fear_odds_immunity_and_the_highest_source(play):
    ada = survivor(play)
    play.add("Wyrm", Sheet(humanoid=False, fear_rating="master"))
    play.add("Thug", Sheet(training={"Intimidation": "apprentice"}))
    margin = icepool.d12 + icepool.d6 - (2 @ icepool.d4 + 8)
    assert play.preview("hazard-fear", targets=[ada]).chance == pytest.approx(
        float(margin.probability(">=", 0))
    )
    play.given(1, 1, 10, 4).perform("hazard-fear", targets=[ada])
    assert (ada.immunities, ada.conditions) == (["Fear of Wyrm"], [])
    play.given(10, 4, 1, 1).perform("hazard-fear", targets=[ada])
    play.given(1, 1, 3, 3).perform("hazard-fear", targets=[ada])
    assert [one.name for one in ada.conditions] == ["Terrified"]
    play.given(4, 4, 1, 1).perform("hazard-fear", targets=[ada], immunity="lost")
    assert ada.immunities == []


def test_the_standard_traps(play):
    assert [describe(trap, adapter_of(play)) for trap in standard_traps()] == [
        "Attack +4: 1 wound",
        "Attack +4: 2 wounds",
        "Moderate Physical or a 10 ft fall",
        "Moderate Physical or a 10 ft fall, then 2 wounds",
        "poison",
        "Hard Physical or 3 wounds",
        "Moderate Physical or 5 wounds (Heavy Weapon)",
        "Attack +4: 3 wounds",
    ]


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("shatterlands", "DC 14 Ref or 3d6 damage; find DC 12, disarm DC 12"),
        ("scarterra", "Dexterity at difficulty 7 or 3 dice of lethal damage"),
    ],
)
def test_a_trap_is_described_in_the_words_of_the_campaigns_game(game, words):
    darts = next(trap for trap in standard_traps() if trap.key == "darts")
    assert describe(darts, ScriptedPlay(game).rules.hazard_adapter) == words


def test_spikes_wound_even_after_a_safe_landing(play):
    ada = survivor(play)
    play.given(*FAIL, *PASS, 1, 1).perform("hazard-trap", targets=[ada], trap="spiked-pit")
    assert ada.sheet.health.current == 8


def test_darts_then_poison(play):
    ada, picks = survivor(play), {"darts.tags": ["poison"]}
    play.given(*FAIL, 5, 5, 5, *FAIL, 1).perform("hazard-trap", targets=[ada], trap="darts", **picks)
    assert (ada.sheet.health.current, [one.name for one in ada.conditions]) == (10, ["Poisoned"])


def test_a_placed_trap_remembers_its_state(play):
    ada = survivor(play)
    play.fight.traps = [Trap(key="bolt", name="Bolt", wounds=1)]
    for action, script, state in [
        ("spot", FAIL, "armed"),
        ("spot", PASS, "spotted"),
        ("disarm", FAIL, "spotted"),
        ("disarm", (*BOTCH, 12, 4, 1), "sprung"),
        ("disarm", PASS, "disarmed"),
    ]:
        play.given(*script).perform("hazard-trap", targets=[ada], action=action)
        assert play.fight.traps[0].state == state
    assert ada.sheet.health.current == 10


def test_building_placing_and_deleting_a_trap(play):
    play.perform("build-trap", trap="pit", **{"pit.name": "Well", "pit.depth": 50})
    (own,) = play.library.traps
    play.perform("build-trap", trap=own.key, deed="place")
    play.perform("build-trap", trap=own.key, deed="delete")
    assert (play.library.traps, [(one.name, one.depth) for one in play.fight.traps]) == ((), [("Well", 50)])


@pytest.mark.parametrize(("cover", "current", "penalty"), [("none", 0, 0), ("partial", 2, 3), ("full", 3, 5)])
def test_swimming_steps_add(play, cover, current, penalty):
    ada = survivor(play, armor_cover=cover)
    assert play.preview("hazard-water", targets=[ada], current=str(current)).chance == untrained(penalty)


def test_wading_sinking_and_surfacing(play):
    ada = survivor(play, training={"Endurance": "apprentice"})
    play.perform("hazard-water", targets=[ada], depth="wade")
    assert play.rules.summary(ada).endswith(" 7 ft")
    turns.next_turn(play)
    play.given(*FAIL).perform("hazard-water", targets=[ada])
    turns.next_turn(play.given(*FAIL))
    assert ada.condition("holding-breath").duration == Duration("round_ends", 7)
    turns.next_turn(play.given(*PASS))
    assert [one.key for one in ada.conditions] == ["swimming"]


@pytest.mark.parametrize("roller", ["app", "faces"])
def test_drowning_takes_the_same_rounds_whoever_rolls(roller):
    play = ScriptedPlay("wasteland", players_roll=roller)
    ada = survivor(play, wound_penalty=20)
    survivor(play, "Bo")
    turns.next_turn(play)
    play.perform("hazard-breath", targets=[ada], place="Quicksand")
    workspace, states = workspace_of(play), {}
    while workspace.world.fight.round < 9:
        workspace.run("Next", turns.next_turn)
        workspace.roll_for_me()
        states[workspace.world.fight.round] = workspace.world.scene.who(ada.id).state
    assert [states[round] for round in (6, 7, 8, 9)] == ["up", "up", "down", "dead"]


def test_outside_a_fight_rounds_pass_by_hand_and_rescue_wakes(play):
    ada = survivor(play)
    for _ in range(7):
        play.perform("hazard-breath", targets=[ada])
    play.given(*FAIL).perform("hazard-breath", targets=[ada])
    assert (ada.state, ada.conditions[0].clock) == ("down", "drowns")
    play.perform("hazard-breath", targets=[ada], event="air")
    assert (ada.state, ada.conditions) == ("up", [])


def test_a_fight_does_not_end_over_a_breath_clock(play):
    ada = survivor(play)
    turns.next_turn(play)
    play.perform("hazard-breath", targets=[ada])
    fights.end_fight(play.given("Play on"))
    assert play.fight.round == 1
    fights.end_fight(play.given("Rescued"))
    assert (play.fight.round, ada.conditions) == (0, [])


def test_a_shatterlands_character_meets_hazards_by_their_own_rules():
    play = ScriptedPlay()
    vex = play.add("Vex", health=30, pc=True)
    vex.sheet.abilities["stamina"] = Score(13, 13)
    assert "hazard-fall" not in procedures.procedures(play.rules)
    assert play.preview("hazard-trap", targets=[vex], trap="darts").chance == pytest.approx(7 / 20)
    play.given(11, 4, 2, 3).perform("hazard-trap", targets=[vex], trap="spiked-pit")
    play.given(6, 5).perform("hazard-trap", targets=[vex], trap="arrow")
    assert vex.sheet.hp == 30 - 4 - 5 - 5
    play.given(9).perform("hazard-fear", targets=[vex], rating="2")
    assert vex.condition("afraid").duration.kind == "fight"
    for _ in range(1 + 7):
        play.perform("hazard-breath", targets=[vex])
    play.given(4).perform("hazard-breath", targets=[vex])
    assert (vex.has("drowning"), vex.sheet.score("stamina")) == (True, 9)


@pytest.mark.parametrize("game", ["wasteland", "shatterlands"])
@pytest.mark.parametrize("trap", [trap.key for trap in standard_traps()])
def test_pausing_for_every_die_equals_running_straight_through(game, trap):
    play = ScriptedPlay(game)
    asked = request("hazard-trap", None, [play.add(name, pc=True) for name in ("Ada", "Bo")], trap=trap)
    straight, dice = workspace_of(play, seed=5), Random(5)
    straight.run("Trap", lambda draft: procedures.perform(draft, asked))
    play.library = ScriptedPlay(game, players_roll="faces", judge_rolls="faces").library
    paused = workspace_of(play)
    paused.run("Trap", lambda draft: procedures.perform(draft, asked))
    while straight.question:
        straight.answer(Answer(value=0))
    while question := paused.question:
        paused.answer(Answer(faces=question.dice.throw(dice)) if question.kind == "roll" else Answer(value=0))
    assert paused.log and (paused.world.scene, paused.log) == (straight.world.scene, straight.log)


@pytest.mark.parametrize(("feet", "checked"), [(60, True), (61, False), (69, False)])
def test_there_is_no_athletics_past_60_feet(feet, checked):
    play = ScriptedPlay("wasteland")
    assert (play.preview("hazard-fall", None, [play.add("Ann")], feet=feet).chance is not None) == checked


def test_a_critical_success_against_fear_ends_an_earlier_penalty():
    play = ScriptedPlay("shatterlands")
    ann = play.add("Ann", pc=True)
    play.given(1).perform("hazard-fear", None, [ann])
    assert ann.has("afraid")
    play.given(20).perform("hazard-fear", None, [ann])
    assert not ann.conditions


@pytest.mark.parametrize(("game", "rating"), [("wasteland", "expert"), ("scarterra", 3)])
def test_a_frightening_foe_brings_one_reminder_when_it_is_first_seen(game, rating):
    play = ScriptedPlay(game)

    def add(name, fear=None, **fields):
        sheet = play.rules.new_sheet(8, fields.get("pc", False))
        sheet.typed_initiative, sheet.fear_rating = 5, fear or sheet.fear_rating
        return play.add(name, sheet, **fields)

    ann, _, lurker = add("Ann", pc=True), add("Ghoul", rating), add("Lurker", rating, hidden=True)
    turns.next_turn(play)
    add("Ghoul", rating), add("Rat"), add("Wraith", rating)
    roster.set_hidden(play, [lurker.id], False)
    seen = [(one.text, one.request.targets) for one in play.scene.reminders]
    assert seen == [(f"the party sees {name}", (ann.id,)) for name in ("Ghoul", "Wraith", "Lurker")]
    assert (
        "Expert" in play.preview("hazard-fear", None, [ann], **play.scene.reminders[0].request.picks).sources
    )


@pytest.mark.parametrize("game", GAMES)
def test_the_players_see_no_roll_that_failed_to_spot_a_trap(game):
    seen = set()
    for seed in range(40):
        play = ScriptedPlay(game)
        who = play.add("Ada", pc=True)
        workspace = workspace_of(play, seed)
        search = request("hazard-trap", targets=[who], action="spot")
        workspace.run("searching", partial(procedures.perform, request=search))
        scene, missed = workspace.campaign.scene, "unnoticed" in workspace.log[-1].text
        seen.add((missed, bool(scene.last_roll or scene.moments)))
    assert seen == {(True, False), (False, True)}
