"""Answering the window's question in the background: the odds first, and then whatever else it asks."""

import contextlib
import logging
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from queue import SimpleQueue

from msgspec import structs

from judgescreen.core.engine.bot import Tactics
from judgescreen.core.model.encounter import Encounter
from judgescreen.errors import Refusal
from judgescreen.forecast import tuning
from judgescreen.forecast.assumptions import assumptions_of, is_dangerous
from judgescreen.forecast.crew import Crew, Interrupted, Order, cores
from judgescreen.forecast.scenario import Scenario
from judgescreen.forecast.tally import Tally
from judgescreen.forecast.tuning import Change
from judgescreen.forecast.verdicts import Verdict, is_clear, rank_of, verdict
from judgescreen.games import load_game

MOST_FIGHTS, ADVENTURES = 4000, 1000
FOR_EACH_CHANGE = 600
"""Fights, or half as many adventures."""


@dataclass(frozen=True)
class Question:
    scenario: Scenario | None
    """There may be nothing to play here, and still rooms to judge."""
    tactics: Tactics
    seed: int
    party: Scenario | None = None
    rooms: Sequence[Encounter] = ()
    """Each gets a verdict of its own against `party`."""
    varied: int | None = None
    """The index of a group, to play with other numbers of it."""
    costs: bool = False
    wanted: int | None = None
    """The rank of a verdict, to find what would give it."""
    funnel: bool = False


@dataclass(frozen=True)
class Report:
    job: int
    tally: Tally | None = None
    settled: bool = False
    """The tally is final, though the rest may still be coming."""
    finished: bool = False
    problem: str = ""
    by_number: Mapping[int, Tally] = field(default_factory=dict)
    costs: Sequence[Change] = ()
    offers: Sequence[Change] = ()
    mob: tuple[int, float] | None = None
    verdicts: Mapping[int, Verdict] = field(default_factory=dict)


def worst_room(rooms: Sequence[Encounter], tally: Tally) -> Encounter | None:
    """Where most are lost, if any are."""
    if not any(stage.lost for stage in tally.stages):
        return None
    return max(zip(rooms, tally.stages, strict=True), key=lambda pair: pair[1].lost)[0]


def _order(question: Question, scenario: Scenario) -> Order:
    if scenario.whole:
        return Order(scenario, question.tactics, question.seed, ADVENTURES)
    return Order(scenario, question.tactics, question.seed, MOST_FIGHTS, Tally.is_settled)


def _findings(crew: Crew, question: Question) -> Iterator[dict[str, object]]:
    """Fields of the report, as they are learned."""
    if question.scenario:
        order = _order(question, question.scenario)
        for (tally,) in crew.play([order]):
            yield {"tally": tally}
        yield {"settled": True}
        yield from _asked_for(crew, question, order, tally)
    yield from _verdicts(crew, question)
    if question.scenario and question.costs and (room := _room_to_tune(question.scenario, tally)):
        for costs in tuning.costs(crew, _brief(order), room):
            yield {"costs": costs}


def _verdicts(crew: Crew, question: Question) -> Iterator[dict[str, object]]:
    """The open room's is the panel's own. The others are played only until theirs is clear."""
    verdicts: dict[int, Verdict] = {}
    for room in filter(is_dangerous, question.rooms) if question.party else ():
        assert question.party is not None
        order = _order(question, question.party.entering(room))
        with contextlib.suppress(Refusal):
            at_least = assumptions_of(order.scenario).at_least
            own = order if order.scenario == question.scenario else replace(order, enough=is_clear)
            verdicts = {**verdicts, room.id: verdict(crew.result(own), at_least)}
            yield {"verdicts": verdicts}


def _brief(order: Order) -> Order:
    return replace(order, most=min(order.most, FOR_EACH_CHANGE // (1 + order.scenario.whole)), enough=None)


def _room_to_tune(scenario: Scenario, tally: Tally) -> Encounter | None:
    return worst_room(scenario.rooms, tally) if scenario.whole else next(iter(scenario.rooms), None)


def _asked_for(crew: Crew, question: Question, order: Order, tally: Tally) -> Iterator[dict[str, object]]:
    brief, room = _brief(order), _room_to_tune(order.scenario, tally)
    if question.funnel:
        yield {"mob": tuning.mob_needed(crew, brief, load_game(order.scenario.game).mob_size)}
    if room is None:
        return
    if question.varied is not None:
        group = room.groups[question.varied]
        numbers = tuning.numbers_to_try(group)
        rooms = [
            tuning.with_group(room, question.varied, structs.replace(group, count=str(n))) for n in numbers
        ]
        for tallies in crew.play([tuning.changed(brief, one) for one in rooms]):
            yield {"by_number": dict(zip(numbers, tallies, strict=True))}
    if question.wanted is not None and question.wanted != rank_of(tally):
        offers: list[Change] = []
        for offer in tuning.offers(crew, order, room, question.wanted):
            offers = [*offers, offer]
            yield {"offers": offers}


class Forecaster:
    """Starts a worker at once, so that it is warm by the first question. `on_report` is called on another thread."""

    def __init__(self, on_report: Callable[[Report], None]) -> None:
        self._on_report = on_report
        self._latest = self._running = 0
        self._jobs: SimpleQueue[tuple[int, Question] | None] = SimpleQueue()
        self.crew = Crew(cores(), lambda: self._running != self._latest)
        self._thread = threading.Thread(target=self._work, name="forecast", daemon=True)
        self._thread.start()

    def start(self, question: Question) -> int:
        """In place of any that is being answered. Returns the number that its reports will carry."""
        self._latest += 1
        self._jobs.put((self._latest, question))
        return self._latest

    def cancel(self) -> None:
        self._latest += 1

    def close(self) -> None:
        self.cancel()
        self._jobs.put(None)
        self._thread.join()

    def _work(self) -> None:
        try:
            with contextlib.suppress(OSError):
                self.crew.hire(1)
            while job := self._jobs.get():
                self._running, question = job
                self._answer(question)
        finally:
            self.crew.close()

    def _answer(self, question: Question) -> None:
        report = Report(self._running)
        if self._running != self._latest:
            return
        try:
            for found in _findings(self.crew, question):
                if self._running != self._latest:
                    return
                self._on_report(report := replace(report, **found))  # type: ignore[arg-type]
        except (Refusal, OSError) as problem:
            report = replace(report, problem=str(problem))
        except Interrupted:
            return
        except Exception:
            # The thread must outlive a fault, or no forecast would ever come again.
            logging.exception("A forecast failed")
            report = replace(report, problem="The forecast stopped unexpectedly.")
        self._on_report(replace(report, finished=True))
