"""What must hold in all three games."""

from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest

from judgescreen import procedures
from judgescreen.core.engine.auto_play import AutoPlay
from judgescreen.core.engine.bot import Tactics
from judgescreen.core.engine.play import Play
from judgescreen.core.fight import fights, roster, turns
from judgescreen.core.fight.conditions import add_condition, inflict
from judgescreen.core.fight.passing_time import pass_time
from judgescreen.core.model.clock import HOUR
from judgescreen.core.model.combatant import Condition, Duration
from judgescreen.demos import demo_campaign
from judgescreen.errors import Refusal
from judgescreen.games import GAMES, load_game
from judgescreen.games.scarterra import sheet as scarterra
from judgescreen.games.wasteland import sheet as wasteland
from judgescreen.player_view import player_view
from tests.support import ScriptedPlay, request

every_game = pytest.mark.parametrize("game", GAMES)


class Narrated(AutoPlay):
    narrates = True
    announce = Play.announce


def demo(game, seed=0):
    campaign = demo_campaign(game)
    return Narrated(load_game(game), campaign.scene, campaign.library, Random(seed), procedures.UPKEEP)


def fight(game):
    play = ScriptedPlay(game)
    ada, foe = play.add("Ada", pc=True), play.add("Grub")
    play = Narrated(play.rules, play.scene, play.library, Random(1), procedures.UPKEEP)
    turns.next_turn(play)
    return play, ada, foe


def mark(play, who, key, duration):
    add_condition(play, who, Condition(key=key, name=key, duration=duration))


@every_game
def test_typing_back_what_the_roster_shows_changes_nothing(game):
    play = demo(game)
    for who in play.scene.fighters:
        add_condition(play, who, Condition(key="hex", name="Hexed", penalty=20, defence_loss=20))
        before = deepcopy(who)
        for column in play.rules.columns:
            if column.write:
                column.write(who, column.read(who))
        assert who == before


@every_game
def test_correcting_health_does_not_undo_a_death_by_other_means(game):
    play, ada, _ = fight(game)
    roster.set_state(play, [ada.id], "dead")
    play.rules.overtype_health(ada, "4")
    assert ada.state == "dead"


@every_game
def test_no_procedure_tells_the_players_of_a_hidden_foe(game):
    start = demo(game)
    for key, procedure in procedures.procedures(start.rules).items():
        for seed in range(4):
            play = Narrated(
                start.rules, deepcopy(start.scene), start.library, Random(seed), procedures.UPKEEP
            )
            friend = next(who for who in play.scene.characters if who.state == "up")
            lurker = next(who for who in play.scene.fighters if who.hidden)
            lurker.name, play.scene.last_roll = "Secret", None
            actor, target = (friend, lurker) if seed % 2 else (lurker, friend)
            with suppress(Refusal):
                procedure.perform(play, request(key, actor, [target]))
            assert key == "reveal" or "Secret" not in repr(player_view(play)), key
            if key in ("attack", "opposed"):
                assert play.scene.last_roll is None or play.scene.last_roll.deed.endswith("save"), key


@every_game
def test_rounds_and_time_run_on_through_a_pause_and_an_ending(game):
    play, ada, foe = fight(game)
    seconds = play.rules.round_seconds
    for who in (ada, foe):
        mark(play, who, "rounds", Duration("rounds", 500))
    mark(play, ada, "timed", Duration("time", play.scene.clock + 2 * HOUR))
    mark(play, ada, "fight", Duration("fight"))
    fights.pause_fight(play)
    pass_time(play, 100 * seconds)
    assert [who.condition("rounds").duration.count for who in (ada, foe)] == [400, 500]
    fights.resume_fight(play, 0)
    assert ada.has("fight")
    fights.end_fight(play)
    # Only Shatterlands rounds a fight up, to ten minutes of 10-second rounds.
    assert ada.condition("rounds").duration.count == (340 if game == "shatterlands" else 399)
    assert [one.key for one in ada.conditions] == ["rounds", "timed"]
    pass_time(play, 2 * HOUR)
    assert not ada.conditions


@every_game
def test_terror_waits_for_a_paused_fight_but_not_for_one_that_never_comes(game):
    play, ada, _ = fight(game)
    mark(play, ada, "afraid", Duration("fight"))
    fights.pause_fight(play)
    pass_time(play, HOUR)
    assert ada.has("afraid")
    play.scene.paused.clear()
    pass_time(play, HOUR)
    assert not ada.has("afraid")


def turn_of(play, who, target):
    play.rules.bot(Tactics()).take_turn(play, who, lambda attacker: target)


@pytest.mark.parametrize(("rating", "best"), [(0, "Pistol"), (2, "Maul")])
def test_a_wasteland_bot_picks_the_weapon_for_the_armor(rating, best):
    # Against Defense 12 with Grit d4: a Master hits 15/16 for 2 wounds, the untrained 7/24 for 4.
    play = ScriptedPlay("wasteland")
    weapons = [
        wasteland.Weapon(name="Maul", wounds=4),
        wasteland.Weapon(name="Pistol", skill="Ranged", wounds=2),
    ]
    ada = play.add("Ada", wasteland.Sheet(weapons=weapons, training={"Ranged": "master"}), pc=True)
    turn_of(play.given(1, 1), ada, play.add("Grub", wasteland.Sheet(armor_rating=rating)))
    assert f"({best})" in play.text


@pytest.mark.parametrize(
    ("hard", "blind", "best"), [(False, False, "Bow"), (True, False, "Pick"), (False, True, "Pick")]
)
def test_a_scarterra_bot_picks_the_weapon_for_the_target(hard, blind, best):
    play = ScriptedPlay("scarterra")
    weapons = [
        scarterra.Weapon(name="Pick", soft=4, hard=4),
        scarterra.Weapon(name="Bow", kind="ranged", soft=7, hard=1),
    ]
    ada = play.add("Ada", scarterra.Sheet(weapons=weapons), pc=True)
    if blind:
        inflict(play, ada, "blinded")
    turn_of(play.given("0"), ada, play.add("Grub", scarterra.Sheet(hard_target=hard)))
    assert f"({best})" in play.text


@pytest.mark.parametrize("game", ["wasteland", "scarterra"])
def test_a_stunned_bot_does_nothing(game):
    play = ScriptedPlay(game)
    ada, grub = play.add("Ada", pc=True), play.add("Grub")
    inflict(play, ada, "stunned")
    turn_of(play, ada, grub)
    assert not play.exchanges


def test_a_called_wasteland_hit_shows_the_players_no_total():
    play = ScriptedPlay("wasteland")
    play.given("miss").perform("attack", play.add("Ada", pc=True), [play.add("Grub")])
    assert "miss" in play.text
    assert play.scene.last_roll is None
