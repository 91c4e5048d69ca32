"""The tables that come with a font collection: its tags, and which family each file belongs to."""

import csv
import re
import unicodedata
from collections import defaultdict
from pathlib import Path

from fontwright.errors import FontwrightError

MAX_TABLE_BYTES = 100_000_000
SEPARATORS = ",;\t|"
FONT_HEADINGS = {"family", "font", "file", "name", "font name", "font family", "family name", "file name", "filename"}
TAG_HEADING = re.compile("tag|label|impression|keyword")
GROUPED_TAG = re.compile(r"/[^/]+/[^/]+")

Scores = dict[str, float]  # tag → 0 to 100


def name_key(name: str) -> str:
    """A font's or family's name without what people type differently: case, spaces and punctuation."""
    return "".join(character for character in unicodedata.normalize("NFKC", name).casefold() if character.isalnum())


def read_tags(path: Path) -> dict[str, Scores]:
    """Each name in the table with its tags.

    A row is either the Google Fonts layout (family, optional axis position, `/Group/Tag`, score) or a name followed
    by its tags, which score 100 unless a column is headed score. Headings, if there are any, say which column is which.
    """
    rows = _rows(path)
    top = next((n for n, row in enumerate(rows[:10]) if FONT_HEADINGS.intersection(map(str.casefold, row))), -1)
    headings = [cell.casefold() for cell in rows[top]] if top >= 0 else []
    name_column = next((n for n, heading in enumerate(headings) if heading in FONT_HEADINGS), 0)
    tag_columns = [n for n, heading in enumerate(headings) if TAG_HEADING.search(heading)]
    grouped = any(GROUPED_TAG.fullmatch(cell) for row in rows for cell in row)
    tags: dict[str, Scores] = defaultdict(dict)
    for row in rows[top + 1 :]:
        cells = dict(enumerate(row))
        if not (name := cells.pop(name_column, "")):
            continue
        for column, cell in cells.items():
            score = cells.get(headings.index("score"), "") if "score" in headings else None
            if grouped:
                own = [cell.casefold()] if GROUPED_TAG.fullmatch(cell) else []
                score = cells.get(column + 1, "") if score is None else score
            elif tag_columns and column not in tag_columns and column < len(headings) and headings[column]:
                continue
            else:
                own = [" ".join(word.casefold().split()) for word in re.split("[,;|]", cell) if word.strip()]
            for tag in own:
                tags[name][tag] = max(100 if score is None else _score(score, name, path), tags[name].get(tag, 0))
    if not any(tags.values()):
        raise FontwrightError(f"{path} has no tags. Each row needs a font or family, then its tags.")
    return {name: scores for name, scores in tags.items() if scores}


def read_families(path: Path) -> dict[Path, str]:
    """The family of each file, from a table with `file` and `family` columns. Paths start at the table's folder."""
    rows = _rows(path)
    for index, row in enumerate(rows):
        headings = [cell.casefold() for cell in row]
        if "file" in headings and "family" in headings:
            file, family = headings.index("file"), headings.index("family")
            return {
                (path.parent / row[file].replace("\\", "/")).resolve(): row[family]
                for row in rows[index + 1 :]
                if len(row) > max(file, family) and row[family]
            }
    raise FontwrightError(f"{path} needs columns headed file and family.")


def _rows(path: Path) -> list[list[str]]:
    try:
        if path.stat().st_size > MAX_TABLE_BYTES:
            raise FontwrightError(f"{path} is larger than {MAX_TABLE_BYTES // 1_000_000} MB, the limit for a table.")
        lines = unicodedata.normalize("NFC", path.read_text(encoding="utf-8-sig")).splitlines(keepends=True)
        # The separator is what ends the first cell of most rows; later cells may hold lists with another.
        ends = [match[1] for line in lines[:200] if (match := re.match(r'(?:"[^"]*"|[^",;\t|])*([,;\t|])', line))]
        reader = csv.reader(lines, delimiter=max(SEPARATORS, key=ends.count), skipinitialspace=True)
        rows = [[cell.strip() for cell in row] for row in reader]
    except OSError as error:
        raise FontwrightError(f"Cannot read {path}: {error.strerror}.") from error
    except (UnicodeDecodeError, csv.Error) as error:
        raise FontwrightError(f"{path} is not a CSV file in UTF-8. Save it as “CSV UTF-8”.") from error
    rows = [row for row in rows if any(row)]
    margin = min((next(n for n, cell in enumerate(row) if cell) for row in rows), default=0)
    return [row[margin:] for row in rows]


def _score(text: str, name: str, path: Path) -> float:
    if not re.fullmatch(r"\d+([.,]\d*)?([eE][-+]?\d\d?)?", text):
        raise FontwrightError(f"{path}: a tag of {name} has the score “{text}”, which is not a number.")
    return float(text.replace(",", "."))
