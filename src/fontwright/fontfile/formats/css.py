"""A web font's rule in a style sheet."""

import re
from collections.abc import Sequence
from os import fsencode
from urllib.parse import quote

from fontwright.fontfile.info import FontInfo


def font_face(info: FontInfo, file_name: str, weights: Sequence[float], widths: Sequence[float] = ()) -> str:
    """Two weights or widths are the ends of an axis."""
    # An escape ends with a space of its own, or it swallows the name's. ASCII suits a page of any encoding.
    family = re.sub(r"[^A-Za-z0-9 &.,'!+-]", lambda match: f"\\{ord(match[0]):x} ", info.family)
    descriptors = {
        "font-family": f'"{family}"',
        "src": f'url("{quote(fsencode(file_name))}") format("woff2")',
        "font-weight": " ".join(f"{weight:g}" for weight in weights),
        "font-stretch": " ".join(f"{width:g}%" for width in widths),
        "font-style": "italic" if info.italic else "normal",
        "font-display": "swap",
    }
    return "@font-face {\n" + "".join(f"  {name}: {value};\n" for name, value in descriptors.items() if value) + "}\n"
