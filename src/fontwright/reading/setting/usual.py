"""The usual setting: the font and layout that a reader says they read in, which a new setting has to beat."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace

from fontwright.errors import FontwrightError
from fontwright.reading.passages import built_in
from fontwright.reading.passages.own_text import listed
from fontwright.reading.records import Passage, Phase, Reader, Rules, Settings, Trial
from fontwright.reading.setting.layout import require_possible
from fontwright.reading.setting.setting import Setting
from fontwright.reading.setting.space import LAYOUT_PARTS
from fontwright.reading.setting.usual_font import UsualFont, drawn_characters, usual_font
from fontwright.reading.store import Store
from fontwright.spaces import X_HEIGHT, FontSpace, space_from_bytes

Parts = Mapping[str, float]  # some fields of a `Layout`


def usual_setting(settings: Settings, sfnt: bytes) -> Setting:
    return (
        Setting(sfnt, settings.usual_layout) if settings.usual_layout else Setting.standard(sfnt, settings.x_height_px)
    )


def with_usual(settings: Settings, font: UsualFont, parts: Parts) -> Settings:
    """With that usual font and those parts of its layout, from which the search then sets out."""
    settings = replace(settings, usual_name=font.name)
    if parts and settings.rules is Rules.FONT:
        raise FontwrightError(
            "The paper's protocol, and a reader who began with an earlier release, show every font in one layout, "
            "so there is no usual size or spacing to set."
        )
    require_possible(parts)
    if not (parts or settings.usual_layout):
        return settings
    usual = Setting(font.sfnt, replace(usual_setting(settings, font.sfnt).layout, **parts))
    return replace(settings, usual_layout=usual.layout, base_layout=usual.layout_for(X_HEIGHT))


def usual_may_change(store: Store, reader: Reader, trials: Sequence[Trial]) -> bool:
    """On the reader's own page. A study's is the researcher's to set."""
    begun = any(trial.phase is Phase.CONFIRM for trial in trials)
    return reader.settings.rules is not Rules.FONT and not begun and not store.holds_study()


def change_usual(store: Store, reader: Reader, usual: str | None = None, parts: Parts | None = None) -> None:
    """Possible until the blind test begins."""
    old = UsualFont(reader.settings.usual_name, store.file(reader, "usual"))
    font = old
    if usual is not None:
        space = space_from_bytes(store.file(reader, "space"))
        font = covering_font(usual, space, [*built_in(reader.settings.language), *store.own_passages(reader)])
    settings = with_usual(reader.settings, font, parts or {})
    if store.trials(reader) or store.choices(reader):  # their stored points are read by the base layout
        if settings.base_layout != reader.settings.base_layout and settings.layout_axes != LAYOUT_PARTS:
            raise FontwrightError("The search has begun, and keeps part of the usual layout, so that cannot change.")
        settings = replace(settings, base_layout=reader.settings.base_layout)
    if (settings, font) != (reader.settings, old):
        store.replace_usual(reader, settings, font.sfnt)


def covering_font(
    usual: UsualFont | str | None, space: FontSpace, passages: Iterable[Passage], text: str = ""
) -> UsualFont:
    font = usual_font(usual, space.characters, text)
    require_coverage(f"The usual font, {font.name},", drawn_characters(font.sfnt), passages)
    return font


def require_coverage(subject: str, characters: Set[str], passages: Iterable[Passage]) -> None:
    if lacking := set("".join(passage.text for passage in passages)) - characters:
        raise FontwrightError(f"{subject} lacks characters that the passages need: {listed(lacking)}")
