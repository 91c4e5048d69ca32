"""The rest of Latin-1 and the Western European extras, built from the drawn characters while they are upright.

Glyphs are keyed by their character; a part with none has a longer key. What a font lacks the parts for is left out.
"""

import unicodedata
from dataclasses import replace

import numpy as np

from fontwright.glyphs.charset import LETTERS, MARK_CARRIERS
from fontwright.glyphs.outline import Glyph, decomposed, rectangle

ACCENTED = "ÀÁÂÃÄÅÈÉÊËÌÍÎÏÑÒÓÔÕÖÙÚÛÜÝŸŠŽàáâãäåèéêëìíîïñòóôõöùúûüýÿšž"
CARON = "\u030c"
RING = "\u030a"
SPACING_FORMS = {"´": "\u0301", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303", "˚": RING}
FRACTIONS = {"¼": "¹⁴", "½": "¹²", "¾": "³⁴"}
REPEATS = {"“": "‘‘", "”": "’’", "«": "‹‹", "»": "››", "…": "..."}
ALIASES = {"\u00a0": " ", "\u00ad": "-"}
MARK_GAP = (40.0, 95.0)  # units between a lower-case letter and its accent
CAPITAL_MARK_GAP = 0.75  # of the lower-case gap
CAPITAL_MARK_HEIGHT = 0.82  # of the lower-case accent's


def compose(drawn: dict[str, Glyph], word_space: float) -> dict[str, Glyph]:
    glyphs = {key: glyph for key, glyph in drawn.items() if key not in MARK_CARRIERS}
    glyphs[" "] = Glyph(word_space)
    marks = {mark: drawn[mark] for mark in MARK_CARRIERS if mark in drawn}
    if "ˇ" in drawn:
        marks[CARON] = drawn["ˇ"].mapped(lambda points: points - _centre(drawn["ˇ"]), advance=0)
    for part in (_turned, _repeated, _fractions, _cedillas):
        glyphs = part(glyphs) | glyphs
    if "o" in drawn:
        glyphs = _accented(glyphs, marks) | glyphs
    glyphs[".notdef"] = _notdef(drawn["H"].box()[3] if "H" in drawn else 700)
    pitch = fixed_pitch(drawn)
    return {key: _in_cell(glyph, pitch, glyphs) for key, glyph in glyphs.items()} if pitch else glyphs


def fixed_pitch(glyphs: dict[str, Glyph]) -> float | None:
    """The advance that all letters share, if they do."""
    advances = [glyphs[letter].advance for letter in LETTERS if letter in glyphs]
    return round(advances[0]) if len(advances) > 26 and np.ptp(advances) < 0.5 else None


def _centre(glyph: Glyph) -> float:
    left, _, right, _ = glyph.box()
    return (left + right) / 2


def _turned(glyphs: dict[str, Glyph]) -> dict[str, Glyph]:
    """Characters that are another one rotated or moved."""
    made = {}
    x_height = glyphs["o"].box()[3] if "o" in glyphs else 500
    for key, source in (("¡", "!"), ("¿", "?"), ("›", "‹")):
        if glyph := glyphs.get(source):
            _, bottom, _, top = glyph.box()
            pivot = complex(glyph.advance, bottom + (top if key == "›" else x_height))
            made[key] = glyph.mapped(lambda points, pivot=pivot: pivot - points)  # type: ignore[misc]
    if period := glyphs.get("."):
        _, bottom, _, top = period.box()
        made["·"] = Glyph(period.advance, components=((".", 1j * (0.6 * x_height - (bottom + top) / 2)),))
        if quote := glyphs.get("’"):
            made["‚"] = Glyph(quote.advance, components=(("’", 1j * (top - quote.box()[3])),))
    if bar := glyphs.get("|"):
        _, bottom, _, top = bar.box()
        # An italic's bar may stand upright, and so lean backwards here. The halves keep to its axis.
        ink = bar.samples(8)
        axis = complex(np.polyfit(ink.imag, ink.real, 1)[0], 1)
        lower = bar.mapped(lambda points: points - 0.6 * (points.imag - bottom) * axis)
        upper = lower.mapped(lambda points: points + 0.6 * (top - bottom) * axis)
        made["¦"] = Glyph(bar.advance, lower.contours + upper.contours)
    if (plus := glyphs.get("+")) and (dash := glyphs.get("–")):
        (left, bottom, right, top), (dash_left, dash_bottom, dash_right, dash_top) = plus.box(), dash.box()
        stretch, rise = (right - left) / (dash_right - dash_left), (bottom + top - dash_bottom - dash_top) / 2
        made["−"] = dash.mapped(lambda p: left + (p.real - dash_left) * stretch + 1j * (p.imag + rise), plus.advance)
    return made


def _repeated(glyphs: dict[str, Glyph]) -> dict[str, Glyph]:
    made = {}
    for key, parts in REPEATS.items():
        if glyph := glyphs.get(parts[0]):
            left, _, right, _ = glyph.box()
            width = right - left
            pitch = {"‹": 0.9 * width + 15, "›": 0.9 * width + 15, ".": width + 150}.get(parts[0], 1.08 * width + 45)
            components = tuple((parts[0], complex(index * pitch)) for index in range(len(parts)))
            made[key] = Glyph(glyph.advance + (len(parts) - 1) * pitch, components=components)
    if "‚" in glyphs:
        drop = glyphs["‚"].components[0][1]
        made["„"] = Glyph(made["”"].advance, components=tuple((name, at + drop) for name, at in made["”"].components))
    return made


def _fractions(glyphs: dict[str, Glyph]) -> dict[str, Glyph]:
    if not all(part in glyphs for part in "/¹²³⁴"):
        return {}
    left, bottom, right, top = glyphs["/"].box()
    height = glyphs["¹"].box()[3]
    # The solidus, at the figures' height and leaning further, so that the figures tuck in on both sides of it.
    lean, middle = 0.62 * height - 0.75 * (right - left), (left + right) / 2

    def to_bar(points: np.ndarray) -> np.ndarray:
        level = (points.imag - bottom) / (top - bottom)
        return np.asarray(0.85 * (points.real - middle) + lean * (level - 0.5) + 1j * height * level + 70)

    made = {"⁄": glyphs["/"].mapped(to_bar, advance=140)}
    for key, (numerator, denominator) in ((key, tuple(parts)) for key, parts in FRACTIONS.items()):
        over, under = glyphs[numerator], glyphs[denominator]
        after = complex(over.advance + made["⁄"].advance, -under.box()[1])
        components = ((numerator, 0j), ("⁄", complex(over.advance)), (denominator, after))
        made[key] = Glyph(after.real + under.advance, components=components)
    return made


def _cedillas(glyphs: dict[str, Glyph]) -> dict[str, Glyph]:
    made = {}
    for key, base in (("Ç", "C"), ("ç", "c")):
        if base in glyphs and "¸" in glyphs:
            letter, cedilla = glyphs[base].samples(6), glyphs["¸"].samples(6)
            foot = letter[letter.imag < letter.imag.min() + 4].mean()
            head = cedilla[cedilla.imag > cedilla.imag.max() - 12].mean()
            made[key] = Glyph(glyphs[base].advance, components=((base, 0j), ("¸", complex(foot + 12j - head))))
    return made


def _accented(glyphs: dict[str, Glyph], marks: dict[str, Glyph]) -> dict[str, Glyph]:
    made: dict[str, Glyph] = {}
    x_height = glyphs["o"].box()[3]
    for key, mark in SPACING_FORMS.items():
        if mark in marks:
            left, _, right, _ = marks[mark].box()
            made[key] = marks[mark].mapped(lambda p, left=left: p - left + 60, right - left + 120)  # type: ignore[misc]
    for key in ACCENTED:
        base, mark = tuple(unicodedata.normalize("NFD", key))
        base = "ı" if base == "i" else base
        if base not in glyphs or mark not in marks:
            continue
        left, bottom, right, _ = marks[mark].box()
        gap = float(np.clip(bottom - x_height, *MARK_GAP)) * (CAPITAL_MARK_GAP if key.isupper() else 1)
        part, across, up = f"{mark}.small", 1.0, 1.0
        if key.isupper():
            part, up = f"{mark}.case", 1.0 if mark in (RING, "\u0308") else CAPITAL_MARK_HEIGHT
        elif base == "ı":
            part, across = f"{mark}.narrow", float(np.clip(1.15 * glyphs[base].advance / (right - left), 0.8, 1))
        if part not in made:
            # The side offset of an acute or grave is optical and stays, within reason; the others are centred.
            middle = (left + right) / 2
            kept = float(np.clip(middle, -0.3 * (right - left), 0.3 * (right - left))) * (mark in "\u0300\u0301")
            origin = complex(middle - kept, bottom)
            made[part] = _scaled(marks[mark], origin, across, up)
        letter = glyphs[base].samples(4)
        top = letter.imag.max()
        shoulders = letter.real[letter.imag > 0.6 * top] if top > 0 else letter.real
        level = top if key.isupper() else max(x_height, top - 10)
        anchor = complex((shoulders.min() + shoulders.max()) / 2, level + gap)
        made[key] = Glyph(glyphs[base].advance, components=((base, 0j), (part, anchor)))
    return made


def _scaled(mark: Glyph, origin: complex, across: float, up: float) -> Glyph:
    return mark.mapped(lambda points: (points - origin).real * across + 1j * up * (points - origin).imag, advance=0)


def _notdef(height: float) -> Glyph:
    return Glyph(600, (rectangle(80, 0, 520, height), rectangle(130, 50, 470, height - 50).reversed()))


def _in_cell(glyph: Glyph, pitch: float, glyphs: dict[str, Glyph]) -> Glyph:
    """The glyph with a monospace font's advance: centred, and squeezed if it is too wide."""
    flat = decomposed(glyph, glyphs)
    if abs(glyph.advance - pitch) < 1 or not flat.contours:
        return replace(glyph, advance=pitch)
    if not glyph.advance:
        return replace(glyph, advance=pitch)  # an accent that serves only as a component
    left, _, right, _ = flat.box()
    squeeze = min(1, 0.92 * pitch / (right - left))
    return flat.mapped(lambda p: (p.real - (left + right) / 2) * squeeze + pitch / 2 + 1j * p.imag, pitch)
