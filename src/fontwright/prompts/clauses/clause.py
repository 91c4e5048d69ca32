"""What a clause is, and finding clauses by patterns of words."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from fontwright.prompts.grammar import NEGATIONS, listed
from fontwright.prompts.wordforms import Word

TAKEN = "|"  # stands for a word that belongs to another clause


@dataclass(frozen=True)
class Clause:
    span: range = range(0)  # of the prompt's words
    remark: str = ""  # why it has no effect
    changes: Mapping[str, float] = field(default_factory=dict)
    forms: Mapping[str, str | bool] = field(default_factory=dict)
    scripts: tuple[str, ...] = ()


# A pattern over words that are each followed by a space, and what a match means. None passes it over.
Rule = tuple[str, Callable[[re.Match[str]], Clause | None]]


def any_of(words: str | frozenset[str] | set[str]) -> str:
    """A pattern for one of those words or phrases, the longest first."""
    choices = listed(words) if isinstance(words, str) else words
    return f"(?:(?:{'|'.join(sorted(choices, key=lambda choice: (-len(choice), choice)))}) )"


_BETWEEN = "a, an, any, the, it, to, too, be, being, want, need, make, get, go, look, looking, feel, feeling, seem"
_NEGATED = f"(?:^| ){any_of(NEGATIONS)}{any_of(_BETWEEN)}*$"


def is_negated(match: re.Match[str]) -> bool:
    return bool(re.search(_NEGATED, match.string[: match.start()]))


def matching(keys: Sequence[str], rules: Sequence[Rule]) -> Iterator[Clause]:
    """From left to right, the first rule that applies at each word."""
    text, patterns = "".join(f"{key} " for key in keys), [(re.compile(pattern), read) for pattern, read in rules]
    start = offset = 0
    while start < len(keys):
        matches = ((match, read) for pattern, read in patterns if (match := pattern.match(text, offset)))
        found = next(((match[0], clause) for match, read in matches if (clause := read(match))), None)
        length = found[0].count(" ") if found else 1
        if found:
            yield replace(found[1], span=range(start, start + length))
        offset += sum(len(key) + 1 for key in keys[start : start + length])
        start += length


def as_typed(text: str, words: Sequence[Word], span: range) -> str:
    return text[words[span[0]].start : words[span[-1]].end]
