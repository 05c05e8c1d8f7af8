"""The processes that play forecasts, one a core. A busy thread would hold the GIL and make the window stutter."""

import contextlib
import hashlib
import multiprocessing
import os
import pickle
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from multiprocessing.connection import wait
from typing import Any

import msgspec

from judgescreen.core.engine.bot import Tactics
from judgescreen.dice import parse
from judgescreen.errors import Refusal
from judgescreen.forecast.scenario import Scenario
from judgescreen.forecast.simulation import Simulation
from judgescreen.forecast.tally import Tally
from judgescreen.system import give_way

MOST_WORKERS = 30
"""Windows waits on 63 handles at most, and each worker has two."""
CHECKPOINT = 100
"""Only at multiples of this is it asked whether there are plays enough, so that batches cannot change a result."""
_BATCH_SECONDS, _PATIENCE = 0.06, 0.05
_MOST_KEPT = 1000
_FIRST, _SMALL = 20, 50
"""The plays that make a first estimate, and the combatants in a small fight."""


class Interrupted(Exception):
    """What is being played is no longer wanted."""


@dataclass(frozen=True)
class Order:
    scenario: Scenario
    tactics: Tactics
    seed: int
    most: int
    enough: Callable[[Tally], bool] | None = None


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_WORKERS)


# In a worker


@lru_cache(maxsize=16)
def _simulation(inputs: bytes) -> Simulation:
    return Simulation(*pickle.loads(inputs))


def _serve(pipe: Any, gives_way: bool) -> None:
    """A worker's whole life. It ends when the parent's end of the pipe closes, however the parent died."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if gives_way:
        give_way()
    with contextlib.suppress(EOFError, OSError):
        pipe.send(None)
        while True:
            inputs, first, count = pipe.recv()
            try:
                pipe.send(_simulation(inputs).run(count, first))
            except Refusal as refusal:
                pipe.send(str(refusal))


# In the parent


@dataclass
class _Progress:
    """Batches come back in any order, and are added up in their own."""

    order: Order
    inputs: bytes
    tally: Tally = field(default_factory=Tally)
    done: bool = False
    problem: str = ""
    handed_out: int = 0
    batch: int = 2
    early: dict[int, Tally] = field(default_factory=dict)

    def next_batch(self) -> tuple[int, int]:
        first = self.handed_out
        self.handed_out = min(first + self.batch, self.order.most, (first // CHECKPOINT + 1) * CHECKPOINT)
        return first, self.handed_out - first

    def take(self, first: int, batch: Tally) -> None:
        self.early[first] = batch
        self.batch = max(int(_BATCH_SECONDS * batch.fights / max(batch.seconds, 1e-6)), 1)
        enough = self.order.enough
        while not self.done and self.tally.fights in self.early:
            self.tally += self.early.pop(self.tally.fights)
            may_stop = enough is not None and not self.tally.fights % CHECKPOINT and enough(self.tally)
            self.done = may_stop or self.tally.fights == self.order.most

    def make_a_start(self) -> None:
        """Play the first few here and now, for a first estimate."""
        order = self.order
        simulation, until = (
            Simulation(order.scenario, order.tactics, order.seed),
            time.monotonic() + _PATIENCE,
        )
        while not self.done and (
            not self.handed_out or (self.handed_out < _FIRST and time.monotonic() < until)
        ):
            self.batch = 2
            first, count = self.next_batch()
            self.take(first, simulation.run(count, first))


def _is_small(scenario: Scenario) -> bool:
    """Whether one play is sure to be over in a moment."""
    scene = scenario.play().scene
    groups = [group for room in scenario.rooms for group in room.groups]
    groups += [one.group for one in scene.fight.reinforcements]
    return not scenario.whole and len(scene.people) + sum(parse(one.count).high for one in groups) <= _SMALL


class _Worker:
    def __init__(self, gives_way: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, gives_way), name="forecast", daemon=True)
        self.process.start()
        theirs.close()
        self.idle = False
        """Not until it has spoken: on Windows, a pipe whose other end was never taken up does not break."""
        self.task: tuple[_Progress, int] | None = None

    def give(self, progress: _Progress) -> None:
        first, count = progress.next_batch()
        self.idle, self.task = False, (progress, first)
        self.pipe.send((progress.inputs, first, count))

    def listen(self) -> None:
        answer, self.idle = self.pipe.recv(), True
        if self.task and isinstance(answer, str):
            self.task[0].problem = answer
        elif self.task:
            self.task[0].take(self.task[1], answer)


class Crew:
    """For one thread, which never waits on a worker without also watching for its death and for `interrupted`."""

    def __init__(self, size: int, interrupted: Callable[[], bool] | None = None) -> None:
        """A crew that can be interrupted works behind a window, and gives way to it."""
        self._size, self._interrupted = size, interrupted
        self.workers: list[_Worker] = []
        self._kept: dict[object, Tally] = {}
        """Finished tallies, by everything that they depend on."""

    def hire(self, size: int) -> None:
        while len(self.workers) < size:
            self.workers.append(_Worker(gives_way=self._interrupted is not None))

    def close(self) -> None:
        workers, self.workers = self.workers, []
        for worker in workers:
            worker.process.terminate()
        for worker in workers:
            worker.process.join()
            worker.pipe.close()

    def await_first(self) -> None:
        self.hire(self._size)
        while not any(worker.idle for worker in self.workers):
            self._listen()

    def result(self, order: Order) -> Tally:
        *_, (tally,) = self.play([order], every=float("inf"))
        return tally

    def play(self, orders: Sequence[Order], every: float = 0.25) -> Iterator[list[Tally]]:
        """The tallies as they grow, all in step: soon, then `every` so many seconds, and last when they are done."""
        keys = [_key(order) for order in orders]
        work = [_Progress(one, pickle.dumps((one.scenario, one.tactics, one.seed))) for one in orders]
        for key, progress in zip(keys, work, strict=True):
            progress.tally, progress.done = self._kept.get(key, progress.tally), key in self._kept
        due, shown = 0.0, False
        if self._is_loading() and len(work) == 1 and not work[0].done and _is_small(orders[0].scenario):
            self.hire(1)
            work[0].make_a_start()
            due, shown = time.monotonic() + every, True
            yield [work[0].tally]
        while not all(progress.done for progress in work):
            self._hand_out(work)
            self._listen()
            if problem := next(filter(None, (progress.problem for progress in work)), ""):
                raise Refusal(problem)
            if fewest := min(progress.tally.fights for progress in work):
                due = due or time.monotonic() + 2 * _PATIENCE
                if time.monotonic() > due or (fewest >= _FIRST and not shown):
                    due, shown = time.monotonic() + every, True
                    yield [progress.tally for progress in work]
        if len(self._kept) > _MOST_KEPT:
            self._kept.clear()
        self._kept |= {key: progress.tally for key, progress in zip(keys, work, strict=True)}
        yield [progress.tally for progress in work]

    def _is_loading(self) -> bool:
        """Whether a window would be kept waiting for the first worker."""
        return self._interrupted is not None and not any(one.idle or one.task for one in self.workers)

    def _hand_out(self, work: Sequence[_Progress]) -> None:
        # The first worker is ready soonest if it starts with the machine to itself.
        self.hire(1 if self._is_loading() else self._size)
        for worker in self.workers:
            wanting = [one for one in work if not one.done and one.handed_out < one.order.most]
            if worker.idle and wanting:
                with self._watching():
                    worker.give(min(wanting, key=lambda one: one.handed_out))

    def _listen(self) -> None:
        if self._interrupted and self._interrupted():
            raise Interrupted
        ready = wait([end for one in self.workers for end in (one.pipe, one.process.sentinel)], _PATIENCE)
        with self._watching():
            for worker in self.workers:
                if worker.process.sentinel in ready:
                    raise EOFError
                if worker.pipe in ready:
                    worker.listen()

    @contextlib.contextmanager
    def _watching(self) -> Iterator[None]:
        """If one worker is lost all are let go, and the next forecast hires new ones."""
        try:
            yield
        except (EOFError, OSError):
            self.close()
            raise Refusal("The forecast stopped unexpectedly.") from None


def _key(order: Order) -> object:
    inputs = msgspec.msgpack.encode((order.scenario, order.tactics, str(order.seed)))
    return hashlib.sha256(inputs).digest(), order.most, order.enough
