"""The forecast, against figures worked out another way."""

import json
from functools import cache

import pytest

from judgescreen.cli import main
from judgescreen.core.engine.bot import Tactics
from judgescreen.core.engine.play import World
from judgescreen.core.fight import turns
from judgescreen.core.model.encounter import Creature, Encounter, Group
from judgescreen.demos import demo_campaign
from judgescreen.errors import Refusal
from judgescreen.forecast.assumptions import assumptions_of
from judgescreen.forecast.scenario import of_encounter, of_fight
from judgescreen.forecast.simulation import Simulation
from judgescreen.forecast.tally import Risk, Tally
from judgescreen.forecast.verdicts import verdict
from judgescreen.games import GAMES, load_game
from judgescreen.games.shatterlands.sheet import Score, Sheet, Weapon
from tests.support import SAMPLES, ScriptedPlay


def fighter(hp, bonus=0, damage="1", **more):
    return Sheet(
        hp=hp, max_hp=hp, typed_ac=11, weapons=[Weapon(name="Club", damage=damage, bonus=bonus)], **more
    )


def demo_stage(game="shatterlands"):
    campaign = demo_campaign(game)
    return World(load_game(game), campaign.scene, campaign.library)


def test_a_duel_agrees_with_its_recurrence():
    """Crit and fumble tables are read from the book, so a 20 is a plain hit and a 1 a plain miss."""
    play = ScriptedPlay(read_from_book=("crit-i", "crit-iii", "fumbles"))
    play.add("Ash", fighter(3, level=0, typed_initiative=50), pc=True)
    play.add("Rat", fighter(2, bonus=-4))
    ours, theirs = 10 / 20, 6 / 20

    @cache
    def wins(ash, rat):
        if not rat or not ash:
            return float(not rat)
        hit = (
            wins(ash, 0) if rat == 1 else theirs * wins(ash - 1, rat - 1) + (1 - theirs) * wins(ash, rat - 1)
        )
        return (ours * hit + (1 - ours) * theirs * wins(ash - 1, rat)) / (1 - (1 - ours) * (1 - theirs))

    tally = Simulation(of_fight(play), Tactics(morale=False), 7).run(4000)
    assert tally.share(tally.wins) == pytest.approx(wins(3, 2), abs=0.015)
    assert tally.deaths == tally.wipes == tally.losses == 4000 - tally.wins


def test_each_action_die_is_an_attack_and_the_last_partial_round_counts():
    play = ScriptedPlay(read_from_book=("crit-i", "fumbles"))
    play.add("Ash", fighter(5, bonus=30, level=1, action_dice=["d20", "d20"]), pc=True)
    play.add("Post", Sheet(hp=1, max_hp=1, harmless=True))
    tally = Simulation(of_fight(play), Tactics(), 1).run(4000)
    assert tally.share(tally.rounds[1]) == pytest.approx(1 - 1 / 400, abs=0.003)


def test_a_fight_that_cannot_end_is_undecided_after_a_hundred_rounds():
    play = ScriptedPlay()
    play.add("Ash", Sheet(hp=1, max_hp=1, harmless=True), pc=True)
    play.add("Post", Sheet(hp=1, max_hp=1, harmless=True))
    tally = Simulation(of_fight(play), Tactics(), 1).run(3)
    assert (tally.undecided, tally.rounds) == (3, {100: 3})


@pytest.mark.parametrize("game", GAMES)
def test_every_games_demo_is_forecast_and_a_seed_repeats_it_however_it_is_batched(game):
    world = demo_stage(game)
    simulation = Simulation(of_fight(world), Tactics(), 5)
    whole = simulation.run(60)
    assert whole == simulation.run(20) + simulation.run(25, 20) + simulation.run(15, 45)
    assert whole.wins + whole.losses == 60
    assert whole.rounds != Simulation(of_fight(world), Tactics(), 6).run(60).rounds
    assert world.scene == demo_stage(game).scene


def _raid(**encounter):
    play = ScriptedPlay()
    for name in ("Ash", "Bram", "Cole"):
        play.add(name, fighter(8, 1, "1d6", level=1, abilities={"luck": Score(12, 12)}), pc=True)
    raiders = Group(
        creature=Creature(name="Raider", sheet=fighter(0, 0, "1d6", hit_dice="1d8")), count="1d2+4"
    )
    return of_encounter(play, Encounter(name="Raid", groups=(raiders,), **encounter))


@pytest.mark.parametrize("better", [{"morale": True}, {"luck": True}, {"party_focuses": True}])
def test_each_tactic_moves_the_odds_the_right_way(better):
    plain, helped = (
        Simulation(_raid(), Tactics(**{"morale": False, **more}), 1).run(1500) for more in ({}, better)
    )
    assert helped.wins > plain.wins + 40


def test_surprise_hurts_and_rescues_save_lives():
    usual = Simulation(_raid(), Tactics(), 1).run(1000)
    assert Simulation(_raid(party_surprised=True), Tactics(), 1).run(1000).wins < usual.wins - 40
    assert Simulation(_raid(), Tactics(rescues="always"), 1).run(1000).deaths < usual.deaths - 40


def test_a_live_fight_is_forecast_from_its_wounds_and_names_what_is_left_out():
    play = ScriptedPlay()
    play.add("Ash", fighter(50, 30, level=1), pc=True)
    ogre = play.add("Ogre", fighter(500, special="Regrows its arms"))
    turns.next_turn(play.given(20, 1))
    ogre.sheet.hp = 1
    scenario = of_fight(play)
    assert Simulation(scenario, Tactics(), 1).run(100).wins == 100
    assert assumptions_of(scenario).left_out == ("Ogre: Regrows its arms",)
    ogre.state = "dead"
    with pytest.raises(Refusal, match="no foe"):
        assumptions_of(of_fight(play))


def test_the_command(tmp_path, capsys):
    post = tmp_path / "post.txt"
    post.write_text("Post: Init +0; Atk none; AC 5; hp 6; Act 1d20; SV Fort +0, Ref +0, Will +0")
    assert main(["forecast", str(post), str(post), "--fights", "2", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result.pop("seconds") > 0
    assert result == {
        "fights": 2,
        "win": 0,
        "loss": 0,
        "undecided": 1,
        "rounds": 100,
        "not_simulated": [],
        "verdict": "Stalemate",
        "death": 0,
        "wipe": 0,
    }
    words = [
        "forecast",
        str(SAMPLES / "generator-characters.txt"),
        str(SAMPLES / "bestiary.csv"),
        "--fights",
        "50",
        "--seed",
        "1",
    ]
    assert main(words) == main(words) == 0
    first, second = capsys.readouterr().out.partition("\n")[::2]
    assert first in second


def test_a_likely_win_with_a_real_chance_of_losing_everyone_is_deadly():
    found = verdict(Tally(fights=100, wins=80, losses=20, deaths=55, wipes=20))
    assert found.word == "Deadly" and "1 time in 5" in found.sentence


def test_a_sure_win_in_which_nobody_dies_is_easy_whoever_goes_down():
    risks = {1: Risk("Ash", dropped=400)}
    assert verdict(Tally(fights=1000, wins=995, losses=5, risks=risks)).word == "Easy"
    assert verdict(Tally(fights=1000, wins=1000, deaths=40, risks=risks)).word == "A fair fight"
