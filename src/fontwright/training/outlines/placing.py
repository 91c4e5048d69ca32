"""Fitting the `Chooser`: where each school lies among the style codes, and what its fonts can be."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fontwright.glyphs.charset import ALPHANUMERIC
from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.proportions import Proportions, ink_across
from fontwright.model.outlines.checking import unsound
from fontwright.model.outlines.choosing import WIDTH_PER_STEM, Chooser, Facts
from fontwright.model.outlines.cutting import Cut, glyphs_of, proportions_at, tables_at
from fontwright.model.outlines.school import School
from fontwright.training.corpus.packed import Corpus
from fontwright.training.outlines.grouping import Company
from fontwright.training.outlines.series import CHARACTER_LABELS, DISPLAY_LABELS, TEXT_CLASSES, Series

BUILD_LABELS = ("italic", "monospace", "sans")
CLASS_WEIGHTS = {"serif": 3.0, "sans": 3.0, "italic": 3.0, "monospace": 3.0}
DISPLAY_WEIGHTS = dict.fromkeys(("playful", "cute", "childlike", "wacky", "woodtype", "art-deco", "medieval"), 2.0)
LABEL_SCALE = 1.5
KIND_WEIGHTS = dict.fromkeys(("geometric", "grotesque", "neo-grotesque", "old-style", "transitional"), 1.9)
KIND_WEIGHTS |= {"clarendon": 3.0}  # to outweigh what its contrast costs it
LABEL_WEIGHTS = CHARACTER_LABELS | KIND_WEIGHTS | CLASS_WEIGHTS | DISPLAY_WEIGHTS
BARRED_BELOW = 0.3  # of the fonts with a label and a text class, the share that schools can learn from
STEM_STEP = 1.06
STEM_REACH = (0.82, 1.06)  # how far a school is tried, against its lightest and boldest masters
MOST_THINNING = 70.0  # units of stem below its lightest member; further, letters that no teacher matched stay bold
MOST_UNSOUND = 3  # letters and figures
THINNEST_HAIRLINE = 9.0  # units
RIDGE = 0.002
WAVE = 1.6  # radians for each standard deviation of the codes
MERIT_FAVOUR, MOST_MERIT = 9.0, 0.25  # with more, the one best school would draw most fonts of its class
MOST_SERIF_FAVOUR = 1.6  # upright serifs are more alike than other faces, so their seeds need more schools
SLAB_CONTRAST, CONTRAST_COST = 1.3, 6.0  # a slab with more passes for a serif, so it must be asked for
AGREEING, DISCORD_COST = 3.0, 0.4  # units by which related letters may differ, and the favour that each more costs
STEM_HEIGHT = 220.0  # units; between the feet and the arches
BALANCING_ROUNDS, MOST_FAVOUR = 40, 0.9


class Member(NamedTuple):
    """A school of the model."""

    company: Company
    school: School
    mixes: Floats


def fit_chooser(
    corpus: Corpus, series: Sequence[Series], codes: dict[int, Floats], members: Sequence[Member]
) -> Chooser:
    """`codes` are those of all training fonts."""
    fonts = np.array([font for one in series for font in one.fonts])
    own = np.array([codes[font] for font in fonts], np.float64)
    weights = np.concatenate([np.full(len(one.fonts), len(one.fonts) ** -0.5) for one in series])
    centre = np.average(own, 0, weights)
    within = np.concatenate([(rows := np.array([codes[font] for font in one.fonts])) - rows.mean(0) for one in series])
    variances, axes = np.linalg.eigh(within.T @ within / len(within) + own.var(0).mean() * np.eye(len(centre)))
    whitening = axes / np.sqrt(variances) @ axes.T

    def regulars(company: Company) -> Floats:
        return np.array([whitening @ (codes[one.fonts[one.middle]] - centre) for one in company.members])

    places = np.array([member.company.shares @ regulars(member.company) for member in members])
    waves = np.zeros((len(members), max(len(member.mixes) for member in members), len(centre) + 1))
    for wave, member, place in zip(waves, members, places, strict=True):
        ways = member.mixes @ regulars(member.company)
        near = (own - centre) @ whitening
        near = near[np.argsort(np.linalg.norm(near - place, axis=1))[: max(len(own) // 10, 5)]]
        ways *= WAVE / ((near @ ways.T).std(0)[:, None] + 1e-6)
        wave[: len(ways)] = np.column_stack([ways @ whitening, -ways @ (place + whitening @ centre)])

    names = corpus.label_names
    training = corpus.labels[list(codes)]
    classed = training[training[:, np.isin(names, list(TEXT_CLASSES))].any(1)]
    text_share = corpus.labels[fonts].sum(0) / np.maximum(classed.sum(0), 1)
    chooser = Chooser(
        facts=np.array([_facts(corpus, member, _italic(member, members)) for member in members]).T,
        centre=centre,
        whitening=whitening,
        places=places / np.linalg.norm(places, axis=1, keepdims=True),
        favour=np.zeros(len(members)),
        shares=np.array([member.company.shares @ _labels(names, member.company.members) for member in members]),
        label_weights=LABEL_SCALE * np.array([LABEL_WEIGHTS.get(name, 0) for name in names]),
        builds=np.isin(names, BUILD_LABELS).astype(float),
        classes=np.isin(names, list(TEXT_CLASSES)).astype(float),
        barred=((text_share < BARRED_BELOW) | np.isin(names, list(DISPLAY_LABELS))).astype(float),
        waves=waves,
        proportions=_proportions(own, weights, [one for each in series for one in each.proportions]),
    )
    even = _favour(chooser, own, _chances(names, corpus.labels[fonts]), weights)
    return replace(chooser, favour=np.array([_earned(*both) for both in zip(members, even, strict=True)]))


def _earned(member: Member, even: float) -> float:
    """Its favour, from the one that would have it chosen as often as any other school."""
    company, own = member.company, proportions_at(member.school, member.school.home_stem)
    favour = even + MERIT_FAVOUR * min(company.merit, MOST_MERIT)
    if company.members[0].build.serifs and not company.members[0].build.italic:
        favour = min(favour, MOST_SERIF_FAVOUR)
    favour -= DISCORD_COST * max(_discord(member) - AGREEING, 0)
    slab = company.shares @ ["slab" in one.labels for one in company.members]
    return float(favour - CONTRAST_COST * slab * max(own.stem / own.hairline - SLAB_CONTRAST, 0))


def _discord(member: Member) -> float:
    """The units by which h, m and n differ in their stems or at the baseline, where they are not meant to."""
    school, build = member.school, member.company.members[0].build
    if build.italic or build.monospace:
        return 0.0
    glyphs = glyphs_of(school.segments, school.points[school.home], school.advances[school.home])
    stems = np.concatenate([ink_across(glyphs[key], STEM_HEIGHT) for key in "hmn"])
    return float(max(np.ptp(stems), np.ptp([glyphs[key].box()[1] for key in "hmn"])))


def _labels(names: list[str], series: Sequence[Series]) -> Floats:
    return _chances(names, np.array([[name in one.labels for name in names] for one in series]))


def _chances(names: list[str], labels: NDArray[np.bool_]) -> Floats:
    """A monospace face that is tagged with no class has no serifs."""
    chances = labels.astype(float)
    if "sans" in names:
        chances[:, names.index("sans")] = ~labels[:, np.isin(names, ("serif", "slab"))].any(1)
    return chances


def _proportions(codes: Floats, weights: Floats, measured: list[Proportions]) -> Floats:
    sizes = np.log([(one.stem, one.width, one.x_height, one.ascender, -one.descender) for one in measured])
    inputs = np.column_stack([codes, np.ones(len(codes))])
    weighted = inputs.T * weights / weights.sum()
    penalty = np.diag(np.append(np.full(codes.shape[1], RIDGE * codes.var(0).sum()), 0))
    maps: Floats = np.linalg.solve(weighted @ inputs + penalty, weighted @ sizes).T
    return maps


def _facts(corpus: Corpus, member: Member, italic: int) -> list[float]:
    company, school = member.company, member.school
    monospace = company.members[0].build.monospace
    width = proportions_at(school, school.home_stem).width - WIDTH_PER_STEM * school.home_stem * (not monospace)
    lightest, boldest = _sound_stems(school)
    lightest = max(lightest, min(one.proportions[0].stem for one in company.members) - MOST_THINNING)
    return list(Facts(lightest, boldest, width, slant_of(corpus, company), monospace, italic))  # type: ignore[arg-type]


def slant_of(corpus: Corpus, company: Company) -> float:
    """To half a degree."""
    slant = company.shares @ [corpus.slant[one.fonts[one.middle]] for one in company.members]
    return round(2 * float(slant)) / 2 * company.members[0].build.italic


def _sound_stems(school: School) -> tuple[float, float]:
    letters = school.only(np.isin(school.segments.keys, list(ALPHANUMERIC)))
    usual, ends = letters.points[letters.home], []
    for step in (1 / STEM_STEP, STEM_STEP):
        stem = school.home_stem
        while school.proportions[0, 0] * STEM_REACH[0] < step * stem < school.proportions[-1, 0] * STEM_REACH[1]:
            own = proportions_at(school, step * stem)
            points, _ = tables_at(letters, Cut(own.stem, 1, own.x_height, own.ascender, own.descender))
            if unsound(letters.segments, points, usual, THINNEST_HAIRLINE).sum() > MOST_UNSOUND:
                break
            stem *= step
        ends.append(stem)
    return ends[0], ends[1]


def _italic(roman: Member, members: Sequence[Member]) -> int:
    """For a serif, the italic school with the most superfamilies in common, and the most like contrast and labels."""
    number = next(index for index, member in enumerate(members) if member is roman)
    if roman.company.members[0].build != (False, False, True):
        return number

    def traits(member: Member) -> Floats:
        own = proportions_at(member.school, roman.school.home_stem)
        return np.append(
            3 * np.log(max(own.hairline, 5)),
            member.company.shares @ _labels(list(CHARACTER_LABELS), member.company.members),
        )

    def kinship(index: int) -> float:
        ours, theirs = ({one.superfamily for one in member.company.members} for member in (roman, members[index]))
        return 0.15 * len(ours & theirs) - float(np.linalg.norm(traits(roman) - traits(members[index])))

    italics = [index for index, member in enumerate(members) if member.company.members[0].build == (True, False, True)]
    return max(italics, key=kinship, default=number)


def _favour(chooser: Chooser, codes: Floats, chances: Floats, weights: Floats) -> Floats:
    """Without it, a few schools near the average would draw most fonts."""
    scores = np.array(
        [chooser.scores(code, own, chooser.wanted(code)) for code, own in zip(codes, chances, strict=True)]
    )
    drawn = np.isfinite(scores).any(1)
    favour, scores, weights = np.zeros(scores.shape[1]), scores[drawn], weights[drawn]
    for _ in range(BALANCING_ROUNDS if drawn.any() else 0):
        chosen = np.exp(3 * (scores + favour - (scores + favour).max(1, keepdims=True)))
        load = weights @ (chosen / chosen.sum(1, keepdims=True))
        favour = np.clip(favour - 0.15 * np.log(load / load.mean() + 1e-3), -MOST_FAVOUR, MOST_FAVOUR)
    return favour
