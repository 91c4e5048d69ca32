"""How to install each take-away. The result page shows these steps, and each download holds them."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from fontwright.reading.setting.differences import characters_a_line
from fontwright.takeaway.kit import Kit

POINTS_PER_PX = 0.75
LINE_WIDTH = 78  # characters


@dataclass(frozen=True)
class Guide:
    title: str
    steps: tuple[str, ...]


def setting_in_words(kit: Kit) -> str:
    layout, letters = kit.layout, round(characters_a_line(kit.setting, None))
    return (
        f"Your size is {layout.size_px:.3g} px, or {layout.size_px * POINTS_PER_PX:.0f} pt, with a line spacing of "
        f"{layout.line_spacing:.3g} and about {letters} characters to a line. The spacing of letters and words is in "
        "the fonts. An e-reader has its own scale of sizes, so hold it beside the sample on your result page, and "
        "match the size, the line spacing and the margins by eye."
    )


def e_reader_guides(family: str) -> list[Guide]:
    return [
        Guide(
            "Kindle",
            (
                "Connect it by USB, and copy the four .ttf files into its folder “fonts”. A Kindle without that folder "
                "is too old for them, and the Kindle apps take no fonts.",
                f"Disconnect it, open a book, tap Aa, and choose {family} as the font.",
                "In the same menu, align the text to the left if the book allows it, and leave Bold at 0.",
            ),
        ),
        Guide(
            "Kobo",
            (
                "Connect it by USB, and copy the four .ttf files into a folder “fonts” at its top level. Make the "
                "folder if there is none. Do not rename the files.",
                "Eject it, and turn it off and on again.",
                f"Open a book, tap Aa, choose {family} as the font face, and align the text to the left.",
            ),
        ),
        Guide(
            "KOReader",
            (
                "Copy the four .ttf files into koreader/fonts. On a Kobo that is .adds/koreader/fonts, and on a "
                "PocketBook applications/koreader/fonts.",
                f"Restart KOReader, open a book, and choose {family} under Font in the top menu.",
                "In the bottom menu, turn Embedded Fonts off, and set Word Spacing to “large”: the font's own.",
            ),
        ),
        Guide("A computer", ("Open each of the four .ttf files, and choose Install.",)),
    ]


BROWSER_GUIDES = (
    Guide(
        "Chrome, Edge and other Chromium browsers",
        (
            "If the extension came as a ZIP file, unpack it. Keep the folder where it can stay: the browser reads it "
            "at every start.",
            "Open chrome://extensions, and turn on Developer mode. It must stay on, as the extension is in no store.",
            "Choose “Load unpacked”, and then the folder.",
        ),
    ),
    Guide(
        "Firefox",
        (
            "To try it, open about:debugging#/runtime/this-firefox, choose “Load Temporary Add-on”, and then the ZIP "
            "file or the folder's manifest.json. Firefox forgets it when it closes.",
            "Ordinary Firefox keeps only extensions that Mozilla has signed. Signing is free, but needs an account and "
            "sends Mozilla your font: submit the ZIP file at addons.mozilla.org/developers, choose “On your own”, and "
            "open the file that you get back.",
            "Firefox ESR, Developer Edition and Nightly can keep it unsigned, if you turn off that check for all "
            "extensions: set xpinstall.signatures.required to false in about:config, then choose “Install Add-on From "
            "File” in about:addons.",
        ),
    ),
)
BROWSER_USE = (
    "The extension sets your font on every page, and your layout on running text. Its button in the toolbar turns it "
    "off for a site. The browser says that it can read and change all sites, which it needs in order to restyle them. "
    "It sends nothing anywhere. Remove an earlier one before you add a new one."
)
BOOK_USE = (
    "If the book opens in another font, choose the publisher's own: Publisher Font on a Kindle, Publisher Default on a "
    "Kobo, or Embedded Fonts in KOReader. Amazon's conversion may drop the font, so on a Kindle install it as well."
)


def as_text(title: str, introduction: str, guides: Sequence[Guide]) -> bytes:
    blocks = [title, textwrap.fill(introduction, LINE_WIDTH)]
    for guide in guides:
        steps = (
            textwrap.fill(f"{number}. {step}", LINE_WIDTH, subsequent_indent="   ", break_on_hyphens=False)
            for number, step in enumerate(guide.steps, 1)
        )
        blocks.append("\n".join([guide.title, *steps]))
    return "\n\n".join(blocks).encode() + b"\n"
