"""Running forecasts in a process of their own: a busy thread would hold the GIL and make the window stutter."""

import contextlib
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any

from judgescreen.core.engine.bot import Tactics
from judgescreen.errors import Refusal
from judgescreen.forecast.scenario import Scenario
from judgescreen.forecast.simulation import Simulation
from judgescreen.forecast.tally import Tally
from judgescreen.procedures import UPKEEP

FIRST_REPORT_SECONDS = 0.04
REPORT_SECONDS = 0.25


@dataclass(frozen=True)
class Job:
    """Several scenarios are played in step, so that all their estimates sharpen together."""

    number: int
    scenarios: Sequence[Scenario]
    tactics: Tactics
    seed: int
    fights: int


@dataclass(frozen=True)
class Report:
    job: int
    tallies: Sequence[Tally] = ()
    finished: bool = True
    problem: str = ""


def _serve(pipe: Any) -> None:
    """The child's whole life. It ends when the parent's end of the pipe closes, however the parent died."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    with contextlib.suppress(EOFError, OSError):
        while True:
            job = pipe.recv()
            if job is not None and not pipe.poll():
                try:
                    _work(pipe, job)
                except Refusal as refusal:
                    pipe.send(Report(job.number, problem=str(refusal)))


def _work(pipe: Any, job: Job) -> None:
    simulations = [Simulation(scenario, job.tactics, job.seed, UPKEEP) for scenario in job.scenarios]
    due = time.monotonic() + FIRST_REPORT_SECONDS
    for played in range(1, job.fights + 1):
        tallies = [simulation.run(1) for simulation in simulations]
        if played == job.fights or time.monotonic() > due:
            pipe.send(Report(job.number, tallies, played == job.fights))
            due = time.monotonic() + REPORT_SECONDS
        if pipe.poll():
            return


class Forecaster:
    """Starts its process at once, so that it is warm by the first job. `on_report` is called on another thread."""

    def __init__(self, on_report: Callable[[Report], None]) -> None:
        self.on_report = on_report
        self.alive = True
        self._number = 0
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,), name="forecast", daemon=True)
        self.process.start()
        theirs.close()
        self._threads = [threading.Thread(target=work, daemon=True) for work in (self._send, self._receive)]
        for thread in self._threads:
            thread.start()

    def start(self, scenarios: Sequence[Scenario], tactics: Tactics, seed: int, fights: int) -> int:
        """In place of any job that is running. Returns the number that its reports will carry."""
        self._number += 1
        self._jobs.put(Job(self._number, scenarios, tactics, seed, fights))
        return self._number

    def cancel(self) -> None:
        self._jobs.put(None)

    def close(self) -> None:
        self.alive = False
        self.process.terminate()
        self.cancel()
        for thread in self._threads:
            thread.join()
        self.process.join()
        self._pipe.close()

    def _send(self) -> None:
        """Send jobs to the child. This runs on a thread, since a full pipe would block the window."""
        with contextlib.suppress(OSError):
            while self.alive:
                self._pipe.send(self._jobs.get())

    def _receive(self) -> None:
        try:
            while True:
                self.on_report(self._pipe.recv())
        except (EOFError, OSError):
            if self.alive:
                self.alive = False
                self.on_report(Report(self._number, problem="The forecast stopped unexpectedly."))
