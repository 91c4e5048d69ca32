"""One pitch for all the styles of a monospace family."""

from dataclasses import replace

from fontwright.fontfile.compose import fixed_pitch
from fontwright.glyphs.outline import Glyph, Outlines


def at_pitch_of(style: Outlines, regular: Outlines) -> Outlines:
    """If the regular is monospace, the style stretched or squeezed to its cell, so that bold code keeps its columns."""
    pitch = fixed_pitch(regular.glyphs)
    if pitch is None or pitch == fixed_pitch(style.glyphs):
        return style

    def fitted(glyph: Glyph) -> Glyph:
        across = pitch / style.glyphs["n" if "n" in style.glyphs else "H"].advance
        across = min(across, pitch / glyph.advance) if glyph.advance else across
        margin = (pitch - across * glyph.advance) / 2 if glyph.advance else 0
        return glyph.mapped(lambda p: margin + across * p.real + 1j * p.imag, pitch if glyph.advance else 0)

    return replace(style, glyphs={key: fitted(glyph) for key, glyph in style.glyphs.items()}, word_space=pitch)
