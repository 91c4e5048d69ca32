"""Setting a reader up. Whatever could stop their session half way is checked here, before they read a word."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import TypedDict, Unpack

from fontwright.errors import FontwrightError
from fontwright.reading.judging.confirmation import TRIALS_PER_BLOCK
from fontwright.reading.passages import built_in
from fontwright.reading.passages.own_text import OwnText, own_text
from fontwright.reading.records import SEED_BITS, Plan, Protocol, Reader, Rules, Settings
from fontwright.reading.searching import adaptifont
from fontwright.reading.searching.search import DEFAULT_TRIALS
from fontwright.reading.session.schedule import PRACTICE_TRIALS
from fontwright.reading.setting.space import LAYOUT_PARTS
from fontwright.reading.setting.usual import Parts, covering_font, require_coverage, with_usual
from fontwright.reading.setting.usual_font import UsualFont, drawn_characters
from fontwright.reading.store import UNNAMED_TEXT, Store
from fontwright.spaces import FontSpace, x_height

DEFAULT_X_HEIGHT_PX = 10.0
MIN_X_HEIGHT_PX, MAX_X_HEIGHT_PX = 5.0, 40.0
MAX_SEARCH_TRIALS = 300


class Choices(TypedDict, total=False):
    """The keywords of `set_up`."""

    protocol: Protocol
    language: str
    search_trials: int | None
    x_height_px: float | None
    usual: UsualFont | str | None
    text: str | None
    seed: int | None
    usual_layout: Parts | None
    kept: Collection[str]
    plan: Plan


@dataclass(frozen=True)
class Setup:
    settings: Settings
    usual: bytes = field(repr=False)
    own: OwnText | None


def enrol(
    store: Store, name: str, space: FontSpace, *, text_name: str = UNNAMED_TEXT, **choices: Unpack[Choices]
) -> tuple[Reader, OwnText | None]:
    """Store a new reader, or nothing."""
    setup = set_up(space, **choices)
    own = setup.own.passages if setup.own else ()
    reader = store.add_reader(
        name, setup.settings, space=space.to_bytes(), usual=setup.usual, own=own, text_name=text_name
    )
    return reader, setup.own


def set_up(
    space: FontSpace,
    *,
    protocol: Protocol = Protocol.DEFAULT,
    language: str = "en",
    search_trials: int | None = None,
    x_height_px: float | None = None,
    usual: UsualFont | str | None = None,
    text: str | None = None,
    seed: int | None = None,
    usual_layout: Parts | None = None,
    kept: Collection[str] = (),
    plan: Plan = Plan.SEARCH,
) -> Setup:
    """`usual` is a font, its file or an installed family; `text` is the reader's own prose.

    `kept` names the `LAYOUT_PARTS` that stay as in the usual setting.
    """
    paper = protocol is Protocol.ADAPTIFONT
    if paper and plan is not Plan.SEARCH:
        raise FontwrightError("The paper's protocol has one route, the search.")
    size_px = (usual_layout or {}).get("size_px")
    if size_px is not None and x_height_px is not None:
        raise FontwrightError("Give the usual size or the x-height, not both.")
    if x_height_px is None:
        x_height_px = DEFAULT_X_HEIGHT_PX
    if search_trials is None:
        search_trials = adaptifont.TRIALS if paper else DEFAULT_TRIALS
    require_in_range(search_trials, x_height_px)

    passages = built_in(language)
    require_coverage("The font space", space.characters, passages)
    font = covering_font(usual, space, passages, text or "")
    own = None if text is None else own_text(text, language, drawn_characters(font.sfnt), searched=space.characters)
    own_passages = own.passages if own else ()
    room = len(passages) + len(own_passages) - PRACTICE_TRIALS - TRIALS_PER_BLOCK
    if search_trials > room:
        raise FontwrightError(
            f"There are passages for at most {room} search trials and one block of confirmation. "
            "Ask for fewer trials, or add a text of your own."
        )
    seed = secrets.randbits(SEED_BITS) if seed is None else seed
    if size_px is not None:
        x_height_px = round(size_px * x_height(font.sfnt), 2)
    settings = Settings(protocol, language, search_trials, seed, x_height_px, font.name)
    if not paper:
        searched = tuple(part for part in LAYOUT_PARTS if part not in kept)
        settings = replace(settings, rules=Rules.SETTING, layout_axes=searched, plan=plan)
    return Setup(with_usual(settings, font, usual_layout or {}), font.sfnt, own)


def require_in_range(search_trials: int | None, x_height_px: float | None) -> None:
    """Needs no space, so a command can refuse before it has built one."""
    if search_trials is not None and not 1 <= search_trials <= MAX_SEARCH_TRIALS:
        raise FontwrightError(f"A search has 1 to {MAX_SEARCH_TRIALS} trials, not {search_trials}.")
    if x_height_px is not None and not MIN_X_HEIGHT_PX <= x_height_px <= MAX_X_HEIGHT_PX:
        raise FontwrightError(f"The x-height must be {MIN_X_HEIGHT_PX:g} to {MAX_X_HEIGHT_PX:g} px, not {x_height_px}.")
