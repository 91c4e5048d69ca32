"""The routes of a reader's usual setting."""

from dataclasses import dataclass
from typing import Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from fontwright.errors import FontwrightError
from fontwright.reading.setting.layout import Layout
from fontwright.reading.setting.usual import change_usual
from fontwright.reading.setting.usual_font import installed_families, is_file_name
from fontwright.web.reading.sessions import PREFIX, Current, font_response

router = APIRouter(prefix=PREFIX)


class UsualChange(BaseModel):
    family: str | None = Field(default=None, max_length=255)
    layout: dict[Literal["size_px", "line_spacing", "line_length", "word_spacing", "letter_spacing"], float] = {}


@dataclass(frozen=True)
class Usual:
    name: str
    layout: Layout


@router.get("/usual-font")
def usual_font(session: Current) -> Response:
    return font_response(session, session.fonts.usual(session.reader))


@router.get("/usual")
def usual(session: Current) -> Usual:
    reader = session.reader
    return Usual(reader.settings.usual_name, session.fonts.usual(reader).layout)


@router.get("/families")
def families(request: Request, session: Current) -> list[str]:
    """The fonts of this computer are not for guests."""
    return [] if request.app.state.site.shared else installed_families()


@router.post("/usual")
def set_usual(request: Request, session: Current, body: UsualChange) -> Usual:
    if not session.status().usual_may_change:
        raise FontwrightError("The usual setting is fixed in a study, and once the blind test has begun.")
    if body.family is not None and (request.app.state.site.shared or is_file_name(body.family)):
        raise FontwrightError("The page can only pick among the families on its list. `--usual` takes any font.")
    change_usual(session.store, session.reader, body.family, {str(part): value for part, value in body.layout.items()})
    return usual(session)
