import numpy as np
import pytest
import torch
from scipy import linalg, stats
from sklearn.metrics import average_precision_score

from fontwright.training.evaluation import inception
from fontwright.training.evaluation.classifier import label_scores, train_classifier
from fontwright.training.evaluation.metrics import average_precisions, block_order, frechet_distance, nearest_distances
from fontwright.training.evaluation.table import interval

CPU = torch.device("cpu")


def test_frechet_distance_in_one_dimension_is_the_gaps_in_mean_and_deviation():
    assert frechet_distance(np.array([[-1.0], [0], [1]]), np.array([[1.0], [4], [7]])) == pytest.approx(4**2 + 2**2)


@pytest.mark.filterwarnings("ignore:Matrix is (singular|ill)")
@pytest.mark.parametrize("rows", [5, 200])
def test_frechet_distance_agrees_with_scipys_matrix_root(rows):
    random = np.random.default_rng(0)
    first, second = random.normal(size=(rows, 8)) @ random.normal(size=(8, 8)), random.normal(1, 2, (rows + 1, 8))
    a, b = np.cov(first.T), np.cov(second.T)
    expected = np.square(first.mean(0) - second.mean(0)).sum() + np.trace(a + b - 2 * linalg.sqrtm(a @ b).real)
    assert frechet_distance(first, second) == pytest.approx(expected, rel=1e-5)


def test_average_precision_of_the_papers_example_and_of_one_by_hand():
    labels = np.zeros((17_202, 3), bool)
    labels[99, 0] = labels[[0, 2, 5], 1] = True
    found = average_precisions(-np.arange(17_202.0)[:, None].repeat(3, 1), labels)
    assert found == pytest.approx([0.01, (1 / 1 + 2 / 3 + 3 / 6) / 3, np.nan], nan_ok=True)


def test_average_precision_agrees_with_scikit_learn_where_scores_tie():
    random = np.random.default_rng(0)
    scores, labels = random.integers(6, size=(50, 4)).astype(float), random.random((50, 4)) < 0.3
    assert average_precisions(scores, labels) == pytest.approx(average_precision_score(labels, scores, average=None))


def test_a_copy_has_no_novelty():
    others = np.array([[0, 0, 0, 0], [1, 1, 1, 1.0]])
    assert nearest_distances(np.array([[1, 1, 1, 1], [1, 0, 0, 0.0]]), others) == pytest.approx([0, 0.5])


def test_biclustering_gathers_scattered_blocks():
    groups = np.random.default_rng(0).permutation(np.arange(20) % 5)
    order = block_order(np.where(groups[:, None] == groups, 0.9, -0.2))
    assert np.count_nonzero(np.diff(groups[order])) == 4


def test_the_interval_is_that_of_a_paired_t_test():
    ours, theirs = np.array([3.0, 5, 4, 9]), np.array([1.0, 5, 2, 4])
    mean, margin = interval(list(ours - theirs))
    assert (mean - margin, mean + margin) == pytest.approx(tuple(stats.ttest_rel(ours, theirs).confidence_interval()))


def test_inception_gives_the_features_that_timm_does():
    """The expected values are timm 1.0.32's, for the same weights and picture."""
    ink = torch.zeros(1, 299, 299)
    ink[:, 50:250, 60:100] = ink[:, 210:250, 60:230] = 1
    found = inception.features(ink, 299)[0]
    assert found[::256].tolist() == pytest.approx(
        [0.0112, 0.0422, 0.0283, 0.053, 0.0144, 0.194, 0.0647, 0.4427], abs=2e-4
    )
    assert float(found.sum()) == pytest.approx(386.92, abs=0.02)


def bars(widths):
    return np.uint8(255) * (np.abs(np.arange(64) - 32) < widths[:, None, None, None]) * np.ones((2, 64, 1), np.uint8)


def test_the_small_classifier_learns_to_rank_by_weight():
    widths = np.arange(2, 26, 2)
    network = train_classifier("small", bars(widths), widths[:, None] > 13, 40, 8, CPU)
    assert average_precisions(label_scores(network, bars(widths + 1)), widths[:, None] > 13) == [1]


def test_the_papers_classifier_is_a_resnet_50():
    network = train_classifier("resnet-50", bars(np.array([4, 20])), np.eye(2, dtype=bool), 2, 1, CPU)
    kernels = [layer for layer in network.modules() if isinstance(layer, torch.nn.Conv2d)]
    assert len(kernels) == 49 + 4  # and the shortcuts
    assert np.isfinite(label_scores(network, bars(np.array([4])))).all()
