"""The names of weights, and the STAT table, which gives a font's place in its family."""

from collections.abc import Sequence

from fontwright.fontfile.grading import BOLD, REGULAR

NORMAL = 100.0  # per cent
WEIGHT_NAMES = dict(
    zip(
        range(100, 1000, 100),
        ("Thin", "ExtraLight", "Light", "Regular", "Medium", "SemiBold", "Bold", "ExtraBold", "Black"),
        strict=True,
    )
)
ELIDED = ("Regular", "Normal", "Roman")  # a style's name leaves these out


def stat_text(weights: Sequence[int], has_widths: bool, italic: bool) -> str:
    """In the feature language. A second number links a style to what the B or I button gives.

    Other widths go unnamed: Word would join them to each weight, in names too long for it to load.
    """
    axes = {
        ("wdth", "Width"): {f"{NORMAL:g}": "Normal"} if has_widths else {},
        ("wght", "Weight"): {f"{w} {BOLD}" if w == REGULAR else f"{w}": WEIGHT_NAMES[w] for w in weights},
        ("ital", "Italic"): {"1": "Italic"} if italic else {"0 1": "Roman"},
    }
    lines = ['ElidedFallbackName { name "Regular"; };']
    for order, (tag, name) in enumerate(axis for axis, values in axes.items() if values):
        lines.append(f'DesignAxis {tag} {order} {{ name "{name}"; }};')
        for place, style in axes[tag, name].items():
            flag = " flag ElidableAxisValueName;" * (style in ELIDED)
            lines.append(f'AxisValue {{ location {tag} {place}; name "{style}";{flag} }};')
    return "\n    ".join(["table STAT {", *lines]) + "\n} STAT;\n"
