"""The routes that the studio's page calls. They check each request at once, and leave the slow part to a worker."""

import asyncio
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http import HTTPStatus
from pathlib import Path
from typing import Annotated
from weakref import WeakValueDictionary

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from fontwright.errors import FontwrightError
from fontwright.fontfile.info import MAX_FAMILY_LENGTH
from fontwright.fontfile.wordmark import one_line
from fontwright.generation.recipe import MAX_STRENGTH
from fontwright.model.controls import AMOUNTS, CHOICES, MOST_DRAWINGS, Amount, Choice
from fontwright.prompts.prompt import MAX_PROMPT_LENGTH, suggest, understand
from fontwright.web.responses import attachment
from fontwright.web.studio import jobs, steering
from fontwright.web.studio.commands import Files, chosen_name, command
from fontwright.web.studio.desk import MAX_FILE_NAME_LENGTH, PREFIX, AskedLink, Desk
from fontwright.web.studio.links import Link, recipe_of

MAX_UPLOAD_BYTES = 30_000_000
BODY_LIMITS = {f"{PREFIX}/{route}": MAX_UPLOAD_BYTES for route in ("description", "extension")}
MAX_SHOWN = 1000  # different characters
MAX_LETTER_LENGTH = 4  # a letter and its accents
KEPT_PREVIEWS = 256  # of 0.2 MB at most
EXAMPLES = (
    "elegant vintage",
    "friendly rounded",
    "loud poster",
    "wedding invitation",
    "futuristic wide",
    "calm book serif",
    "quick handwriting",
    "sturdy slab",
    "narrow bold sans",
)

FileName = Annotated[str, Query(max_length=MAX_FILE_NAME_LENGTH)]
Shown = Annotated[str | None, Query(max_length=MAX_SHOWN)]
PreviewKey = tuple[Link, str | None, bool, bool]
AskedFiles = Annotated[Files, Depends()]


@dataclass(frozen=True)
class About:
    """What the page needs to know of this model and these limits."""

    model: str
    labels: list[str]
    examples: list[str]
    workers: int
    amounts: dict[str, Amount] = field(default_factory=AMOUNTS.copy)
    choices: dict[str, Choice] = field(default_factory=CHOICES.copy)
    most_drawings: int = MOST_DRAWINGS
    max_strength: float = MAX_STRENGTH
    max_words_length: int = MAX_PROMPT_LENGTH
    max_name_length: int = MAX_FAMILY_LENGTH
    max_upload_bytes: int = MAX_UPLOAD_BYTES


@dataclass(frozen=True)
class Understanding:
    words: list[str]  # those that have a strength
    weights: dict[str, float]
    changes: dict[str, float]
    forms: dict[str, str | bool]
    steps: tuple[str, ...]


def studio_router(desk: Desk, model_path: Path | None) -> APIRouter:
    router = APIRouter(prefix=PREFIX)
    model, labels = desk.model, desk.model.description.offered
    about = About(model.description.id, labels, _examples(labels), desk.workers.count)
    previews: OrderedDict[PreviewKey, jobs.Preview] = OrderedDict()
    under_way: WeakValueDictionary[PreviewKey, asyncio.Lock] = WeakValueDictionary()  # so that each is drawn once

    @router.get("/about")
    async def about_the_studio() -> About:
        return about

    @router.get("/suggestions")
    def suggestions(prefix: Annotated[str, Query(max_length=MAX_PROMPT_LENGTH)]) -> list[str]:
        return suggest(prefix, labels)

    @router.get("/understanding")
    def understanding(link: AskedLink) -> Understanding:
        recipe = recipe_of(link, model, desk.shelf)
        prompt = recipe.explained
        return Understanding(list(recipe.words), prompt.weights, prompt.changes, prompt.forms, prompt.steps)

    @router.get("/preview")
    async def preview(
        request: Request, link: AskedLink, only: Shown = None, bold: bool = False, italic: bool = False
    ) -> jobs.Preview:
        """The whole font, or one of only those characters."""
        async with under_way.setdefault(key := (link, only, bold, italic), asyncio.Lock()):
            recipe = await desk.recipe(link)
            recipe = replace(recipe, anatomy=replace(recipe.anatomy, bold=bold, italic=italic))
            made = previews.pop(key) if key in previews else await desk.work(request, jobs.preview, recipe, only)
            previews[key] = made
        if len(previews) > KEPT_PREVIEWS:
            previews.popitem(last=False)
        return replace(made, link=link.query)

    @router.get("/head-start", status_code=HTTPStatus.NO_CONTENT)
    async def head_start(request: Request, link: AskedLink, only: Shown = None) -> None:
        """Draws a preview that may be asked for next. Its words are still being typed, so they may make no sense."""
        with suppress(FontwrightError):
            await preview(request, link, only)

    @router.get("/limits")
    async def limits(request: Request, link: AskedLink) -> steering.Limits:
        return await desk.work(request, steering.limits, await desk.recipe(link))

    @router.get("/drawing")
    async def drawing(
        request: Request,
        link: AskedLink,
        letter: Annotated[str, Query(max_length=MAX_LETTER_LENGTH)],
        number: Annotated[int, Query(ge=0, le=MOST_DRAWINGS)],
    ) -> steering.Drawing:
        return await desk.work(request, steering.drawing, await desk.recipe(link), letter, number)

    @router.get("/step")
    async def step(request: Request, link: AskedLink, said: str) -> dict[str, str] | None:
        """The controls that those words change, or nothing if they ask for another design."""
        recipe, prompt = await desk.recipe(link), await run_in_threadpool(understand, said, labels, from_font=True)
        return await desk.work(request, steering.step, link, recipe, prompt) if steering.is_a_step(prompt) else None

    @router.get("/nearest")
    async def nearest(request: Request, link: AskedLink) -> str:
        return await desk.work(request, jobs.nearest, await desk.recipe(link))

    @router.get("/command")
    def its_command(link: AskedLink, files: AskedFiles, file: FileName = "") -> str:
        return command(link, recipe_of(link, model, desk.shelf), files, desk.shelf, file)

    @router.get("/download")
    async def download(request: Request, link: AskedLink, files: AskedFiles) -> Response:
        recipe, name = await desk.recipe(link), chosen_name(files.name)
        return _saved(await desk.work(request, jobs.download, recipe, name, files.format, files.family, files.variable))

    @router.get("/wordmark")
    async def wordmark(request: Request, link: AskedLink, text: str, name: str = "") -> Response:
        recipe = await desk.recipe(link)
        return _saved(await desk.work(request, jobs.wordmark, recipe, chosen_name(name), one_line(text)))

    @router.post("/description")
    async def description(request: Request, name: FileName = "That file") -> jobs.Described:
        described = await desk.work(request, jobs.describe, model, await request.body(), name, desk.shelf)
        await run_in_threadpool(desk.trim_shelf)
        return described

    @router.delete("/description")
    def forget(link: AskedLink) -> None:
        """The outlines that the link starts from. Whoever can use them can remove them."""
        for digest in link.sources:
            desk.shelf.forget(digest)

    @router.post("/extension")
    async def extension(
        request: Request,
        name: FileName = "That file",
        languages: Annotated[str, Query(max_length=MAX_PROMPT_LENGTH)] = "",
    ) -> jobs.Extended:
        return await desk.work(request, jobs.extend, model_path, await request.body(), name, languages)

    return router


def _saved(file: jobs.Download) -> Response:
    return attachment(Response(file.content, media_type="application/octet-stream"), file.file_name)


def _examples(labels: list[str]) -> list[str]:
    """Those that the model can draw, and in place of the others, some of its labels."""
    return [words for words in dict.fromkeys([*EXAMPLES, *labels]) if _drawable(words, labels)][: len(EXAMPLES)]


def _drawable(words: str, labels: list[str]) -> bool:
    try:
        understand(words, labels)
    except FontwrightError:
        return False
    return True
