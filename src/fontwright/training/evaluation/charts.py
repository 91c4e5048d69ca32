"""The paper's Figures 3, 4, 5 and A5, as PNG files."""

import io
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure

from fontwright.model.model import Model
from fontwright.training.evaluation.bench import REMOVED_SHARES
from fontwright.training.evaluation.measuring import Evaluation
from fontwright.training.evaluation.metrics import block_order
from fontwright.training.evaluation.subjects import RealFonts, Trained
from fontwright.training.evaluation.table import Row
from fontwright.training.pictures import SAMPLE_CAPITALS

DOTS_PER_INCH = 110
NAMED_UP_TO = 80  # labels along an axis
SHEET_LABELS, SHEET_FONTS = 12, 3


def correlations(model: Trained) -> bytes | None:
    """Figure 3. A model without a classifier has none."""
    if not (found := Model(model.path).correlations()):
        return None
    labels, matrix = found
    order = block_order(matrix)
    names = [_plain(labels[label]) for label in order]
    axes = (figure := _figure(8, 7)).subplots()
    figure.colorbar(axes.imshow(matrix[np.ix_(order, order)], "RdBu_r", vmin=-1, vmax=1), shrink=0.6)
    axes.set_xticks(range(len(names)), names, rotation=90)
    axes.set_yticks(range(len(names)), names)
    return _png(figure)


def removal(rows: Sequence[Row]) -> bytes:
    """Figure 4. A band is one standard deviation over the seeds."""
    axes, shares = (figure := _figure(9, 4.5)).subplots(), 100 * np.array(REMOVED_SHARES)
    lines = []
    for number, row in enumerate(rows):
        values = row.values("removal")
        mean, spread = values.mean(0), values.std(0, ddof=len(values) > 1)
        lines += axes.plot(shares, mean, marker="osD^v"[number % 5], linestyle=("-", "--", ":")[number // 10 % 3])
        axes.fill_between(shares, mean - spread, mean + spread, color=lines[-1].get_color(), alpha=0.12, linewidth=0)
    axes.set(xlabel="Labels removed from the condition, %", ylabel="mAP-test, %", xticks=shares)
    figure.legend(lines, [_plain(row.name) for row in rows], loc="outside right center", frameon=False)
    return _png(figure)


def precision_by_frequency(row: Row, frequencies: Mapping[str, int]) -> bytes:
    """Figure A5."""
    labels = sorted(row.measures[0]["by_label"], key=lambda label: -frequencies[label])
    precisions = np.mean([[measures["by_label"][label] for label in labels] for measures in row.measures], 0)
    above, below = (figure := _figure(10, 6)).subplots(2, sharex=True, height_ratios=(1, 2))
    above.bar(range(len(labels)), [frequencies[label] for label in labels], color="grey")
    above.set(ylabel="Training fonts")
    below.plot(precisions, ".", label=("AP-train", "AP-test"))
    below.set(ylabel="AP, %", ylim=(0, 102), xlabel="Labels, from the commonest")
    below.legend(frameon=False)
    if len(labels) <= NAMED_UP_TO:
        below.set_xticks(range(len(labels)), map(_plain, labels), rotation=90, fontsize=8)
    return _png(figure)


def samples(evaluation: Evaluation, row: Row) -> bytes:
    """Figure 5: the first draws for single labels, spread from the commonest down. Real fonts are drawn by lot."""
    corpus, counts = evaluation.corpus, evaluation.corpus.labels[~evaluation.corpus.test].sum(0)
    common = np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts), 4 * SHEET_LABELS)]
    shown = common[:: -(-len(common) // SHEET_LABELS)]
    random, asked = np.random.default_rng(0), shown.repeat(SHEET_FONTS)
    fonts = np.array([random.choice(np.flatnonzero(corpus.labels[:, label])) for label in asked])
    subject = row.models[0] if row.models else RealFonts(corpus)
    ink = subject.pictures(fonts, asked[:, None] == np.arange(len(counts)), SAMPLE_CAPITALS)
    spaced = np.pad(ink, ((0, 0), (0, 1), (0, 0), (0, 0))).reshape(len(shown), -1, *ink.shape[2:])
    page = spaced.swapaxes(1, 2).reshape(len(shown) * ink.shape[2], -1)
    axes = (figure := _figure(15, 0.2 + 0.47 * len(shown))).subplots()
    axes.imshow(page, "gray_r", vmin=0, vmax=255)
    axes.set_yticks((np.arange(len(shown)) + 0.5) * ink.shape[2], [_plain(corpus.label_names[n]) for n in shown])
    axes.tick_params(left=False, bottom=False, labelbottom=False)
    axes.set_frame_on(False)
    return _png(figure)


def _figure(width: float, height: float) -> Figure:
    return Figure((width, height), DOTS_PER_INCH, layout="constrained")


def _plain(text: str) -> str:
    """Matplotlib reads what stands between dollar signs as a formula."""
    return text.replace("$", r"\$")


def _png(figure: Figure) -> bytes:
    figure.savefig(file := io.BytesIO(), format="png")
    return file.getvalue()
