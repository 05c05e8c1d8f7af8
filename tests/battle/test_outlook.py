"""The chance that the window shows, against battles played by the rules."""

import json
from collections import Counter
from random import Random

import msgspec
import pytest

from judgescreen.battle import champions, muster, reports, rounds
from judgescreen.cli import main
from judgescreen.core.engine.auto_play import AutoPlay
from judgescreen.core.model.scene import Scene
from judgescreen.demos import demo_campaign
from judgescreen.games import GAMES, load_game
from judgescreen.storage.format import write_new
from tests.support import ScriptedPlay

BATTLES = 3000


@pytest.fixture(autouse=True)
def quick_suggestions(monkeypatch):
    """Suggesting skills is nearly all of a played battle's time, and the same question keeps coming up."""
    known, options = {}, champions.skill_options

    def remembered(world, champion):
        key = (champion.id, *champion.used, msgspec.msgpack.encode(champions.roller(world, champion)))
        return known.get(key) or known.setdefault(key, options(world, champion))

    monkeypatch.setattr(champions, "skill_options", remembered)


def played(world, battles=BATTLES):
    """The share of each result, and the mean number of further rounds."""
    saved, generator = msgspec.msgpack.encode(world.scene), Random(7)
    decoder = msgspec.msgpack.Decoder(Scene[world.rules.sheet_type])
    results, fought = Counter(), 0
    for _ in range(battles):
        play = AutoPlay(world.rules, decoder.decode(saved), world.library, generator)
        while (phase := play.scene.battle.phase) != "over":
            (rounds.settle_health if phase == "health" else rounds.roll_round)(play)
        results[play.scene.battle.result] += 1 / battles
        fought += len(play.scene.battle.history) - len(world.scene.battle.history)
    return results, fought / battles


def agrees(world):
    odds, (results, length) = reports.chances(world, world.scene.battle), played(world)
    assert 0.05 < odds.win < 0.95
    assert odds.win + odds.draw + odds.loss == pytest.approx(1)
    assert odds.win == pytest.approx(results["victory"], abs=0.03)
    assert odds.draw == pytest.approx(results["draw"], abs=0.015)
    assert odds.rounds == pytest.approx(length, abs=0.15)


def demo(game):
    campaign = demo_campaign(game)
    return AutoPlay(load_game(game), campaign.scene, campaign.library, Random(1))


def skirmish(game, health, people, players=0, troops=0, **house):
    play = ScriptedPlay(game, house={f"battle-{key.replace('_', '-')}": pick for key, pick in house.items()})
    for number in range(people):
        who = play.add(f"Hero {'ABCDEFGH'[number]}", health=health, pc=True)
        who.player = f"Player {number % players}" if players else ""
    muster.new_battle(play)
    if troops:
        muster.add_troops(play, "ours", "", troops, 1)
    muster.add_leader(play, "theirs", "Chief", rating=muster.rating_of(play, play.scene.battle.ours))
    muster.begin(play)
    return AutoPlay(play.rules, play.scene, play.library, Random(1))


@pytest.mark.parametrize("game", GAMES)
def test_the_demos(game):
    play = demo(game)
    if play.scene.battle is None:
        muster.face_off(play, ("Us", 80), ("Them", 100))
    if play.scene.battle.phase == "setup":
        muster.begin(play)
    agrees(play)


@pytest.mark.parametrize(
    ("game", "health", "people", "more"),
    [
        ("shatterlands", 2, 1, {}),
        ("shatterlands", 3, 4, {"players": 2, "troops": 9}),
        ("wasteland", 2, 2, {"novelty": "battle"}),
        ("scarterra", 3, 2, {"extra_steps": "each"}),
    ],
)
def test_frail_parties_under_each_ruling(game, health, people, more):
    agrees(skirmish(game, health, people, **more))


def test_health_checks_that_are_due_count_as_they_are_typed():
    play = skirmish("wasteland", 8, 2)
    rounds.type_successes(play, "ours", 0)
    rounds.roll_round(play, faces=(1, 12))
    battle = play.scene.battle
    agrees(play)
    open_chance = reports.chances(play, battle).win
    rounds.type_health(play, battle.health[0].champion, 0, False)
    assert reports.chances(play, battle).win < open_chance - 0.05


@pytest.mark.parametrize("game", ["wasteland", "shatterlands"])
def test_check_gives_the_chance_of_a_battle_under_way(game, tmp_path, capsys):
    play, path = demo(game), tmp_path / "campaign.json"
    write_new(path, demo_campaign(game))
    assert main(["check", str(path), "--json"]) == 0
    battle = play.scene.battle
    assert json.loads(capsys.readouterr().out)["battle"] == (
        battle and {"win": reports.chances(play, battle).win}
    )
