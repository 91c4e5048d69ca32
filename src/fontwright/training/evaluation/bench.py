"""The measurements. What they need of the real fonts is worked out once, when it is first asked for."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import torch
from torch import nn

from fontwright.fontfile import FontInfo, build_font
from fontwright.fontfile.legibility import legibility
from fontwright.fontfile.soundness import broken_glyphs
from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Outlines
from fontwright.model.decoding.bitmaps import CAPITALS, PICTURE_SIZE
from fontwright.training.corpus.packed import Corpus
from fontwright.training.evaluation import inception
from fontwright.training.evaluation.classifier import label_scores, train_classifier
from fontwright.training.evaluation.metrics import average_precisions, frechet_distance, nearest_distances
from fontwright.training.evaluation.settings import EvaluationSettings
from fontwright.training.evaluation.subjects import Fonts, Pictures, RealFonts, Subject
from fontwright.training.gan.prompts import Labels

Measures = dict[str, Any]  # as JSON holds them

INTRA_FID_FROM = 20  # test fonts; the paper asks for 200 of all, and a tenth are for testing
REMOVED_SHARES = (0.0, 0.2, 0.4, 0.6, 0.8)
TEXT = "FIVE QUIET JUGGLERS MIXED A DOZEN\nBLACK VOWELS WITH PALE INK"  # a pixel model has only capitals
THUMBNAIL = 16  # pixels
PICTURES_AT_ONCE = 32


class Bench:
    def __init__(self, corpus: Corpus, test: Fonts, settings: EvaluationSettings, device: torch.device) -> None:
        self.corpus, self.test, self.settings, self.device = corpus, test, settings, device
        self.training = np.flatnonzero(~corpus.test)

    def legibility(self, subject: Subject) -> Measures:
        """Of whole font files, one for each of some test families."""
        families = {self.corpus.families[font]: font for font in np.random.default_rng(0).permutation(self.test)}
        found = [_typeset(one) for one in subject.outlines(np.array([*families.values()])[: self.settings.read_fonts])]
        return dict(zip(("read", "broken"), (100 * np.mean(found, 0)).tolist(), strict=True))

    def fid(self, subject: Subject) -> Measures:
        asked = _about(self.settings.fid_fonts, self.test)
        labels, real_labels = self.corpus.labels[asked], self.corpus.labels[np.unique(asked)]
        drawn = self._features(subject.pictures(self._nearest_in_labels(asked), labels, self.settings.letters))

        def distance(ours: Labels | slice, theirs: Labels | slice) -> float:
            return frechet_distance(np.concatenate(drawn[ours]), np.concatenate(self._real_features[theirs]))

        frequent = np.flatnonzero(real_labels.sum(0) >= INTRA_FID_FROM)
        within = [distance(labels[:, label], real_labels[:, label]) for label in frequent]
        return {"fid": distance(slice(None), slice(None))} | ({"intra_fid": np.mean(within)} if within else {})

    def map(self, subject: Subject) -> Measures:
        settings, taught = self.settings, _about(self.settings.train_fonts, self.training, repeated=False)
        pupil = self._classifier(subject, taught, settings.classifier_steps)
        on_real = 100 * average_precisions(label_scores(pupil, self._real_test), self.corpus.labels[self.test])
        on_drawn = self._ap_test(subject, settings.test_fonts)
        scored = np.flatnonzero(np.isfinite(on_real + on_drawn))
        by_label = {self.corpus.label_names[label]: [on_real[label], on_drawn[label]] for label in scored}
        return {"map_train": on_real[scored].mean(), "map_test": on_drawn[scored].mean(), "by_label": by_label}

    def removal(self, subject: Subject) -> Measures:
        """Figure 4: labels are taken from the conditions, and the fonts are still scored on all of them."""
        curve = [np.nanmean(self._ap_test(subject, self.settings.removal_fonts, share)) for share in REMOVED_SHARES]
        return {"removal": curve, "sparse": curve[-1]}

    def novelty(self, subject: Subject) -> Measures:
        drawn = self._pictures(subject, _about(self.settings.removal_fonts, self.test))
        return {"novelty": float(np.median(nearest_distances(_thumbnails(drawn), self._training_thumbnails)))}

    def _ap_test(self, subject: Subject, count: int, removed: float = 0.0) -> Floats:
        asked = _about(count, self.test)
        labels = self.corpus.labels[asked]
        kept = labels & (np.random.default_rng(0).random(labels.shape) >= removed)
        scores = label_scores(self._judge, subject.pictures(asked, kept, self.settings.letters))
        return 100 * average_precisions(scores, labels & self.corpus.labels[self.training].any(0))

    def _nearest_in_labels(self, fonts: Fonts) -> Fonts:
        """For each font, a training font with like labels; none twice before all are used. They are FID's ceiling."""
        others = np.random.default_rng(0).permutation(self.training)
        theirs, uses, found = self.corpus.labels[others].astype(np.float32), np.zeros(len(others)), []
        counts = theirs.sum(1)
        for own in self.corpus.labels[fonts].astype(np.float32):
            shared = theirs @ own
            found.append(np.argmax(shared / (counts + own.sum() - shared + 1) - uses))
            uses[found[-1]] += 1
        return others[found]

    def _pictures(self, subject: Subject, fonts: Fonts) -> Pictures:
        return subject.pictures(fonts, self.corpus.labels[fonts], self.settings.letters)

    def _classifier(self, subject: Subject, fonts: Fonts, steps: int) -> nn.Module:
        pictures, labels = self._pictures(subject, fonts), self.corpus.labels[fonts]
        return train_classifier(self.settings.classifier, pictures, labels, steps, self.settings.batch, self.device)

    @torch.no_grad()
    def _features(self, pictures: Pictures) -> Floats:
        """By font and then picture."""
        tiles, size = self.settings.tiles, self.settings.inception_size
        tiled = pictures.reshape(-1, tiles, tiles, PICTURE_SIZE, PICTURE_SIZE).swapaxes(2, 3)
        parts = torch.from_numpy(tiled.reshape(len(tiled), tiles * PICTURE_SIZE, -1)).split(PICTURES_AT_ONCE)
        found = torch.cat([inception.features(part.to(self.device) / 255, size).cpu() for part in parts])
        return found.numpy().reshape(len(pictures), -1, found.shape[1])

    @cached_property
    def _real_test(self) -> Pictures:
        return self._pictures(RealFonts(self.corpus), self.test)

    @cached_property
    def _real_features(self) -> Floats:
        return self._features(self._real_test[np.isin(self.test, _about(self.settings.fid_fonts, self.test))])

    @cached_property
    def _judge(self) -> nn.Module:
        return self._classifier(RealFonts(self.corpus), self.training, self.settings.judge_steps)

    @cached_property
    def _training_thumbnails(self) -> Floats:
        return _thumbnails(self._pictures(RealFonts(self.corpus), self.training))


METRICS: dict[str, Callable[[Bench, Subject], Measures]] = {
    "legibility": Bench.legibility,  # first, so that a lack of Tesseract shows at once
    "fid": Bench.fid,
    "map": Bench.map,
    "removal": Bench.removal,
    "novelty": Bench.novelty,
}


def _about(count: int, fonts: Fonts, repeated: bool = True) -> Fonts:
    """A sample of `count` fonts or, if there are too few, all of them equally often."""
    if count < len(fonts):
        return np.sort(np.random.default_rng(0).choice(fonts, count, replace=False))
    return np.tile(fonts, round(count / len(fonts)) if repeated else 1)


def _thumbnails(pictures: Pictures) -> Floats:
    factor = PICTURE_SIZE // THUMBNAIL
    cells = pictures.reshape(len(pictures), -1, factor, THUMBNAIL, factor)
    thumbnails: Floats = cells.mean((2, 4), dtype=np.float32).reshape(len(pictures), -1) / 255
    return thumbnails


def _typeset(outlines: Outlines | None) -> tuple[float, float]:
    """The share of the text that is read, and of the capitals that are broken or absent."""
    if outlines is None:
        return 0.0, 1.0
    drawn = "".join(letter for letter in CAPITALS if letter in outlines.glyphs)
    capitals = replace(outlines, glyphs={letter: outlines.glyphs[letter] for letter in drawn})
    font = build_font(capitals, FontInfo("Sample", "")).to_bytes()
    return legibility(font, TEXT), 1 - (len(drawn) - len(broken_glyphs(font, drawn))) / len(CAPITALS)
