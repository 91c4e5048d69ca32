"""The routes that the studio's page calls. They check each request at once, and leave the slow part to a worker."""

from collections import OrderedDict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from fontwright.errors import FontwrightError
from fontwright.fontfile.info import MAX_FAMILY_LENGTH, FontInfo
from fontwright.generation.recipe import MAX_STRENGTH, recipe_for
from fontwright.model.controls import AMOUNTS
from fontwright.model.model import load_model
from fontwright.prompts.prompt import MAX_PROMPT_LENGTH, suggest, understand
from fontwright.web.responses import attachment
from fontwright.web.studio import jobs
from fontwright.web.studio.links import Link, recipe_of
from fontwright.web.studio.shelf import Shelf
from fontwright.web.turns import Turns
from fontwright.workers import Workers

PREFIX = "/api/studio"
MAX_UPLOAD_BYTES = 30_000_000
BODY_LIMITS = {f"{PREFIX}/{route}": MAX_UPLOAD_BYTES for route in ("description", "extension")}
MAX_FILE_NAME_LENGTH = 255
MAX_SHOWN = 1000  # different characters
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


@dataclass(frozen=True)
class About:
    """What the page needs to know of this model and these limits."""

    model: str
    labels: list[str]
    examples: list[str]
    workers: int
    ranges: dict[str, tuple[float, float]] = field(
        default_factory=lambda: (
            {name: (one.least, one.most) for name, one in AMOUNTS.items()} | {"strength": (0, MAX_STRENGTH)}
        )
    )
    max_words_length: int = MAX_PROMPT_LENGTH
    max_name_length: int = MAX_FAMILY_LENGTH
    max_upload_bytes: int = MAX_UPLOAD_BYTES


@dataclass(frozen=True)
class Understanding:
    words: list[str]  # those that have a strength
    weights: dict[str, float]
    steps: tuple[str, ...]


def studio_router(model_path: Path | None, workers: Workers, shelf: Shelf) -> APIRouter:
    router = APIRouter(prefix=PREFIX)
    model = load_model(model_path)
    labels = model.description.offered
    about = About(model.description.id, labels, _examples(labels), workers.count)
    previews: OrderedDict[tuple[Link, str | None], jobs.Preview] = OrderedDict()
    turns = Turns(workers.count)

    @router.get("/about")
    async def about_the_studio() -> About:
        return about

    @router.get("/suggestions")
    def suggestions(prefix: Annotated[str, Query(max_length=MAX_PROMPT_LENGTH)]) -> list[str]:
        return suggest(prefix, labels)

    @router.get("/understanding")
    def understanding(words: str) -> Understanding:
        recipe = recipe_for(words, model=model)
        return Understanding(list(recipe.words), recipe.prompt.weights, recipe.explained.steps)

    @router.get("/preview")
    async def preview(
        request: Request,
        link: Annotated[Link, Depends()],
        only: Annotated[str | None, Query(max_length=MAX_SHOWN)] = None,
    ) -> jobs.Preview:
        """The whole font, or one of only those characters."""
        recipe, key = await run_in_threadpool(recipe_of, link, model, shelf), (link, only)
        made = previews.pop(key) if key in previews else await turns.take(request, workers, jobs.preview, recipe, only)
        previews[key] = made
        if len(previews) > KEPT_PREVIEWS:
            previews.popitem(last=False)
        return made

    @router.get("/nearest")
    async def nearest(request: Request, link: Annotated[Link, Depends()]) -> str:
        return await turns.take(request, workers, jobs.nearest, await run_in_threadpool(recipe_of, link, model, shelf))

    @router.get("/download")
    async def download(
        request: Request,
        link: Annotated[Link, Depends()],
        name: str = "",
        format: Literal["ttf", "otf", "woff2", "ufo"] = "ttf",
        family: bool = False,
        variable: bool = False,
    ) -> Response:
        recipe = await run_in_threadpool(recipe_of, link, model, shelf)
        chosen = FontInfo(name.strip()).family if name.strip() else None
        file = await turns.take(request, workers, jobs.download, recipe, chosen, format, family, variable)
        return attachment(Response(file.content, media_type="application/octet-stream"), file.file_name)

    @router.post("/description")
    async def description(
        request: Request, name: Annotated[str, Query(max_length=MAX_FILE_NAME_LENGTH)] = "That file"
    ) -> jobs.Described:
        return await turns.take(request, workers, jobs.describe, model, await request.body(), name, shelf)

    @router.post("/extension")
    async def extension(
        request: Request,
        name: Annotated[str, Query(max_length=MAX_FILE_NAME_LENGTH)] = "That file",
        languages: Annotated[str, Query(max_length=MAX_PROMPT_LENGTH)] = "",
    ) -> jobs.Extended:
        return await turns.take(request, workers, jobs.extend, model_path, await request.body(), name, languages)

    return router


def _examples(labels: list[str]) -> list[str]:
    """Those that the model can draw, and in place of the others, some of its labels."""
    return [words for words in dict.fromkeys([*EXAMPLES, *labels]) if _drawable(words, labels)][: len(EXAMPLES)]


def _drawable(words: str, labels: list[str]) -> bool:
    try:
        understand(words, labels)
    except FontwrightError:
        return False
    return True
