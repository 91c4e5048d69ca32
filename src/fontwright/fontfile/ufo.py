"""A design as a UFO 3 source, for font editors."""

from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from fontTools.pens.pointPen import SegmentToPointPen
from fontTools.ufoLib import UFOWriter

from fontwright.fontfile.design import Design
from fontwright.fontfile.info import FontInfo
from fontwright.glyphs.glyphset import UNITS_PER_EM
from fontwright.glyphs.outline import Glyph


def write_ufo(folder: Path, design: Design, info: FontInfo) -> None:
    with UFOWriter(folder) as writer:
        writer.writeInfo(_font_info(design, info))
        layer = writer.getGlyphSet()
        for name, glyph in design.glyphs.items():
            unicodes = [ord(character) for character, mapped in design.characters.items() if mapped == name]
            attributes = SimpleNamespace(width=glyph.advance, unicodes=unicodes)
            layer.writeGlyph(name, attributes, lambda pen, glyph=glyph: _draw(glyph, SegmentToPointPen(pen)))
        layer.writeContents()
        writer.writeLayerContents()
        writer.writeLib({"public.glyphOrder": list(design.glyphs)})
        if kerning := design.kerning:
            firsts, seconds = (
                {
                    f"public.kern{side}.{design.characters[own[0]]}": [design.characters[c] for c in own]
                    for own in classes
                }
                for side, classes in ((1, kerning.firsts), (2, kerning.seconds))
            )
            writer.writeGroups(firsts | seconds)
            rows, columns = list(firsts), list(seconds)
            writer.writeKerning(
                {(rows[r], columns[c]): int(kerning.values[r, c]) for r, c in np.argwhere(kerning.values)}
            )


def _draw(glyph: Glyph, pen: Any) -> None:
    for contour in glyph.contours:
        contour.draw(pen)
    for name, offset in glyph.components:
        pen.addComponent(name, (1, 0, 0, 1, int(offset.real), int(offset.imag)))


def _font_info(design: Design, info: FontInfo) -> SimpleNamespace:
    return SimpleNamespace(
        familyName=info.family,
        styleName=info.style,
        styleMapFamilyName=info.family,
        styleMapStyleName=info.style.lower(),
        postscriptFontName=info.postscript_name,
        postscriptIsFixedPitch=design.monospace,
        versionMajor=1,
        versionMinor=0,
        copyright=info.copyright,
        openTypeNameLicense=info.licence,
        openTypeNameLicenseURL=info.licence_url,
        openTypeNameDescription=info.description,
        unitsPerEm=UNITS_PER_EM,
        capHeight=design.cap_height,
        xHeight=design.x_height,
        ascender=design.line.ascent,
        descender=-design.line.descent,
        italicAngle=design.italic_angle(info),
        openTypeOS2WeightClass=700 if info.bold else 400,
        openTypeOS2Type=[],
    )
