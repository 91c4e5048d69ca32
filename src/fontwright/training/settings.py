"""What a training run is asked to do, and the presets."""

from dataclasses import dataclass, field, replace

from fontwright.training.drawing.polishing import POLISHING
from fontwright.training.drawing.train_decoder import DecoderSettings
from fontwright.training.gan.methods import Method
from fontwright.training.gan.pixels import PixelSettings
from fontwright.training.gan.trainer import GanSettings


@dataclass(frozen=True)
class CodeSettings:
    decoder: DecoderSettings
    layout_steps: int
    width: int = 320  # of the GAN's layers
    schools: int = 0  # the most that the outline decoder tries
    polishing: DecoderSettings | None = None


@dataclass(frozen=True)
class RunSettings:
    """Runs that differ only in their GAN share a folder, and the hours that its decoder took."""

    networks: CodeSettings | PixelSettings
    gan: GanSettings
    seed: int = 0
    method: Method = field(default_factory=Method)
    removed: float = 0.0  # the share of the labels that the GAN does not see
    repeat: int = 0  # each number gives the GAN another seed
    names_families: bool = False  # else the model knows its training families by digests

    @property
    def gan_seed(self) -> int:
        return self.seed + (self.repeat << 32)

    @property
    def suffix(self) -> str:
        """For the names of the files that are this GAN's own."""
        method = self.method.key * (self.method != Method())
        parts = (
            method,
            f"removed{100 * self.removed:g}" * bool(self.removed),
            f"repeat{self.repeat}" * bool(self.repeat),
        )
        return "".join(f"-{part}" for part in parts if part)


SCHOOLS = 270
_SMALL_GAN = GanSettings(3000, batch=128, critic_from=0.6, checkpoint_every=1000)
_PIXEL_GAN = GanSettings(
    16_000,
    batch=32,
    learning_rate=1.5e-3,
    betas=(0.5, 0.99),
    decay_share=0.4,
    critic_from=0,
    critic_steps=1,
    penalty_weight=1,
    penalty_share=0.25,
    label_weight=0.05,
    posterior_share=0.5,
)
_PIXELS = PixelSettings(800, (64, 64, 32, 16), 256, refined=False, consistency_channels=(32, 16), edge=2.5)

PRESETS = {
    "shipped": RunSettings(
        CodeSettings(DecoderSettings(16_000), 5000, schools=SCHOOLS, polishing=POLISHING), GanSettings(14_000)
    ),
    "compare": RunSettings(CodeSettings(DecoderSettings(3600), 2000, width=192), _SMALL_GAN),  # as long as pixel-cpu
    "quick": RunSettings(CodeSettings(DecoderSettings(1000), 1000, width=192, schools=20), _SMALL_GAN),
    "pixel-cpu": RunSettings(_PIXELS, _PIXEL_GAN),
    # Section V-A. The paper does not give the widths of its networks, Adam's betas or the weights of its losses.
    "pixel-paper": RunSettings(
        PixelSettings(15_000, (256, 256, 128, 64), 512, refined=True, consistency_channels=(128, 64, 32, 16), edge=1),
        replace(
            _PIXEL_GAN,
            steps=90_000,
            batch=512,
            learning_rate=5e-4,
            betas=(0.0, 0.99),
            decay_share=0,
            penalty_weight=10,
            penalty_share=1,
            posterior_share=1,
            whole_prompts=True,
        ),
    ),
}
