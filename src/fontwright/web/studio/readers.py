"""The owner's routes that list this computer's readers and enrol one."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

from fastapi import APIRouter, Depends, FastAPI, Request
from pydantic import Base64Bytes, BaseModel, Field

from fontwright.errors import FontwrightError
from fontwright.generation import recipe_for
from fontwright.reading.records import Plan, Protocol, Reader
from fontwright.reading.session.enrolment import enrol, require_in_range
from fontwright.reading.session.schedule import progress_line
from fontwright.reading.setting.usual_font import UsualFont, is_file_name
from fontwright.reading.store import Store
from fontwright.sources.source import sfnt_from_bytes
from fontwright.spaces import default_space, space_from_bytes, stored_words
from fontwright.spaces.from_words import space_from_words
from fontwright.web.access import require_owner
from fontwright.web.reading import link
from fontwright.web.studio.routes import MAX_UPLOAD_BYTES
from fontwright.workers import Workers

PREFIX = "/api/readers"
BODY_LIMITS = {PREFIX: MAX_UPLOAD_BYTES * 4 // 3 + 1_000_000}  # a font in base 64, and the rest
MAX_FIELD_CHARACTERS = 1000  # what has a limit of its own gets its own message
MAX_BUILDS = 4  # of spaces, that may run or wait


class Upload(BaseModel):
    name: str = Field(max_length=MAX_FIELD_CHARACTERS)
    data: Base64Bytes


class Enrolment(BaseModel):
    name: str = Field(max_length=MAX_FIELD_CHARACTERS)
    words: str | None = None
    seed: int | None = Field(default=None, ge=0, lt=2**63)
    language: str = Field(default="en", max_length=MAX_FIELD_CHARACTERS)
    usual: str | None = Field(default=None, max_length=MAX_FIELD_CHARACTERS)  # an installed family
    usual_file: Upload | None = None
    trials: int | None = None
    x_height: float | None = None


@dataclass(frozen=True)
class Listed:
    name: str
    link: str
    words: str | None
    language: str
    protocol: Protocol
    progress: str


def readers_router(model: Path | None = None) -> APIRouter:
    """`model` draws the spaces of words; None is the shipped one."""
    builder = Workers(1, MAX_BUILDS)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with builder:
            yield

    router = APIRouter(prefix=PREFIX, lifespan=lifespan, dependencies=[Depends(require_owner)])

    @router.get("")
    def readers(request: Request) -> list[Listed]:
        store: Store = request.app.state.store
        return [_listed(store, reader) for reader in store.readers()]

    @router.post("", status_code=HTTPStatus.CREATED)
    def add_reader(request: Request, body: Enrolment) -> Listed:
        store: Store = request.app.state.store
        store.require_free(body.name)
        require_in_range(body.trials, body.x_height)
        usual = _usual(body)
        if words := (body.words or "").strip():
            recipe_for(words, body.seed or 0, model)  # unknown words are refused at once
        reader, _ = enrol(
            store,
            body.name,
            space_from_bytes(builder(_stored_space, words, body.seed or 0, model)) if words else default_space(),
            language=body.language,
            search_trials=body.trials,
            x_height_px=body.x_height,
            usual=usual,
            seed=body.seed,
            plan=Plan.ANY,
        )
        return _listed(store, reader)

    return router


def _usual(body: Enrolment) -> UsualFont | str | None:
    """A request never names a file for the server to read."""
    if file := body.usual_file:
        return UsualFont(file.name, sfnt_from_bytes(file.data, file.name))
    family = (body.usual or "").strip()
    if family and (is_file_name(family) or "\\" in family):
        raise FontwrightError("For your usual font, type the name of an installed family, or choose its file.")
    return family or None


def _stored_space(words: str, seed: int, model: Path | None) -> bytes:
    return space_from_words(words, seed, model).to_bytes()


def _listed(store: Store, reader: Reader) -> Listed:
    settings, words = reader.settings, stored_words(store.file(reader, "space"))
    progress = progress_line(reader, store.trials(reader), len(store.choices(reader)))
    return Listed(reader.name, link(reader), words, settings.language, settings.protocol, progress)
