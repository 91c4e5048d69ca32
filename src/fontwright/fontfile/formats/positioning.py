"""Kerning and the places of marks, as GPOS and GDEF.

These go to otlLib directly. As feature text, their thousands of numbers would take longer to parse than the rest of
a font takes to make.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import starmap
from typing import Any

import numpy as np
from fontTools.otlLib import builder as otl
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables import otTables

from fontwright.fontfile.design import NOTDEF, Design, glyph_name
from fontwright.fontfile.features import script_tags
from fontwright.fontfile.kerning import Kerning
from fontwright.glyphs.outline import Glyph
from fontwright.glyphs.repertoire import LIGATURES, is_mark

CLASS_NUMBERS = {"base": 1, "ligature": 2, "mark": 3}
X_ADVANCE, X_ADVANCE_DEVICE = 0x0004, 0x0040
ROWS_OF_A_SUBTABLE = 12  # each pair of classes costs time and bytes, even where it is not kerned
NO_REQUIRED_FEATURE = 0xFFFF

# From a number in each master, to that of the default master and the table that varies it, if it varies.
Vary = Callable[[tuple[int, ...]], tuple[int, Any]]
Masters = Sequence[Mapping[str, Glyph]]


class _Row(otTables.Class1Record):
    def __init__(self, cells: list[Any]) -> None:
        self.Class2Record = cells


class _FixedRow(_Row):
    """Each cell is one advance. fontTools would walk it as a table, which takes a twentieth of the whole command."""

    def compile(self, writer: Any, font: TTFont) -> None:
        writer["Class2Count"].setValue(len(self.Class2Record))
        writer.writeShortArray([cell.Value1.XAdvance for cell in self.Class2Record])


def fixed(numbers: tuple[int, ...]) -> tuple[int, None]:
    return numbers[0], None


def category(key: str) -> str:
    return "mark" if is_mark(key) else "ligature" if key in LIGATURES else "base"


def setup_positioning(font: TTFont, masters: Sequence[Design], vary: Vary) -> None:
    """After the substitutions, whose GDEF this completes. A static font has one master."""
    glyphs = [design.glyphs for design in masters]
    gdef, ids = _definitions(font, glyphs, vary), font.getReverseGlyphMap()
    lookups: dict[str, list[Any]] = {"kern": [], "mark": [], "mkmk": []}
    if kernings := [design.kerning for design in masters if design.kerning]:
        subtables = list(pair_subtables(kernings, ids, vary))
        lookups["kern"].append(otl.buildLookup(subtables, otl.LOOKUP_FLAG_IGNORE_MARKS, table="GPOS", extension=True))
    for marks, bases, stacked in _attachments(glyphs, vary):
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
        font["GPOS"].table = _layout(script_tags(glyphs[0]), {tag: own for tag, own in lookups.items() if own})


def _definitions(font: TTFont, masters: Masters, vary: Vary) -> Any:
    if "GDEF" not in font:
        font["GDEF"] = newTable("GDEF")
        font["GDEF"].table = otTables.GDEF()
    gdef = font["GDEF"].table
    gdef.Version = 0x00010002
    classes = {glyph_name(key): CLASS_NUMBERS[category(key)] for key in masters[0] if key != NOTDEF}
    gdef.GlyphClassDef = _table("GlyphClassDef", classDefs=classes)
    carets: dict[str, list[Any]] = defaultdict(list)
    for key in filter(masters[0].__contains__, LIGATURES):
        for name in sorted(name for name in masters[0][key].anchors if name.startswith("caret_")):
            place, device = vary(tuple(int(glyphs[key].anchors[name].real) for glyphs in masters))
            carets[glyph_name(key)].append((place, device) if device else place)
    gdef.LigCaretList = otl.buildLigCaretList(carets, {}, font.getReverseGlyphMap())
    if not getattr(gdef, "MarkGlyphSetsDef", None):
        gdef.MarkGlyphSetsDef = _table("MarkGlyphSetsDef", MarkSetTableFormat=1, Coverage=[])
    return gdef


def pair_subtables(
    masters: Sequence[Kerning], ids: Mapping[str, int], vary: Vary = fixed, name_of: Callable[[str], str] = glyph_name
) -> Iterator[Any]:
    """Each holds rows that are kerned against much the same columns, and only those columns."""
    kerning, stacked = masters[0], np.stack([one.values for one in masters], axis=2)
    used = np.count_nonzero(stacked, axis=2) > 0

    @cache
    def cell(*numbers: int) -> Any:
        advance, device = vary(numbers)
        value = otl.buildValue({"XAdvance": advance} | ({"XAdvDevice": device} if len(masters) > 1 else {}))
        return _table("Class2Record", Value1=value, Value2=None)

    def numbered(classes: list[list[str]], chosen: np.ndarray, start: int) -> dict[str, int]:
        return {name_of(key): number for number, index in enumerate(chosen, start) for key in classes[index]}

    for rows in _similar_rows(used):
        columns = np.flatnonzero(used[rows].any(0))
        firsts = numbered(kerning.firsts, rows, 0)
        # Column 0 is for every glyph that has no class.
        values = np.pad(stacked[np.ix_(rows, columns)], ((0, 0), (1, 0), (0, 0))).tolist()
        yield _table(
            "PairPos",
            Format=2,
            Coverage=otl.buildCoverage(firsts, ids),
            ValueFormat1=X_ADVANCE | X_ADVANCE_DEVICE * (len(masters) > 1),
            ValueFormat2=0,
            ClassDef1=_table("ClassDef", classDefs={name: number for name, number in firsts.items() if number}),
            ClassDef2=_table("ClassDef", classDefs=numbered(kerning.seconds, columns, 1)),
            Class1Record=[(_Row if len(masters) > 1 else _FixedRow)(list(starmap(cell, row))) for row in values],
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


def _attachments(masters: Masters, vary: Vary) -> Iterator[tuple[dict[str, Any], dict[str, Any], dict[str, Any]]]:
    """For each kind of anchor: the marks that hang by it, and the bases and the marks that offer it."""
    anchors: dict[tuple[str, bool], dict[str, Any]] = defaultdict(dict)
    for key, glyph in masters[0].items():
        for name in () if key in LIGATURES else glyph.anchors:
            places = [glyphs[key].anchors[name] for glyphs in masters]
            x, across = vary(tuple(int(at.real) for at in places))
            y, up = vary(tuple(int(at.imag) for at in places))
            anchors[name, is_mark(key)][glyph_name(key)] = otl.buildAnchor(x, y, deviceX=across, deviceY=up)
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
