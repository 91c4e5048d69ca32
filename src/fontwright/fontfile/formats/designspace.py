"""A variable font's masters as a designspace: compiled to one file, or written as sources."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from fontTools import varLib
from fontTools.designspaceLib import DesignSpaceDocument
from fontTools.varLib.builder import buildVarDevTable
from fontTools.varLib.varStore import OnlineVarStoreBuilder

from fontwright.files import Kind, check_replaceable, staged_sealed, write_atomically
from fontwright.fontfile.design import Design
from fontwright.fontfile.formats.metadata import WINDOWS_ENGLISH
from fontwright.fontfile.formats.sfnt import add_layout, compile_masters, file_of
from fontwright.fontfile.formats.stat import NORMAL, WEIGHT_NAMES
from fontwright.fontfile.formats.ufo import write_ufo
from fontwright.fontfile.grading import REGULAR
from fontwright.fontfile.info import FontInfo
from fontwright.fontfile.matching import blends_of

POSTSCRIPT_PREFIX = 25  # the name ID from which a PDF names an instance that has no name
UNTANGLED_STEPS = 8  # from one master to the next
GDEF_WITH_VARIATIONS = 0x00010003
DESIGNSPACE_FILE = Kind("a designspace", rb".{0,200}<designspace")

Masters = Mapping[tuple[float, float], Design]  # by weight and width


def compile_variable(masters: Masters, info: FontInfo) -> bytes:
    """A TTF."""
    document = _document(masters, info)
    fonts = compile_masters(list(masters.values()), info, blends=blends_of(list(masters), UNTANGLED_STEPS))
    for source, font in zip(document.sources, fonts, strict=True):
        source.font = font
    # varLib would merge the masters' kerning as well, but takes minutes over its many subtables.
    # Its optimiser would move points by up to half a unit, which ties loops in sharp tips again.
    font, model, _ = varLib.build(document, exclude=["GDEF", "GPOS", "STAT"], optimize=False)
    store = OnlineVarStoreBuilder([axis.tag for axis in document.axes])
    store.setModel(model)

    @cache
    def vary(numbers: tuple[int, ...]) -> tuple[int, Any]:
        if len(set(numbers)) == 1:
            return numbers[0], None
        default, index = store.storeMasters(numbers)
        return default, buildVarDevTable(index)

    add_layout(font, list(masters.values()), info, vary)
    gdef = font["GDEF"].table
    gdef.Version, gdef.VarStore = GDEF_WITH_VARIATIONS, store.finish()
    prefix = info.postscript_name.removesuffix("-Regular").replace("-", "")
    font["name"].setName(prefix, POSTSCRIPT_PREFIX, *WINDOWS_ENGLISH)
    font.recalcTimestamp = False
    return file_of(font, "ttf")


def write_designspace(path: Path, masters: Masters, info: FontInfo) -> None:
    """The UFOs go in a folder beside it."""
    check_replaceable(path, DESIGNSPACE_FILE)
    folder, document = masters_folder(path), _document(masters, info)
    with staged_sealed(folder) as temporary:
        temporary.mkdir()
        for source, design in zip(document.sources, masters.values(), strict=True):
            source.filename = f"{folder.name}/{source.name}.ufo"
            write_ufo(temporary / f"{source.name}.ufo", design, info, source.styleName)
    write_atomically(path, document.tostring())


def masters_folder(designspace: Path) -> Path:
    return designspace.with_name(f"{designspace.stem}-masters")


def _document(masters: Masters, info: FontInfo) -> DesignSpaceDocument:
    document = DesignSpaceDocument()
    weights, widths = zip(*masters, strict=True)
    for tag, name, values, usual in (("wdth", "Width", widths, NORMAL), ("wght", "Weight", weights, REGULAR)):
        if min(values) < max(values):
            document.addAxisDescriptor(tag=tag, name=name, minimum=min(values), default=usual, maximum=max(values))

    def location(weight: float, width: float) -> dict[str, float]:
        return {axis.name: weight if axis.tag == "wght" else width for axis in document.axes}

    for weight, width in masters:
        style = _style(weight, width, info.italic)
        document.addSourceDescriptor(
            name=info.postscript_name_of(style),
            familyName=info.family,
            styleName=style,
            location=location(weight, width),
        )
    for weight in masters[REGULAR, NORMAL].weights:
        style = _style(weight, NORMAL, info.italic)
        document.addInstanceDescriptor(
            familyName=info.family,
            styleName=style,
            postScriptFontName=info.postscript_name_of(style),
            location=location(weight, NORMAL),
        )
    return document


def _style(weight: float, width: float, italic: bool) -> str:
    words = [f"Width{width:g}"] * (width != NORMAL)
    words += [WEIGHT_NAMES.get(round(weight), f"Weight{weight:g}")] * (weight != REGULAR)
    return " ".join(words + ["Italic"] * italic) or "Regular"
