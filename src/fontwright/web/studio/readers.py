"""The owner's routes that list this computer's readers and enrol one."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request
from pydantic import BaseModel, Field

from fontwright.generation import recipe_for
from fontwright.reading.records import Protocol, Reader
from fontwright.reading.session.enrolment import enrol, require_in_range
from fontwright.reading.session.schedule import progress_line
from fontwright.reading.store import Store
from fontwright.spaces import default_space, space_from_bytes, stored_words
from fontwright.spaces.from_words import space_from_words
from fontwright.web.reading import link
from fontwright.workers import Workers

MAX_FIELD_CHARACTERS = 1000  # what has a limit of its own gets its own message
MAX_BUILDS = 4  # of spaces, that may run or wait


class Enrolment(BaseModel):
    name: str = Field(max_length=MAX_FIELD_CHARACTERS)
    words: str | None = None
    seed: int | None = Field(default=None, ge=0, lt=2**63)
    language: str = Field(default="en", max_length=MAX_FIELD_CHARACTERS)
    usual: str | None = Field(default=None, max_length=MAX_FIELD_CHARACTERS, pattern=r"^[^/\\\x00]*$")  # a family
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

    router = APIRouter(prefix="/api/readers", lifespan=lifespan)

    @router.get("")
    def readers(request: Request) -> list[Listed]:
        store: Store = request.app.state.store
        return [_listed(store, reader) for reader in store.readers()]

    @router.post("", status_code=HTTPStatus.CREATED)
    def add_reader(request: Request, body: Enrolment) -> Listed:
        store: Store = request.app.state.store
        store.require_free(body.name)
        require_in_range(body.trials, body.x_height)
        if words := (body.words or "").strip():
            recipe_for(words, body.seed or 0, model)  # unknown words are refused at once
        reader, _ = enrol(
            store,
            body.name,
            space_from_bytes(builder(_stored_space, words, body.seed or 0, model)) if words else default_space(),
            language=body.language,
            search_trials=body.trials,
            x_height_px=body.x_height,
            usual=body.usual or None,
            seed=body.seed,
        )
        return _listed(store, reader)

    return router


def _stored_space(words: str, seed: int, model: Path | None) -> bytes:
    return space_from_words(words, seed, model).to_bytes()


def _listed(store: Store, reader: Reader) -> Listed:
    settings, words = reader.settings, stored_words(store.file(reader, "space"))
    progress = progress_line(reader, store.trials(reader))
    return Listed(reader.name, link(reader), words, settings.language, settings.protocol, progress)
