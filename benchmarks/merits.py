"""Has blind judges rate schools, and updates the table of merits by which training chooses among them.

    python benchmarks/merits.py sheets CORPUS FONTS RUN FOLDER [--rounds N] [--seed N]
    python benchmarks/merits.py table FOLDER [FOLDER ...]

RUN is the folder of `train CORPUS --outlines-for`, finished with the present table. `sheets` shuffles lines of its
schools among training fonts, and takes most often those that fonts are drawn from. Each numbered folder in FOLDER is
one round. Its judge sees nothing else, and writes `answer.txt` there: a row for each line, with its number and the
chance from 0 to 100 that it is generated. `table` adds those verdicts to the table, so give it each FOLDER once.
Neither the words, the prompts nor the real fonts are those of `blind.py`.
"""

import argparse
import csv
import json
import re
from pathlib import Path

import numpy as np
from blind import write_sheets
from scipy.special import softmax
from scipy.stats import rankdata

from fontwright.fontfile import FontInfo, build_font
from fontwright.generation import recipe_for
from fontwright.generation.styling import style_of
from fontwright.glyphs.glyphset import Pen
from fontwright.glyphs.outline import Outlines
from fontwright.model.model import load_model
from fontwright.model.networks import impressions
from fontwright.model.outlines.choosing import Chooser
from fontwright.model.outlines.cutting import Cut, cut_glyphs, proportions_at
from fontwright.model.outlines.school import unpacked
from fontwright.model.outlines.spacing import kept_apart
from fontwright.sources.source import read_sfnt
from fontwright.training.corpus.packed import read_corpus
from fontwright.training.describing.fitting import sample_of
from fontwright.training.outlines.grouping import companies
from fontwright.training.outlines.letters.looks import Looks
from fontwright.training.outlines.merits import BETWEEN_NAMES, TABLE, judged_merits
from fontwright.training.outlines.placing import slant_of
from fontwright.training.outlines.stage import series_of, stored_school
from fontwright.training.settings import SCHOOLS

TEXTS = (
    *("Quest & Glory 27", "Mighty Wasp & 83", "Rye & Quark 1956", "Bag & Skyway 49"),
    *("Queen & Jay 360", "Swift Elk & Rug 52", "Valley & Dock 75", "Quizzing & Spy 64"),
)
LINES, GENERATED = 72, 54  # in a round
PROMPTS = 800
BOLDEST = 170.0  # units of stem, unless the school's own is more
# Variances of a line's rank, over that of the judge's error: for its members, for its school itself, and for its round.
MEMBERS, SCHOOL, ROUND = 0.43, 0.12, 0.07
EARLIER = 0.4  # the weight of a line judged before, whose school has since been learned again


def usual_font(series, random):
    """Its place. A regular is likelier than the other weights."""
    return random.choice([*range(len(series.fonts)), series.middle, series.middle])


def generated_line(corpus, company, stored, text, random):
    """Its key and its font. None if the school lacks a glyph of the text."""
    school, member = unpacked(stored["school"]).with_shapes(()), random.choice(company.members)
    stems = school.proportions[0, 0], min(school.proportions[-1, 0], max(BOLDEST, school.home_stem))
    own = proportions_at(school, np.clip(member.proportions[usual_font(member, random)].stem, *stems))
    angle, slant = random.uniform(0, 2 * np.pi), slant_of(corpus, company)
    glyphs = cut_glyphs(
        school, Cut(own.stem, 1, own.x_height, own.ascender, own.descender, (np.cos(angle), np.sin(angle)))
    )
    if not {*text} <= glyphs.keys():
        return None
    glyphs = glyphs if slant else kept_apart(glyphs)
    font = build_font(Outlines(glyphs, glyphs.pop(" ").advance, slant, Pen.RULED, bool(slant)), FontInfo("A", ""), text)
    return {"members": company.names, "class": class_of(company), "stem": own.stem}, font.to_bytes()


def class_of(company):
    slab = company.shares @ ["slab" in one.labels for one in company.members] > 0.45
    return f"{company.members[0].build}{' slab' * bool(slab)}"


def chances_of_use(model, series, random):
    """For each school: about how often the labels of a training family lead to it or to a near rival."""
    chooser, offered, use = Chooser.of(model.weights, model.code_size), set(model.description.offered), 0
    for at in random.integers(len(series), size=PROMPTS):
        code = style_of(recipe_for(sorted(series[at].labels & offered), int(random.integers(1_000_000)), model)).code
        chances = np.array([*impressions(model.weights, code).values()])
        if np.isfinite(scores := chooser.scores(code, chances, chooser.wanted(code))).any():
            use += softmax(scores)
    return use / use.sum()


def write_rounds(given):
    corpus, random = read_corpus(given.corpus), np.random.default_rng(given.seed)
    model = load_model(given.run / "model.safetensors")
    series = series_of(corpus, model.weights, sample_of(corpus, np.flatnonzero(~corpus.test)))
    looks, keys, use = Looks(corpus.curves), [], chances_of_use(model, series, random)
    chosen = companies(corpus.curves, looks, series, SCHOOLS, judged_merits())
    learned = [(company, stored) for company in chosen if (stored := stored_school(corpus, looks, company, given.run))]
    for _ in range(given.rounds):
        part = random.choice(len(use), GENERATED, replace=False, p=use)
        texts = zip(part, random.choice(TEXTS, len(part)).tolist(), strict=True)
        lines = [(*line, text) for at, text in texts if (line := generated_line(corpus, *learned[at], text, random))]
        while len(lines) < LINES:
            font, text = (real := random.choice(series)).fonts[usual_font(real, random)], str(random.choice(TEXTS))
            if all(corpus.curves.has(font, key) for key in text.replace(" ", "")):
                lines.append((None, read_sfnt(given.fonts / corpus.files[font]), text))
        lines = [lines[index] for index in random.permutation(LINES)]
        keys.append([key for key, _, _ in lines])
        write_sheets(given.folder / str(len(keys)), [line[1:] for line in lines])
    (given.folder / "keys.json").write_text(json.dumps(keys))


def verdicts_in(folder):
    """For each generated line: its key, its round, and the share of that round's lines that were more suspected."""
    for number, keys in enumerate(json.loads((folder / "keys.json").read_text()), 1):
        answer = folder / str(number) / "answer.txt"
        chances = {int(line): int(one) for line, one in re.findall(r"(?m)^\s*(\d+)\D+(\d+)", answer.read_text())}
        ranks = (rankdata([-chances[line] for line in range(1, LINES + 1)]) - 1) / (LINES - 1)
        yield from (key | {"round": str(answer), "rank": rank} for key, rank in zip(keys, ranks, strict=True) if key)


def merits(verdicts, before):
    """By members: the lines judged, and the merit. `before` has the same, without these verdicts.

    A ridge regression, so schools with like members share verdicts. The lines judged before stiffen its penalty.
    """

    def indicators(values):
        names, places = np.unique(values, return_inverse=True)
        return np.eye(len(names))[places]

    judged = [BETWEEN_NAMES.join(one["members"]) for one in verdicts]
    schools = sorted({*before, *judged})
    of_school = (np.array(judged)[:, None] == schools).astype(float)
    lines, known = np.array([before.get(school, (0, 0.0)) for school in schools]).T
    members = [school.split(BETWEEN_NAMES) for school in schools]
    everyone = sorted({name for names in members for name in names})
    belongs = np.array([np.isin(everyone, names) / np.sqrt(len(names)) for names in members])
    traits = np.hstack([np.sqrt(MEMBERS) * belongs, np.sqrt(SCHOOL) * np.eye(len(schools))])
    rounds, classes = (indicators([one[name] for one in verdicts]) for name in ("round", "class"))
    stems = np.log([[one["stem"] / 100] for one in verdicts])
    inputs = np.hstack([of_school @ traits, np.sqrt(ROUND) * rounds, classes, stems])
    penalty, count = np.eye(inputs.shape[1]), traits.shape[1]
    penalty[:count, :count] += EARLIER * traits.T * lines @ traits
    surprises = np.array([one["rank"] for one in verdicts]) - of_school @ known
    effects = np.linalg.solve(inputs.T @ inputs + penalty, inputs.T @ (surprises - surprises.mean()))
    return zip(schools, (lines + of_school.sum(0)).astype(int), known + traits @ effects[:count], strict=True)


def write_table(verdicts):
    with TABLE.open(encoding="utf-8", newline="") as file:
        before = {row["members"]: (int(row["lines"]), float(row["merit"])) for row in csv.DictReader(file)}
    rows = [(members, lines, f"{merit:z.2f}") for members, lines, merit in merits(verdicts, before)]
    with TABLE.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([("members", "lines", "merit"), *rows])


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    commands = parser.add_subparsers(dest="command", required=True)
    sheets = commands.add_parser("sheets")
    for name in ("corpus", "fonts", "run", "folder"):
        sheets.add_argument(name, type=Path)
    for name, default in (("--rounds", 24), ("--seed", 0)):
        sheets.add_argument(name, type=int, default=default)
    commands.add_parser("table").add_argument("folders", type=Path, nargs="+")
    given = parser.parse_args()
    if given.command == "sheets":
        write_rounds(given)
    else:
        write_table([verdict for folder in given.folders for verdict in verdicts_in(folder)])
