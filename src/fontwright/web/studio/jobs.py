"""What the workers do. Each job takes the worker's model first."""

import base64
import io
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from fontwright.fontfile import Font
from fontwright.generation.tuning import Style, finishes_in, tuned_fonts, tuned_style
from fontwright.glyphs import GlyphSet
from fontwright.glyphs.charset import ALPHANUMERIC
from fontwright.model.describing import impressions_and_style
from fontwright.model.fields.drawing import draw
from fontwright.model.model import Model, load_model
from fontwright.sources.faces import letters_of
from fontwright.sources.source import sfnt_from_bytes
from fontwright.web.studio.recipe import Recipe, style_text, tuning_of, unadjusted

KEPT_DRAWINGS = 16  # of 2 MB each; the sliders for weight, width and slant then need no new one
SHOWN_IMPRESSIONS = 8

_Result = TypeVar("_Result")
_model = lru_cache(1)(load_model)


@dataclass(frozen=True)
class Preview:
    name: str
    style: str  # for `Recipe.like`
    derived: bool
    characters: str
    ttf: str  # in base 64


@dataclass(frozen=True)
class Download:
    file_name: str  # ASCII letters, digits, hyphens and full stops
    content: bytes


@dataclass(frozen=True)
class Described:
    impressions: dict[str, float]  # the likeliest first
    style: str


def with_model(path: Path | None, job: Callable[..., _Result], *arguments: Any) -> _Result:
    return job(_model(path), *arguments)


def warm_up(model: Model) -> None:
    """The first font also unpacks the weights."""
    preview(model, Recipe(model.description.offered[0]))


def preview(model: Model, recipe: Recipe) -> Preview:
    style, drawn = _drawing(model, unadjusted(recipe))
    [font] = tuned_fonts(tuning_of(recipe, model), style, drawn, None, family=False)
    rest = (c for c in font.design.characters if c.isprintable() and c not in ALPHANUMERIC + " ")
    characters = ALPHANUMERIC + "".join(sorted(rest, key=lambda c: (not (c.islower() or c.isupper()), c)))
    ttf = base64.b64encode(font.to_bytes()).decode()
    return Preview(font.info.family, style_text(style), style.derived, characters, ttf)


def download(model: Model, recipe: Recipe, name: str | None, format: str, family: bool) -> Download:
    """One font file, or else a zip."""
    fonts = tuned_fonts(tuning_of(recipe, model), *_drawing(model, unadjusted(recipe)), name, family)
    stem = fonts[0].info.postscript_name.partition("-")[0]
    if family:
        return Download(f"{stem}-{format}.zip", _zip({f"{font.info.postscript_name}.{format}": font for font in fonts}))
    if format == "ufo":
        return Download(f"{stem}.ufo.zip", _zip({f"{stem}.ufo": fonts[0]}))
    return Download(f"{stem}.{format}", fonts[0].to_bytes(format))


def describe(model: Model, upload: bytes, name: str) -> Described:
    impressions, code = impressions_and_style(letters_of(sfnt_from_bytes(upload, name)), model)
    style = Style(code, finishes_in(impressions), derived=True)
    offered = [pair for pair in impressions.items() if pair[0] in model.description.offered]
    return Described(dict(offered[:SHOWN_IMPRESSIONS]), style_text(style))


@lru_cache(KEPT_DRAWINGS)
def _drawing(model: Model, recipe: Recipe) -> tuple[Style, GlyphSet]:
    style = tuned_style(tuning_of(recipe, model))
    return style, draw(model, style.code)


def _zip(fonts: dict[str, Font]) -> bytes:
    """The fonts under those file names; web fonts with their style sheet."""
    packed = io.BytesIO()
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for file_name, font in fonts.items():
            font.save(Path(folder, file_name))
        for path in sorted(Path(folder).rglob("*")):
            archive.write(path, path.relative_to(folder))
        if rules := [font.css(file_name) for file_name, font in fonts.items() if file_name.endswith(".woff2")]:
            archive.writestr("fonts.css", "\n".join(rules))
    return packed.getvalue()
