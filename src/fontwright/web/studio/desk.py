"""What the studio's routes share: the model, the dropped and the kept fonts, and the workers with their queue."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool

from fontwright.errors import FontwrightError
from fontwright.generation import Recipe
from fontwright.model.model import Model
from fontwright.web.studio.links import Link, link_in, recipe_of
from fontwright.web.studio.shelf import Shelf
from fontwright.web.studio.shortlist import Shortlist
from fontwright.web.turns import Turns
from fontwright.workers import Workers

PREFIX = "/api/studio"
MAX_FILE_NAME_LENGTH = 255

_Result = TypeVar("_Result")


async def _asked_link(request: Request) -> Link:
    return link_in(request.query_params)


AskedLink = Annotated[Link, Depends(_asked_link)]


class Desk:
    def __init__(self, model: Model, shelf: Shelf, shortlist: Shortlist, workers: Workers) -> None:
        self.model, self.shelf, self.shortlist, self.workers = model, shelf, shortlist, workers
        self._turns = Turns(workers.count)

    async def recipe(self, link: Link) -> Recipe:
        return await run_in_threadpool(recipe_of, link, self.model, self.shelf)

    def trim_shelf(self) -> None:
        """What a kept font started from stays. So does everything, while the shortlist cannot be read."""
        with suppress(FontwrightError):
            self.shelf.trim({digest for entry in self.shortlist.entries().values() for digest in entry.sources})

    async def work(self, request: Request | None, job: Callable[..., _Result], *arguments: Any) -> _Result:
        """In its turn, unless there is a request and that is given up before then."""
        return await self._turns.take(request, lambda: self.workers(job, *arguments))
