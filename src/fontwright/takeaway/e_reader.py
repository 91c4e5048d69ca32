"""The files to copy to an e-reader."""

from fontwright.files import portable_stem
from fontwright.takeaway.kit import Files, Kit
from fontwright.takeaway.steps import as_text, e_reader_guides, setting_in_words


def font_files(kit: Kit) -> Files:
    """A Kobo links the styles by their file names: the family, a hyphen, and the style without a space."""
    fonts = {f"{kit.family}-{kit.info(style).style.replace(' ', '')}.ttf": sfnt for style, sfnt in kit.fonts.items()}
    stem, steps = portable_stem(kit.family), as_text(kit.family, setting_in_words(kit), e_reader_guides(kit.family))
    return fonts | {f"{stem}-steps.txt": steps, f"{stem}-licence.txt": kit.notices.encode()}
