"""What draws a style code."""

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, NamedTuple, Protocol, runtime_checkable

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Outlines
from fontwright.model.anatomy import Anatomy

if TYPE_CHECKING:  # `refining` imports a decoder
    from fontwright.model.refining.gauging import Gauge

DEFAULT_MASTER = (400, 100)  # weight class, and width in per cent


class Strokes(NamedTuple):
    """Factors on a design's own."""

    stem: float
    width: float


class Relative(NamedTuple):
    """A design that is close to a code's own, and may draw one character otherwise."""

    character: str
    source: int  # this and the next mean what the decoder likes, such as a school and one of its shapes
    shape: int


class Draft(NamedTuple):
    """Letters that are drawn quickly, to be compared with the training families."""

    letters: str
    silhouettes: Floats
    may_be_a_hand: bool


class Decoder(Protocol):
    """It is made from a model's `Weights`, and refuses them then if their shapes do not fit."""

    def can_draw(self, code: Floats, anatomy: Anatomy) -> bool:
        """If not, the model's next decoder is asked."""

    def doubt(self, code: Floats) -> float:
        """How unsure it is of this style, quickly. At 1 or less, its letters are good enough."""

    def drafts(self, code: Floats) -> Iterable[Draft]:
        """The last is of all the letters, and one of a few may come before it. A pen copies no font, and has none."""

    def draw(self, code: Floats, anatomy: Anatomy, characters: str | None = None) -> Outlines:
        """Its whole repertoire, or at least what it has of `characters` and `TELLING`, shaped as in the whole font.

        Of the anatomy it applies the weight, width, slant, style and finishes. `steering` does the rest.
        """


@runtime_checkable
class SteerableDecoder(Decoder, Hashable, Protocol):
    def strokes(self, code: Floats, anatomy: Anatomy) -> Strokes | None:
        """What the anatomy's weight and width come to, if it has a scale of its own for them."""

    def roundness(self, code: Floats) -> float:
        """What the design has of an anatomy's, and leaves to `steering`."""

    def relatives(self, code: Floats, character: str) -> Iterable[Relative]:
        """The closest first."""

    def draw_relative(self, code: Floats, anatomy: Anatomy, relative: Relative) -> Outlines:
        """At least `TELLING`, and the relative's character if it can be drawn soundly."""


@runtime_checkable
class MeasuringDecoder(SteerableDecoder, Protocol):
    def draw_to(self, code: Floats, anatomy: Anatomy, wanted: "Gauge", characters: str | None) -> Outlines:
        """As `draw`, and near to those measures by its own means, since reshaping would spoil its letters."""


@runtime_checkable
class VariableDecoder(SteerableDecoder, Protocol):
    def masters(
        self, code: Floats, anatomy: Anatomy, relative: Relative | None = None
    ) -> dict[tuple[int, int], Outlines]:
        """By weight class and width, with `DEFAULT_MASTER` among them. All but a few glyphs are compatible."""
