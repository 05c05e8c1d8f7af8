from random import Random

import pytest

from judgescreen.core.engine.bot import Tactics
from judgescreen.demos import demo_campaign
from judgescreen.forecast.scenario import of_encounter
from judgescreen.forecast.simulation import Simulation
from judgescreen.forecast.verdicts import verdict
from judgescreen.workspace import Workspace


@pytest.mark.parametrize("game", ["wasteland", "scarterra"])
def test_a_demo_runs_from_easy_to_deadly(game):
    world = Workspace(demo_campaign(game), Random(1)).world
    tallies = [
        Simulation(of_encounter(world, one), Tactics(), 1).run(100) for one in world.library.encounters
    ]
    assert {"Easy", "Deadly"} <= {verdict(tally).word for tally in tallies}
