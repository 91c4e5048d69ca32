"""The plot of a cross-validation."""

import io

import numpy as np
from matplotlib.figure import Figure

from fontwright.files import Kind
from fontwright.spaces.learned.factorise import RankErrors

PLOT_FORMATS = ("png", "svg", "pdf")
TITLE = "The rank of a font space"
PLOT_FILE = Kind("a plot from `space fit`", b".*" + TITLE.encode())


def plot_ranks(errors: RankErrors, rank: int, file_format: str = "png") -> bytes:
    figure = Figure(figsize=(6, 3.6), dpi=150, layout="constrained")
    plot = figure.subplots()
    ranks = np.arange(1, len(errors.held_out) + 1)
    for label, values, marker in (("held-out blocks", errors.held_out, "o"), ("fitted blocks", errors.fitted, "s")):
        standard_error = values.std(axis=1, ddof=1) / np.sqrt(values.shape[1])
        plot.errorbar(ranks, values.mean(axis=1), standard_error, marker=marker, capsize=3, label=label)
    plot.axvline(rank, color="0.5", linestyle=":", label=f"rank {rank}, used")
    plot.set(xticks=ranks, xlabel="Components", ylabel="Root mean square error (font units)")
    plot.set_title(f"Mean and standard error over {errors.held_out.shape[1]} Wold holdouts", fontsize="medium")
    plot.spines[["top", "right"]].set_visible(False)
    plot.legend(frameon=False)
    stored = io.BytesIO()
    figure.savefig(stored, format=file_format, metadata={"Title": TITLE})
    return stored.getvalue()
