"""What the workers do."""

import base64
import io
import tempfile
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path

from anyascii import anyascii

from fontwright.files import portable_stem
from fontwright.fontfile import Font
from fontwright.fontfile.font import checked_format
from fontwright.fontfile.variable import VariableFont
from fontwright.generation import Recipe, anatomy_of, make_font, make_fonts, recipe_for, style_of
from fontwright.generation.recipe import style_like
from fontwright.glyphs.charset import ALPHANUMERIC, LETTERS
from fontwright.glyphs.repertoire import ALPHABETS, is_mark, scripts_sentence
from fontwright.model.anatomy import Anatomy
from fontwright.model.model import Model, kept_model
from fontwright.sources.faces import face_of
from fontwright.sources.source import sfnt_from_bytes
from fontwright.web.studio.links import spelled, style_text
from fontwright.web.studio.shelf import Shelf

SHOWN_IMPRESSIONS = 8
NO_FAMILIES = "This model has no table of its training families."
MAX_STEM_LENGTH = 100  # characters of a file's name


@dataclass(frozen=True)
class Preview:
    name: str
    style: str  # for `Link.like`
    tuning: dict[str, str]  # what must go with the style to give this design, by the names of a `Link`
    derived: bool
    characters: str
    scripts: str  # a sentence on those that it has and lacks; empty unless a letter of each was asked for
    ttf: str  # in base 64
    link: str = ""  # the `Link.query` that it was asked by


@dataclass(frozen=True)
class Download:
    file_name: str  # ASCII letters, digits, hyphens and full stops
    content: bytes


@dataclass(frozen=True)
class Described:
    impressions: dict[str, float]  # the likeliest first
    style: str


@dataclass(frozen=True)
class Extended:
    file_name: str
    added: str
    report: list[str]
    font: str  # in base 64


def warm_up(path: Path | None) -> None:
    """The first font also unpacks the weights, and the first that is steered imports SciPy."""
    model = kept_model(path)
    preview(recipe := recipe_for(model.description.offered[0], model=model))
    preview(replace(recipe, anatomy=Anatomy(x_height=1)), "a")


def preview(recipe: Recipe, only: str | None = None) -> Preview:
    style, font = style_of(recipe), make_font(recipe, only=only)
    shown = {c for c in font.design.characters if c.isprintable() and not is_mark(c) and c != " "}
    rest = sorted(shown.difference(ALPHANUMERIC), key=lambda c: (not (c.islower() or c.isupper()), c))
    characters = "".join([*filter(shown.__contains__, ALPHANUMERIC), *rest])
    ttf = base64.b64encode(font.to_bytes()).decode()
    # A script is there whole or not at all, so one of its letters tells.
    alphabets = "".join(alphabet for alphabet in ALPHABETS.values() if shown.intersection(alphabet))
    told = only is None or all(set(only).intersection(alphabet) for alphabet in ALPHABETS.values())
    scripts = scripts_sentence(alphabets) if told else ""
    tuning = spelled((anatomy_of(recipe) if recipe.changes else recipe.whole_anatomy).settings)
    return Preview(font.info.family, style_text(style), tuning, style.derived, characters, scripts, ttf)


def download(recipe: Recipe, name: str | None, format: str, family: bool, variable: bool = False) -> Download:
    """One font file, or else a zip. The UFOs of a variable font come with their designspace."""
    if variable:
        checked_format(format, ("ttf", "woff2", "ufo"))
    fonts = make_fonts(recipe, name, family, variable)
    stem = fonts[0].info.postscript_name.partition("-")[0]
    if variable and (family or format != "ttf"):
        suffix = "designspace" if format == "ufo" else format
        return Download(f"{stem}-variable-{format}.zip", _zip({f"{font.file_stem}.{suffix}": font for font in fonts}))
    if family:
        return Download(f"{stem}-{format}.zip", _zip({f"{font.file_stem}.{format}": font for font in fonts}))
    if format == "ufo":
        return Download(f"{stem}.ufo.zip", _zip({f"{stem}.ufo": fonts[0]}))
    return Download(f"{stem}{'-variable' * variable}.{format}", fonts[0].to_bytes(format))


def whole_font(recipe: Recipe, name: str | None) -> tuple[str, bytes]:
    """Its name, and its TTF."""
    font = make_font(recipe, name)
    return font.info.family, font.to_bytes()


def wordmark(recipe: Recipe, name: str | None, line: str) -> Download:
    return Download(f"{file_stem(line)}.svg", make_font(recipe, name).wordmark(line).svg.encode())


def nearest(recipe: Recipe) -> str:
    """A sentence on the training families that the font is nearest to."""
    families = recipe.model.families
    return families.sentence_on(make_font(recipe, only=LETTERS).to_bytes()) if families else NO_FAMILIES


def describe(model: Model, upload: bytes, name: str, shelf: Shelf) -> Described:
    style, impressions = style_like(face_of(sfnt_from_bytes(upload, name)), model)
    if style.source:
        shelf.put(style.source)
    offered = [pair for pair in impressions.items() if pair[0] in model.description.offered]
    return Described(dict(offered[:SHOWN_IMPRESSIONS]), style_text(style))


def extend(model: Path | None, upload: bytes, title: str, languages: str) -> Extended:
    """With no languages, all that can be added is."""
    from fontwright.extending import extend_font  # a worker that only draws is spared the language data

    extension = extend_font(upload, title, languages.strip() or None, model=model)
    file_name = f"{file_stem(Path(title).stem)}-extended.{extension.format}"
    return Extended(file_name, extension.added, extension.report(), base64.b64encode(extension.sfnt).decode())


def file_stem(text: str) -> str:
    return portable_stem(anyascii(text))[:MAX_STEM_LENGTH]


def _zip(fonts: dict[str, Font | VariableFont]) -> bytes:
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
