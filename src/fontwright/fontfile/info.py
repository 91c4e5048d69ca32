"""What a font says of itself: its names and its licence."""

from dataclasses import dataclass

from fontwright.errors import FontwrightError
from fontwright.sources.licensing import Terms, check_name

MAX_FAMILY_LENGTH = 31  # Microsoft Office loads no font with a longer family name, or full name
SHORT_STYLES = {"Regular": "", "Bold": " Bd", "Italic": " It", "Bold Italic": " BdIt"}
COPYRIGHT = "Generated with Fontwright. No font name is reserved."
LICENCE_URL = "https://openfontlicense.org"
LICENCE = (
    "This Font Software is licensed under the SIL Open Font License, Version 1.1. "
    f"This license is available with a FAQ at: {LICENCE_URL}"
)
DERIVED_COPYRIGHT = "Generated with Fontwright after other type, whose owners may have rights in this one."
DERIVED_LICENCE = "This font follows the style of one or more other fonts. Their licences govern this one."
MODIFIED_COPYRIGHT = "Modified with Fontwright from another font, whose owners have rights in this one."
MODIFIED_LICENCE = "This font is a modified version of another, whose licence governs it."


@dataclass(frozen=True)
class FontInfo:
    family: str
    description: str = ""
    bold: bool = False  # this and the next: the font's place in its family, whatever it looks like
    italic: bool = False
    derived: bool = False  # from fonts whose licences are unknown
    terms: Terms | None = None  # of the font that it is a modified version of

    def __post_init__(self) -> None:
        # Stray spaces would make another family of the same name.
        object.__setattr__(self, "family", " ".join(filter(None, self.family.split(" "))))
        if not 0 < len(self.family) <= MAX_FAMILY_LENGTH or not self.family.isprintable():
            raise FontwrightError(f"A family name is 1 to {MAX_FAMILY_LENGTH} printable characters.")
        check_name(self.family, self.terms.reserved if self.terms else ())

    @property
    def style(self) -> str:
        return " ".join(["Bold"] * self.bold + ["Italic"] * self.italic) or "Regular"

    @property
    def copyright(self) -> str:
        if self.terms:
            return f"{self.terms.copyright}\n{MODIFIED_COPYRIGHT}".strip()
        return DERIVED_COPYRIGHT if self.derived else COPYRIGHT

    @property
    def licence(self) -> str:
        if self.terms:
            return f"{MODIFIED_LICENCE}\n\n{self.terms.licence}".strip()
        return DERIVED_LICENCE if self.derived else LICENCE

    @property
    def licence_url(self) -> str | None:
        if self.terms:
            return self.terms.licence_url or None
        return None if self.derived else LICENCE_URL

    @property
    def embedding(self) -> int:
        """OS/2 fsType."""
        return self.terms.embedding if self.terms else 0

    @property
    def full_name(self) -> str:
        """Where the two do not fit, the style is shortened, and then the family."""
        whole, short = f"{self.family} {self.style}", SHORT_STYLES[self.style]
        return whole if len(whole) <= MAX_FAMILY_LENGTH else self.family[: MAX_FAMILY_LENGTH - len(short)] + short

    @property
    def postscript_name(self) -> str:
        return self.postscript_name_of(self.style)

    def postscript_name_of(self, style: str) -> str:
        """ASCII only, so other letters are transliterated: Piekarnia Łódź is PiekarniaLodz-Regular."""
        spelt = self.family
        if not spelt.isascii():
            from anyascii import anyascii

            spelt = anyascii(spelt)
        family = "".join(filter(str.isalnum, spelt))[:MAX_FAMILY_LENGTH]
        return f"{family or 'Fontwright'}-{style.replace(' ', '')}"
