"""Running a function over many files on every core, where one file may crash or hang the process that opens it.

The standard pools will not do: they give up on all jobs when one worker dies, and let results pile up in memory.
"""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from typing import Generic, TypeVar

import cv2

from fontwright.errors import FontwrightError
from fontwright.processes import cores, follow_parent, interrupts_deferred

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_JOB_SECONDS = 600.0
RESULTS_AHEAD = 8  # for each worker: how far the others may run ahead of a slow job
PYTHON_FAILED = 1  # the exit code after an exception, as opposed to a crash


def in_workers(
    work: Callable[[Job], Result], jobs: Sequence[Job], seconds: float = MAX_JOB_SECONDS
) -> Iterator[Result | None]:
    """The result of each job, in order; None where its worker died, or took more than `seconds`."""
    count = cores(len(jobs))
    workers: list[_Worker[Job, Result]] = []
    results: dict[int, Result | None] = {}
    given = 0
    try:
        for wanted in range(len(jobs)):
            while wanted not in results:
                workers = [worker for worker in workers if not worker.pipe.closed]
                while len(workers) < count and given < len(jobs):
                    with interrupts_deferred():
                        workers.append(_Worker(work))
                for worker in workers:
                    if worker.number is None and given < min(len(jobs), wanted + count * RESULTS_AHEAD):
                        worker.give(given, jobs[given], seconds)
                        given += 1
                busy = {worker.number: worker for worker in workers if worker.number is not None}
                patience = min(worker.deadline for worker in busy.values()) - time.monotonic()
                ready = wait([worker.pipe for worker in busy.values()], max(0, patience))
                for number, worker in busy.items():
                    if worker.pipe in ready:
                        results[number] = worker.take()
                    elif time.monotonic() >= worker.deadline:
                        worker.stop()
                        results[number] = None
            yield results.pop(wanted)
    finally:
        for worker in workers:
            worker.stop()


class _Worker(Generic[Job, Result]):
    def __init__(self, work: Callable[[Job], Result]) -> None:
        context = get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(work, far_end), daemon=True)
        self.process.start()
        far_end.close()
        self.number: int | None = None
        self.deadline = 0.0

    def give(self, number: int, job: Job, seconds: float) -> None:
        self.number, self.deadline = number, time.monotonic() + seconds
        with suppress(OSError):  # `take` finds that the worker is dead
            self.pipe.send(job)

    def take(self) -> Result | None:
        self.number = None
        try:
            result: Result = self.pipe.recv()
        except (EOFError, OSError) as error:
            self.process.join()
            self.stop()
            if self.process.exitcode == PYTHON_FAILED:
                raise FontwrightError("A worker process could not run.") from error
            return None
        return result

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def _serve(work: Callable[[Job], Result], pipe: "Connection[Result, Job]") -> None:
    follow_parent()
    logging.disable()  # fontTools remarks on every oddity of a font
    cv2.setNumThreads(1)
    with suppress(EOFError, ConnectionError):  # the parent is gone
        while True:
            pipe.send(work(pipe.recv()))
