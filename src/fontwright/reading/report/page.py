"""The page that holds the readers' sections, and what is said of them together."""

import math
from collections.abc import Sequence

import jinja2

from fontwright.reading.analysis.confounders import check_confounders
from fontwright.reading.report.reader import Section
from fontwright.reading.report.specimens import Specimens
from fontwright.reading.report.study import describe_study

EVIDENCE = ((100, "Decisive"), (10, "Strong"), (3, "Moderate"))  # the least Bayes factor for each word


def page(sections: Sequence[Section]) -> str:
    specimens = Specimens({face.family: face for section in sections for face in section.faces})
    study = describe_study(sections, specimens) if len(sections) > 1 else None
    checks = check_confounders([section.timed for section in sections])
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"gain": _gain, "factor": _factor, "evidence": _evidence}
    template = environment.get_template("report.html")
    return template.render(sections=sections, study=study, checks=checks, faces=specimens.faces.values())


def _gain(fraction: float) -> str:
    decimals = 1 if abs(fraction) < 0.01 else 0
    return f"{100 * fraction:+z.{decimals}f}\N{NO-BREAK SPACE}%".replace("-", "\N{MINUS SIGN}")


def _factor(log_factor: float) -> str:
    if abs(log_factor) > math.log(1000):
        return "over 1,000" if log_factor > 0 else "under 0.001"
    factor = math.exp(log_factor)
    return f"{factor:.0f}" if factor >= 10 else f"{factor:.2g}"


def _evidence(log_factor: float, for_effect: str, against_effect: str) -> str:
    for least, word in EVIDENCE:
        if abs(log_factor) >= math.log(least):
            return f"{word} evidence {for_effect if log_factor > 0 else against_effect}"
    return "Too little evidence either way"
