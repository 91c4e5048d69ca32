"""Fields as the pixel GAN's pictures, so that real fonts and both generators can be seen alike."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from fontwright.glyphs.glyphset import BOTTOM, FIELD_RANGE, PADDING, TOP, WIDTH, Floats
from fontwright.model.decoding.bitmaps import MIDDLE, PICTURE_SIZE, PIXEL
from fontwright.training.corpus.packed import Corpus
from fontwright.training.corpus.packing import unpack_fields

SAMPLE_CAPITALS = "ABCHERONS"  # as in the paper's figures
HALF_FRAME = PICTURE_SIZE * PIXEL / 2  # units
WIDEST = 1.88 * HALF_FRAME  # a wider letter is squeezed to this
COARSEST = 32  # pixels; smaller pictures are averaged down from this, because thin strokes fall between their samples


def render(
    fields: Floats | Tensor, metrics: Floats, slants: Floats, size: int = PICTURE_SIZE, edge: float = 1.0
) -> Tensor:
    """Ink from 0 to 1, as (fonts, letters, size, size), from fields in units by font and letter.

    An edge goes from paper to ink in `edge` pixels of the full picture.
    """
    width, height = np.maximum(metrics[..., WIDTH], 1), np.maximum(metrics[..., TOP] - metrics[..., BOTTOM], 1)
    rise = MIDDLE - (metrics[..., TOP] + metrics[..., BOTTOM]) / 2  # from the glyph's centre to the picture's
    shear = np.tan(np.radians(slants))[:, None] + np.zeros_like(width)
    squeeze = np.maximum((width + np.abs(shear) * height) / WIDEST, 1)
    across = np.stack([HALF_FRAME * squeeze, HALF_FRAME * shear, -shear * rise], -1) / (width / 2 + PADDING)[..., None]
    down = np.stack([0 * rise, HALF_FRAME + 0 * rise, -rise], -1) / (height / 2 + PADDING)[..., None]

    raised = torch.as_tensor(fields, dtype=torch.float32).flatten(0, 1)[:, None] + FIELD_RANGE  # beyond it is paper
    maps = torch.from_numpy(np.stack([across, down], -2)).flatten(0, 1).to(raised)
    sampled = max(size, COARSEST)
    grid = functional.affine_grid(maps, [len(maps), 1, sampled, sampled], align_corners=False)
    distances = functional.grid_sample(raised, grid, align_corners=False).sub_(FIELD_RANGE)
    ink = distances.div_(PIXEL * max(edge, PICTURE_SIZE / sampled)).add_(0.5).clamp_(0, 1)
    return functional.avg_pool2d(ink, sampled // size).view(*width.shape, size, size)


def real_pictures(corpus: Corpus, fonts: NDArray[np.intp], letters: str) -> Tensor:
    rows, columns = np.asarray(fonts)[:, None], [corpus.characters.index(letter) for letter in letters]
    return render(unpack_fields(corpus.fields[rows, columns]), corpus.metrics[rows, columns], corpus.slant[fonts])
