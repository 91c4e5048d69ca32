"""A font's substitutions, in the OpenType feature language. A rule is written only where the font has its glyphs."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from string import digits

from fontwright.fontfile.design import glyph_name
from fontwright.fontfile.kerning.pairs import script_of
from fontwright.glyphs.outline import Glyph
from fontwright.glyphs.repertoire import (
    BREVE,
    CYRILLIC,
    CYRILLIC_BREVE,
    DOTLESS,
    GREEK,
    LATIN,
    LIGATURES,
    SUPERIORS,
)

SCRIPT_TAGS = {LATIN: "latn", GREEK: "grek", CYRILLIC: "cyrl"}
DOTTED_I_LANGUAGES = ("AZE", "CRT", "KAZ", "TAT", "TRK")
COMMA_LETTERS = dict(zip("ŞşŢţ", "ȘșȚț", strict=True))
# Each feature's changes of suffix. With none, figures are lining.
FIGURE_FEATURES = {
    "numr": {"": ".numr"},
    "dnom": {"": ".dnom"},
    "lnum": {".osf": "", ".tosf": ".tf"},
    "onum": {"": ".osf", ".tf": ".tosf"},
    "pnum": {".tf": "", ".tosf": ".osf"},
    "tnum": {"": ".tf", ".osf": ".tosf"},
}
LONGEST_NUMERATOR = 6  # figures
LONGEST_DAY_OR_MONTH = 2

Glyphs = Mapping[str, Glyph]


def script_tags(keys: Collection[str]) -> list[str]:
    scripts = set(map(script_of, keys))
    return ["DFLT", *(tag for script, tag in SCRIPT_TAGS.items() if script in scripts)]


def feature_text(glyphs: Glyphs, monospace: bool) -> str:
    """Features apply in this order: a fraction takes its figures before `tnum` can, and `liga` sees no Turkish i."""
    local = {system: rules for system, rules in _local_forms(glyphs) if rules}
    systems = [(tag, "dflt") for tag in script_tags(glyphs)] + list(local)
    figures = {
        tag: _swaps(glyphs, ((digit + old, digit + new) for old, new in changes.items() for digit in digits))
        for tag, changes in FIGURE_FEATURES.items()
    }
    features = {
        "ccmp": list(_mark_forms(glyphs)),
        "locl": [
            line for (s, language), own in local.items() for line in (f"script {s};", f"language {language};", *own)
        ],
        "sups": _swaps(glyphs, SUPERIORS.items()),
        "ordn": _ordinals(glyphs),
        "frac": list(_fractions(glyphs)),
        **figures,
        "liga": [] if monospace else _ligatures(glyphs),
    }
    blocks = ("\n".join(_block("feature", tag, rules)) for tag, rules in features.items() if rules)
    return "\n\n".join(["\n".join(f"languagesystem {s} {language};" for s, language in systems), *blocks]) + "\n"


def _mark_forms(glyphs: Glyphs) -> Iterator[str]:
    """Under an accent, i and j lose their dots. Over a capital, an accent is flatter."""
    above = [key for key, glyph in glyphs.items() if "_top" in glyph.anchors]
    if not above:
        return
    letters = [key for key in glyphs if len(key) == 1 and key.isalpha()]
    cyrillic = [letter for letter in letters if script_of(letter) == CYRILLIC]
    flat = _present(glyphs, ((key, f"{key}.case") for key in above))
    capitals = [*filter(str.isupper, letters), *flat.values()]
    lookups = {
        "dotless": _in_context("", _present(glyphs, DOTLESS.items()), "@above"),
        "cyrillic_breve": _in_context(_group(cyrillic), _present(glyphs, [(BREVE, CYRILLIC_BREVE)])) * bool(cyrillic),
        "capital_marks": _in_context(_group(capitals), flat),
    }
    if any(lookups.values()):
        yield f"@above = {_group(above)};"
    for name, rules in lookups.items():
        if rules:
            yield from _block("lookup", name, ["lookupflag UseMarkFilteringSet @above;", *rules])


def _local_forms(glyphs: Glyphs) -> Iterator[tuple[tuple[str, str], list[str]]]:
    def forms(suffix: str) -> list[str]:
        return _swaps(glyphs, ((key[0], key) for key in glyphs if key[1:] == suffix))

    yield from ((("latn", language), forms(".loclTRK")) for language in DOTTED_I_LANGUAGES)
    yield from ((("latn", language), _swaps(glyphs, COMMA_LETTERS.items())) for language in ("MOL", "ROM"))
    dots = _present(glyphs, [("l", "·.loclCAT"), ("L", "·.loclCAT.case")]) if "·" in glyphs else {}
    yield ("latn", "CAT"), [rule for letter, dot in dots.items() for rule in _in_context(letter, {"·": dot}, letter)]
    yield ("cyrl", "BGR"), forms(".loclBGR")
    yield from ((("cyrl", language), forms(".loclSRB")) for language in ("MKD", "SRB"))


def _ordinals(glyphs: Glyphs) -> list[str]:
    whole = all(digit in glyphs for digit in digits)
    return _in_context(_group(digits), _present(glyphs, zip("ao", "ªº", strict=True))) if whole else []


def _fractions(glyphs: Glyphs) -> Iterator[str]:
    """Figures on both sides of a slash make a fraction, unless they are part of a date."""
    forms = {"figure": "", "numerator": ".numr", "denominator": ".dnom"}
    if not all(key in glyphs for key in ("/", "⁄", *(digit + suffix for suffix in forms.values() for digit in digits))):
        return
    yield from (f"@{name} = {_group(digit + suffix for digit in digits)};" for name, suffix in forms.items())
    runs = [" @figure" * count for count in range(LONGEST_NUMERATOR)]
    dates = [f"ignore sub slash{run} slash', slash'{run} slash;" for run in runs[1 : LONGEST_DAY_OR_MONTH + 1]]
    yield from _block("lookup", "fraction_bar", [*dates, "sub @figure slash' @figure by fraction;"])
    yield from _block("lookup", "numerators", [f"sub @figure'{run} fraction by @numerator;" for run in runs])
    yield from _block("lookup", "denominators", ["sub [fraction @denominator] @figure' by @denominator;"])


def _ligatures(glyphs: Glyphs) -> list[str]:
    whole = {key: letters for key, letters in LIGATURES.items() if all(part in glyphs for part in key + letters)}
    return [f"sub {' '.join(letters)} by {glyph_name(key)};" for key, letters in whole.items()]


def _present(glyphs: Glyphs, pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    return {old: new for old, new in pairs if old in glyphs and new in glyphs}


def _swaps(glyphs: Glyphs, pairs: Iterable[tuple[str, str]]) -> list[str]:
    swaps = _present(glyphs, pairs)
    return [f"sub {_group(swaps)} by {_group(swaps.values())};"] if swaps else []


def _in_context(before: str, swaps: Mapping[str, str], after: str = "") -> list[str]:
    parts = ("sub", before, f"{_group(swaps)}'", after, f"by {_group(swaps.values())};")
    return [" ".join(filter(None, parts))] if swaps else []


def _group(keys: Iterable[str]) -> str:
    return f"[{' '.join(map(glyph_name, keys))}]"


def _block(kind: str, name: str, lines: Iterable[str]) -> list[str]:
    return [f"{kind} {name} {{", *(f"    {line}" for line in lines), f"}} {name};"]
