"""Telling what each column of a table of tags holds, from its heading and its cells."""

import itertools
import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field

from fontwright.errors import FontwrightError
from fontwright.spreadsheet import Row

HEADER_ROWS = 10  # the headings stand within these, below any title
FILE_HEADINGS = {"file", "filename", "fontfile", "path", "datei", "dateiname", "fichier", "archivo"}
FAMILY_HEADINGS = {"family", "fontfamily", "familyname", "familie", "schriftfamilie", "famille", "familia"}
FONT_HEADINGS = {*FILE_HEADINGS, *FAMILY_HEADINGS, "font", "name", "typeface", "fontname", "schrift", "schriftart"}
COUNTER_HEADINGS = {"", "id", "no", "nr", "number", "index", "row"}
TAG_HEADING = re.compile(r"(tag|label|impression|keyword|[eé]tiquette|etiqueta)s?(?![a-z])|(schlag|stich)w[oö]rt")
SCORE_HEADING = re.compile(r"score|rating|wertung|punkte|puntuaci[oó]n")
# These head scores only above numbers up to 100: a weight may also be 700, or Bold.
LIKELY_SCORE_HEADING = re.compile(r"weight|gewicht|strength|confidence|probability|percent|%|100")
NO_SCORE_HEADING = re.compile(r"price|preis|prix|year|jahr|count|styles|version|size")
GROUPED_TAG = re.compile(r"/[^/]+/.+")
NUMBER = re.compile(r"(\d+(?:[.,]\d*)?(?:[eE][-+]?\d\d?)?)\s*%?")
FULL_SCORE = 100.0
MAX_MARK_WORDS = 3  # such as low, medium and high
# What people type, and then what a spreadsheet writes for true and false in their language.
TICKS = {*"x×✓✔☑✅+yj", "yes", "ja", "oui", "sí", "sì", "si", "sim", "tak", "kyllä", "да"}
TICKS |= {"true", "wahr", "vrai", "verdadero", "vero", "waar", "verdadeiro", "prawda", "истина"}
BLANKS = {"", *"-–—☐❌n", "no", "nein", "non", "nee", "nej", "nei", "não", "nie", "ei", "нет"}
BLANKS |= {"false", "falsch", "faux", "falso", "onwaar", "fałsz", "ложь"}

Cells = dict[int, list[str]]  # column → its cells that are filled


@dataclass(frozen=True)
class Columns:
    """What each column of a table of tags holds."""

    names: list[int]  # the first that is filled names the font
    lists: list[int] = field(default_factory=list)  # tags, perhaps several to a cell
    scores: dict[int, int] = field(default_factory=dict)  # for each of `lists` that has one, the column that scores it
    marks: dict[int, str] = field(default_factory=dict)  # the tag that a tick in this column gives
    ratings: dict[int, str] = field(default_factory=dict)  # the tag that a number in this column scores
    grouped: bool = False  # the Google Fonts layout: one tag to a cell, and its score in the next


def name_key(name: str) -> str:
    """A font's or family's name without what people type differently: case, spaces and punctuation."""
    return "".join(character for character in unicodedata.normalize("NFKC", name).casefold() if character.isalnum())


def tag_key(text: str) -> str:
    return " ".join(text.casefold().split())


def mark_in(cell: str) -> bool | None:
    """Whether the cell is ticked; None if it holds something else than a mark."""
    if (word := cell.casefold().removesuffix("\N{VARIATION SELECTOR-16}")) in BLANKS or word in TICKS:
        return word in TICKS
    return None if (number := score_in(cell)) is None else {0.0: False, 1.0: True}.get(number)


def score_in(cell: str) -> float | None:
    """The number from 0 to 100 that the cell holds, if it does."""
    match = NUMBER.fullmatch(cell)
    return number if match and (number := float(match[1].replace(",", "."))) <= FULL_SCORE else None


def headed(rows: list[Row]) -> tuple[Row, list[Row]]:
    """The headings in lower case, which are empty if the table has none, and the rows below them."""
    filled = [sum(map(bool, row)) for row in rows[:HEADER_ROWS]]
    named = (top for top, count in enumerate(filled) if count > 1 and headed_as(rows[top], FONT_HEADINGS))
    fuller = (top for top, count in enumerate(filled) if count > max(filled[:top], default=0))  # than any title
    for top in itertools.chain(named, (top for top in fuller if _heads(rows[top], rows[top + 1 :]))):
        return [tag_key(cell) for cell in rows[top]], [row for row in rows[top + 1 :] if row != rows[top]]
    return [""] * len(rows[0] if rows else []), rows


def headed_as(headings: Row, names: Collection[str]) -> list[int]:
    return [column for column, heading in enumerate(headings) if name_key(heading) in names]


def find_columns(headings: Row, rows: list[Row]) -> Columns:
    """A table that could mean two things is refused."""
    # A file's name says more than its family's, so it comes first.
    names = headed_as(headings, FILE_HEADINGS) + headed_as(headings, FONT_HEADINGS)
    names = names or [n for n, heading in enumerate(headings) if not _heads_tags_or_scores(heading)][:1] or [0]
    rows = [row for row in rows if any(row[n] for n in names)]
    cells = {n: own for n in range(len(headings)) if n not in names and (own := [row[n] for row in rows if row[n]])}
    if grouped := [n for n in cells if any(map(GROUPED_TAG.fullmatch, cells[n]))]:
        scores = [n for n in cells if _heads_scores(headings[n], cells[n])]
        return Columns(names, grouped, dict.fromkeys(grouped, scores[0]) if scores else {}, grouped=True)

    numbers = [n for n in cells if _mostly_scores(cells[n])]
    ratings = {n: headings[n] for n in numbers if max(score_in(cell) or 0 for cell in cells[n]) > 1}
    marks = {n: headings[n] for n in cells if headings[n] and n not in ratings and _mostly_marks(cells[n])}
    ratings = {n: tag for n, tag in ratings.items() if name_key(tag) not in COUNTER_HEADINGS}
    texts = [n for n in cells if n not in {*numbers, *marks} and not SCORE_HEADING.search(headings[n])]
    texts = [n for n in texts if not (headings[n] and all(map(NUMBER.fullmatch, cells[n])))]
    if any(TAG_HEADING.search(headings[n]) for n in texts):
        lists = [n for n in texts if TAG_HEADING.search(headings[n]) or not headings[n]]
        return Columns(names, lists, _score_columns(lists, names, headings, rows, cells))
    _check_no_grid({n: cells[n] for n in texts if headings[n]}, headings)
    if any(mark_in(cell) for n in marks for cell in cells[n]):
        ratings = {}  # numbers beside ticks are a price or a count
    if len(texts) > len(marks) + len(ratings) or _in_pairs(texts, list(ratings), cells, names, rows, headings):
        others = {n: cells[n] for n in cells if n not in marks or SCORE_HEADING.search(headings[n])}
        scores_of = _score_columns(texts, names, headings, rows, others)
        return Columns(names, texts, scores_of, {n: marks[n] for n in marks if n not in scores_of.values()})
    return Columns(names, marks=marks, ratings=ratings)  # any text is a remark beside the grid


def _heads(row: Row, below: list[Row]) -> bool:
    """Whether the row heads tags, marks or scores, in whatever language it names the fonts."""
    if any(cell and (mark_in(cell) is not None or NUMBER.fullmatch(cell) or GROUPED_TAG.match(cell)) for cell in row):
        return False
    if any(TAG_HEADING.fullmatch(name_key(cell)) for cell in row) and sum(map(bool, row)) > 1:
        return True
    columns = [(cell, [other[n] for other in below if other[n] and other != row]) for n, cell in enumerate(row) if cell]
    return not any(cell in own for cell, own in columns) and any(
        own and all(mark_in(cell) is not None or score_in(cell) is not None for cell in own) for _, own in columns
    )


def _heads_tags_or_scores(heading: str) -> bool:
    return bool(TAG_HEADING.search(heading) or SCORE_HEADING.search(heading) or heading in COUNTER_HEADINGS - {""})


def _heads_scores(heading: str, cells: list[str]) -> bool:
    return bool(SCORE_HEADING.search(heading) or (LIKELY_SCORE_HEADING.search(heading) and _mostly_scores(cells)))


def _in_pairs(
    texts: list[int], ratings: list[int], cells: Cells, names: list[int], rows: list[Row], headings: Row
) -> bool:
    """Whether the numbers score the tags in the column before them, and are no grid with a remark."""
    return (
        bool(texts)
        and ratings == [n + 1 for n in texts]
        and all(_heads_scores(headings[n], cells[n]) or _varies_in_a_font(n, names, rows) for n in ratings)
    )


def _score_columns(lists: list[int], names: list[int], headings: Row, rows: list[Row], cells: Cells) -> dict[int, int]:
    """For each list of tags, the column with its scores: the only one, or else the next on its right."""
    others = [n for n in cells if n not in lists]
    if not (scores := [n for n in others if _heads_scores(headings[n], cells[n])]):
        for n in others:
            heading, numeric = headings[n], _mostly_scores(cells[n])
            if heading and (name_key(heading) in COUNTER_HEADINGS or NO_SCORE_HEADING.search(heading)):
                continue
            if numeric and not heading:
                scores += [n] * (n > lists[0])
            elif (numeric or _mostly_marks(cells[n])) and _varies_in_a_font(n, names, rows):
                scores.append(n)
            elif numeric:
                raise FontwrightError(
                    f"the numbers under “{heading}” may be scores. Head them “score”, or remove them."
                )
    if len(scores) <= 1 and all(headings[n] for n in scores):
        return {column: score for column in lists for score in scores}
    if any(n - 1 not in lists for n in scores):
        raise FontwrightError("several columns may hold the tags' scores. Keep one, or put each after its tag.")
    return {n - 1: n for n in scores}


def _varies_in_a_font(column: int, names: list[int], rows: list[Row]) -> bool:
    """A price or a year is the same in all of one font's rows."""
    values = {(name_key(next(row[n] for n in names if row[n])), row[column]) for row in rows if row[column]}
    return len({font for font, _ in values}) < len(values)


def _check_no_grid(texts: Cells, headings: Row) -> None:
    """A few words that recur across columns are marks of an unknown kind, and no tags."""
    words = {n: own for n, cells in texts.items() if len(own := set(map(tag_key, cells))) <= MAX_MARK_WORDS}
    for n, own in words.items():
        if shared := own & set().union(*(words[other] for other in words if other != n)):
            raise FontwrightError(
                f"“{min(shared)}” under “{headings[n]}” is no known mark. In a grid, use x, or a score from 0 to 100. "
                "If the column lists tags, head it “tags”."
            )


def _mostly_marks(cells: list[str]) -> bool:
    return 2 * sum(mark_in(cell) is not None for cell in cells) >= len(cells)


def _mostly_scores(cells: list[str]) -> bool:
    return 2 * sum(score_in(cell) is not None for cell in cells) >= len(cells)
