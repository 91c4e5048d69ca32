"""Words for anatomy: steps from the present design, such as "a bit bolder", and forms, such as "slashed zero".

The names are those of `Anatomy`'s fields. A plain "bold" or "high contrast" is a label, and is not read here.
"""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, partial

from fontwright.prompts import grammar
from fontwright.prompts.clauses.clause import Clause, Rule, any_of, is_negated
from fontwright.prompts.grammar import listed
from fontwright.prompts.wordforms import stems

PER_CENT_IN_A_STEP = 20
ONE_STOREY, TWO_STOREY = "one-storey", "two-storey"


@dataclass(frozen=True)
class Scale:
    """How English speaks of one control: its parts, and the adjectives for more and less of it."""

    control: str
    parts: str
    more: str = ""
    less: str = ""
    labelled: bool = False  # a plain adjective names a label, so only a comparative is a step
    sized: bool = True  # "big", "more" and "increase" apply too

    def direction(self, adjective: str) -> int:
        more, less = (f"{self.more}, {_BIG}", f"{self.less}, {_SMALL}") if self.sized else (self.more, self.less)
        return (adjective in listed(more)) - (adjective in listed(less))


_BIG = "big, large, high, tall, long, great, strong, generous, extra, ample, huge, pronounced, prominent, exaggerated"
_SMALL = "small, low, short, tiny, little, modest, minimal, slight, stubby, subtle"
_HEAVY = "bold, heavy, thick, fat, chunky, beefy, weighty, black, stout, meaty"
_LIGHT = "light, thin, fine, skinny, lean"
_WIDE, _NARROW = "wide, broad, extended, expanded", "narrow, condensed, compressed, compact, slim"
_SLANTED = "slanted, italic, oblique, sloped, tilted, slanting, inclined"
BOUNCY = "bouncy, bounce, bouncing, jumpy, jiggly, springy, wobbly, wonky, jumbled"
_ROUND, _SHARP = "round, rounded, soft, smooth", "sharp, crisp"

SCALES = (
    Scale("weight", "weight, boldness, thickness, stroke weight, stroke width, line weight", _HEAVY, _LIGHT, True),
    Scale("weight", "stroke, strokes, stem, stems, lines", f"{_HEAVY}, wide", f"{_LIGHT}, narrow", True, False),
    Scale("width", "width, letter width", _WIDE, _NARROW, True),
    Scale("slant", "slant, slope, tilt, lean, italic angle", "steep", "gentle, shallow", True),
    Scale("contrast", "contrast, stroke contrast, thick thin contrast", "sharp, dramatic", "soft, gentle", True),
    Scale("contrast", "hairlines, thins, thin strokes, serifs", _LIGHT, f"{_HEAVY}, sturdy", True, False),
    Scale("x_height", "x height, x heights, xheight, lower case, lowercase"),
    Scale(
        "spacing",
        """spacing, tracking, letterspacing, letter spacing, letter fit, kerning, spaced, tracked, kerned, sidebearings,
        side bearings, space between letters, space between the letters, room between letters,
        room between the letters, gaps between letters, gaps between the letters, breathing room""",
        "loose, wide, open, airy, roomy, relaxed, loosely, widely, generously",
        "tight, close, narrow, compact, dense, snug, cramped, tightly, closely, densely",
    ),
    Scale("roundness", "corners, edges, terminals, stroke ends, ends", _ROUND, f"{_SHARP}, square, hard", sized=False),
    Scale("roundness", "roundness, rounding, corner radius"),
    Scale("serifs", "serifs, serif length", "wide, broad", "narrow"),
    Scale("ascenders", "ascender, ascenders, extenders, ascenders and descenders, descenders and ascenders"),
    Scale(
        "descenders",
        "descender, descenders, extenders, ascenders and descenders, descenders and ascenders",
        "deep",
        "shallow",
    ),
    Scale("waist", "waist, waists, waisted, waistline, crossbars, cross bars, middle bars"),
    Scale("bounce", "bounce, bounciness", labelled=True),
)
# Adjectives whose comparative needs no part beside it.
QUALITIES = (
    Scale("weight", "", _HEAVY, _LIGHT, sized=False),
    Scale("width", "", _WIDE, f"{_NARROW}, tall", sized=False),
    Scale("slant", "", _SLANTED, "upright", sized=False),
    Scale("contrast", "", "contrasty, contrasted, high contrast", "monoline, monolinear", sized=False),
    Scale("spacing", "", "loose, airy, roomy, spacious, spaced, spaced out", "tight, cramped, crowded", sized=False),
    Scale("roundness", "", "round, rounded, soft", "sharp", sized=False),
    Scale("bounce", "", BOUNCY, sized=False),
)
VERBS = {
    **dict.fromkeys(listed("increase, increased, raise, raised, boost, enlarge, lengthen, extend, extended"), "big"),
    **dict.fromkeys(
        listed("decrease, decreased, reduce, reduced, lower, lowered, shrink, shorten, shortened"), "small"
    ),
    "embolden": "bold",
    **{f"{adjective.removesuffix('e')}en": adjective for adjective in listed("thick, fat, light, wide, broad")},
    **{f"{adjective.removesuffix('e')}en": adjective for adjective in listed("tight, loose, soft, sharp")},
}

_DEGREES = {word: degree for word, degree in grammar.DEGREES.items() if "more" not in word and word != "too"}
_DEGREES |= dict.fromkeys(listed("much, far, way, a lot, lots, considerably, significantly, noticeably"), 2.0)
_DEGREES |= {"even": 1.0, "twice": 2.0, "marginally": 0.5, "a shade": 0.5, "a hair": 0.3, "touch": 0.5, "bit": 0.5}
_SIGNS = {"more": 1, "less": -1, "too": -1, "not so": -1, "not as": -1, "not quite so": -0.5, "not quite as": -0.5}

_DEGREE = rf"(?:{any_of(set(_DEGREES))}|[0-9]{{1,3}} (?:%|percent|per cent) )"
_HOW = f"(?P<degree>{_DEGREE}*)(?P<sign>{any_of(set(_SIGNS))})?"
_END = r"(?:by (?P<by>" + _DEGREE + r"+))?(?::(?P<weight>[+-]?[0-9.]{1,5}) )?(?:than (?:most )?)?"
_NOT_OF_TYPE = any_of("audience, audiences, market, public, range, world, appeal, community, mood, side, tone")
_UNCHANGED = Clause(remark="left as it is")


def rules(keys: Collection[str]) -> list[Rule]:
    """Those that could apply to these words. All of them take 25 ms to compile."""
    parts = {part for scale in SCALES for part in listed(scale.parts) if part.split()[-1] in keys}
    part, adjective = f"(?P<part>{any_of(parts)})", "(?P<adjective>high contrast |spaced out |[a-z]+ )"
    verbs = VERBS.keys() & keys
    verb = f"(?P<degree>{_DEGREE}*)(?P<verb>{any_of(verbs)})(?:up )?"
    after = f"(?P<after>{_DEGREE}+(?=, |and |$))?"
    copula = any_of("is, are, be, should be, must be, to be, that is, that are, feels, feel, looks, look")
    patterns = [
        (parts and verbs, f"{verb}(?:the |its )?{part}{after}{_END}"),
        (parts, f"{_HOW}{part}{_END}"),
        (parts, f"{_HOW}{adjective}{part}{_END}"),
        (parts, f"{part}(?P<copula>{copula})?{_HOW}{adjective}{_END}(?=, |and |but |please |$|(?<=than )|(?<=most ))"),
        (verbs, f"{verb}(?:it )?(?:up )?{after}{_END}"),
        (True, f"{_HOW}{adjective}{_END}"),
    ]
    return [
        *_form_rules(),
        (f"(?:wider|broader|narrower|lighter) {_NOT_OF_TYPE}", lambda _: Clause(remark="nothing")),
        *((pattern, _step) for could_apply, pattern in patterns if could_apply),
        (any_of("spaced out, letterspaced, letter spaced, tracked out"), lambda _: Clause(changes={"spacing": 1.0})),
    ]


def _step(match: re.Match[str]) -> Clause | None:
    said = {name: text.strip() for name, text in match.groupdict().items() if text}
    part, sign, word = said.get("part"), said.get("sign"), said.get("adjective", "")
    if sign == "too" and not part and is_negated(match):
        return None  # "not too bold" holds a label back
    word = VERBS.get(said.get("verb", word), word) or ("big" if sign else "")
    changes: dict[str, float] = {}
    for scale in [scale for scale in SCALES if part in listed(scale.parts)] if part else QUALITIES:
        plain = next((form for form in (word, *stems(word, "er")) if scale.direction(form)), None)
        compared = sign or "verb" in said or said.get("adjective") != plain
        # Only "the serifs are long" is said of them: "serifs, long" may be a list.
        follows = part and "adjective" in said and match.start("part") < match.start("adjective")
        if plain and (compared or (part and not scale.labelled and (not follows or "copula" in said))):
            changes[scale.control] = scale.direction(plain) * _SIGNS.get(sign or "more", 1) * _steps(said)
    if not changes:
        return None
    return _UNCHANGED if is_negated(match) else Clause(changes=changes)


def _steps(said: dict[str, str]) -> float:
    degrees = re.findall(_DEGREE, "".join(f"{said[name]} " for name in ("degree", "after", "by") if name in said))
    factors = [_DEGREES.get(degree.strip()) or int(degree.split()[0]) / PER_CENT_IN_A_STEP for degree in degrees]
    weight = re.match(r"[+-]?[0-9]*\.?[0-9]+", said.get("weight", ""))
    return math.prod(factors) * (float(weight[0]) if weight else 1.0)


@cache
def _form_rules() -> list[Rule]:
    figures = any_of("figures, numerals, numbers, digits")
    zero = any_of("zero, zeros, zeroes, 0, 0s")
    storeys = f"(?P<storeys>{any_of('single, one, 1, double, two, 2')})(?:storey|story|storeyed|storied|decker) "
    letters = "(?:lower case |lowercase |letter )?(?P<letters>[ag]s? (?:(?:and|,) [ag]s? (?=, |and |for |please |$))?)"
    distinct = any_of("distinct, distinguishable, unambiguous, different, differentiated, distinguish, clear")
    differ = any_of(
        """that differ, differ, that are distinct, are distinct, distinct, look different, are different,
        are easy to tell apart, easy to tell apart, cant be confused, cannot be confused, dont look alike"""
    )
    filling = any_of("and, or, from, the, capital, uppercase, lowercase")
    alike = f"(?=(?:[i1,] |{filling})*l )[il1] (?:(?:, |{filling})*[il1] ){{1,2}}"  # with an l, or it may be "I" again
    patterns: list[tuple[str, dict[str, str | bool]]] = [
        (f"{any_of('slashed, crossed, dotted, barred')}{zero}", {"slashed_zero": True}),
        (f"{zero}with an? (?:slash|dot) |slash (?:through|in) (?:the )?{zero}", {"slashed_zero": True}),
        (f"{distinct}?(?:0 (?:and|or|from) o |o (?:and|or|from) 0 ){differ}?", {"slashed_zero": True}),
        (f"{distinct}?(?:{alike}|il1 |1il |1li |i1l ){differ}?", {"distinct_il1": True}),
        (
            f"unambiguous {any_of('letters, characters, glyphs, letterforms')}",
            {"distinct_il1": True, "slashed_zero": True},
        ),
        (f"{any_of('tabular, monospaced, fixed width, equal width')}(?:lining )?{figures}", {"figures": "tabular"}),
        (f"{figures}(?:that |must |should |to )*(?:line up|align) (?:in columns |in tables )?", {"figures": "tabular"}),
        (f"{any_of('infant, schoolbook, round')}as? (?=, |and |$)", {"a": ONE_STOREY}),
        (f"{any_of('binocular, looptail, loop tail, looped, spectacle')}gs? ", {"g": TWO_STOREY}),
        (f"{any_of('opentail, open tail, hooked, infant')}gs? ", {"g": ONE_STOREY}),
    ]

    return [
        *((pattern, partial(_form, forms)) for pattern, forms in patterns),
        (f"{storeys}(?:{letters}|{any_of('letters, forms, letterforms')}|(?=, |and |$))", _storeys),
    ]


def _form(forms: dict[str, str | bool], match: re.Match[str]) -> Clause:
    return _UNCHANGED if is_negated(match) else Clause(forms=forms)


def _storeys(match: re.Match[str]) -> Clause:
    one = (match["storeys"].strip() in ("single", "one", "1")) != is_negated(match)
    letters = re.findall(r"\b([ag])s?\b", match["letters"] or "a g")
    return Clause(forms=dict.fromkeys(letters, ONE_STOREY if one else TWO_STOREY))
