"""A bot takes an action as the form does, and no fight of a forecast depends on another."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from judgescreen import procedures
from judgescreen.core.engine.auto_play import AutoPlay
from judgescreen.core.engine.bot import Tactics
from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import ATTACK_KEY
from judgescreen.core.fight.targets import opponents
from judgescreen.core.model.combatant import Request
from judgescreen.core.model.encounter import Creature, Encounter, Group
from judgescreen.demos import demo_campaign
from judgescreen.forecast.scenario import of_adventure, of_encounter, of_fight
from judgescreen.forecast.simulation import Simulation
from judgescreen.forecast.tally import Tally
from judgescreen.games import GAMES, load_game
from judgescreen.games.shatterlands.sheet import Sheet, Weapon
from tests.support import ScriptedPlay

every_game = pytest.mark.parametrize("game", GAMES)


def demo(game, seed=0):
    campaign = demo_campaign(game)
    return AutoPlay(load_game(game), campaign.scene, campaign.library, Random(seed), procedures.UPKEEP)


def state(play):
    """A bot leaves out the picks that are at their defaults, where the form remembers them all."""
    scene = msgspec.to_builtins(play.scene)
    for who in scene["people"].values():
        who["last_attack"] = who["last_attack"] and {**who["last_attack"], "picks": {}}
    return scene


@every_game
@pytest.mark.parametrize("seed", range(40))
def test_the_same_dice_give_the_form_and_the_bot_the_same_state(game, seed):
    by_bot, by_form = demo(game, seed), demo(game, seed)
    for play in (by_bot, by_form):
        del play.scene.actor.sheet.weapons[1:]
    actor, target = by_bot.scene.actor, opponents(by_bot, by_bot.scene.actor)[0]
    before = state(by_bot)
    by_bot.rules.bot(Tactics(rescues="never")).take_turn(by_bot, actor, lambda who: target)
    procedures.perform(by_form, Request(ATTACK_KEY, actor.id, (target.id,), {"weapon": "0"}))
    assert state(by_bot) == state(by_form) != before
    assert by_bot.rules.has_acted(by_bot, actor)


@every_game
def test_a_fight_does_not_depend_on_those_before_it(game):
    play = demo(game)
    for scenario in (of_fight(play), *(of_encounter(play, one) for one in play.library.encounters[:3])):
        apart = [Simulation(scenario, Tactics(), 3).run(1, number) for number in range(12)]
        assert Simulation(scenario, Tactics(), 3).run(12) == sum(apart, Tally())


def test_namesakes_do_not_borrow_each_others_attacks():
    def fighter(hp, damage):
        return Sheet(hp=hp, max_hp=hp, typed_ac=11, weapons=[Weapon(name="Club", damage=damage, totals=True)])

    def tally(second_name):
        play = ScriptedPlay()
        for name in "ABC":
            play.add(name, fighter(15, "1d8"), pc=True)
        groups = (
            Group(creature=Creature(name="Raider", sheet=fighter(5, "1d2")), count="1d6"),
            Group(creature=Creature(name=second_name, sheet=fighter(5, "3d8")), count="1d2"),
        )
        scenario = of_encounter(play, Encounter(name="Two gangs", groups=groups))
        return Simulation(scenario, Tactics(morale=False), 1).run(200)

    alike, renamed = tally("Raider"), tally("Brute")
    assert (alike.wins, alike.health_lost) == (renamed.wins, renamed.health_lost)


@every_game
def test_recalling_what_was_worked_out_changes_no_result(game, monkeypatch):
    play = demo(game)
    rooms = [replace(one, party_surprised=True) for one in play.library.encounters[:3]]
    scenarios = (of_fight(play), of_adventure(play, rooms))
    recalled = [Simulation(one, Tactics(), 2).run(25) for one in scenarios]
    monkeypatch.setattr(AutoPlay, "recall", Play.recall)
    assert recalled == [Simulation(one, Tactics(), 2).run(25) for one in scenarios]
