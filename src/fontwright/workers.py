"""Processes for slow work: a server's fonts and reports, a batch of fonts, and the files of a corpus.

Each has a pipe of its own, which a standard pool has not. So a slider's jobs reach the process that holds their
drawing, and a job that hangs or crashes on a user's font is stopped alone.
"""

import contextlib
import logging
import multiprocessing
import os
import queue
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import ParamSpec, Self, TypeVar

from fontwright.errors import FontwrightError
from fontwright.processes import cores, follow_parent, interrupts_deferred, interrupts_ignored

NICENESS = 10
RESULTS_AHEAD = 8  # for each worker: how far the others may run ahead of a slow job
THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")

_Arguments = ParamSpec("_Arguments")
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
WarmUp = Callable[[], object] | None


class BusyError(FontwrightError):
    """The same request may well succeed in a moment."""


class OverrunError(FontwrightError):
    """A job took longer than it may."""


def in_workers(
    job: Callable[[_Item], _Result], items: Sequence[_Item], seconds: float | None = None
) -> Generator[_Result | None]:
    """The job's result for each item, in order, on every core. None where its process died, or overran `seconds`.

    Jobs with no limit are never cut short, since they may be writing files: a caller that stops early waits for them.
    """
    count = max(1, cores(len(items)))
    # fontTools remarks on every oddity of a font.
    workers, threads = Workers(count, count, seconds=seconds, warm_up=logging.disable), ThreadPoolExecutor(count)

    def result(item: _Item) -> _Result | None:
        with contextlib.suppress(BusyError, OverrunError):
            return workers(job, item)
        return None

    begun: deque[Future[_Result | None]] = deque()
    with threads, workers:
        try:
            workers.wait_until_warm()
            for item in items:
                begun.append(threads.submit(result, item))
                if len(begun) == count * RESULTS_AHEAD:
                    yield begun.popleft().result()
            while begun:
                yield begun.popleft().result()
        finally:
            with interrupts_ignored():
                threads.shutdown(wait=seconds is None, cancel_futures=True)


class Workers:
    """A `Runner` for any number of threads. Its processes end with the block, or with the server, however that ends.

    `max_jobs` may run or wait at once, and each may run for `seconds`. With a `warm_up`, the processes start with the
    block and call that first. Otherwise they start when needed. `patient` ones give way to others, where they can.
    """

    def __init__(
        self, count: int, max_jobs: int, *, seconds: float | None = None, warm_up: WarmUp = None, patient: bool = False
    ) -> None:
        self.count, self.seconds = count, seconds
        self._all = [_Worker(warm_up, patient) for _ in range(count)]
        self._places = threading.BoundedSemaphore(max_jobs)
        # The one that finished last takes the next job, since it may still hold what that needs.
        self._idle: queue.LifoQueue[_Worker] = queue.LifoQueue()
        for worker in self._all:
            self._idle.put(worker)

    def __enter__(self) -> Self:
        for worker in self._all:
            if worker.warm_up:
                worker.start()
        return self

    def __exit__(self, *_: object) -> None:
        """At once: jobs write nothing but single transactions, and a report may have minutes to go."""
        for worker in self._all:
            worker.stop(for_good=True)

    def __call__(
        self, job: Callable[_Arguments, _Result], /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Result:
        """A job may be run twice, if its first process dies."""
        if not self._places.acquire(blocking=False):
            raise BusyError("The server is busy. Try again in a minute.")
        worker = self._idle.get()
        try:
            return worker.call(partial(job, *args, **kwargs), self.seconds)
        finally:
            self._idle.put(worker)
            self._places.release()

    def wait_until_warm(self) -> None:
        """Call this before any job."""
        for worker in self._all:
            worker.call(os.getpid, None)


class _Worker:
    def __init__(self, warm_up: WarmUp, patient: bool) -> None:
        self.warm_up, self._patient = warm_up, patient
        self._running: tuple[BaseProcess, Connection] | None = None
        self._closed = False
        self._changing = threading.Lock()

    def call(self, job: Callable[[], _Result], seconds: float | None) -> _Result:
        for _ in range(2):
            try:
                pipe = self.start()
                pipe.send(job)
                if not pipe.poll(seconds):
                    self.stop()
                    raise OverrunError(f"That took longer than {seconds} seconds, the limit.")
                result: _Result | Exception = pipe.recv()
            except (EOFError, OSError):  # the system has killed the process, perhaps for want of memory
                self.stop()
            else:
                if isinstance(result, Exception):
                    raise result
                return result
        raise BusyError("The process that was working on that stopped, twice. Nothing is lost.")

    def start(self) -> Connection:
        with self._changing:
            if self._closed:
                raise BusyError("The server is stopping.")
            if self._running is None:
                # A forked process would inherit the server's sockets, and locks that its threads hold.
                context = multiprocessing.get_context("spawn")
                ours, theirs = context.Pipe()
                process = context.Process(target=_work, args=(theirs, self._patient), daemon=True)
                with interrupts_deferred():
                    process.start()
                self._running = process, ours
                theirs.close()
                ours.send(self.warm_up)  # not an argument: its modules must load after `_work` has begun
            return self._running[1]

    def stop(self, *, for_good: bool = False) -> None:
        with self._changing:
            self._closed |= for_good
            if self._running:
                (process, _), self._running = self._running, None
                process.kill()
                process.join()


def _work(pipe: Connection, patient: bool) -> None:
    follow_parent()
    if patient and hasattr(os, "nice"):
        os.nice(NICENESS)
    os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))
    with contextlib.suppress(EOFError, OSError):
        warm_up = pipe.recv()
        import cv2

        cv2.setNumThreads(1)
        if warm_up:
            _outcome(warm_up)
        while True:
            pipe.send(_outcome(pipe.recv()))


def _outcome(job: Callable[[], object]) -> object:
    try:
        return job()
    except (FontwrightError, OSError, MemoryError) as error:
        return error
    except Exception:  # a bug, which must not cost anyone their server
        traceback.print_exc()
        return FontwrightError("Fontwright failed on this one. Its terminal has the details.")
