"""Kerning and the places of marks, as GPOS, GDEF and the legacy `kern` table.

These go to otlLib directly. As feature text, their thousands of numbers would take longer to parse than the rest of
a font takes to make.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from fontTools.otlLib import builder as otl
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables import otTables
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0

from fontwright.fontfile.design import NOTDEF, Design, glyph_name
from fontwright.fontfile.features import script_tags
from fontwright.fontfile.kerning import Kerning
from fontwright.fontfile.kerning.pairs import script_of
from fontwright.glyphs.outline import Glyph
from fontwright.glyphs.repertoire import LIGATURES, is_mark

CLASS_NUMBERS = {"base": 1, "ligature": 2, "mark": 3}
X_ADVANCE = 0x0004
ROWS_OF_A_SUBTABLE = 12  # each pair of classes costs time and bytes, even where it is not kerned
MOST_LEGACY_PAIRS = 10_920  # that fit in the one subtable which Windows reads
NO_REQUIRED_FEATURE = 0xFFFF
HORIZONTAL = 1


def category(key: str) -> str:
    return "mark" if is_mark(key) else "ligature" if key in LIGATURES else "base"


def setup_positioning(font: TTFont, design: Design, kerned: Sequence[Kerning] = ()) -> None:
    """After the substitutions, whose GDEF this completes. `kerned` are the other masters, of a variable font."""
    gdef = _definitions(font, design.glyphs)
    ids = font.getReverseGlyphMap()
    lookups: dict[str, list[Any]] = {"kern": [], "mark": [], "mkmk": []}
    if design.kerning:
        subtables = list(pair_subtables(design.kerning, kerned, ids))
        lookups["kern"].append(otl.buildLookup(subtables, otl.LOOKUP_FLAG_IGNORE_MARKS, table="GPOS", extension=True))
    for marks, bases, stacked in _attachments(design.glyphs):
        if bases:
            lookups["mark"].append(otl.buildLookup([otl.buildMarkBasePosSubtable(marks, bases, ids)]))
        if stacked:
            sets = gdef.MarkGlyphSetsDef.Coverage
            sets.append(otl.buildCoverage({*marks, *stacked}, ids))
            subtable = _mark_to_mark(otl.buildMarkBasePosSubtable(marks, stacked, ids))
            flag = otl.LOOKUP_FLAG_USE_MARK_FILTERING_SET
            lookups["mkmk"].append(otl.buildLookup([subtable], flag, len(sets) - 1))
    if any(lookups.values()):
        font["GPOS"] = newTable("GPOS")
        font["GPOS"].table = _layout(script_tags(design.glyphs), {tag: own for tag, own in lookups.items() if own})


def setup_legacy_kerning(font: TTFont, kerning: Kerning) -> None:
    """For PowerPoint and e-readers, which do not read GPOS: the largest pairs of the commonest characters."""
    (firsts, rows), (seconds, columns) = (
        zip(*((key, index) for index, own in enumerate(classes) for key in own if len(key) == 1), strict=True)
        for classes in (kerning.firsts, kerning.seconds)
    )
    values = kerning.values[np.ix_(rows, columns)]
    ones, twos = np.nonzero(values)
    use = (
        np.array([character_use(key) for key in firsts])[ones] * np.array([character_use(key) for key in seconds])[twos]
    )
    chosen = np.argsort(-use * np.abs(values[ones, twos]), kind="stable")[:MOST_LEGACY_PAIRS]
    ones, twos = ones[chosen], twos[chosen]
    first_names, second_names = (np.array(list(map(glyph_name, keys)), object) for keys in (firsts, seconds))
    subtable = KernTable_format_0()
    subtable.coverage = HORIZONTAL
    pairs = zip(first_names[ones], second_names[twos], strict=True)
    subtable.kernTable = dict(zip(pairs, values[ones, twos].tolist(), strict=True))
    font["kern"] = newTable("kern")
    font["kern"].version, font["kern"].kernTables = 0, [subtable]


@cache
def character_use(character: str) -> float:
    """Roughly how much of the world's text needs the character, against a letter of ASCII."""
    if character.isascii() or character in "‘’“”":
        return 1.0
    if script_of(character) != script_of("a") and not unicodedata.decomposition(character):
        return 0.4
    return 0.25 if character <= "ÿ" else 0.1 if character <= "ț" or "Ά" <= character <= "ґ" else 0.03


def _definitions(font: TTFont, glyphs: Mapping[str, Glyph]) -> Any:
    if "GDEF" not in font:
        font["GDEF"] = newTable("GDEF")
        font["GDEF"].table = otTables.GDEF()
    gdef = font["GDEF"].table
    gdef.Version = 0x00010002
    classes = {glyph_name(key): CLASS_NUMBERS[category(key)] for key in glyphs if key != NOTDEF}
    gdef.GlyphClassDef = _table("GlyphClassDef", classDefs=classes)
    carets = {
        glyph_name(key): sorted(int(at.real) for name, at in glyphs[key].anchors.items() if name.startswith("caret_"))
        for key in LIGATURES
        if key in glyphs and "caret_1" in glyphs[key].anchors
    }
    gdef.LigCaretList = otl.buildLigCaretList(carets, {}, font.getReverseGlyphMap())
    if not getattr(gdef, "MarkGlyphSetsDef", None):
        gdef.MarkGlyphSetsDef = _table("MarkGlyphSetsDef", MarkSetTableFormat=1, Coverage=[])
    return gdef


def pair_subtables(
    kerning: Kerning, masters: Sequence[Kerning], ids: Mapping[str, int], name_of: Callable[[str], str] = glyph_name
) -> Iterator[Any]:
    """Each holds rows that are kerned against much the same columns, and only those columns."""
    used = np.any([one.values for one in (kerning, *masters)], axis=0)

    @cache
    def cell(value: int) -> Any:
        return _table("Class2Record", Value1=otl.buildValue({"XAdvance": value}), Value2=None)

    def numbered(classes: list[list[str]], chosen: np.ndarray, start: int) -> dict[str, int]:
        return {name_of(key): number for number, index in enumerate(chosen, start) for key in classes[index]}

    for rows in _similar_rows(used):
        columns = np.flatnonzero(used[rows].any(0))
        firsts = numbered(kerning.firsts, rows, 0)
        # Column 0 is for every glyph that has no class.
        values = np.pad(kerning.values[np.ix_(rows, columns)], ((0, 0), (1, 0))).tolist()
        yield _table(
            "PairPos",
            Format=2,
            Coverage=otl.buildCoverage(firsts, ids),
            ValueFormat1=X_ADVANCE,
            ValueFormat2=0,
            ClassDef1=_table("ClassDef", classDefs={name: number for name, number in firsts.items() if number}),
            ClassDef2=_table("ClassDef", classDefs=numbered(kerning.seconds, columns, 1)),
            Class1Record=[_table("Class1Record", Class2Record=list(map(cell, row))) for row in values],
            Class1Count=len(rows),
            Class2Count=len(columns) + 1,
        )


def _similar_rows(used: np.ndarray) -> Iterator[np.ndarray]:
    """Each group starts with the fullest row that is left, and takes those that have most in common with it."""
    left = np.argsort(-used.sum(1), kind="stable")
    while len(left):
        unlike = (used[left] != used[left[0]]).sum(1) + (used[left] > used[left[0]]).sum(1)
        order = np.argsort(unlike, kind="stable")
        yield np.sort(left[order[:ROWS_OF_A_SUBTABLE]])
        left = left[np.sort(order[ROWS_OF_A_SUBTABLE:])]


def _attachments(glyphs: Mapping[str, Glyph]) -> Iterator[tuple[dict[str, Any], dict[str, Any], dict[str, Any]]]:
    """For each kind of anchor: the marks that hang by it, and the bases and the marks that offer it."""
    anchors: dict[tuple[str, bool], dict[str, Any]] = defaultdict(dict)
    for key, glyph in glyphs.items():
        for name, at in () if key in LIGATURES else glyph.anchors.items():
            anchors[name, is_mark(key)][glyph_name(key)] = otl.buildAnchor(int(at.real), int(at.imag))
    for name in sorted(name[1:] for name, mark in anchors if mark and name.startswith("_")):
        bases, stacked = ({glyph: {0: at} for glyph, at in anchors[name, mark].items()} for mark in (False, True))
        yield {glyph: (0, at) for glyph, at in anchors[f"_{name}", True].items()}, bases, stacked


def _mark_to_mark(subtable: Any) -> Any:
    """The same attachments, to bases that are marks. otlLib builds these only from parsed feature text."""
    records = [_table("Mark2Record", Mark2Anchor=record.BaseAnchor) for record in subtable.BaseArray.BaseRecord]
    return _table(
        "MarkMarkPos",
        Format=1,
        ClassCount=subtable.ClassCount,
        Mark1Coverage=subtable.MarkCoverage,
        Mark1Array=subtable.MarkArray,
        Mark2Coverage=subtable.BaseCoverage,
        Mark2Array=_table("Mark2Array", Mark2Record=records, Mark2Count=len(records)),
    )


def _layout(scripts: Sequence[str], features: Mapping[str, Sequence[Any]]) -> Any:
    """Every feature, for every language of those scripts."""
    lookups: list[Any] = []
    records = []
    for tag, own in features.items():
        indices = list(range(len(lookups), len(lookups) + len(own)))
        feature = _table("Feature", FeatureParams=None, LookupListIndex=indices, LookupCount=len(own))
        records.append(_table("FeatureRecord", FeatureTag=tag, Feature=feature))
        lookups += own
    indices = list(range(len(records)))
    language = _table("DefaultLangSys", LookupOrder=None, ReqFeatureIndex=NO_REQUIRED_FEATURE, FeatureIndex=indices)
    script = _table("Script", DefaultLangSys=language, LangSysRecord=[])
    script_records = [_table("ScriptRecord", ScriptTag=tag, Script=script) for tag in sorted(scripts)]
    return _table(
        "GPOS",
        Version=0x00010000,
        ScriptList=_table("ScriptList", ScriptRecord=script_records),
        FeatureList=_table("FeatureList", FeatureRecord=records),
        LookupList=_table("LookupList", Lookup=lookups),
    )


def _table(kind: str, **fields: Any) -> Any:
    table = getattr(otTables, kind)()
    vars(table).update(fields)
    return table
