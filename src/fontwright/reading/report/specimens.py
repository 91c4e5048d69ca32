"""Fonts inside the page. A report gets passed on, so a specimen holds only the glyphs that it shows."""

import base64
import hashlib
import io
from dataclasses import dataclass, field

from fontTools import subset
from fontTools.ttLib import TTFont

from fontwright.fontfile.formats.editing import saved
from fontwright.spaces import X_HEIGHT, x_height

LINES = {
    "en": "The quick brown fox jumps over the lazy dog.",
    "de": "Zwölf Boxkämpfer jagen Viktor quer über den großen Sylter Deich.",
}
PARAGRAPHS = {
    "en": "The ferry left at a quarter past six, while the harbour was still grey. Most of the passengers went "
    "inside for coffee, but a few stayed by the rail to watch the lighthouse shrink behind them.",
    "de": "Die Fähre legte um Viertel nach sechs ab, als der Hafen noch grau war. Die meisten Fahrgäste holten sich "
    "drinnen einen Kaffee, doch einige blieben an der Reling und sahen den Leuchtturm kleiner werden.",
}


@dataclass(frozen=True)
class FontFace:
    family: str  # made up here, so no name from a font file reaches the style sheet
    url: str
    size_percent: float  # brings its x-height to that of the trials


@dataclass(frozen=True)
class Download:
    url: str
    suffix: str


@dataclass
class Specimens:
    faces: dict[str, FontFace] = field(default_factory=dict)  # by family, which follows from the font and text

    def add(self, sfnt: bytes, text: str) -> str:
        """Embed enough of the font to set `text`, and return its CSS family."""
        font = TTFont(io.BytesIO(sfnt), recalcTimestamp=False)
        options = subset.Options()
        options.drop_tables += ["FFTM", "meta"]  # common tables that the subsetter would drop with a warning
        subsetter = subset.Subsetter(options)
        subsetter.populate(text=text)
        subsetter.subset(font)
        font.flavor = "woff"
        url = data_url("font/woff", saved(font))
        family = f"specimen-{hashlib.sha256(url.encode()).hexdigest()[:16]}"
        self.faces[family] = FontFace(family, url, 100 * X_HEIGHT / x_height(sfnt))
        return family


def download(sfnt: bytes) -> Download:
    suffix = "otf" if sfnt.startswith(b"OTTO") else "ttf"
    return Download(data_url(f"font/{suffix}", sfnt), suffix)


def data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"
