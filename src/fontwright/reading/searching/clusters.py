"""The paper's OPTICS clusters of trials (section 4.2).

Speed is one of the clustering axes, so clusters differ in speed even when the font has no effect. They describe the
trials, and are no evidence of a gain.
"""

from dataclasses import dataclass

import numpy as np
from sklearn.cluster import OPTICS

from fontwright.reading.searching.optimiser import Observations
from fontwright.reading.searching.region import Array

PAPER_UNITS = 13.0  # the side of the cube in the paper's font space
MIN_TRIALS = 5


@dataclass(frozen=True)
class Cluster:
    points: Array  # (members, dimensions)
    speeds: Array  # (members,) words per minute

    @property
    def centroid(self) -> Array:
        centroid: Array = self.points.mean(axis=0)
        return centroid

    @property
    def speed(self) -> float:
        return float(self.speeds.mean())


def find_clusters(seen: Observations) -> list[Cluster]:
    """Clusters of the readable trials, by position in the paper's units and words per minute. Fastest first."""
    points, speeds = seen.points[seen.readable], seen.speeds[seen.readable]
    if len(speeds) < MIN_TRIALS:
        return []
    with np.errstate(divide="ignore", invalid="ignore"):  # identical trials are at reachability 0
        labels = OPTICS(min_samples=MIN_TRIALS).fit_predict(np.column_stack([points * PAPER_UNITS, speeds]))
    clusters = [Cluster(points[labels == label], speeds[labels == label]) for label in range(labels.max() + 1)]
    return sorted(clusters, key=lambda cluster: -cluster.speed)
