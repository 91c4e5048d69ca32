"""Setting a book's text in the reader's font and layout.

The publisher's style sheets stay as they are, since pages of fixed layout may share them. An element whose type they
set is given a style of its own instead. That wins over theirs, and yields to what the reader chooses on the device.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

import tinycss2

from fontwright.epub import Element, local_name
from fontwright.epub.markup import tag_beside
from fontwright.reading.setting.layout import Layout
from fontwright.takeaway.book.cascade import MEDIUM_PX, Cascade, Declared, first_family, font_size
from fontwright.takeaway.special_fonts import KEPT_FAMILY, KEPT_TAGS, WORDS

FAMILY = "Fontwright Reading"
OURS = re.compile(rf'^"{FAMILY}", ')
HEADINGS = {f"h{level}" for level in range(1, 7)}
BLOCKS = {"body", "p", "div", "section", "article", "aside", "blockquote", "ul", "ol", "li", "dl", "dt", "dd", "td"}
FOREIGN = ("math", "svg")  # drawn by rules of their own
UNSTYLED = ("map", "area", "param", "br")
RAGGED = "left; text-align: start"  # old reading systems know only the first
INHERITING = ("inherit", "unset", "initial", "revert")


@dataclass(frozen=True)
class Type:
    """Of an element, as the publisher set it."""

    stack: str = "serif"
    size_px: float = MEDIUM_PX
    align: str = ""
    kept: bool = False  # it is code, by its tag or one around it
    shown: bool = False  # it is in the body, and not inside a formula or a drawing


@dataclass(frozen=True, eq=False)
class Look:
    """All that decides an element's new style. A book has few, however many elements it has."""

    name: str  # of the tag
    declared: Declared
    own: Type
    parent: Type
    fixed_size: bool
    fitted: bool  # a listing or a labelled drawing, whose lines were made to fit


class Chapters:
    """All are read before any is changed: only the whole book shows its main size, and what a font is for."""

    def __init__(self, cascade: Cascade) -> None:
        self.cascade = cascade
        self.letters: Counter[str] = Counter()
        self._looks: dict[tuple[object, ...], Look] = {}
        self._styled: defaultdict[Look, list[Element]] = defaultdict(list)
        self._sizes: Counter[float] = Counter()  # characters of each
        self._used_for_words: set[str] = set()

    def read(self, root: Element, path: str) -> bool:
        """False for a document with no text, such as a cover."""
        types: dict[Element | None, Type] = {None: Type()}
        styled, texts = [], defaultdict[Look, list[str]](list)
        for element, declared in self.cascade.declared(root, path):
            parent = types[element.getparent()]
            look = self._look(element, declared, parent, types.get(root, parent).size_px)
            types[element] = replace(look.own, shown=False) if look.name in FOREIGN else look.own
            if look.own.shown and (look.name in ("body", "pre", "svg") or (declared and _takes_style(element, root))):
                styled.append((element, look))
            if types[element].shown and (
                text := "".join([element.text or "", *(c.tail or "" for c in element)]).strip()
            ):
                texts[look].append(text)
        for look, pieces in texts.items():
            self._count(pieces, look.own)
        for element, look in styled if texts else ():
            self._styled[look].append(element)
        return bool(texts)

    def restyle(self, layout: Layout) -> None:
        text_px = max(self._sizes, key=self._sizes.__getitem__, default=MEDIUM_PX)
        for look, elements in self._styled.items():
            if changes := self._changes(look, layout, text_px):
                restyled = cache(partial(_style, changes, look.declared))
                for element in elements:
                    element.set("style", restyled(element.get("style", "")))

    def _look(self, element: Element, declared: Declared, parent: Type, root_px: float) -> Look:
        name = local_name(element)
        fitted = name == "pre" or (name == "svg" and element.find(".//{*}text") is not None)
        key = (name, id(declared), parent, root_px, fitted)
        if (look := self._looks.get(key)) is None:
            stack, align = (_given(declared, part) for part in ("font-family", "text-align"))
            size, fixed = font_size(declared.get("font-size"), parent.size_px, root_px)
            kept = parent.kept or name in KEPT_TAGS
            shown = name == "body" or (parent.shown and name not in ("script", "style"))
            own = Type(OURS.sub("", stack) or parent.stack, size, align or parent.align, kept, shown)
            look = self._looks[key] = Look(name, declared, own, parent, fixed, fitted)
        return look

    def _changes(self, look: Look, layout: Layout, text_px: float) -> dict[str, str]:
        """`text_px` is the size of most of the book's text."""
        name, declared, own, parent, changes = look.name, look.declared, look.own, look.parent, {}
        is_text = not own.kept and self._may_replace(own.stack)
        if is_text and (name == "body" or _given(declared, "font-family")):
            changes["font-family"] = f'"{FAMILY}", {own.stack}'
        elif name == "svg":
            changes["font-family"] = own.stack
        if name == "body":
            # In proportion to the device's own size, so that its control of size still works.
            size_px = own.size_px * layout.size_px / text_px
            changes["font-size"] = f"{100 * size_px / parent.size_px:.4g}%"
            changes["max-width"] = f"{layout.line_length * layout.size_px / size_px:.4g}em"
            changes |= dict.fromkeys(("margin-left", "margin-right"), "auto")
        elif look.fitted:  # it does not grow with the text
            changes["font-size"] = f"{own.size_px / parent.size_px * min(1, text_px / layout.size_px):.4g}em"
        elif look.fixed_size and name != "svg":
            changes["font-size"] = f"{own.size_px / parent.size_px:.4g}em"
        if is_text and name in BLOCKS and _given(declared, "float") in ("", "none"):
            wanted = {"line-height": f"{layout.line_spacing:.4g}", "letter-spacing": "0", "word-spacing": "0"}
            if own.align in ("", "justify"):
                wanted["text-align"] = RAGGED  # justifying would change the spacing of words
            changes |= {key: value for key, value in wanted.items() if name == "body" or key in declared}
        return changes

    def _count(self, texts: Sequence[str], own: Type) -> None:
        if own.kept:
            return
        self.letters.update(whole := "".join(texts))
        if not re.search(KEPT_FAMILY, family := first_family(own.stack)):
            self._sizes[round(own.size_px, 2)] += len(whole)
            if family not in self._used_for_words and any(re.search(WORDS, text) for text in texts):
                self._used_for_words.add(family)

    def _may_replace(self, stack: str) -> bool:
        family = first_family(stack)
        if re.search(KEPT_FAMILY, family) or stack.lower().endswith("monospace"):
            return False
        return family in self._used_for_words or family not in self.cascade.embedded


def _takes_style(element: Element, root: Element) -> bool:
    """A rule for `*` also matches elements that may not have a style of their own."""
    name = local_name(element)
    return name not in UNSTYLED and element.tag == tag_beside(root, name)


def _given(declared: Declared, name: str) -> str:
    text = declared[name].text if name in declared else ""
    return "" if text.lower() in INHERITING else text if name == "font-family" else text.lower()


def _style(changes: Mapping[str, str], declared: Declared, old: str) -> str:
    """An element's `style` attribute, with those changes."""
    own = tinycss2.parse_blocks_contents(old)
    rest = [one.serialize() for one in own if one.type == "declaration" and one.lower_name not in changes]
    forced = {name for name, value in declared.items() if value.important}
    return "; ".join(rest + [f"{name}: {value}{' !important' * (name in forced)}" for name, value in changes.items()])
