"""A queue for slow work that is dropped if its request has been given up by the time that its turn comes."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from fastapi import Request
from fastapi.concurrency import run_in_threadpool

from fontwright.errors import FontwrightError

_Result = TypeVar("_Result")


class Turns:
    """First come, first served, and `at_once` at a time."""

    def __init__(self, at_once: int) -> None:
        self._free = asyncio.Semaphore(at_once)

    async def take(self, request: Request | None, work: Callable[..., _Result], *arguments: Any) -> _Result:
        async with self._free:
            if request is not None and await request.is_disconnected():
                raise FontwrightError("Nobody is waiting for this any more.")
            return await run_in_threadpool(work, *arguments)
