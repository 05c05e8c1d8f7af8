"""Time the chance of victory: python -m tests.benchmarks.battle_odds"""

from timeit import repeat

from judgescreen.battle import muster, reports
from tests.support import ScriptedPlay


def milliseconds(game, characters):
    play = ScriptedPlay(game)
    for number in range(characters):
        play.add(f"Character {number}", pc=True)
    muster.quick_battle(play, ("Us", 100), ("Them", 100))
    times = sorted(repeat(lambda: reports.chances(play, play.scene.battle), number=1, repeat=101))
    return 1000 * times[50]


if __name__ == "__main__":
    for game in ("wasteland", "shatterlands"):
        for characters in (5, 24):
            print(f"{game}, {characters} checks a round: {milliseconds(game, characters):.1f} ms (median)")
