"""The model-labelled lexicon in `vocabulary/`, and what its words mean in the labels of one model.

A topic file is a run of blocks. A heading such as `[!narrow bold:0.5]` gives labels with their strengths, and the
lines under it list the words that mean so, in the form of `key_of`. The first label is the gist of those words, and
the only one that "not" turns against. `!` says that they name it outright. Words under `[]` are filler.
A negative strength asks against a label, as "upright" does.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from fontwright.prompts.wordforms import key_of

VOCABULARY = Path(__file__).with_name("vocabulary")
ADJECTIVE_TOPICS = frozenset({"labels", "moods", "shapes", "terms"})
NOTICEABLE = 0.5  # strength


@dataclass(frozen=True)
class Meaning:
    """What a word asks of one model."""

    strengths: dict[str, float]
    gist: str | None = None  # the first label that the model has
    named: bool = False
    lacking: dict[str, float] = field(
        default_factory=dict
    )  # labels that the model lacks; their fallbacks are in `strengths`
    noticeable: bool = True  # false for words such as "logo", which a model may pass over


def parse_strengths(heading: str) -> dict[str, float]:
    """The labels of a heading, in order, with their strengths."""
    parts = (part.partition(":") for part in heading.removeprefix("!").split())
    return {label: float(strength or 1) for label, _, strength in parts}


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line and not line.startswith("#")]


@cache
def fallbacks() -> dict[str, str]:
    """Every label that the lexicon uses, with the sturdier labels that stand in where a model lacks it."""
    pairs = (line.partition("=") for line in _lines(VOCABULARY / "labels.txt"))
    return {label.strip(): heading.strip() for label, _, heading in pairs}


def read_blocks() -> Iterator[tuple[str, str, list[str]]]:
    """The topic, heading and words of each line of words in the topic files."""
    for path in sorted((VOCABULARY / "topics").glob("*.txt")):
        topic, heading = path.stem, ""
        for line in _lines(path):
            if line.startswith("["):
                heading = line[1:-1]
            else:
                yield topic, heading, line.split(", ")


@cache
def entries() -> dict[str, tuple[str, str]]:
    """Each word or phrase with its topic and heading. Headings stay text until used, which keeps loading quick."""
    table = {label.replace("-", " "): ("labels", f"!{label}") for label in fallbacks()}
    for topic, heading, words in read_blocks():
        table.update(dict.fromkeys(words, (topic, heading)))
    return table


@cache
def passing_words() -> frozenset[str]:
    """Those that count for little in a sentence, whatever they mean alone."""
    return frozenset(word for line in _lines(VOCABULARY / "passing.txt") for word in line.split(", "))


@cache
def _closed_up() -> dict[str, str]:
    return {key.replace(" ", ""): key for key in entries() if " " in key}


class Lexicon:
    """The lexicon joined with one model's labels. A label of the model comes before an entry of the same name."""

    def __init__(self, labels: Collection[str]) -> None:
        self.labels = {key_of(label): label for label in sorted(labels, reverse=True)}
        self._closed_labels = {key.replace(" ", ""): key for key in self.labels}
        # A model's own "condensed" serves wherever the lexicon says "narrow".
        self._offered = {entries()[key][1][1:]: label for key, label in self.labels.items() if self.is_named_entry(key)}
        self._offered |= {key.replace(" ", "-"): label for key, label in self.labels.items()}

    def find(self, key: str) -> str | None:
        """The label or entry that `key` spells, also when a phrase is typed as one word: "coffeeshop"."""
        if key in self.labels or key in entries():
            return key
        return self._closed_labels.get(key) or _closed_up().get(key)

    def is_filler(self, key: str) -> bool:
        return key not in self.labels and key in entries() and not entries()[key][1]

    def topic(self, key: str) -> str:
        """The file that lists a key. Operators count as filler."""
        return "labels" if key in self.labels else entries().get(key, ("filler",))[0]

    def is_adjective(self, key: str) -> bool:
        return self.topic(key) in ADJECTIVE_TOPICS

    def is_named(self, key: str) -> bool:
        return key in self.labels or self.is_named_entry(key)

    def meaning(self, key: str) -> Meaning:
        """The meaning of a key that `find` gave."""
        if key in self.labels:
            return Meaning({self.labels[key]: 1.0}, gist=self.labels[key], named=True)
        return self.translate(entries()[key][1])

    def translate(self, heading: str) -> Meaning:
        """A heading in this model's labels."""
        wanted = parse_strengths(heading)
        strengths: dict[str, float] = {}
        for label, strength in wanted.items():
            if label in self._offered:
                drawn = {self._offered[label]: 1.0}
            else:
                drawn = self.translate(fallbacks()[label]).strengths if strength > 0 else {}
            for substitute, share in drawn.items():
                strengths[substitute] = max(strengths.get(substitute, 0.0), strength * share, key=abs)
        lacking = {label: strength for label, strength in wanted.items() if label not in self._offered}
        return Meaning(
            strengths,
            gist=next((self._offered[label] for label in wanted if label not in lacking), None),
            named=heading.startswith("!") and next(iter(wanted)) not in lacking,
            lacking=lacking,
            noticeable=max(wanted.values(), default=0.0) >= NOTICEABLE,
        )

    def usable_words(self) -> list[str]:
        """The entries, other than labels, that ask something of this model."""
        usable = {heading for _, heading in set(entries().values()) if self.translate(heading).strengths}
        return [key for key, (_, heading) in entries().items() if heading in usable and key not in self.labels]

    @staticmethod
    def is_named_entry(key: str) -> bool:
        return key in entries() and entries()[key][1].startswith("!")
