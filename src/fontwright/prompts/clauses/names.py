"""The names in a brief. "Black Swan" is a firm, and asks for neither weight nor feathers; "Helvetica" is a look."""

from collections.abc import Iterator, Sequence

from fontwright.prompts.clauses.clause import TAKEN, Clause
from fontwright.prompts.grammar import OPERATORS, listed
from fontwright.prompts.lexicon import ADJECTIVE_TOPICS, Lexicon
from fontwright.prompts.phrases import Phrase, find_phrases
from fontwright.prompts.spelling import is_english, meant_by
from fontwright.prompts.wordforms import PAUSE, Word

INTRODUCTIONS = listed("called, named, titled, entitled")
TITLES = listed("mr, mrs, ms, dr, prof, co, ltd, inc, llc, llp, plc, gmbh, sons, bros, brothers, associates, partners")
LINKS = listed("and, of, de, du, la, van, von")
NEVER_IN_NAMES = INTRODUCTIONS | listed(
    "i, im, id, ive, ill, a, an, for, with, like, in, but, not, no, my, our, we, were"
)
VERBS = listed("is, are, has, have, need, needs, want, wants, would, makes, sells, runs")
QUOTES = {'"': '"', "“": "”", "„": "“", "«": "»", "'": "'", "‘": "’"}
LOOKS = ADJECTIVE_TOPICS | listed("eras, typefaces, places, occasions")  # topics whose capitals mark no name
BUSINESSES = listed("trades, occasions, food")  # topics that say what a name is the name of: "Brightwell Dental"
SURNAMES = listed("nature, moods, shapes")  # topics whose words are names after "for": "for Swift law firm"
LONGEST_UNMARKED = 3  # words in a name that has neither capitals nor quotes
SHORTEST_MISSPELLED = 6  # letters; shorter names are too often one slip from a word


class NameFinder:
    """`keys` are those of `words`, less any that other clauses have taken."""

    def __init__(self, text: str, words: Sequence[Word], keys: Sequence[str], lexicon: Lexicon) -> None:
        self._text, self._words, self._keys, self._lexicon = text, words, keys, lexicon
        self._typed = [text[word.start : word.end] for word in words]
        # In "Bold Serif For Posters" capitals say nothing.
        self._marked = any(
            typed.islower() and key not in OPERATORS and not lexicon.is_filler(key)
            for typed, key in zip(self._typed, keys, strict=True)
        )

    def names(self) -> Iterator[Clause]:
        start = 0
        while start < len(self._keys):
            run = self._quoted(start) or self._capitalised(start) or self._introduced(start)
            if run and (name := self._name_in(run)):
                yield Clause(name, "set aside as a name")
                start = run.stop
            else:
                start = run.stop if run and (self._marked or self._phrases(run)[0].key is None) else start + 1

    def _key(self, at: int) -> str:
        return self._keys[at] if 0 <= at < len(self._keys) else PAUSE

    def _quoted(self, start: int) -> range | None:
        place = self._words[start].start
        if not place or self._text[place - 1] not in QUOTES or self._text[: place - 1][-1:].isalnum():
            return None
        end = self._text.find(QUOTES[self._text[place - 1]], place)
        run = range(start, sum(word.start < end for word in self._words))
        return run if run and all(self._keys[at] != TAKEN for at in run) else None

    def _capitalised(self, start: int) -> range:
        def capital(at: int) -> bool:
            key = self._key(at)
            if len(key) == 1 and self._lexicon.find(f"{key} {self._key(at + 1)}"):  # "T-shirt", "B movie"
                return False
            return key not in {PAUSE, TAKEN, *NEVER_IN_NAMES} and self._typed[at][0].isupper()

        stop = start
        while capital(stop) or (stop > start and self._key(stop) in LINKS and capital(stop + 1)):
            stop += 1
        # The first word of a sentence has its capital anyway: "Elegant Whitaker logo", but "Black Swan is a bar".
        first = self._key(start)
        if (
            self._starts_a_sentence(start)
            and self._lexicon.find(first)
            and self._lexicon.topic(first) in {*LOOKS, "filler"}
        ):
            is_subject = self._key(stop) in VERBS or self._key(start + 1) == "and" or self._key(stop - 1) in TITLES
            return range(start, stop if is_subject else start)
        return range(start, stop)

    def _introduced(self, start: int) -> range:
        def free(at: int) -> bool:
            key = self._key(at)
            return key not in {PAUSE, TAKEN, *OPERATORS} and not self._lexicon.is_filler(key)

        stop = start
        while self._key(start - 1) in INTRODUCTIONS and free(stop) and stop - start < LONGEST_UNMARKED:
            stop += 1
        return range(start, stop)

    def _starts_a_sentence(self, at: int) -> bool:
        return at == 0 or self._typed[at - 1] in ".!?:;"

    def _phrases(self, run: range) -> list[Phrase]:
        return find_phrases(list(self._keys[run.start : run.stop]), self._lexicon)

    def _name_in(self, run: range) -> range | None:
        lexicon, before = self._lexicon, self._key(run.start - 1)
        phrases = [phrase for phrase in self._phrases(run) if phrase.typed]
        topics = [lexicon.topic(phrase.key) for phrase in phrases if phrase.key and phrase.key not in LINKS]
        unknown = [phrase.typed for phrase in phrases if phrase.key is None]
        coined = any(phrase.typed.endswith("-") for phrase in phrases)  # "Gravewater"
        if before in INTRODUCTIONS or any(self._keys[at] in TITLES for at in run if len(run) > 1):
            return run
        if self._quoted(run.start):
            if not unknown and (set(topics) <= LOOKS or not self._typed[run.start][0].isupper()):
                return None
        elif "typefaces" in topics and before != "for":  # "like Helvetica Neue"
            return None
        elif not (self._marked or before == "for") and len(run) > 1:
            return self._name_in(run[:1]) if phrases[0].key is None else None
        elif unknown:
            if any(self._is_misspelled(word, run) for word in unknown) or self._is_plain_english(run):
                return None
        elif len(topics) > 1:
            if set(topics) <= LOOKS and not (coined and not self._starts_a_sentence(run.start)):
                return None
        elif not (before == "for" and len(run) == 1 and set(topics) <= SURNAMES):
            return None
        last = phrases[-1]
        kept = last.typed.count(" ") + 1 if last.key and lexicon.topic(last.key) in BUSINESSES else 0
        return run if coined or kept >= len(run) or self._key(run.stop - kept - 1) in LINKS else run[: len(run) - kept]

    def _is_misspelled(self, word: str, run: range) -> bool:
        """Whether it is likelier a slip for a look, such as "Helvetika", than a name."""
        meant = meant_by(word, self._lexicon)
        if self._starts_a_sentence(run.start) and len(run) == 1 and self._key(run.stop) not in VERBS:
            return bool(meant)
        is_owned = any(mark in self._typed[run[-1]] for mark in "'’") or any(self._keys[at] in LINKS for at in run)
        return (
            len(word) >= SHORTEST_MISSPELLED
            and not is_owned
            and any(self._lexicon.topic(key) in LOOKS for key in meant)
        )

    def _is_plain_english(self, run: range) -> bool:
        """True of the first word of "Pellucid, calm serif", where "Whitaker law firm" goes on to say what it names."""
        key, following = self._keys[run.start], self._key(run.stop)
        describes = following == PAUSE or following in OPERATORS or self._lexicon.is_adjective(following)
        return len(run) == 1 and self._starts_a_sentence(run.start) and describes and is_english(key)
