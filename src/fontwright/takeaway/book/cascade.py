"""What a publisher's style sheets say about the type of each element."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import cssselect2
import tinycss2

from fontwright.epub import Book, Element, local_name
from fontwright.epub.container import MB
from fontwright.errors import FontwrightError

MAX_STYLE_BYTES = 2 * MB  # of all the style sheets that a book uses
MAX_NESTING = 16  # of imports and of conditional rules
PROPERTIES = {"font-family", "font-size", "line-height", "letter-spacing", "word-spacing", "text-align", "float"}
OTHER_MEDIA = re.compile(r"\s*(only\s+)?(print|speech|aural|amzn-mobi)\b[^,]*$", re.IGNORECASE)
MEDIUM_PX = 16.0
PX_PER_UNIT = {"px": 1.0, "pt": 4 / 3, "pc": 16.0, "in": 96.0, "cm": 96 / 2.54, "mm": 96 / 25.4}
NAMED_PX = {"xx-small": 9, "x-small": 10, "small": 13, "medium": 16, "large": 18, "x-large": 24, "xx-large": 32}
NAMED_FACTORS = {"smaller": 1 / 1.2, "larger": 1.2}


@dataclass(frozen=True)
class Value:
    text: str
    important: bool


Declared = dict[str, Value]  # by property


@dataclass
class Sheet:
    rules: list[tuple[list[Any], Declared]] = field(default_factory=list)  # each with its compiled selectors
    embedded: set[str] = field(default_factory=set)  # the families of its @font-face rules

    def extend(self, other: "Sheet") -> None:
        self.rules += other.rules
        self.embedded |= other.embedded


class Cascade:
    """Of one book. Each style sheet is read once, however many chapters use it."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self.embedded: set[str] = set()
        self._sheets: dict[tuple[str, str | None], Sheet] = {}
        self._matchers: dict[tuple[tuple[str, str | None], ...], Any] = {}
        self._winners: dict[tuple[str | int, ...], Declared] = {}
        self._bytes = 0

    def declared(self, root: Element, path: str) -> Iterator[tuple[Element, Declared]]:
        """Each element of the document at `path`, parents first, with the values that win on it.

        Elements that are styled alike share one dictionary.
        """
        sources = tuple(self._sources(root, path))
        if sources not in self._matchers:
            self._matchers = {sources: self._matcher(sources)}  # the next chapter most often has the same
        for wrapped in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
            matched = [declared for *_, pseudo, declared in self._matchers[sources].match(wrapped) if not pseudo]
            key = (style := wrapped.etree_element.get("style", ""), *map(id, matched))
            if key not in self._winners:
                self._winners[key] = _winners([*matched, _declared(style)])
            yield wrapped.etree_element, self._winners[key]

    def _sources(self, root: Element, path: str) -> Iterator[tuple[str, str | None]]:
        """The file of each style sheet, or for one in the document, its folder and its text."""
        for element in root.iter("{*}link", "{*}style"):
            if OTHER_MEDIA.match(element.get("media", "")):
                continue
            if local_name(element) == "style":
                yield path[: path.rfind("/") + 1], element.text or ""
            elif element.get("rel", "").lower().split() == ["stylesheet"] and (
                linked := self.book.container.resolve(path, element.get("href", ""))
            ):
                yield linked, None

    def _matcher(self, sources: Iterable[tuple[str, str | None]]) -> Any:
        matcher = cssselect2.Matcher()
        for sheet in (self._sheet(*source) for source in sources):
            self.embedded |= sheet.embedded
            for selectors, declared in sheet.rules:
                for selector in selectors:
                    matcher.add_selector(selector, declared)
        return matcher

    def _sheet(self, path: str, text: str | None, depth: int = 0) -> Sheet:
        if (path, text) not in self._sheets:
            self._sheets[path, text] = Sheet()  # what it gives if it imports itself
            data = self.book.container.read_document(path) if text is None else text.encode()
            self._bytes += len(data)
            if self._bytes > MAX_STYLE_BYTES:
                limit = f"{MAX_STYLE_BYTES // MB} MB of styles, which is the limit for a book"
                raise FontwrightError(f"{self.book.container.name} has more than {limit}.")
            rules, _ = tinycss2.parse_stylesheet_bytes(data, skip_comments=True, skip_whitespace=True)
            self._sheets[path, text] = self._read(rules, path, depth)
        return self._sheets[path, text]

    def _read(self, rules: Sequence[Any], path: str, depth: int) -> Sheet:
        if depth > MAX_NESTING:
            raise FontwrightError(f"{self.book.container.name} nests its styles more than {MAX_NESTING} deep.")
        sheet, imported = Sheet(), set()
        for rule in rules:
            keyword = rule.lower_at_keyword if rule.type == "at-rule" else ""
            if rule.type == "qualified-rule" and (declared := _declared(rule.content)):
                sheet.rules.append((_selectors(rule.prelude), declared))
            elif keyword == "font-face" and (family := _declared(rule.content or []).get("font-family")):
                sheet.embedded.add(first_family(family.text))
            elif keyword in ("media", "supports", "layer") and not OTHER_MEDIA.match(tinycss2.serialize(rule.prelude)):
                sheet.extend(self._read(tinycss2.parse_rule_list(rule.content or []), path, depth + 1))
            elif keyword == "import" and (other := self._imported(rule.prelude, path)) and other not in imported:
                imported.add(other)
                sheet.extend(self._sheet(other, None, depth + 1))
        sheet.rules = list({id(rule): rule for rule in sheet.rules}.values())  # two imports may share a third
        return sheet

    def _imported(self, prelude: Sequence[Any], path: str) -> str | None:
        address, *media = _significant(prelude) or [None]
        if address is not None and address.type == "function":
            address = next(iter(_significant(address.arguments)), None)
        if address is None or address.type not in ("url", "string") or OTHER_MEDIA.match(tinycss2.serialize(media)):
            return None
        return self.book.container.resolve(path, address.value)


def first_family(stack: str) -> str:
    return stack.split(",")[0].strip(" \"'").lower()


def font_size(value: Value | None, parent_px: float, root_px: float) -> tuple[float, bool]:
    """In pixels, and whether it stays so when its parent's size changes."""
    token = tinycss2.parse_one_component_value(value.text if value else "")
    px, fixed = parent_px, False
    if token.type == "percentage":
        px = parent_px * token.value / 100
    elif token.type == "dimension" and token.lower_unit in ("em", "ex"):
        px = parent_px * token.value / (1 if token.lower_unit == "em" else 2)
    elif token.type == "dimension" and (unit := (PX_PER_UNIT | {"rem": root_px}).get(token.lower_unit)):
        px, fixed = unit * token.value, True
    elif token.type == "ident" and token.lower_value in NAMED_PX:
        px, fixed = NAMED_PX[token.lower_value], True
    elif token.type == "ident":
        px = parent_px * NAMED_FACTORS.get(token.lower_value, 1)
    return (px, fixed) if 1 <= px <= 1000 else (parent_px, False)


def _winners(blocks: Iterable[Declared]) -> Declared:
    """The later wins, unless only the earlier is important."""
    winners: Declared = {}
    for declared in blocks:
        for name, value in declared.items():
            if value.important or name not in winners or not winners[name].important:
                winners[name] = value
    return winners


def _selectors(prelude: Sequence[Any]) -> list[Any]:
    try:
        return list(cssselect2.compile_selector_list(prelude, {"epub": "http://www.idpf.org/2007/ops"}))
    except (cssselect2.SelectorError, SyntaxError):  # a reading system skips what it does not understand, too
        return []


def _declared(block: str | Sequence[Any]) -> Declared:
    declared: Declared = {}
    for one in tinycss2.parse_blocks_contents(block) if block else ():
        if one.type == "declaration" and (one.lower_name in PROPERTIES or one.lower_name == "font"):
            parts = _font_parts(one.value) if one.lower_name == "font" else {one.lower_name: one.value}
            for name, tokens in parts.items():
                if text := tinycss2.serialize([token for token in tokens if token.type != "comment"]).strip():
                    declared[name] = Value(text, one.important)
    return declared


def _font_parts(tokens: Sequence[Any]) -> dict[str, Sequence[Any]]:
    """Of the shorthand, as in `italic 10pt/12pt "Minion Pro", serif`."""
    for index, token in enumerate(tokens):
        named = token.type == "ident" and token.lower_value in NAMED_PX | NAMED_FACTORS
        if named or token.type in ("dimension", "percentage"):
            rest = list(tokens[index + 1 :])
            if len(following := _significant(rest)) > 2 and following[0] == "/":
                rest = rest[rest.index(following[2]) :]
            return {
                "font-size": [token],
                "line-height": tinycss2.parse_component_value_list("normal"),
                "font-family": rest,
            }
    return {}


def _significant(tokens: Iterable[Any]) -> list[Any]:
    return [token for token in tokens if token.type not in ("whitespace", "comment")]
