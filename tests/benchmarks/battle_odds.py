"""The exact chance of victory in a mass battle."""

import statistics
import time
from random import Random

from judgescreen.battle.odds import battle_odds, edge_of


def main():
    random = Random(1)
    for checks in (5, 24):
        times = []
        for _ in range(100):
            start = time.perf_counter()
            battle_odds(12, 12, edge_of(0, [random.random() for _ in range(checks)], [random.random()]))
            times.append(time.perf_counter() - start)
        print(f"{checks} checks a round: median {statistics.median(times) * 1000:.1f} ms (target 10)")
