"""Kerning for the pairs that have a new glyph in them. The font's own pairs are left as they are."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from fontTools.otlLib import builder as otl
from fontTools.ttLib import TTFont
from numpy.typing import NDArray

from fontwright.extending.additions import Additions
from fontwright.extending.original import Original
from fontwright.fontfile.features import script_tags
from fontwright.fontfile.formats.legacy_kerning import MOST_LEGACY_PAIRS, character_use
from fontwright.fontfile.formats.positioning import pair_subtables
from fontwright.fontfile.kerning import Kerning, kern
from fontwright.fontfile.kerning.pairs import CLEARANCE, script_of
from fontwright.fontfile.kerning.profiles import profiles
from fontwright.glyphs.repertoire import COMMON, REPERTOIRE
from fontwright.sources.kerning import shaped_pairs
from fontwright.sources.source import open_font

Pairs = NDArray[np.int16]  # (first, second), in the font's units

STEP = 20  # units that a kern is loosened by at a time, so that accented letters share classes


def add_kerning(font: TTFont, original: Original, added: Additions, names: Mapping[str, str]) -> None:
    """In whichever of GPOS and the legacy table the font kerns with. A font that is not kerned stays so."""
    keys = [key for key, glyph in added.glyphs.items() if len(key) == 1 and (glyph.contours or glyph.components)]
    keys = [key for key in keys if key not in added.new or key in added.characters]
    new = np.array([key in added.characters for key in keys])
    values = _pairs(original, added, keys, new)
    if not values.any():
        return
    glyphs = np.array([names[key] for key in keys], object)
    table: Any = font["GPOS"].table if "GPOS" in font else None
    records = table.FeatureList.FeatureRecord if table and table.FeatureList else []
    if features := [record.Feature for record in records if record.FeatureTag == "kern"]:
        ids = font.getReverseGlyphMap(rebuild=True)
        subtables = list(pair_subtables([_in_classes(keys, values)], ids, name_of=names.__getitem__))
        lookup = otl.buildLookup(subtables, otl.LOOKUP_FLAG_IGNORE_MARKS, table="GPOS", extension=True)
        for feature in {id(feature): feature for feature in features}.values():
            feature.LookupListIndex.append(len(table.LookupList.Lookup))
        table.LookupList.Lookup.append(lookup)
        _list_scripts(table.ScriptList.ScriptRecord, script_tags(added.characters))
    legacy = font["kern"].kernTables if "kern" in font else []
    if legacy and getattr(legacy[0], "format", None) == 0:
        use = np.array([character_use(key) for key in keys])
        worth = (np.abs(values) * use[:, None] * use).ravel()
        room = min(max(MOST_LEGACY_PAIRS - len(legacy[0].kernTable), 0), np.count_nonzero(worth))
        for first, second in zip(
            *np.unravel_index(np.argsort(-worth, kind="stable")[:room], values.shape), strict=True
        ):
            legacy[0].kernTable[glyphs[first], glyphs[second]] = int(values[first, second])


def _pairs(original: Original, added: Additions, keys: list[str], new: NDArray[np.bool_]) -> Pairs:
    """A side that one of the font's own letters has takes that letter's kerning; any other is judged by its shape."""
    rows = {key: row for row, key in enumerate(keys)}
    rights, lefts = (
        np.array([rows.get(getattr(REPERTOIRE[key], side), row) for key, row in rows.items()])
        for side in ("right", "left")
    )
    firsts, seconds = np.unique(rights[~new[rights]]), np.unique(lefts[~new[lefts]])
    own = np.zeros((len(keys), len(keys)))
    own[np.ix_(firsts, seconds)] = shaped_pairs(
        open_font(original.sfnt), [keys[i] for i in firsts], [keys[i] for i in seconds]
    )
    if not own.any():
        return own.astype(np.int16)

    seen = profiles(added.glyphs, keys)
    gaps = np.array([(right + seen.left).min(1) for right in seen.right]) * original.scale / seen.scale
    inherited = own[np.ix_(rights, lefts)]
    # As near as the plain letters come, or else clear: Tä is looser than Ta.
    least = np.minimum(gaps[np.ix_(rights, lefts)] + inherited, 2 * CLEARANCE * original.scale)
    step = STEP * original.scale
    looser = np.ceil(((least - gaps - inherited) / step - 0.2).clip(min=0)) * step
    inherited = np.where(inherited < 0, np.minimum(inherited + looser, 0), inherited)

    judged = np.zeros_like(own)
    if kerning := kern([added.glyphs])[0]:
        (ones, classes), (twos, others) = (
            zip(
                *((rows[key], index) for index, members in enumerate(side) for key in members if key in rows),
                strict=True,
            )
            for side in (kerning.firsts, kerning.seconds)
        )
        judged[np.ix_(ones, twos)] = kerning.values[np.ix_(classes, others)] * original.scale
    scripts = np.array([script_of(key) for key in keys])
    meet = (scripts[:, None] == scripts) | (scripts == COMMON) | (scripts == COMMON)[:, None]
    values = np.where(new[rights][:, None] | new[lefts], judged, inherited) * (meet & (new[:, None] | new))
    return np.asarray(np.rint(values), np.int16)


def _in_classes(keys: list[str], values: Pairs) -> Kerning:
    """Glyphs with the same row, or the same column, make a class."""
    sides = []
    for lines in (values, values.T):
        classes: dict[bytes, list[int]] = {}
        for index in np.flatnonzero(lines.any(1)).tolist():
            classes.setdefault(lines[index].tobytes(), []).append(index)
        sides.append(list(classes.values()))
    firsts, seconds = ([[keys[index] for index in members] for members in side] for side in sides)
    return Kerning(firsts, seconds, values[np.ix_(*([members[0] for members in side] for side in sides))])


def _list_scripts(records: list[Any], tags: Sequence[str]) -> None:
    """A script that is not listed gets the features that shapers fall back on, since not all of them do."""
    listed = {record.ScriptTag: record for record in records}
    fallback = listed.get("DFLT") or listed.get("latn")
    for tag in tags:
        if fallback and tag not in listed and tag != "DFLT":
            record = copy.deepcopy(fallback)
            record.ScriptTag, record.Script.LangSysRecord = tag, []
            records.append(record)
    records.sort(key=lambda record: record.ScriptTag)
