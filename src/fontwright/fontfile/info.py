"""What a font says of itself: its names and its licence."""

from dataclasses import dataclass

from fontwright.errors import FontwrightError

MAX_FAMILY_LENGTH = 31
COPYRIGHT = "Generated with Fontwright. No font name is reserved."
LICENCE = "This Font Software is licensed under the SIL Open Font License, Version 1.1."
LICENCE_URL = "https://openfontlicense.org"
DERIVED_COPYRIGHT = "Generated with Fontwright after other type, whose owners may have rights in this one."
DERIVED_LICENCE = "This font follows the style of one or more other fonts. Their licences govern this one."


@dataclass(frozen=True)
class FontInfo:
    family: str
    description: str = ""
    bold: bool = False  # this and the next: the font's place in its family, whatever it looks like
    italic: bool = False
    derived: bool = False  # from fonts whose licences are unknown

    def __post_init__(self) -> None:
        if not 0 < len(self.family.strip()) <= MAX_FAMILY_LENGTH or not self.family.isprintable():
            raise FontwrightError(f"A family name is 1 to {MAX_FAMILY_LENGTH} printable characters.")

    @property
    def style(self) -> str:
        return " ".join(["Bold"] * self.bold + ["Italic"] * self.italic) or "Regular"

    @property
    def copyright(self) -> str:
        return DERIVED_COPYRIGHT if self.derived else COPYRIGHT

    @property
    def licence(self) -> str:
        return DERIVED_LICENCE if self.derived else LICENCE

    @property
    def licence_url(self) -> str | None:
        return None if self.derived else LICENCE_URL

    @property
    def postscript_name(self) -> str:
        """ASCII only, so other letters are transliterated: Piekarnia Łódź is PiekarniaLodz-Regular."""
        spelt = self.family
        if not spelt.isascii():
            from anyascii import anyascii

            spelt = anyascii(spelt)
        family = "".join(filter(str.isalnum, spelt))[:MAX_FAMILY_LENGTH]
        return f"{family or 'Fontwright'}-{self.style.replace(' ', '')}"
