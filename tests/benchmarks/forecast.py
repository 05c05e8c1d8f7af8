"""The forecast's rates, beside a bare fight loop; the wait for its first estimate; and eight rooms."""

import statistics
import threading
import time
from contextlib import closing
from random import Random

from msgspec.structs import replace

from judgescreen.core.engine.auto_play import AutoPlay
from judgescreen.core.engine.bot import Tactics
from judgescreen.core.engine.play import World
from judgescreen.core.fight import joining
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.encounter import Encounter
from judgescreen.core.model.library import Library
from judgescreen.core.model.scene import Scene
from judgescreen.demos import demo_campaign
from judgescreen.forecast.crew import Crew, Order, cores
from judgescreen.forecast.forecaster import Forecaster, Question
from judgescreen.forecast.scenario import of_adventure, of_encounter, of_fight
from judgescreen.forecast.simulation import Simulation
from judgescreen.formats import record_format
from judgescreen.games import GAMES, load_game
from judgescreen.games.shatterlands.sheet import ABILITIES, Score, Sheet, Weapon
from tests.support import read_text

FOES = (
    "Raider (10): Init +1; Atk pipe +1 melee (1d6); AC 12; HD 1d8+2; hp 6 each; SV Fort +1, Ref +1, Will +1"
)


def scenario():
    play = AutoPlay(load_game("shatterlands"), Scene(), Library(), Random(0))
    for number in range(6):
        scores = {name: Score(12, 12) for name in ABILITIES}
        weapons = [Weapon(name="Spear", damage="1d8+1")]
        sheet = Sheet(
            hp=14, max_hp=14, level=2, typed_ac=14, attack_bonus=3, abilities=scores, weapons=weapons
        )
        joining.add(play, [Combatant(name=f"Hero {'ABCDEF'[number]}", sheet=sheet, side="party", pc=True)])
    groups = record_format(play.rules).groups(read_text(FOES))
    return of_encounter(play, Encounter(name="Raid", groups=tuple(groups)))


def bare_fight(generator):
    """The same two sides: d20 against AC, damage, and nothing else."""
    randint = generator.randint
    sides = ([[14, 14, 3, 8, 1] for _ in range(6)], [[6, 12, 1, 6, 0] for _ in range(10)])
    while sides[0] and sides[1]:
        for ours, theirs in (sides, sides[::-1]):
            for _, _, bonus, die, plus in ours:
                if not theirs:
                    break
                target = theirs[randint(0, len(theirs) - 1)]
                if randint(1, 20) + bonus >= target[1]:
                    target[0] -= randint(1, die) + plus
                    if target[0] <= 0:
                        theirs.remove(target)


def rate(work, count):
    start = time.process_time()
    work(count)
    return count / (time.process_time() - start)


def wall_rate(crew, order):
    start = time.perf_counter()
    return crew.result(order).fights / (time.perf_counter() - start)


def wait_for(question, arrived):
    """The seconds from nothing, with no worker started, until a report of which `arrived` is true."""
    came, start = threading.Event(), time.perf_counter()
    forecaster = Forecaster(lambda report: arrived(report) and came.set())
    forecaster.start(question)
    came.wait()
    waited = time.perf_counter() - start
    forecaster.close()
    return waited


def eight_rooms():
    """Three raiders a room and a night's rest halfway, so that nearly every play goes to the end."""
    raid = scenario()
    (room,) = raid.rooms
    room = replace(room, groups=(replace(room.groups[0], count="3"),))
    rooms = [replace(room, id=number, rest="night" if number == 4 else "none") for number in range(1, 9)]
    varied = [replace(one, groups=(replace(one.groups[0], count=str(2 * one.id)),)) for one in rooms]
    return (
        Question(of_adventure(raid.play(), rooms), Tactics(), 1),
        Question(None, Tactics(), 1, raid.entering(), varied),
    )


def main():
    generator, demos = Random(1), {game: demo_campaign(game) for game in GAMES}
    cases = [("6 against 10 without morale", scenario(), Tactics(morale=False))]
    cases += [("6 against 10", scenario(), Tactics())]
    cases += [
        (f"The {game} demo", of_fight(World(load_game(game), one.scene, one.library)), Tactics())
        for game, one in demos.items()
    ]
    with closing(Crew(cores())) as crew:
        for name, played, tactics in cases:
            crew.result(Order(played, tactics, 0, 500))
            runs = [
                (
                    rate(lambda n: [bare_fight(generator) for _ in range(n)], 3000),
                    rate(Simulation(played, tactics, seed).run, 200),
                    wall_rate(crew, Order(played, tactics, seed, 800)),
                )
                for seed in range(1, 6)
            ]
            bare, one, every = (statistics.median(rates) for rates in zip(*runs, strict=True))
            print(
                f"{name}: {every:,.0f} fights/s by the clock on {cores()} cores, 1/{bare / every:.1f} of a bare "
                f"loop's {bare:,.0f}; {one:,.0f} a second of processor time, 1/{bare / one:.1f}"
            )
    first = Question(scenario(), Tactics(), 1)
    waited = statistics.median(wait_for(first, lambda report: report.tally) for _ in range(5))
    print(f"First estimate, with no worker started yet: {waited * 1000:.0f} ms (target 300)")
    for name, question in zip(("played in order", "each given a verdict"), eight_rooms(), strict=True):
        print(f"Eight rooms {name}: {wait_for(question, lambda report: report.finished):.1f} s (target 10)")


if __name__ == "__main__":
    main()
