"""Whether LibreOffice Writer picks each style of a generated family, and applies its kerning, features and weight axis.

Usage: python benchmarks/libreoffice.py FOLDER

It needs Writer, Draw (for its PNG filter), Poppler, and a system that uses fontconfig. FOLDER gets the fonts, the PDF
and Writer's own picture of the page. The PDF gives each line's width, and the picture its ink, and so its weight.
"""

import os
import re
import subprocess
import sys
from html import escape
from itertools import groupby
from pathlib import Path

import numpy as np
import pathops
import uharfbuzz as hb
from PIL import Image

import fontwright
from fontwright.sources.source import open_font

WORD = "AVATAR.Today,Wäve,fifty-fifth.office,11/41"
SIZE, PAGE = 60, (1800, 2400)  # points
TOLERANCE = 20  # units, over the whole word
INK_TOLERANCE = 0.04  # neighbouring weights differ by a tenth or more
SPACES = {"office": "office", "style": "style", "text": "text", "fo": "xsl-fo-compatible"}


def measured(font, features, location=None):
    """The word's width in units, and its ink in square units."""
    buffer, opened = hb.Buffer(), open_font(font.to_bytes(), location)
    buffer.add_str(WORD)
    buffer.guess_segment_properties()
    hb.shape(opened, buffer, features)
    paths = [pathops.Path() for _ in buffer.glyph_infos]
    for glyph, path in zip(buffer.glyph_infos, paths, strict=True):
        opened.draw_glyph_with_pen(glyph.codepoint, path.getPen())
    return sum(at.x_advance for at in buffer.glyph_positions), sum(pathops.simplify(path).area for path in paths)


def trials(folder):
    """For each line: the family's name as Writer is given it, its weight and posture, and what it should measure."""
    for format in ("ttf", "otf"):
        family = fontwright.generate_family("serif", name=f"Quay {format}")
        for font in family:
            font.save(folder / f"{font.file_stem}.{format}")
            yield font.info.family, 700 if font.info.bold else 400, font.info.italic, measured(font, {})
        for tag, on in (("kern", 0), ("liga", 0), ("tnum", 1), ("onum", 1), ("frac", 1)):
            yield f"Quay {format}:{tag}={on}", 400, False, measured(family[0], {tag: on})
    variable = fontwright.generate_variable("serif", name="Quay vf")
    variable.save(folder / "Quay-vf.ttf")
    # Writer's own scale has 150 for ExtraLight and 250 for Light.
    for asked, weight in {150: 200, 250: 300, 400: 400, 600: 600, 700: 700, 800: 800}.items():
        yield "Quay vf", asked, False, measured(variable, {}, {"wght": weight})


def document(lines):
    """Only the family is named. The style is asked for as the B and I buttons do, with pair kerning switched on."""
    styles = "".join(
        f'<style:style style:name="s{number}" style:family="paragraph"><style:text-properties '
        f'fo:font-family="{family}" fo:font-size="{SIZE}pt" fo:font-weight="{weight}" '
        f'fo:font-style="{"italic" if italic else "normal"}" style:letter-kerning="true"/></style:style>'
        for number, (family, weight, italic, _) in enumerate(lines)
    )
    text = "".join(f'<text:p text:style-name="s{number}">{WORD}</text:p>' for number in range(len(lines)))
    spaces = " ".join(f'xmlns:{key}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for key, name in SPACES.items())
    return (
        f'<?xml version="1.0" encoding="UTF-8"?><office:document {spaces} office:version="1.2" '
        f'office:mimetype="application/vnd.oasis.opendocument.text"><office:styles>{styles}</office:styles>'
        '<office:automatic-styles><style:page-layout style:name="large"><style:page-layout-properties '
        f'fo:page-width="{PAGE[0]}pt" fo:page-height="{PAGE[1]}pt" fo:margin="{SIZE}pt"/></style:page-layout>'
        '</office:automatic-styles><office:master-styles><style:master-page style:name="Standard" '
        'style:page-layout-name="large"/></office:master-styles>'
        f"<office:body><office:text>{text}</office:text></office:body></office:document>"
    )


def main(folder):
    lines = list(trials(folder / "fonts"))
    at = escape(str(folder))
    settings = f"<fontconfig><include>/etc/fonts/fonts.conf</include><dir>{at}/fonts</dir></fontconfig>"
    (folder / "fonts.conf").write_text(settings, "utf-8")
    (folder / "page.fodt").write_text(document(lines), "utf-8")

    def run(*command):
        environment = os.environ | {"FONTCONFIG_FILE": str(folder / "fonts.conf"), "XDG_CACHE_HOME": str(folder)}
        return subprocess.check_output(command, cwd=folder, env=environment, encoding="utf-8")

    office = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    print(run(*office, "--version").strip())
    run(*office, "--convert-to", "pdf", "page.fodt")
    run(*office, "--convert-to", "png", "page.fodt")
    ink = 1 - np.asarray(Image.open(folder / "page.png").convert("L")) / 255
    scale = ink.shape[1] / PAGE[0]  # pixels to a point
    embedded = re.findall(r"^[A-Z]{6}\+(\S+)", run("pdffonts", "page.pdf"), re.MULTILINE)
    words = re.findall(r'<word xMin="(\S+)" yMin="(\S+)" xMax="(\S+)"', run("pdftotext", "-bbox", "page.pdf", "-"))
    rows = [list(row) for _, row in groupby(sorted(words, key=lambda word: float(word[1])), lambda word: word[1])]
    boxes = [(min(float(word[0]) for word in row), max(float(word[2]) for word in row)) for row in rows]

    tops = [round(scale * float(row[0][1])) for row in rows]
    inks = [band.sum() * (1000 / SIZE / scale) ** 2 for band in np.split(ink, tops)[1:]]

    print("Embedded in the PDF:", *embedded)
    right = True
    for (family, weight, italic, (wide, area)), (left, end), drawn in zip(lines, boxes, inks, strict=True):
        wider, darker = (end - left) * 1000 / SIZE - wide, drawn / area - 1
        print(f"{family}, {weight}{' italic' * italic}: {wide} units; in Writer {wider:+.0f}, and {darker:+.1%} of ink")
        right &= abs(wider) <= TOLERANCE and abs(darker) <= INK_TOLERANCE
    return right


if __name__ == "__main__":
    sys.exit(0 if main(Path(sys.argv[1]).resolve()) else "Writer set a line otherwise.")
