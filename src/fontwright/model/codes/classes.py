"""Keeping the class that a prompt names, such as serif, beside any other label.

Some labels belong to one class in the corpus: every `easy-reading` font is a sans. Beside another class they are
weakened, just as far as it takes for the generator to give that class.

The classifier alone is too sure of a code that lies between two classes. So a code must also have come far enough
along the line from each rival's mean to the class's own, as measured by Fisher's discriminant.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import permutations

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.model import networks
from fontwright.model.weights import Weights
from fontwright.prompts.weighing import CLASSES, INSISTED_FROM, MOODS_OF_SCRIPTS, PITCH, SLAB

INSISTENCE = (1.0, 1.2, 1.4)  # weights of the class that are tried before another label gives way
YIELDING = 0.15  # weight that a label gives up at each step
LOGITS_BETWEEN_MEANS = 20.0  # puts the discriminant on the classifier's scale


class Demand:
    """The classes that a font of those labels must have. `sample` gives the generator's codes for any labels."""

    def __init__(
        self,
        weights: Weights,
        labels: Mapping[str, float],
        classes: Sequence[str],
        sample: Callable[[Mapping[str, float]], Floats],
    ) -> None:
        self._weights, self._labels, self._sample = weights, labels, sample
        self._ranking, known = weights.description.ranking, weights.description.labels
        self._classes = [named for named in classes if named in known]
        heads = [side[0] for side in CLASSES if side[0] in known]
        self._accepted = [named for named in self._classes if named in heads]
        if (
            self._accepted == ["serif"]
            and SLAB[0] in known
            and any(labels.get(one, 0) >= INSISTED_FROM for one in SLAB)
        ):
            self._accepted.append(SLAB[0])  # a slab is a serif too: "western serif"
        self._rivals = [head for head in heads if self._accepted and head not in self._accepted]
        # A narrow slab is compared with narrow fonts, or being narrow would count against it.
        build = {
            label: labels[label] for label in (*self._ranking.matters_of_degree, "italic", PITCH) if label in labels
        }
        self._lines = _lines({head: sample(build | {head: 1.0}) for head in heads}) if self._rivals else {}

    def margins(self, codes: Floats) -> Floats:
        """In logits, how plainly each code has the classes and lacks their rivals. Below zero it will not do."""
        logits = dict(zip(self._weights.description.labels, networks.label_logits(self._weights, codes).T, strict=True))

        def having(named: str) -> Floats:
            lines, reach = (
                (self._lines[rival, named] for rival in self._rivals),
                self._ranking.class_reach.get(named, 0),
            )
            along = (LOGITS_BETWEEN_MEANS * ((codes - start) @ slope - reach) for start, slope in lines)
            least: Floats = np.min([logits[named], *along], 0)
            return least

        margins = [np.full(len(codes), np.inf), *(-logits[rival] for rival in self._rivals)]
        margins += [np.max([having(named) for named in self._accepted], 0)] if self._accepted else []
        margins += [logits[PITCH]] if PITCH in self._classes else []
        least: Floats = np.min(margins, 0)
        return least

    def yielded(self) -> dict[str, float]:
        """The labels, changed as little as will give the classes. If nothing will, they are unchanged."""
        labels = dict(self._labels)
        if not self._classes or self._usual_margin(labels) >= 0:
            return labels
        # What the other labels imply of rival classes goes first, and the class is asked for more strongly.
        kept = {label: -1.0 for side in CLASSES if side[0] in self._rivals for label in side} | labels
        for weight in INSISTENCE:
            kept |= {named: max(weight, labels.get(named, 0)) for named in self._classes}
            if self._usual_margin(kept) >= 0:
                break
        own = {*self._classes, *(label for side in CLASSES if side[0] in self._classes for label in side)}
        own.difference_update(MOODS_OF_SCRIPTS)
        while self._usual_margin(kept) < 0:
            if not (others := [label for label, weight in kept.items() if weight > 0 and label not in own]):
                return labels
            culprit = max(others, key=lambda label: self._usual_margin(kept | {label: 0.0}))
            kept[culprit] = max(round(kept[culprit] - YIELDING, 3), 0.0)
        return kept

    def _usual_margin(self, labels: Mapping[str, float]) -> float:
        return float(np.quantile(self.margins(self._sample(labels)), 1 - self._ranking.class_share))


def _lines(samples: Mapping[str, Floats]) -> dict[tuple[str, str], tuple[Floats, Floats]]:
    """For each two classes: (code - start) @ slope is 0 at the first's mean, and 1 at the second's."""
    means = np.array([codes.mean(0) for codes in samples.values()])
    spread = np.concatenate([codes - mean for codes, mean in zip(samples.values(), means, strict=True)])
    scatter = spread.T @ spread / len(spread)
    whitened = np.linalg.solve(scatter + (scatter.diagonal().mean() + 1e-6) * np.eye(len(scatter)), means.T).T
    lines = {}
    for (first, start, white_start), (second, end, white_end) in permutations(
        zip(samples, means, whitened, strict=True), 2
    ):
        slope = white_end - white_start
        lines[first, second] = start, slope / max(float((end - start) @ slope), 1e-6)
    return lines
