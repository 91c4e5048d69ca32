"""A font with the letters that it lacked."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from fontTools.ttLib import TTFont

from fontwright.errors import FontwrightError
from fontwright.extending.additions import additions
from fontwright.extending.grafting import graft
from fontwright.extending.kerning import add_kerning
from fontwright.extending.languages import Language, language_named, languages_named
from fontwright.extending.naming import family_of, rename
from fontwright.extending.original import open_original
from fontwright.extending.proof import proof
from fontwright.files import FONT_FILE, check_not_source, decode_text, write_replacing
from fontwright.fontfile.formats.editing import WEB_FORMATS, editable, saved, web_font
from fontwright.model.model import ModelPath
from fontwright.sources.source import open_font, read_font_bytes, readable

PROOF_LANGUAGES = ("fr", "pl", "cs", "tr", "vi", "uk", "el")
LICENCE_FILE = "OFL.txt"  # beside a font, it may reserve a name that the font's own notices do not
MAX_LICENCE_BYTES = 1_000_000
MOST_LISTED = 60  # characters
REMINDER = "The font's licence governs the result. Check that it allows changes, and what it asks if you share them."


@dataclass(frozen=True)
class Extension:
    family: str
    added: str  # the new characters
    drawn: str  # those of them that the model drew; the rest are built from the font's own letters
    notes: tuple[str, ...]  # on what could not be added, and on a change of name
    sfnt: bytes = field(repr=False)
    languages: tuple[Language, ...] = field(repr=False)  # those that were asked for, if any
    source: Path | None = field(default=None, repr=False)

    @property
    def format(self) -> str:
        """That of the original's outlines: ttf or otf."""
        return "otf" if self.sfnt.startswith(b"OTTO") else "ttf"

    def report(self) -> list[str]:
        """Sentences on what was added and what was not, ending with a reminder of the licence."""
        listed = self.added if len(self.added) <= MOST_LISTED else f"{len(self.added)} characters"
        drawn = [f"The model drew {len(self.drawn)} of them, and its licence applies to those too."] * bool(self.drawn)
        # A country's code is often another language's: se is Northern Sami, and ee is Ewe.
        purpose = f" for {', '.join(language.name for language in self.languages)}" * bool(self.languages)
        family = "".join(filter(str.isprintable, self.family))
        return [f"Added to {family}{purpose}: {listed}", *drawn, *self.notes, REMINDER]

    def to_bytes(self, format: str | None = None) -> bytes:
        if format in (None, self.format) or (format == "otf" and self.source and self.source.suffix.lower() == ".otf"):
            return self.sfnt
        if format not in WEB_FORMATS:
            raise FontwrightError(
                f"This font can be saved as .{self.format}, .woff or .woff2, which keep its outlines as they are."
            )
        return web_font(self.sfnt, format)

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the format that the path's extension names, in place of any font there but the original."""
        path = Path(path)
        check_not_source(path, self.source)
        write_replacing(path, self.to_bytes(path.suffix.lower().removeprefix(".")), FONT_FILE)
        return path

    def proof(self) -> bytes:
        """A PNG that shows the new letters in colour among the font's own."""
        return proof(self.sfnt, self.added, self.languages or [*map(language_named, PROOF_LANGUAGES)])


def extend(
    font: str | PathLike[str],
    languages: str | Sequence[str] | None = None,
    *,
    name: str | None = None,
    model: ModelPath = None,
) -> Extension:
    """The font with all the characters that can be added to it, or with those of some languages, such as "pl,uk".

    It keeps its family's name, unless that is reserved or `name` gives another.
    """
    path = Path(font)
    return extend_font(read_font_bytes(path), str(path), languages, name=name, model=model, source=path)


def extend_font(
    data: bytes,
    title: str,
    languages: str | Sequence[str] | None = None,
    *,
    name: str | None = None,
    model: ModelPath = None,
    source: Path | None = None,
) -> Extension:
    """As `extend`, from a font file's bytes. `title` is for messages."""
    asked = None if languages is None else languages_named(languages)
    original = open_original(data, title)
    added = additions(original, asked, model)
    with readable(title):
        font = editable(original.sfnt)
        clashes = rename(font, name, added.characters, _licence_beside(source))
        add_kerning(font, original, added, graft(font, original, added))
        if "DSIG" in font:  # a signature of the original would now be a false one
            del font["DSIG"]
        sfnt = saved(font)
    family, notes = family_of(font), [*added.notes, *_beyond_the_line(font, sfnt, added.characters)]
    if clashes and name is None:
        notes.append(f"The licence reserves the name “{clashes[0]}”, so the family is now called {family}.")
    return Extension(family, added.characters, added.drawn, tuple(notes), sfnt, tuple(asked or ()), source)


def _licence_beside(source: Path | None) -> list[str]:
    path = source and source.with_name(LICENCE_FILE)
    if not path or not path.is_file():
        return []
    if path.stat().st_size > MAX_LICENCE_BYTES:
        raise FontwrightError(f"{path} is too long to be the font's licence. Move it away, or the font.")
    return [decode_text(path.read_bytes(), path)]


def _beyond_the_line(font: TTFont, sfnt: bytes, added: str) -> list[str]:
    """The line metrics must stay as they are, although Windows may cut off what passes them."""
    if "OS/2" not in font:
        return []
    shaper, os2 = open_font(sfnt), font["OS/2"]
    extents = {character: shaper.get_glyph_extents(shaper.get_nominal_glyph(ord(character))) for character in added}
    past = {
        c: max(e.y_bearing - os2.usWinAscent, -e.y_bearing - e.height - os2.usWinDescent) for c, e in extents.items()
    }
    beyond = sorted((c for c in added if past[c] > 0.01 * shaper.face.upem), key=lambda c: -past[c])
    if not beyond:
        return []
    return [f"Some Windows programs may clip {len(beyond)} of them, such as {beyond[0]}, at the font's line height."]
