"""Telling the running prose of a plain text from what surrounds it: headings, contents, captions, notes and licence.

A file may be wrapped at some width, have a blank line after every line, or hold one paragraph a line.
"""

import itertools
import re
import statistics
from collections.abc import Iterator, Sequence

MAX_HEADING_WORDS = 12
MAX_WRAP_CHARACTERS = 130  # a file whose typical line is longer has one paragraph a line
FULL_LINE_SHARE = 0.8  # of the typical line's length
MIN_LETTER_SHARE = 0.6  # of a paragraph's characters; a table has fewer
MIN_LIST_LINES = 3

QUOTES = "\"'’”“‘»«›‹„‚"
SENTENCE_END = re.compile(rf"[.!?…][{QUOTES})\]]*$")
PARAGRAPH_END = re.compile(rf"([.!?…:;,–—{QUOTES})\]]|--)$")

BOOK_START = re.compile(r"^\W{0,9}START OF (THE|THIS) PROJECT GUTENBERG[^*]{0,300}\*+", re.MULTILINE | re.IGNORECASE)
BOOK_END = re.compile(r"^\W{0,9}END OF (THE |THIS )?PROJECT GUTENBERG", re.MULTILINE | re.IGNORECASE)
CREDIT = re.compile(
    r"(\A\n*|\n\n) *+(Produced by|E-?text prepared by|Transcribed from|(?i:Transcriber.?s? Note)).*(\n *+\S.*)*"
)
INSERTION = re.compile(
    r"\[(?:Illustration|Picture|Footnote|Sidenote|Transcriber|Pg|Page|Abbildung|Fußnote)\b(?:[^][]|\[[^][]*+\])*+\]",
    re.IGNORECASE,
)
NOTE_MARK = re.compile(r"\[(\d{1,4}|[A-Z*])\]")
EMPHASIS = re.compile(r"(?<![\w*])([_*]{1,3})([^_*\s][^_*]*+)(?<!\s)\1")
CONTENTS_LINE = re.compile(r"(\.\.\.\.|\. \. \. \.|  (?= )|\t) ?(\d{1,4}|[ivx]{1,5})$")
LIST_MARK = re.compile(rf"([*•·◦▪]|{NOTE_MARK.pattern}) ")

_NUMERAL = r"(?:\d+(?:\.\d+)*|[IVXLC]+)"
_DIVISION = r"(?i:chapter|part|book|volume|section|act|scene|kapitel|teil|buch|chapitre|cap[ií]tulo|capitolo)"
_COUNT = r"(?i:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty(?:-\w+)?)"
# "Chapter 3 explains the rule." goes on in lower case, and is a sentence.
LABEL = re.compile(
    rf"{_DIVISION} (?:{_NUMERAL}|{_COUNT})\b(?!,? [a-zà-ÿ])[.:]?"
    rf"|{_NUMERAL}[.)](?!\S)|(?:\d+\.|\w+tes) Kapitel\b\.?(?! [a-z])"
)


def book_body(text: str) -> str:
    """Of a Project Gutenberg e-book, what lies between its notices. Of any other text, all."""
    start = BOOK_START.search(text)
    end = BOOK_END.search(text, start.end() if start else 0)
    body = text[start.end() if start else 0 : end.start() if end else None]
    return CREDIT.sub("", body) if start or end else body


def paragraphs(text: str) -> list[str]:
    """The running prose, in pieces of a paragraph or less."""
    lines = [line.strip() for line in EMPHASIS.sub(r"\2", INSERTION.sub("", text)).splitlines()]
    lines = [" ".join(line.split()) if _has_words(line) and not CONTENTS_LINE.search(line) else "" for line in lines]
    pieces = (piece for block in _blocks(lines) if not _is_list(block) for piece in block if not LIST_MARK.match(piece))
    return running_prose([NOTE_MARK.sub("", piece).strip() for piece in pieces])


def running_prose(pieces: Sequence[str]) -> list[str]:
    """Without headings and tables."""
    return [
        piece
        for before, piece in itertools.pairwise(["", *filter(None, pieces)])
        if not _is_heading(piece, before) and not _is_table(piece)
    ]


def _has_words(line: str) -> bool:
    return any(map(str.isalnum, line))


def _blocks(lines: Sequence[str]) -> Iterator[list[str]]:
    """What lies between blank lines, with each line joined to the one that it continues."""
    if not any(lines):
        return
    # That of the line in which a typical word stands, so that short lines count for little.
    width = statistics.median(len(line) for line in lines for _ in line.split())
    double_spaced = not any(map(all, itertools.pairwise(lines)))
    block: list[list[str]] = []
    for above, line in itertools.pairwise(["", *lines]):
        if not line:
            continue
        if block and _continues(block[-1], line, width if above or double_spaced else None):
            block[-1].append(line)
            continue
        if block and not above:
            yield list(map(" ".join, block))
            block = []
        block.append([line])
    yield list(map(" ".join, block))


def _continues(earlier: Sequence[str], line: str, width: float | None) -> bool:
    """Whether `line` goes on with a paragraph. `width` is None where a blank line speaks against that."""
    last = earlier[-1]
    if LIST_MARK.match(line) or (len(earlier) == 1 and LABEL.match(last) and LABEL.match(line)):
        return False
    wrapped = (
        width is not None
        and FULL_LINE_SHARE * width <= len(last) + len(line.split()[0])
        and width <= MAX_WRAP_CHARACTERS
    )
    if SENTENCE_END.search(last):  # a heading may follow, even in a wrapped file, and would pass for prose
        return wrapped and (not _is_short(line) or bool(LIST_MARK.match(earlier[0])))
    return wrapped or line[0].islower()


def _is_list(block: Sequence[str]) -> bool:
    """Or verse. Short lines of dialogue differ in that they end their sentences."""
    unfinished = sum(not SENTENCE_END.search(piece) for piece in block)
    return len(block) >= MIN_LIST_LINES and all(map(_is_short, block)) and 2 * unfinished > len(block)


def _is_heading(piece: str, before: str) -> bool:
    """A short line that is numbered, is in capitals, is the title under a number, or ends without punctuation."""
    if not _is_short(piece):
        return False
    if LABEL.match(piece) or not PARAGRAPH_END.search(piece):
        return True
    titled = LABEL.fullmatch(before) and not any(word.islower() for word in re.findall(r"\w{5,}", piece))
    return bool(piece.isupper() or titled) and piece[0] not in QUOTES


def _is_short(piece: str) -> bool:
    return len(piece.split(maxsplit=MAX_HEADING_WORDS)) <= MAX_HEADING_WORDS


def _is_table(piece: str) -> bool:
    return not _is_short(piece) and sum(map(str.isalpha, piece)) < MIN_LETTER_SHARE * len(piece.replace(" ", ""))
