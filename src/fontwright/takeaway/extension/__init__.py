"""A browser extension that holds one reader's setting. Its scripts are the same for all, and are in `files`."""

import base64
import io
import json
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from fontwright.fontfile import FontInfo
from fontwright.fontfile.formats.editing import saved
from fontwright.reading.setting.differences import characters_a_line
from fontwright.reading.setting.layout import Layout
from fontwright.takeaway.fonts.fitting import fitted
from fontwright.takeaway.fonts.styles import BOLD, Style
from fontwright.takeaway.kit import Files, Kit
from fontwright.takeaway.special_fonts import KEPT_FAMILY, KEPT_TAGS, WORDS
from fontwright.takeaway.steps import BROWSER_GUIDES, BROWSER_USE, as_text

SCRIPTS = Path(__file__).with_name("files")
CONTENT_SCRIPTS = ["setting.js", "site.js", "tree.js", "marks.js", "faces.js", "prose.js", "content.js"]
NAME = "My reading font"
# A page can see these names, so they do not hold the reader's.
TEXT_FAMILY, LABEL_FAMILY = "Fontwright Text", "Fontwright Label"
# Menus and buttons were made to fit a usual sans: in em, its mean advance and its line.
LABEL_ADVANCE, LABEL_LINE = 0.46, 1.15
OLDEST_BROWSER = 140  # of Chromium and of Firefox alike
ICON_SIZES = (32, 128)
ICON_INK, ICON_PAPER = "#ffffff", "#1d5c54"


def extension_files(kit: Kit) -> Files:
    kit.require_embeddable("an extension")
    return {
        "manifest.json": json.dumps(_manifest(kit), indent=2).encode(),
        "setting.js": f"const SETTING = {json.dumps(_setting(kit), indent=2)};\n".encode(),
        **{path.name: path.read_bytes() for path in sorted(SCRIPTS.glob("[a-z]*.*"))},
        **{f"icon-{size}.png": _icon(kit.styles[BOLD], size) for size in ICON_SIZES},
        "steps.txt": as_text(NAME, BROWSER_USE, BROWSER_GUIDES),
        "licence.txt": kit.notices.encode(),
    }


def _manifest(kit: Kit) -> dict[str, object]:
    """Nothing in it is accessible to pages, and it has no script in the background."""
    return {
        "manifest_version": 3,
        "name": NAME,
        "version": "1.0",
        "description": "Sets web pages in the font and layout that you found with Fontwright.",
        "icons": {str(size): f"icon-{size}.png" for size in ICON_SIZES},
        "minimum_chrome_version": str(OLDEST_BROWSER),
        "permissions": ["storage"],
        "action": {"default_popup": "popup.html"},
        "content_scripts": [
            {
                "matches": ["http://*/*", "https://*/*", "file:///*"],
                "js": CONTENT_SCRIPTS,
                "run_at": "document_start",
                "all_frames": True,
                "match_about_blank": True,
                "match_origin_as_fallback": True,
            }
        ],
        "content_security_policy": {"extension_pages": "default-src 'none'; script-src 'self'; style-src 'self'"},
        "browser_specific_settings": {
            "gecko": {
                "id": f"reading-{kit.setting.digest[:24]}@fontwright",
                "strict_min_version": f"{OLDEST_BROWSER}.0",
                "data_collection_permissions": {"required": ["none"]},
            }
        },
    }


def _setting(kit: Kit) -> dict[str, object]:
    """The fonts are given as bytes: no Content-Security-Policy applies to those, and no page can fetch them."""
    layout = kit.layout
    unspaced = replace(layout, letter_spacing=0.0, word_spacing=0.0)
    advance = layout.line_length / characters_a_line(replace(kit.setting, layout=unspaced), None)
    scale = min(1.0, LABEL_ADVANCE / advance)
    label = replace(unspaced, line_spacing=LABEL_LINE / scale)
    return {
        "sizePx": round(layout.size_px, 3),
        "lineSpacing": round(layout.line_spacing, 3),
        "lineLength": round(layout.line_length, 3),
        "keptTags": KEPT_TAGS,
        "keptFamily": KEPT_FAMILY,
        "words": WORDS,
        "textFamily": TEXT_FAMILY,
        "labelFamily": LABEL_FAMILY,
        "faces": [
            _face(family, style, sfnt, own, size)
            for family, own, size in ((TEXT_FAMILY, layout, 1.0), (LABEL_FAMILY, label, scale))
            for style, sfnt in kit.styles.items()
        ],
    }


def _face(family: str, style: Style, sfnt: bytes, layout: Layout, scale: float) -> dict[str, str]:
    font = fitted(sfnt, FontInfo(family, bold=style.bold, italic=style.italic), layout)
    font["head"].unitsPerEm = round(font["head"].unitsPerEm / scale)
    if "kern" in font:
        del font["kern"]
    font.flavor = "woff"
    return {
        "family": family,
        "weight": "700" if style.bold else "400",
        "style": "italic" if style.italic else "normal",
        "base64": base64.b64encode(saved(font)).decode(),
    }


def _icon(sfnt: bytes, size: int) -> bytes:
    picture, file = Image.new("RGBA", (size, size)), io.BytesIO()
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((0, 0, size - 1, size - 1), size // 5, ICON_PAPER)
    pen.text((size / 2, size * 0.78), "a", ICON_INK, ImageFont.truetype(io.BytesIO(sfnt), size * 1.1), anchor="ms")
    picture.save(file, "PNG")
    return file.getvalue()
