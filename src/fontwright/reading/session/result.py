"""What a reader can take away now, and how much may be claimed for it."""

from dataclasses import dataclass, field

from fontwright.reading.records import Point, Reader
from fontwright.reading.session.claims import Standing, claim
from fontwright.reading.session.steps import Session
from fontwright.reading.setting.setting import Setting
from fontwright.reading.setting.space import SettingSpace
from fontwright.reading.store import Store
from fontwright.reading.verdict import Verdict
from fontwright.spaces import FontSpace

__all__ = ["ReadingResult", "Standing", "current_result"]


@dataclass(frozen=True)
class ReadingResult:
    setting: Setting
    standing: Standing
    verdict: Verdict
    usual: Setting
    usual_name: str
    settings: SettingSpace = field(repr=False)  # among which it was found

    @property
    def space(self) -> FontSpace:
        return self.settings.fonts

    @property
    def font_point(self) -> Point:
        """In `space`."""
        assert self.setting.point is not None
        return self.settings.font_point(self.setting.point)


def current_result(store: Store, reader: Reader) -> ReadingResult:
    """Raises if the reader has no setting yet."""
    session = Session(store, reader)
    setting, reader = session.found_font(), session.reader
    assert setting.point is not None
    usual, space = session.fonts.usual(reader), session.fonts.space(reader)
    said = claim(reader, store.trials(reader), setting, usual)
    return ReadingResult(setting, said.standing, said.verdict, usual, reader.settings.usual_name, space)
