"""What a TrueType font with no hints tells the rasteriser: smooth every size, and let no thin stroke drop out."""

from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables.ttProgram import Program

SMOOTH_AT_ALL_SIZES = {0xFFFF: 0x000F}
DROPOUT_CONTROL = ["PUSHW[]", "511", "SCANCTRL[]", "PUSHB[]", "4", "SCANTYPE[]"]


def add_smoothing(font: TTFont) -> None:
    font["gasp"], font["prep"] = newTable("gasp"), newTable("prep")
    font["gasp"].gaspRange = SMOOTH_AT_ALL_SIZES
    font["prep"].program = Program()
    font["prep"].program.fromAssembly(DROPOUT_CONTROL)
    font["maxp"].maxStackElements = max(font["maxp"].maxStackElements, 1)
