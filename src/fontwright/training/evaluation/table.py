"""The paper's Table I, with models that differ only in their seed in one row, and the effects of CMLE and ILSC."""

from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy import stats

from fontwright.model.weights import SHIPPED
from fontwright.training.evaluation.bench import Measures
from fontwright.training.evaluation.measuring import Evaluation
from fontwright.training.evaluation.subjects import Trained
from fontwright.training.gan.methods import METHODS, choose_method


@dataclass(frozen=True)
class Column:
    key: str
    title: str
    decimals: int
    better: int  # 1 if more is better, -1 if less is, and 0 if neither


COLUMNS = (
    Column("fid", "FID", 1, -1),
    Column("intra_fid", "Intra-FID", 1, -1),
    Column("map_train", "mAP-train", 1, 1),
    Column("map_test", "mAP-test", 1, 1),
    Column("sparse", "Sparse", 1, 1),
    Column("read", "Read %", 1, 1),
    Column("broken", "Broken %", 1, -1),
    Column("novelty", "Novelty", 3, 0),
)
_BOTH, _NO_CMLE, _NO_ILSC, _NEITHER = (choose_method("full", c, i).title for i in (True, False) for c in (True, False))
_ORDER = [*(method.title for method in METHODS.values() if not method.cmle), _NEITHER, _NO_CMLE, _NO_ILSC, _BOTH]
# Each method, and the one that lacks only this part of it.
_WITHOUT = {"CMLE": {_BOTH: _NO_CMLE, _NO_ILSC: _NEITHER}, "ILSC": {_BOTH: _NO_ILSC, _NO_CMLE: _NEITHER}}


@dataclass(frozen=True)
class Kind:
    """All that is known of a model but its seed."""

    run: Path
    steps: int
    removed: float
    method: str


@dataclass(frozen=True)
class Row:
    name: str
    measures: list[Measures]  # one for each seed
    models: list[Trained]  # none for real fonts
    removed: float = 0.0

    def values(self, key: str) -> np.ndarray:
        return np.array([measures[key] for measures in self.measures if key in measures])


@dataclass(frozen=True)
class Effect:
    name: str
    pairs: int
    intervals: dict[str, tuple[float, float]]  # by column: the mean gain with the part, and its 95 % margin


def rows_of(evaluation: Evaluation) -> list[Row]:
    kinds, measures = _kinds(evaluation), evaluation.measures
    rows = [
        Row(_name(kind, kinds), [measures[model.key] for model in models], models, kind.removed)
        for kind, models in kinds.items()
    ]
    return [Row("Real fonts", [measures["real"]], []), *rows, Row("Shuffled labels", [measures["shuffled"]], [])]


def effects_of(evaluation: Evaluation) -> list[Effect]:
    """From pairs of models with one seed that differ in the one part. No model is in two pairs of an effect."""
    kinds, effects = _kinds(evaluation), []
    for part, lacking in _WITHOUT.items():
        pairs: dict[Kind, list[tuple[Measures, Measures]]] = defaultdict(list)
        for kind in (kind for kind in kinds if kind.method in lacking):
            others = {_seed(model): model for model in kinds.get(replace(kind, method=lacking[kind.method]), ())}
            pairs[replace(kind, method=part)] += [
                (evaluation.measures[model.key], evaluation.measures[other.key])
                for model in kinds[kind]
                if (other := others.get(_seed(model)))
            ]
        for kind, found in pairs.items():
            if len(found) > 1:
                keys = [column.key for column in COLUMNS if column.key in found[0][0]]
                gains = {key: interval([ours[key] - theirs[key] for ours, theirs in found]) for key in keys}
                effects.append(Effect(_name(kind, kinds), len(found), gains))
    return effects


def interval(differences: list[float]) -> tuple[float, float]:
    """The mean, and half the width of Student's 95 % interval."""
    return float(np.mean(differences)), float(stats.t.ppf(0.975, len(differences) - 1) * stats.sem(differences))


def _kinds(evaluation: Evaluation) -> dict[Kind, list[Trained]]:
    kinds: dict[Kind, list[Trained]] = defaultdict(list)
    for model in sorted(evaluation.models, key=_seed):
        training = model.description.training
        method = training.get("method", model.path.stem)
        kinds[Kind(model.path.resolve().parent, training.get("steps", 0), training.get("removed", 0), method)] += [
            model
        ]
    runs = list(dict.fromkeys(model.path.resolve().parent for model in evaluation.models))

    def place(kind: Kind) -> tuple[int, float, int]:
        return runs.index(kind.run), kind.removed, [*_ORDER, kind.method].index(kind.method)

    return {kind: kinds[kind] for kind in sorted(kinds, key=place)}


def _seed(model: Trained) -> int:
    return int(model.description.training.get("seed", 0))


def _name(kind: Kind, kinds: dict[Kind, list[Trained]]) -> str:
    run = "shipped" if kind.run == SHIPPED.resolve().parent else kind.run.name
    prefix = f"{run}: " * (len({other.run for other in kinds}) > 1)
    return prefix + kind.method + f", {100 * kind.removed:g} % removed" * bool(kind.removed)
