"""The processes that play, and the thread that minds them."""

import queue
from contextlib import closing

import pytest

from judgescreen.core.engine.bot import Tactics
from judgescreen.errors import Refusal
from judgescreen.forecast import forecaster
from judgescreen.forecast.crew import Crew, Order
from judgescreen.forecast.forecaster import Forecaster, Question
from judgescreen.forecast.scenario import of_fight
from judgescreen.forecast.simulation import Simulation
from judgescreen.forecast.tally import Tally
from tests.forecast.test_simulation import demo_stage


@pytest.mark.parametrize("workers", [1, 3])
def test_any_number_of_workers_stops_at_the_same_fight_with_the_same_result(workers):
    scenario = of_fight(demo_stage())
    with closing(Crew(workers)) as crew:
        tally = crew.result(Order(scenario, Tactics(), 4, 10**6, lambda tally: tally.fights >= 250))
    assert tally == Simulation(scenario, Tactics(), 4).run(300)


@pytest.mark.parametrize(
    ("fights", "wins", "settled"), [(2300, 1150, False), (2400, 1200, True), (400, 400, False)]
)
def test_it_is_settled_when_the_margins_are_within_two_points(fights, wins, settled):
    assert Tally(fights=fights, wins=wins, losses=fights - wins).is_settled() == settled


def test_a_worker_that_dies_before_it_has_spoken_is_reported_and_replaced():
    order = Order(of_fight(demo_stage()), Tactics(), 1, 5)
    with closing(Crew(1)) as crew:
        crew.hire(1)
        crew.workers[0].process.terminate()
        with pytest.raises(Refusal, match="unexpectedly"):
            crew.result(order)
        assert crew.result(order).fights == 5


def test_a_question_streams_is_superseded_and_its_workers_end(monkeypatch):
    reports, scenario = queue.SimpleQueue(), of_fight(demo_stage())
    monkeypatch.setattr(Tally, "is_settled", lambda tally: False)
    monkeypatch.setattr(forecaster, "MOST_FIGHTS", 10**9)
    with closing(Forecaster(reports.put)) as asked:
        asked.start(Question(scenario, Tactics(), 1))
        assert not reports.get(timeout=60).settled
        monkeypatch.setattr(forecaster, "MOST_FIGHTS", 50)
        job = asked.start(Question(scenario, Tactics(), 2))
        while not (report := reports.get(timeout=60)).finished:
            pass
        processes = [worker.process for worker in asked.crew.workers]
    assert (report.job, report.tally) == (job, Simulation(scenario, Tactics(), 2).run(50))
    assert processes and not any(process.is_alive() for process in processes)


def test_closing_at_once_does_not_wait_for_a_worker_that_never_started():
    asked = Forecaster(lambda report: None)
    asked.start(Question(of_fight(demo_stage()), Tactics(), 1))
    asked.close()
    assert not asked.crew.workers
