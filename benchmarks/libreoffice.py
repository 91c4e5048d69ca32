"""Whether LibreOffice Writer picks each style of a generated family from its own file, and kerns it.

Usage: python benchmarks/libreoffice.py FOLDER

It needs soffice, Poppler, and a system that uses fontconfig. FOLDER gets the fonts, the PDF and a picture of the page.
"""

import os
import re
import subprocess
import sys
from html import escape
from pathlib import Path

import uharfbuzz as hb

import fontwright
from fontwright.sources.source import open_font

WORD = "AVATAR.Today,Wäve"
SIZE = 36  # points
TOLERANCE = 20  # units, over the whole word
SPACES = {"office": "office", "style": "style", "text": "text", "fo": "xsl-fo-compatible"}


def width(font, kerned):
    buffer = hb.Buffer()
    buffer.add_str(WORD)
    buffer.guess_segment_properties()
    hb.shape(open_font(font.to_bytes()), buffer, {"kern": kerned})
    return sum(position.x_advance for position in buffer.glyph_positions)


def document(infos):
    """Only the family is named. The style is asked for as the B and I buttons do, with pair kerning switched on."""
    styles = "".join(
        f'<style:style style:name="{info.postscript_name}" style:family="paragraph"><style:text-properties '
        f'fo:font-family="{info.family}" fo:font-size="{SIZE}pt" fo:font-weight="{"bold" if info.bold else "normal"}" '
        f'fo:font-style="{"italic" if info.italic else "normal"}" style:letter-kerning="true"/></style:style>'
        for info in infos
    )
    lines = "".join(f'<text:p text:style-name="{info.postscript_name}">{WORD}</text:p>' for info in infos)
    spaces = " ".join(f'xmlns:{key}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for key, name in SPACES.items())
    return (
        f'<?xml version="1.0" encoding="UTF-8"?><office:document {spaces} office:version="1.2" '
        f'office:mimetype="application/vnd.oasis.opendocument.text"><office:styles>{styles}</office:styles>'
        f"<office:body><office:text>{lines}</office:text></office:body></office:document>"
    )


def main(folder):
    fonts = []
    for format in ("ttf", "otf"):
        for font in fontwright.generate_family("serif", name=f"Quay {format}"):
            font.save(folder / "fonts" / f"{font.info.postscript_name}.{format}")
            fonts.append(font)
    at = escape(str(folder))
    settings = f"<fontconfig><include>/etc/fonts/fonts.conf</include><dir>{at}/fonts</dir></fontconfig>"
    (folder / "fonts.conf").write_text(settings, "utf-8")
    (folder / "page.fodt").write_text(document([font.info for font in fonts]), "utf-8")

    def run(*command):
        environment = os.environ | {"FONTCONFIG_FILE": str(folder / "fonts.conf"), "XDG_CACHE_HOME": str(folder)}
        return subprocess.check_output(command, cwd=folder, env=environment, encoding="utf-8")

    office = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    print(run(*office, "--version").strip())
    run(*office, "--convert-to", "pdf", "page.fodt")
    run("pdftoppm", "-png", "-singlefile", "page.pdf", "page")
    embedded = re.findall(r"^[A-Z]{6}\+(\S+)", run("pdffonts", "page.pdf"), re.MULTILINE)
    boxes = re.findall(r'<word xMin="(\S+)" \S+ xMax="(\S+)"', run("pdftotext", "-bbox", "page.pdf", "-"))

    print("Embedded:", *embedded)
    right = len(embedded) == len(fonts)  # a synthesised style would share the Regular's font, and its widths
    for font, (left, end) in zip(fonts, boxes, strict=True):
        name, measured = font.info.postscript_name, (float(end) - float(left)) * 1000 / SIZE
        kerned, plain = width(font, True), width(font, False)
        right &= abs(measured - kerned) <= TOLERANCE < plain - kerned
        print(f"{name}: {measured:.0f} units wide, kerned {kerned}, unkerned {plain}")
    return right


if __name__ == "__main__":
    sys.exit(0 if main(Path(sys.argv[1]).resolve()) else "A style was not picked, or not kerned.")
