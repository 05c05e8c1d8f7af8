"""The forecast's rate for 6 against 10, beside a bare fight loop; and the wait for its first estimate."""

import statistics
import threading
import time
from random import Random

from judgescreen.core.engine.auto_play import AutoPlay
from judgescreen.core.engine.bot import Tactics
from judgescreen.core.fight import joining
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.library import Library
from judgescreen.core.model.scene import Scene
from judgescreen.forecast.scenario import with_groups
from judgescreen.forecast.simulation import Simulation
from judgescreen.forecast.worker import Forecaster
from judgescreen.formats import record_format
from judgescreen.games import load_game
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
    return with_groups(play, record_format(play.rules).groups(read_text(FOES)))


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


def first_estimate():
    arrived, start = threading.Event(), time.perf_counter()
    forecaster = Forecaster(lambda report: arrived.set())
    forecaster.start([scenario()], Tactics(), 1, 5000)
    arrived.wait()
    waited = time.perf_counter() - start
    forecaster.close()
    return waited


def main():
    generator = Random(1)
    for name, tactics in (("as shipped", Tactics()), ("without morale", Tactics(morale=False))):
        simulation = Simulation(scenario(), tactics, 1)
        pairs = [
            (rate(lambda n: [bare_fight(generator) for _ in range(n)], 3000), rate(simulation.run, 300))
            for _ in range(7)
        ]
        bare, real = (statistics.median(rates) for rates in zip(*pairs, strict=True))
        print(
            f"Forecast {name}: {real:,.0f} fights/s, 1/{bare / real:.1f} of a bare loop's {bare:,.0f} (target 1/20)"
        )
    waited = statistics.median(first_estimate() for _ in range(5))
    print(f"First estimate, starting the process included: {waited * 1000:.0f} ms (target 300)")


if __name__ == "__main__":
    main()
