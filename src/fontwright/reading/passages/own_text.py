"""Passages from a reader's own text, each with a question that asks which of six words it held."""

import hashlib
import itertools
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import cache

from fontwright.errors import FontwrightError
from fontwright.reading.passages import LANGUAGES, built_in
from fontwright.reading.passages.prose import MIN_WORDS, cut
from fontwright.reading.records import Passage, count_words

MAX_OWN_PASSAGES = 5000
QUESTION = {"en": "Which of these words was in the passage?", "de": "Welches dieser Wörter kam im Text vor?"}
OPTIONS = 6
OPTION_LETTERS = (6, 5, 4)  # the least that an option has: the first that enough of the text's words reach
MIN_LONG_SHARE = 0.15
STEM_LETTERS = 5  # a wrong option shares no such beginning with a word of the passage
NEIGHBOURS = 20  # passages that the wrong options are sought in
COMMON_WORDS, MIN_COMMON_SHARE = 50, 0.22
MIN_COUNTED_WORDS = MIN_WORDS // 2  # fewer are timed too coarsely
MAX_CHARACTERS = 1500  # more do not fit a screen
RUN_WORDS = 8  # a passage is a repeat if most of its runs of so many words came before
MAX_LISTED_CHARACTERS = 12


@dataclass(frozen=True)
class OwnText:
    passages: tuple[Passage, ...]
    repeats: int  # this and the next three: stretches left out
    not_prose: int
    no_question: int
    uncovered: int
    lacking: frozenset[str]  # the characters that made them uncovered
    usual_lacks: bool  # the searched fonts have some of those

    @property
    def summary(self) -> str:
        reasons = {
            "already added": self.repeats,
            "with too few real words": self.not_prose,
            "for which the text has too few other words to make a question": self.no_question,
            f"with characters that the fonts lack ({listed(self.lacking)})": self.uncovered,
        }
        left_out = ", ".join(f"{count} {reason}" for reason, count in reasons.items() if count)
        count = len(self.passages)
        gives = f"The text gives {count or 'no'} new passage{'' if count == 1 else 's'}."
        advice = " The searched fonts have such letters, so another usual font may help." * self.usual_lacks
        return f"{gives} Left out: {left_out}.{advice}" if left_out else gives


def own_text(
    text: str,
    language: str,
    characters: Set[str],
    earlier: Sequence[Passage] = (),
    limit: int | None = None,
    *,
    searched: Set[str] = frozenset(),
) -> OwnText:
    """Cut `text`, leaving out what fonts of these `characters` cannot draw, and what the `earlier` passages hold.

    `searched` are the characters of the space, which the usual font may have fewer of.
    """
    if count_words(text) < MIN_WORDS:
        raise FontwrightError(f"A text needs at least {MIN_WORDS} words of prose. This one has {count_words(text)}.")
    stretches = cut(text)
    limit = limit or MAX_OWN_PASSAGES
    drawable = [stretch for stretch in stretches if set(stretch) <= characters]
    written_in = _language_of(text)
    letters = OPTION_LETTERS[0] if written_in else _option_letters(text)
    usable = [stretch for stretch in drawable if _is_prose(stretch, letters)]
    seen = {run for passage in earlier for run in _runs(passage.text)}
    passages: list[Passage] = []
    repeats = 0
    for index, stretch in enumerate(usable):
        runs = _runs(stretch)
        if 2 * len(runs & seen) >= len(runs):
            repeats += 1
            continue
        others = _others(usable, index, written_in)
        if passage := _with_question(stretch, others, QUESTION[language], written_in, letters):
            passages.append(passage)
            seen |= runs
            if len(earlier) + len(passages) > limit:
                raise FontwrightError(
                    f"A reader's own texts may hold {limit} passages in all. Add a shorter one, or remove one."
                )
    result = OwnText(
        tuple(passages),
        repeats,
        not_prose=len(drawable) - len(usable),
        no_question=len(usable) - len(passages) - repeats,
        uncovered=len(stretches) - len(drawable),
        lacking=(lacking := frozenset(text) - characters),
        usual_lacks=not lacking.isdisjoint(searched),
    )
    if not passages and not repeats:
        raise FontwrightError(result.summary)
    return result


def word_question(text: str, others: Sequence[str]) -> Passage | None:
    """For any stretch of text, with its options shuffled. The wrong ones come from the `others`."""
    written_in = _language_of(text)
    letters = OPTION_LETTERS[0] if written_in else _option_letters(text)
    if not _long_words(text, letters) or not (
        made := _with_question(text, others, QUESTION["en"], written_in, letters)
    ):
        return None
    options = tuple(random.Random(made.id).sample(made.options, OPTIONS))
    return replace(made, options=options, answer=options.index(made.options[made.answer]))


def listed(characters: Set[str]) -> str:
    """For a message of one line."""
    shown = [c if c.isprintable() and c != " " else f"U+{ord(c):04X}" for c in sorted(characters)]
    return " ".join(shown[:MAX_LISTED_CHARACTERS]) + (" and more" if len(shown) > MAX_LISTED_CHARACTERS else "")


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _runs(text: str) -> set[int]:
    words = _words(text)
    return {hash(tuple(words[start : start + RUN_WORDS])) for start in range(len(words) - RUN_WORDS + 1)}


def _option_letters(text: str) -> int:
    """Vietnamese, for one, is written in short syllables."""
    lengths = list(map(len, _words(text)))
    common = (least for least in OPTION_LETTERS if sum(n >= least for n in lengths) >= MIN_LONG_SHARE * len(lengths))
    return next(common, OPTION_LETTERS[-1])


def _long_words(text: str, letters: int) -> list[str]:
    """Those inside a sentence, where a capital belongs to the word."""
    found = re.findall(rf"(?<=[\w,;] )[^\W\d_]{{{letters},}}(?![\w'’-])", text)
    return [word for word in found if word.islower() or word.istitle()]


def _stem(word: str) -> str:
    return word.casefold()[:STEM_LETTERS]


def _is_prose(stretch: str, letters: int) -> bool:
    fits = count_words(stretch) >= MIN_COUNTED_WORDS and len(stretch) <= MAX_CHARACTERS
    return fits and bool(_long_words(stretch, letters))


def _language_of(text: str) -> str | None:
    """That of the built-in passages whose commonest words are common in the text too, if there is one."""
    words = _words(text)
    counts = {language: sum(map(_commonest_words(language).__contains__, words)) for language in LANGUAGES}
    likeliest = max(counts, key=counts.__getitem__)
    return likeliest if counts[likeliest] >= MIN_COMMON_SHARE * len(words) else None


@cache
def _commonest_words(language: str) -> frozenset[str]:
    counts = Counter(word for passage in built_in(language) for word in _words(passage.text))
    return frozenset(word for word, _ in counts.most_common(COMMON_WORDS))


def _others(stretches: Sequence[str], index: int, written_in: str | None) -> Iterator[str]:
    """Sources of wrong options: what follows, and then the text's beginning, whose words ring the faintest bell.

    Words on another subject are easily ruled out, so the built-in passages help only where the text is too short.
    """
    yield from stretches[index + 1 : index + 1 + NEIGHBOURS]
    yield from stretches[: min(index, NEIGHBOURS)]
    if written_in:
        yield from (passage.text for passage in built_in(written_in))


def _with_question(
    text: str, others: Iterable[str], question: str, written_in: str | None, letters: int
) -> Passage | None:
    digest = hashlib.sha256(text.encode()).hexdigest()
    rng = random.Random(digest)
    words = _long_words(text, letters)
    later = words[len(words) // 2 :]  # so that stopping half way does not pass
    nouns_are_capitalised = written_in == "de"
    right = rng.choice([word for word in later if word.istitle() == nouns_are_capitalised] or later)
    taken = {_stem(word) for word in re.findall(r"\w+", text)}
    options = [right]
    sources = (_long_words(other, letters) for other in others)
    for word in itertools.chain.from_iterable(rng.sample(found, len(found)) for found in sources):
        if _stem(word) not in taken and word.istitle() == right.istitle():
            taken.add(_stem(word))
            options.append(word)
            if len(options) == OPTIONS:
                return Passage(f"own-{digest[:16]}", text, question, tuple(options), answer=0)
    return None
