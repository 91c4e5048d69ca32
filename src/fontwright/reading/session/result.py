"""What a reader can take away now, and how much may be claimed for it."""

from dataclasses import dataclass, field
from enum import StrEnum

from fontwright.errors import FontwrightError
from fontwright.glyphs.outline import Outlines
from fontwright.reading.records import Point, Reader
from fontwright.reading.session.schedule import has_best_font
from fontwright.reading.session.steps import Session
from fontwright.reading.setting.setting import Setting
from fontwright.reading.store import Store
from fontwright.reading.verdict import Finding, Verdict, verdict
from fontwright.spaces import FontSpace, space_from_bytes


class Standing(StrEnum):
    PREFERENCE = "preference"  # the reader's choices led to it
    SEARCHED = "searched"  # the timed search's answer, final or so far
    GAIN = "gain"  # the blind test has shown that it is read faster than the usual setting


@dataclass(frozen=True)
class ReadingResult:
    setting: Setting
    standing: Standing
    verdict: Verdict
    usual: Setting
    usual_name: str
    space: FontSpace = field(repr=False)  # that drew the font
    font_point: Point  # in that space

    def outlines(self) -> Outlines | None:
        """Those of the setting's font, drawn anew. None if it was cut from a variable font."""
        return self.space.outlines(self.font_point)


def current_result(store: Store, reader: Reader) -> ReadingResult:
    """Raises if the reader has no setting yet."""
    session = Session(store, reader)
    reader, trials = session.reader, store.trials(reader)
    if not has_best_font(trials):
        raise FontwrightError(f"Reader {reader.name!r} has no reading setting yet. `fontwright read` finds one.")
    setting, tested = session.found_font(), verdict(trials)
    assert setting.point is not None
    standing = Standing.GAIN if tested.finding is Finding.FASTER else Standing.SEARCHED
    space, usual = space_from_bytes(store.file(reader, "space")), session.fonts.usual(reader)
    return ReadingResult(setting, standing, tested, usual, reader.settings.usual_name, space, setting.point)
