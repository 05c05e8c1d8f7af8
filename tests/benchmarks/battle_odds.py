"""The chance of victory that the window shows for a mass battle."""

import statistics
import time
from random import Random

from judgescreen.battle import muster, reports
from judgescreen.core.engine.auto_play import AutoPlay
from judgescreen.core.fight import joining
from judgescreen.demos import demo_campaign
from judgescreen.games import GAMES, load_game


def main():
    for game, funnel in [*((game, 0) for game in GAMES), ("shatterlands", 5)]:
        campaign = demo_campaign(game)
        play = AutoPlay(load_game(game), campaign.scene, campaign.library, Random(1))
        if funnel:
            joining.add(play, play.rules.roll_mob(play, "ABCDE"[:funnel], 4, Random(1)))
        play.scene.battle = None
        muster.face_off(play, ("Us", 100), ("Them", 100))
        muster.begin(play)
        times = []
        for number in range(30):
            play.scene.battle.name = f"Not seen before: {number}"
            start = time.process_time()
            reports.chances(play, play.scene.battle)
            times.append(time.process_time() - start)
        people = len(play.scene.battle.ours.champions)
        print(f"{game}, {people} characters: median {statistics.median(times) * 1000:.1f} ms (target 10)")
