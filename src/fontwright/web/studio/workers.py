"""Warm processes that each hold the model, and do one job at a time.

Unlike the pool of `web.workers`, each has a pipe of its own. So a waiting job can be dropped, a slider's jobs reach the
process that holds their drawing, and a job that hangs on an uploaded font can be stopped alone.
"""

import asyncio
import contextlib
import os
import signal
import traceback
from collections.abc import Awaitable, Callable, Iterator
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

from fontwright.errors import FontwrightError

MAX_WORKERS = 4  # a browser sends six requests at once at most, and needs some for other things
JOB_SECONDS = 60

_Result = TypeVar("_Result")


class UnwantedError(FontwrightError):
    """The job was dropped while it waited for a worker."""


class Worker:
    def __init__(self, model: Path | None) -> None:
        self._model = model
        self._start()

    def call(self, job: Callable[..., _Result], *arguments: Any) -> _Result:
        """A worker that is found dead is replaced, and its successor gets the job."""
        for _ in range(2):
            try:
                self._pipe.send((job, arguments))
                if not self._pipe.poll(JOB_SECONDS):
                    self._restart()
                    raise FontwrightError(f"That took longer than {JOB_SECONDS} seconds, the limit.")
                result: _Result | FontwrightError = self._pipe.recv()
            except (EOFError, OSError):
                self._restart()
            else:
                if isinstance(result, FontwrightError):
                    raise result
                return result
        raise FontwrightError("That stopped the process that was working on it, twice. The studio carries on.")

    def stop(self) -> None:
        self._stopped = True
        self.process.kill()
        self.process.join()

    def _start(self) -> None:
        context = get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=(theirs, self._model), daemon=True)
        self.process.start()
        self._stopped = False
        theirs.close()

    def _restart(self) -> None:
        if not self._stopped:
            self.stop()
            self._pipe.close()
            self._start()


class Workers:
    def __init__(self, workers: list[Worker]) -> None:
        self.all = workers
        # The one that finished last takes the next job, since it may still hold that design's drawing.
        self._idle: asyncio.LifoQueue[Worker] = asyncio.LifoQueue()
        for worker in workers:
            self._idle.put_nowait(worker)

    def wait_until_warm(self) -> None:
        for worker in self.all:
            worker.call(_nothing)

    async def run(self, unwanted: Callable[[], Awaitable[bool]], job: Callable[..., _Result], *rest: Any) -> _Result:
        """`job(model, *rest)` in the next free worker, unless by then it is `unwanted`."""
        worker = await self._idle.get()
        try:
            if await unwanted():
                raise UnwantedError("Nobody is waiting for this any more.")
            return await asyncio.to_thread(worker.call, job, *rest)
        finally:
            self._idle.put_nowait(worker)


@contextlib.contextmanager
def started_workers(model: Path | None, count: int | None = None) -> Iterator[Workers]:
    """By default, one for each core."""
    workers = Workers([Worker(model) for _ in range(count or min(os.cpu_count() or 1, MAX_WORKERS))])
    try:
        yield workers
    finally:
        for worker in workers.all:
            worker.stop()


def _nothing(model: object) -> None:
    pass


def _work(pipe: Connection, model_path: Path | None) -> None:
    """Until the pipe closes, as it does however the server ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    import cv2

    from fontwright.impressions.model import load_model
    from fontwright.web.studio.jobs import preview
    from fontwright.web.studio.recipe import Recipe

    cv2.setNumThreads(1)
    model = load_model(model_path)
    with contextlib.suppress(FontwrightError):  # the first font also unpacks the weights
        preview(model, Recipe(model.description.offered[0]))
    with contextlib.suppress(EOFError, OSError):
        while True:
            job, arguments = pipe.recv()
            try:
                result = job(model, *arguments)
            except FontwrightError as error:
                result = FontwrightError(str(error))
            except Exception:  # a bug, which must not cost the user their studio
                traceback.print_exc()
                result = FontwrightError("Fontwright failed on this one. Its terminal has the details.")
            pipe.send(result)
