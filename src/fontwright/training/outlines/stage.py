"""The outline decoder's stage of a training run. Each school is a checkpoint."""

from collections.abc import Collection, Generator, Iterator, Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path

import numpy as np

from fontwright.errors import FontwrightError
from fontwright.model.describing import check_describes, describer
from fontwright.model.describing.describer import Arrays
from fontwright.model.model import Model
from fontwright.model.outlines import has_outlines
from fontwright.model.outlines.choosing import PREFIX, Chooser
from fontwright.model.outlines.school import packed, unpacked
from fontwright.model.weights import write_weights
from fontwright.training.checkpoint import kept
from fontwright.training.corpus.packed import Corpus
from fontwright.training.describing.fitting import Sample, sample_of
from fontwright.training.folder import Progress, claim
from fontwright.training.outlines.averaging import learn_school
from fontwright.training.outlines.grouping import FEWEST, Company, companies
from fontwright.training.outlines.letters.looks import Looks
from fontwright.training.outlines.merits import judged_merits
from fontwright.training.outlines.placing import Member, fit_chooser
from fontwright.training.outlines.series import DISPLAY_LABELS, Series, text_series
from fontwright.training.provenance import with_families_of, withholding

MOST_BYTES = 20_000_000  # of schools in a model
WORST_FAULT = 1.5  # of a school's mean letter


def train_outlines(
    corpus: Corpus, describing: Arrays, labels: Sequence[str], folder: Path, schools: int, rare: Collection[str] = ()
) -> Generator[Progress, None, dict[str, np.ndarray]]:
    """The decoder's arrays, for a model with that describer and labels; none if there are too few text faces.

    `rare` are the labels that a school must be known to have before it draws a font with one.
    """
    if corpus.curves is None or not schools:
        return {}
    sample = sample_of(corpus, np.flatnonzero(~corpus.test))
    series = series_of(corpus, describing, sample)
    if len({one.superfamily for one in series}) < FEWEST:
        return {}
    looks, members, arrays = Looks(corpus.curves), list[Member](), dict[str, np.ndarray]()
    chosen = companies(corpus.curves, looks, series, schools, judged_merits())
    for number, company in enumerate(chosen):
        stored = stored_school(corpus, looks, company, folder)
        if stored and sum(map(len, arrays.values())) + len(stored["school"]) < MOST_BYTES:
            arrays[f"{PREFIX}school.{len(members)}"] = stored["school"]
            members.append(Member(company, unpacked(stored["school"]), stored["mixes"]))
        yield Progress("outlines", number + 1, len(chosen), f"{len(members)} schools")
    codes = {
        int(font): describer.code(describing, one) for font, one in zip(sample.fonts, sample.features, strict=True)
    }
    if not members:
        return {}
    return arrays | fit_chooser(corpus, series, codes, members).relabelled(corpus.label_names, labels, rare).arrays()


def series_of(corpus: Corpus, describing: Arrays, sample: Sample) -> list[Series]:
    points = [describer.point(describing, one, describer.view_of(describing, one)) for one in sample.features]
    return text_series(corpus, sample.fonts, np.array(points))


def stored_school(corpus: Corpus, looks: Looks, company: Company, folder: Path) -> dict[str, np.ndarray]:
    """The arrays of its checkpoint, which is learned unless the run's folder has it. Empty if it makes no school."""
    digest = sha256("\n".join(company.names).encode()).hexdigest()[:12]
    stored = kept(folder / "schools" / f"{digest}.safetensors", partial(_learned, corpus, looks, company))
    return stored if stored and stored["faults"].mean() < WORST_FAULT else {}


def add_outlines(
    model: Model, corpus: Corpus, path: Path, schools: int, withheld: Collection[str] = ()
) -> Iterator[Progress]:
    """Write the model with a new outline decoder in place of any that it has. The run's folder is that of `path`."""
    check_describes(model)
    if corpus.curves is None:
        raise FontwrightError("This corpus has no outlines. Pack it again, from font files.")
    old = withholding(model.description, withheld)
    claim(path.parent, corpus, {"outlines_for": old.id, "schools": schools})
    rare = DISPLAY_LABELS.union(np.array(old.labels)[model.relations.conspicuous > 0].tolist())
    if not (learned := (yield from train_outlines(corpus, model.weights, old.labels, path.parent, schools, rare))):
        raise FontwrightError(
            f"The corpus has no {FEWEST} superfamilies of text faces that are alike enough to average."
        )
    arrays = {name: array for name, array in model.weights.arrays().items() if not name.startswith(PREFIX)}
    write_weights(path, arrays | learned, with_families_of(old, corpus))


def carried_outlines(model: Model, labels: Sequence[str], taught: Sequence[str]) -> dict[str, np.ndarray]:
    """A model's outline decoder for one that is taught new labels, whose fonts only the field decoder learns."""
    if not has_outlines(model.weights):
        return {}
    own = ["" if label in taught else label for label in model.description.labels]
    return (
        model.weights.arrays(PREFIX)
        | Chooser.of(model.weights, model.code_size).relabelled(own, labels, taught).arrays()
    )


def _learned(corpus: Corpus, looks: Looks, company: Company) -> dict[str, np.ndarray]:
    assert corpus.curves is not None
    learned = learn_school(corpus.curves, looks, corpus.word_space, company)
    return learned._asdict() | {"school": packed(learned.school)} if learned else {}
