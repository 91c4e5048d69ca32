"""What a model file says of itself, and how that is read from each format."""

from dataclasses import dataclass, field, replace
from typing import Any

FORMAT_VERSION = 4


@dataclass(frozen=True)
class Ranking:
    """How a model chooses among the style codes that its generator gives for a seed."""

    candidates: int = 48
    shortlist: int = 4  # the best fits, which the decoder tries
    doubt_margin: float = 1.4  # times the shortlist's least doubt; a candidate with more is passed over
    most_doubt: float = 3.0  # with more, a font is a muddle, and the next shortlists are tried
    fit_margin: float = 0.7  # nats; candidates this near to the best fit count as equally good, so seeds stay varied
    all_or_nothing: tuple[str, ...] = ()  # half-way to one is a muddle, such as a lower case that is partly capitals
    undecided_weight: float = 3.0
    matters_of_degree: tuple[str, ...] = ()  # half bold is a weight of its own, not an even chance of bold
    matters_of_character: tuple[str, ...] = ()  # the mildest fonts with one of these would pass for plain ones
    most_borrowed: float = 0.31  # of a font's letters may be nearest to one training family
    # For each class, how much of the way from any rival's mean to its own a code must have come to be drawn as one.
    class_reach: dict[str, float] = field(default_factory=dict)
    class_share: float = 0.2  # of the candidates must have the class that was named, or the other labels are weakened

    def __post_init__(self) -> None:
        if not (
            1 <= self.shortlist <= self.candidates <= 10_000 and self.doubt_margin >= 1 >= self.class_share >= 0.01
        ):
            raise ValueError("the ranking leaves nothing to choose")


@dataclass(frozen=True)
class Description:
    characters: str  # of its fields or pictures
    labels: list[str]  # the columns of the networks
    offered: list[str]  # those that prompts may use; the model withholds the others
    reserved_words: list[str]  # from the training fonts' names; no generated font is named with one
    id: str = ""  # a digest of what decides the model's fonts
    training: dict[str, Any] = field(default_factory=dict)  # see `training.provenance`; format 1 has none
    field_size: int = 64  # cells along each side
    ranking: Ranking = field(default_factory=Ranking)
    families: list[str] = field(default_factory=list)  # the rows of `model.codes.families`, if it has that table

    def __post_init__(self) -> None:
        words = (self.characters, self.id, *self.labels, *self.reserved_words, *self.families)
        if not (all(isinstance(word, str) for word in words) and set(self.offered) <= set(self.labels)):
            raise ValueError("the description does not fit itself")


# Formats 1 and 2 record no ranking. This one was tuned on the model that they shipped.
EARLY_RANKING = Ranking(
    all_or_nothing=("small-caps", "monospace", "script", "serif", "sans", "italic"),
    matters_of_degree=("bold", "black", "thin", "wide", "narrow"),
    matters_of_character=(
        *("blackletter", "formal", "halloween", "handwritten", "childlike"),
        *("playful", "cute", "medieval", "art-deco", "woodtype"),
    ),
    class_reach={"serif": 0.68, "sans": 0.62, "slab": 0.84, "script": 0.73, "blackletter": 0.97},
)


def migrated(stored: dict[str, Any], version: int) -> Description:
    """Raises ValueError or TypeError if it is no description."""
    if version < 3:
        return Description(**stored, ranking=replace(EARLY_RANKING, most_doubt=1000))  # they had no such limit
    ranking: dict[str, Any] = {
        key: tuple(one) if isinstance(one, list) else one for key, one in stored["ranking"].items()
    }
    ranking.pop("crossing", None)  # earlier files of formats 3 and 4 have it, and nothing reads it
    return Description(**{key: one for key, one in stored.items() if key != "ranking"}, ranking=Ranking(**ranking))
