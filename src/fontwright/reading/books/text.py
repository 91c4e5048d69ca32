"""A book as plain data: paragraphs of text, with their emphasis beside them.

A place in a book is a count of characters from its start, with one more after each paragraph. It is thus the same in
every window and setting.
"""

import hashlib
import itertools
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntFlag, StrEnum
from functools import cached_property
from typing import NamedTuple

from fontwright.errors import FontwrightError
from fontwright.reading.passages.plain_text import LABEL
from fontwright.reading.passages.prose import PLAIN_FORMS

MAX_CHARACTERS = 10_000_000
MAX_PARAGRAPHS = 200_000
MAX_CHAPTERS = 10_000
MAX_TITLE_CHARACTERS = 150
LONG_PARAGRAPH = 20_000  # characters, after which one is parted
LONG_PART = 50_000  # the same for what a page loads at once
MAX_HEADINGS_IN_A_ROW = 3  # more are a list of contents
SCENE_BREAK = "* * *"

# The joiners shape the letters of some scripts.
FORMS = {code: form for code, form in PLAIN_FORMS.items() if chr(code) not in "\u00a0\u200c\u200d"} | {0x202F: "\u00a0"}
CONTROLS = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ufffe\uffff]")
SPACES = re.compile(r"[^\S\u00a0]+")
# French ties its punctuation to a word by no-break spaces. Others, left by copying, stop lines from wrapping.
LOOSE_TIE = re.compile("(?<![«‹])\u00a0(?![»›:;!?%])")
STRETCH = re.compile(rf".{{1,{LONG_PARAGRAPH}}}(?: |$)|.{{{LONG_PARAGRAPH}}}")
ORNAMENT = re.compile(r"[*#~=_•·⁂❦◆◇§—–\s-]+")


class Kind(StrEnum):
    PROSE = "prose"
    HEADING = "heading"
    QUOTE = "quote"
    LINES = "lines"  # verse, an item of a list or a row of a table: not indented
    NOTE = "note"  # a caption, or the description of a picture
    BREAK = "break"  # between scenes


class Style(IntFlag):
    PLAIN = 0
    ITALIC = 1
    BOLD = 2
    RAISED = 4
    LOWERED = 8


class Paragraph(NamedTuple):
    kind: Kind
    runs: tuple[tuple[str, Style], ...]  # a line break within a paragraph is "\n"

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.runs)


class Chapter(NamedTuple):
    title: str
    place: int
    depth: int  # from 0


@dataclass(frozen=True)
class Part:
    """Paragraphs that begin on a new screen: a chapter, or some of a long one."""

    start: int
    paragraphs: tuple[Paragraph, ...]

    @cached_property
    def text(self) -> str:
        return "".join(f"{paragraph.text}\n" for paragraph in self.paragraphs)


@dataclass(frozen=True)
class BookText:
    title: str
    language: str  # empty if unknown
    parts: tuple[Part, ...]
    contents: tuple[Chapter, ...]

    @cached_property
    def text(self) -> str:
        return "".join(part.text for part in self.parts)

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:16]


def cleaned(text: str) -> str:
    return unicodedata.normalize("NFC", LOOSE_TIE.sub(" ", CONTROLS.sub("", text).translate(FORMS)))


class Flow:
    """Gathers text into paragraphs, and refuses a book as soon as it passes a limit. `name` is its file's."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.paragraphs: list[Paragraph] = []
        self.fresh_screens: set[int] = set()  # the paragraphs that begin on one
        self._kind = Kind.PROSE
        self._runs: list[tuple[str, Style]] = []
        self._gap = ""  # what must come before any more text
        self._length = self._total = 0

    def add(self, text: str | None, kind: Kind, style: Style = Style.PLAIN) -> None:
        """White space collapses as in HTML. A paragraph is of the kind of its first text."""
        for stretch in STRETCH.findall(SPACES.sub(" ", cleaned(text))) if text else ():
            if self._length > LONG_PARAGRAPH:
                self.end_paragraph()
            if stretch[0] == " ":
                self._gap = self._gap or " "
            words = stretch.strip(" ") if self._runs and self._gap != "\n" else stretch.lstrip().rstrip(" ")
            if not words:
                continue
            if not self._runs:
                self._kind, self._gap = kind, ""
            self._runs.append((self._gap + words, style))
            self._length += len(self._runs[-1][0])
            self._gap = " " * (stretch[-1] == " ")

    def end_line(self) -> None:
        """Twice in a row, it ends the paragraph."""
        if self._gap == "\n":
            self.end_paragraph()
        self._gap = "\n"

    def end_paragraph(self) -> None:
        if not self._runs:
            return
        alike = itertools.groupby(self._runs, key=lambda run: run[1])
        paragraph = Paragraph(self._kind, tuple(("".join(text for text, _ in runs), style) for style, runs in alike))
        self._total += self._length
        self._runs, self._length = [], 0
        if ORNAMENT.fullmatch(paragraph.text):
            self.end_scene()
        else:
            self.paragraphs.append(paragraph)
        self.require(self._total, MAX_CHARACTERS, "characters")
        self.require(len(self.paragraphs), MAX_PARAGRAPHS, "paragraphs")

    def end_scene(self) -> None:
        self.end_paragraph()
        begun = self.paragraphs and len(self.paragraphs) not in self.fresh_screens
        if begun and self.paragraphs[-1].kind not in (Kind.BREAK, Kind.HEADING):
            self.paragraphs.append(Paragraph(Kind.BREAK, ((SCENE_BREAK, Style.PLAIN),)))

    def end_screen(self) -> None:
        self.end_paragraph()
        self.fresh_screens.add(len(self.paragraphs))

    def require(self, count: int, limit: int, things: str) -> None:
        if count > limit:
            raise FontwrightError(f"{self.name} has more than {limit:,} {things}, which is the limit for a book.")

    def book(self, title: str, language: str = "", contents: Sequence[tuple[str, int, int]] = ()) -> BookText:
        """`contents` has each chapter's title, first paragraph and depth. Without any, the headings make the list."""
        self.end_paragraph()
        if all(paragraph.kind in (Kind.NOTE, Kind.BREAK) for paragraph in self.paragraphs):
            raise FontwrightError(
                f"{self.name} has no text to read. A book of pictures or scanned pages cannot be set."
            )
        places = [0, *itertools.accumulate(len(paragraph.text) + 1 for paragraph in self.paragraphs)]
        listed = [entry for entry in contents if entry[1] < len(self.paragraphs)]
        if len(listed) <= 1:
            listed = self._headings() or listed
        self.require(len(listed), MAX_CHAPTERS, "chapters")
        fresh, firsts = self.fresh_screens | {first for _, first, _ in listed}, [0]
        for index in range(1, len(self.paragraphs)):
            if index in fresh or places[index] - places[firsts[-1]] > LONG_PART:
                firsts.append(index)
        bounds = itertools.pairwise([*firsts, len(self.paragraphs)])
        parts = (Part(places[first], tuple(self.paragraphs[first:end])) for first, end in bounds)
        chapters = (Chapter(_title(name), places[first], depth) for name, first, depth in listed)
        return BookText(_title(title), language, tuple(parts), tuple(sorted(chapters, key=lambda one: one.place)))

    def _headings(self) -> list[tuple[str, int, int]]:
        """Headings in a row begin one chapter, which the last names, with its number if that stands above it."""
        chapters = []
        for kind, group in itertools.groupby(enumerate(self.paragraphs), key=lambda pair: pair[1].kind):
            if kind is Kind.HEADING:
                indices, titles = zip(*((index, heading.text) for index, heading in group), strict=True)
                own = 2 if len(titles) > 1 and LABEL.fullmatch(titles[-2]) and not LABEL.match(titles[-1]) else 1
                first = indices[0 if len(titles) <= MAX_HEADINGS_IN_A_ROW else -own]
                chapters.append((" ".join(titles[-own:]), first, 0))
        return chapters


def _title(text: str) -> str:
    title = " ".join(cleaned(text).split()) or "Untitled"
    return title if len(title) <= MAX_TITLE_CHARACTERS else title[: MAX_TITLE_CHARACTERS - 1] + "…"
