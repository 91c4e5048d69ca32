"""The owner's routes to the shortlist. Each change answers with the whole list."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, FastAPI, Path, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from fontwright.errors import FontwrightError
from fontwright.web.access import NotOwnerError, require_owner
from fontwright.web.responses import attachment
from fontwright.web.studio import jobs
from fontwright.web.studio.commands import chosen_name
from fontwright.web.studio.desk import MAX_FILE_NAME_LENGTH, PREFIX, AskedLink, Desk
from fontwright.web.studio.shortlist import Entry

NOT_OWNER = "The shortlist is private. To use it, open the link that the studio printed when it last started."

Number = Annotated[int, Path(ge=0, lt=2**63)]


@dataclass(frozen=True)
class Kept:
    number: int
    name: str
    link: str
    notes: str
    lost: str  # why its link no longer gives this font; empty if it does


def shortlist_router(desk: Desk) -> APIRouter:
    model, shortlist = desk.model.description.id, desk.shortlist

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        with suppress(FontwrightError):  # the page has told of a shortlist that cannot be used
            shortlist.erase_removed()

    router = APIRouter(prefix=f"{PREFIX}/shortlist", lifespan=lifespan, dependencies=[Depends(_require_owner)])

    def why_lost(entry: Entry) -> str:
        if entry.model != model:
            return "Made with another model."
        return "" if all(map(desk.shelf.holds, entry.sources)) else "The font that it started from is no longer kept."

    @router.get("")
    def listed() -> list[Kept]:
        return [Kept(at, one.name, one.link, one.notes, why_lost(one)) for at, one in shortlist.entries().items()]

    @router.post("")
    async def keep(
        link: AskedLink,
        name: str = "",
        origin: Annotated[str, Query(alias="from", max_length=MAX_FILE_NAME_LENGTH)] = "",
        file: Annotated[str, Query(max_length=MAX_FILE_NAME_LENGTH)] = "",
    ) -> list[Kept]:
        recipe, chosen = await desk.recipe(link), chosen_name(name)
        await run_in_threadpool(shortlist.require_room, link.query, model)
        family, ttf = await desk.work(None, jobs.whole_font, recipe, chosen)  # kept even if the page is closed
        notes = {key: value for key, value in {"name": chosen, "from": origin, "file": file}.items() if value}
        await run_in_threadpool(shortlist.keep, Entry(link.query, model, family, urlencode(notes)), ttf)
        return await run_in_threadpool(listed)

    @router.get("/{number}")
    def font(number: Number) -> Response:
        name, ttf = shortlist.font(number)
        return attachment(Response(ttf, media_type="font/ttf"), f"{jobs.file_stem(name)}.ttf")

    @router.delete("/{number}")
    def remove(number: Number) -> list[Kept]:
        shortlist.remove(number)
        return listed()

    @router.put("/{number}")
    def put_back(number: Number) -> list[Kept]:
        shortlist.put_back(number)
        return listed()

    return router


def _require_owner(request: Request) -> None:
    try:
        require_owner(request)
    except NotOwnerError as error:
        raise NotOwnerError(NOT_OWNER) from error
