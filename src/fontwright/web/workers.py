"""Processes for slow work, so that it uses every core and never holds up the requests that store trials."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import ParamSpec, TypeVar

from fontwright.errors import FontwrightError

NICENESS = 10

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class BusyError(FontwrightError):
    """The same request may well succeed in a moment."""


class Workers:
    """A `Runner`. Its processes start when they are first needed, and end with the server, however that ends."""

    def __init__(self, count: int, max_jobs: int, *, patient: bool = False) -> None:
        """`max_jobs` may run or wait at once. `patient` processes give way to others, where the system allows."""
        self.count = count
        self._patient = patient
        self._places = threading.BoundedSemaphore(max_jobs)
        self._replacing = threading.Lock()
        self._pool = self._new_pool()

    def __call__(
        self, job: Callable[_Arguments, _Result], /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Result:
        if not self._places.acquire(blocking=False):
            raise BusyError("The server is busy. Try again in a minute.")
        pool = self._pool
        try:
            return pool.submit(job, *args, **kwargs).result()
        except BrokenProcessPool as error:  # the system has killed a process, perhaps for want of memory
            with self._replacing:
                if self._pool is pool:
                    self._pool = self._new_pool()
            raise BusyError("The server had to start part of its work again. Nothing is lost.") from error
        finally:
            self._places.release()

    def warm_up(self, job: Callable[[bytes], object], argument: bytes) -> None:
        """Start every process with this job, without waiting for it."""
        for _ in range(self.count):
            self._pool.submit(job, argument)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _new_pool(self) -> ProcessPoolExecutor:
        # A forked process would inherit the server's sockets, and locks that its threads hold.
        return ProcessPoolExecutor(self.count, multiprocessing.get_context("spawn"), _begin, (self._patient,))


def stop_all() -> None:
    """End every worker now. They write nothing but single transactions, and a report may have minutes to go."""
    for process in multiprocessing.active_children():
        process.terminate()


def _begin(patient: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and is for the server to handle
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if patient and hasattr(os, "nice"):
        os.nice(NICENESS)

    import cv2
    from threadpoolctl import threadpool_limits

    import fontwright.spaces  # noqa: F401 (loads the libraries whose threads are limited)

    cv2.setNumThreads(1)
    threadpool_limits(1)


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
