"""The paragraphs and headings of a plain text, told by their shape. Lists and verse are kept."""

import itertools
import re
import statistics
from collections.abc import Iterator, Sequence

from fontwright.reading.books.text import MAX_PARAGRAPHS, BookText, Flow, Kind, Style
from fontwright.reading.passages.plain_text import (
    EMPHASIS,
    FULL_LINE_SHARE,
    LABEL,
    MAX_HEADING_WORDS,
    MAX_WRAP_CHARACTERS,
    PARAGRAPH_END,
    QUOTES,
    SENTENCE_END,
    book_body,
)

MIN_WRAP_CHARACTERS = 30
MAX_LINES = 4 * MAX_PARAGRAPHS
HEADING_LINES = 2  # a chapter's number, and its title
SIDE_MATTER = re.compile(
    r"(?i)(prologue|epilogue|preface|foreword|afterword|introduction|contents|vorwort|nachwort)\.?"
)
TITLE = re.compile(r"^Title: +(\S.*)", re.MULTILINE)
HEADER_CHARACTERS = 2000  # in which an e-book of Project Gutenberg gives its title


def plain_book(text: str, title: str, name: str) -> BookText:
    flow, body = Flow(name), book_body(text)
    flow.require(body.count("\n"), MAX_LINES, "lines")
    before = ""
    for lines in _paragraphs([line.expandtabs().rstrip() for line in body.split("\n")]):
        whole = "\n".join(lines)
        kind = Kind.HEADING if _is_heading(lines, before) else Kind.LINES if len(lines) > 1 else Kind.PROSE
        _add(flow, whole, kind)
        flow.end_paragraph()
        before = whole
    named = TITLE.search(text, 0, HEADER_CHARACTERS) if body != text else None
    return flow.book(named[1] if named else title)


def _add(flow: Flow, text: str, kind: Kind) -> None:
    """With the emphasis that underscores or stars mark."""
    pieces = ["", *EMPHASIS.split(text)]  # then plain text, a mark and the text within it, again and again
    for index in range(1, len(pieces)):
        if index % 3 == 2:
            continue
        marks = len(pieces[index - 1]) if index % 3 == 0 else 0
        for number, line in enumerate(pieces[index].split("\n")):
            if number:
                flow.end_line()
            flow.add(line, kind, Style(marks))  # one mark is italic, two are bold, and three are both


def _paragraphs(lines: Sequence[str]) -> Iterator[list[str]]:
    """Each as its lines: one, unless it is verse, a list or a heading."""
    width = _wrapping_width(lines)
    if width and not any(map(all, itertools.pairwise(lines))):  # a blank line follows every line
        lines = [line for above, line in itertools.pairwise(["", *lines]) if line or not above]
    for filled, group in itertools.groupby(lines, key=bool):
        if not filled:
            continue
        block = _unwrapped(list(group), width)
        unfinished = sum(not SENTENCE_END.search(line[-10:]) for line in block)
        if 2 * unfinished > len(block) and all(len(line) <= (width or MAX_WRAP_CHARACTERS) for line in block):
            yield block
        else:
            yield from ([line] for line in block)


def _wrapping_width(lines: Sequence[str]) -> float | None:
    """None for a text with one paragraph a line, where even the longest lines end as sentences do."""
    lengths = [len(line) for line in lines if line]
    if not lengths:
        return None
    width = statistics.median(length for length in lengths for _ in range(1 + length // 10))  # short ones count less
    full = [line for line in lines if len(line) >= FULL_LINE_SHARE * width]
    finished = sum(bool(SENTENCE_END.search(line[-10:])) for line in full)
    return width if MIN_WRAP_CHARACTERS <= width <= MAX_WRAP_CHARACTERS and 2 * finished < len(full) else None


def _unwrapped(block: Sequence[str], width: float | None) -> list[str]:
    joined = [[block[0].lstrip()]]
    for above, line in itertools.pairwise(block):
        words = line.lstrip()
        indented = len(line) - len(words) > len(above) - len(above.lstrip())
        ended = SENTENCE_END.search(above[-10:])
        # After a sentence's end, a line goes on with the paragraph only if its first word had no room above.
        share = 1 if ended else FULL_LINE_SHARE
        if width and len(above) + 1 + len(words.split()[0]) >= share * width and not (indented and ended):
            joined[-1].append(words)
        else:
            joined.append([words])
    return list(map(" ".join, joined))


def _is_heading(lines: Sequence[str], before: str) -> bool:
    """A short line that is numbered or in capitals, or the title under a chapter's number."""
    first = lines[0]
    if len(lines) > HEADING_LINES or first[0] in QUOTES or not any(map(str.isalnum, first)):
        return False
    if any(len(line.split(maxsplit=MAX_HEADING_WORDS)) > MAX_HEADING_WORDS for line in lines):
        return False
    if LABEL.fullmatch(first) or SIDE_MATTER.fullmatch(first) or first.isdecimal():
        return True
    if LABEL.match(first):  # "2. Buy the milk." is an item of a list
        return first[0].isalpha() or first.isupper() or not PARAGRAPH_END.search(first)
    return (first.isupper() and first[-1] not in "!?,") or bool(
        LABEL.fullmatch(before) and not PARAGRAPH_END.search(first)
    )
