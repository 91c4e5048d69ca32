"""The researcher's reports. The group's is built in steps, each only while somebody waits for it.

A browser gets a page with the progress, which asks for the next steps. Closing it thus ends the work, other reports
are served between two steps, and no request is long enough for a proxy to cut it off.
"""

import math
import time
from functools import lru_cache
from http import HTTPStatus
from pathlib import Path

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from fontwright.reading.records import Reader
from fontwright.reading.session.fonts import Runner
from fontwright.reading.store import Store
from fontwright.web.assets import STATIC
from fontwright.web.guard import wants_page
from fontwright.web.responses import report_page, report_response
from fontwright.web.turns import Turns

PROGRESS_PAGE = STATIC / "study" / "building.html"
BUILDING = "building"  # in the query, once the progress is on screen
PROGRESS_SECONDS = 1  # at least, between two pages of progress
PAUSE_SECONDS = 20  # after so long with no step, the next begins a new report


class Reports:
    """`run` has one process, which keeps the draft."""

    def __init__(self, store: Store, run: Runner) -> None:
        self._store, self._run = store, run
        self._turns = Turns(1)

    async def of_one(self, request: Request, reader: Reader) -> Response:
        return await self._turns.take(request, report_response, self._run, self._store, [reader])

    async def of_group(self, request: Request) -> Response:
        watched = wants_page(request)
        if watched and BUILDING not in request.query_params:
            return _progress_page(0, len(await run_in_threadpool(self._store.begun)))
        until = time.monotonic() + PROGRESS_SECONDS
        while not isinstance(made := await self._turns.take(request, self._run, _step, self._store.path.parent), str):
            done, total = made
            if watched and (done == total or time.monotonic() > until):
                return _progress_page(done, total)
        return report_page(made)


def _progress_page(done: int, total: int) -> Response:
    state = f"{done} of {total} done." if done < total else f"{total} of {total} done. Comparing them…"
    page = PROGRESS_PAGE.read_text(encoding="utf-8").format(done=done, steps=total + 1, state=state)
    return HTMLResponse(page, HTTPStatus.ACCEPTED, {"Refresh": f"0; url=report?{BUILDING}"})


class _KeptDraft:
    """Outlives a report, so that the next makes again only the sections of those who have read on."""

    def __init__(self, folder: Path) -> None:
        from fontwright.reading.report import Draft  # its plotting and clustering take seconds to import

        self._store = Store(folder)
        self._draft = Draft(self._store)
        self._continued_until = -math.inf

    def step(self) -> tuple[int, int] | str:
        if time.monotonic() > self._continued_until:
            self._draft.drop_outdated()
        made = self._draft.step(self._store.begun())
        self._continued_until = -math.inf if isinstance(made, str) else time.monotonic() + PAUSE_SECONDS
        return made


_kept_draft = lru_cache(1)(_KeptDraft)


def _step(folder: Path) -> tuple[int, int] | str:
    return _kept_draft(folder).step()
