"""What draws a style code."""

from typing import Protocol, runtime_checkable

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Outlines
from fontwright.model.anatomy import Anatomy


class Decoder(Protocol):
    """It is made from a model's `Weights`, and refuses them then if their shapes do not fit."""

    def can_draw(self, code: Floats, anatomy: Anatomy) -> bool:
        """If not, the model's next decoder is asked."""

    def doubt(self, code: Floats) -> float:
        """How unsure it is of this style, quickly. At 1 or less, its letters are good enough."""

    def draw(self, code: Floats, anatomy: Anatomy, characters: str | None = None) -> Outlines:
        """Its whole repertoire, or at least what it has of `characters`, shaped as in the whole font."""


@runtime_checkable
class VariableDecoder(Decoder, Protocol):
    def masters(self, code: Floats, anatomy: Anatomy) -> dict[tuple[int, int], Outlines]:
        """By weight class and width in per cent, with (400, 100) among them. All but a few glyphs are compatible."""
