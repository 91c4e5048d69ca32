"""Whether LibreOffice Writer picks each style of a generated family, and applies its kerning, features and weight axis.

Usage: python benchmarks/libreoffice.py FOLDER

It needs soffice, Poppler, and a system that uses fontconfig. FOLDER gets the fonts, the PDF and a picture of the page.
"""

import os
import re
import subprocess
import sys
from html import escape
from itertools import groupby
from pathlib import Path

import uharfbuzz as hb

import fontwright
from fontwright.sources.source import open_font

WORD = "AVATAR.Today,Wäve,fifty-fifth.office,11/41"
SIZE = 20  # points
TOLERANCE = 20  # units, over the whole word
SPACES = {"office": "office", "style": "style", "text": "text", "fo": "xsl-fo-compatible"}


def width(font, features, location=None):
    buffer = hb.Buffer()
    buffer.add_str(WORD)
    buffer.guess_segment_properties()
    hb.shape(open_font(font.to_bytes(), location), buffer, features)
    return sum(position.x_advance for position in buffer.glyph_positions)


def trials(folder):
    """For each line: the family's name as Writer is given it, its weight and posture, and the width it should have."""
    for format in ("ttf", "otf"):
        family = fontwright.generate_family("serif", name=f"Quay {format}")
        for font in family:
            font.save(folder / f"{font.file_stem}.{format}")
            yield font.info.family, 700 if font.info.bold else 400, font.info.italic, width(font, {})
        for tag, on in (("kern", 0), ("liga", 0), ("tnum", 1), ("onum", 1), ("frac", 1)):
            yield f"Quay {format}:{tag}={on}", 400, False, width(family[0], {tag: on})
    variable = fontwright.generate_variable("serif", name="Quay vf")
    variable.save(folder / "Quay-vf.ttf")
    # Writer's own scale has 150 for ExtraLight and 250 for Light.
    for asked, weight in {150: 200, 250: 300, 400: 400, 600: 600, 700: 700, 800: 800}.items():
        yield "Quay vf", asked, False, width(variable, {}, {"wght": weight})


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
    run("pdftoppm", "-png", "-singlefile", "page.pdf", "page")
    embedded = re.findall(r"^[A-Z]{6}\+(\S+)", run("pdffonts", "page.pdf"), re.MULTILINE)
    words = re.findall(r'<word xMin="(\S+)" yMin="(\S+)" xMax="(\S+)"', run("pdftotext", "-bbox", "page.pdf", "-"))
    rows = [list(row) for _, row in groupby(sorted(words, key=lambda word: float(word[1])), lambda word: word[1])]
    boxes = [(min(float(word[0]) for word in row), max(float(word[2]) for word in row)) for row in rows]

    print("Embedded:", *embedded)
    errors = []
    for (family, weight, italic, wanted), (left, end) in zip(lines, boxes, strict=True):
        errors.append((end - left) * 1000 / SIZE - wanted)
        print(f"{family}, {weight}{' italic' * italic}: {wanted} units wide in HarfBuzz, {errors[-1]:+.0f} in Writer")
    return max(map(abs, errors)) <= TOLERANCE


if __name__ == "__main__":
    sys.exit(0 if main(Path(sys.argv[1]).resolve()) else "Writer set a line otherwise.")
