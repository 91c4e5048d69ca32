"""How much an evaluation draws and trains, and the presets."""

from dataclasses import dataclass

from fontwright.model.decoding.bitmaps import CAPITALS
from fontwright.training.pictures import SAMPLE_CAPITALS


@dataclass(frozen=True)
class EvaluationSettings:
    letters: str
    tiles: int  # letters along each side of a picture that Inception sees
    inception_size: int  # pixels
    fid_fonts: int
    test_fonts: int  # for mAP-test
    removal_fonts: int  # for each point of Figure 4, and for novelty
    train_fonts: int  # for mAP-train
    read_fonts: int
    classifier: str
    classifier_steps: int  # for mAP-train
    judge_steps: int  # for mAP-test, whose classifier is trained once, on every real training font
    batch: int  # fonts


PRESETS = {
    "cpu": EvaluationSettings(SAMPLE_CAPITALS, 3, 128, 250, 700, 250, 1000, 16, "small", 400, 4000, 32),
    "paper": EvaluationSettings(CAPITALS, 1, 299, 5000, 5000, 5000, 20_000, 200, "resnet-50", 20_000, 20_000, 128),
}
