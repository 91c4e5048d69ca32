"""Which of the tables' tags belong to which font."""

from collections.abc import Iterable, Mapping

from fontwright.training.corpus.columns import name_key
from fontwright.training.corpus.labelling import MIN_SCORE
from fontwright.training.corpus.positions import EVERYWHERE, Position, position_text, score_at
from fontwright.training.corpus.tables import Scores, Tags


class Tagging:
    """Several tables as one, where a later score replaces an earlier one. It notes the rows that no font has used."""

    def __init__(self, tables: Iterable[Mapping[str, Tags]]) -> None:
        self.tags: dict[str, Tags] = {}
        self.names: dict[str, str] = {}
        for table in tables:
            for name, tags in table.items():
                self.names[key := name_key(name)] = name
                earlier = self.tags.setdefault(key, {})
                for tag, profile in tags.items():
                    earlier[tag] = dict(profile) if EVERYWHERE in profile else earlier.get(tag, {}) | profile
        self.used: dict[str, set[str]] = {}  # name's key → the tags that reached a font

    def __contains__(self, name: str) -> bool:
        return name_key(name) in self.tags

    def positions(self) -> dict[str, list[Position]]:
        """For each name's key, the positions at which a tag scores enough to be a label."""
        found = {
            key: {at for profile in tags.values() for at, score in profile.items() if at and score >= MIN_SCORE}
            for key, tags in self.tags.items()
        }
        return {key: sorted(positions) for key, positions in found.items() if positions}

    def scores(self, names: Iterable[str], place: Mapping[str, float]) -> Scores:
        """The tags of the font at `place` that goes by these names, of which a later one overrules an earlier one."""
        scores: Scores = {}
        for key in filter(self.tags.__contains__, map(name_key, names)):
            own = {tag: score_at(profile, place) for tag, profile in self.tags[key].items()}
            reached = {tag: score for tag, score in own.items() if score is not None}
            self.used.setdefault(key, set()).update(reached)
            scores |= reached
        return scores

    def unused(self) -> list[str]:
        """The names that no font goes by, and the positions of those tags that reached none of a family's fonts."""
        unused = []
        for key, name in self.names.items():
            if key not in self.used:
                unused.append(name)
                continue
            missed = {at for tag, profile in self.tags[key].items() if tag not in self.used[key] for at in profile}
            unused += [f"{name} {position_text(position)}" for position in sorted(missed)]
        return unused
