"""How much of a text Tesseract reads in a font."""

import io
import subprocess
from difflib import SequenceMatcher

from PIL import ImageOps

from fontwright.errors import FontwrightError
from fontwright.fontfile.specimen import set_text

TEXT = (
    "Five quiet jugglers mixed a dozen black vowels with pale ink.\n"
    "The barge left Quebec on Monday, 27 June, with 1,865 boxes.\n"
    "Why does Kate prefer Venice, York or Zurich to New Delhi?\n"
    "BRIGHT COPPER FLASKS sold for 30 or 49 pounds each."
)
SIZE = 40  # pixels to the em


def legibility(font: bytes, text: str = TEXT, language: str = "eng") -> float:
    """The share of characters read rightly: one less the edits from the reading to the text, over its length."""
    page = io.BytesIO()
    ImageOps.expand(set_text(font, text, SIZE), SIZE, 255).save(page, "PNG", dpi=(300, 300))
    try:
        command = ["tesseract", "stdin", "stdout", "--psm", "6", "-l", language]
        reading = subprocess.run(command, input=page.getvalue(), capture_output=True, check=True).stdout.decode()
    except (OSError, subprocess.CalledProcessError) as error:
        raise FontwrightError(
            f"Measuring legibility needs the tesseract program, with its data for “{language}”."
        ) from error
    wanted, read = " ".join(text.split()), " ".join(reading.split())
    changes = SequenceMatcher(None, wanted, read, autojunk=False).get_opcodes()
    edits = sum(
        max(end - start, read_end - read_start) for kind, start, end, read_start, read_end in changes if kind != "equal"
    )
    return max(0.0, 1 - edits / len(wanted))
