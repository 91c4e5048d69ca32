"""The switch by which a space's fonts tell I, l and 1 apart."""

from dataclasses import dataclass, field, replace
from typing import Self


@dataclass(frozen=True)
class Distinguishing:
    distinct: bool = field(default=True, kw_only=True)

    def distinguishing(self, distinct: bool) -> Self:
        return self if distinct == self.distinct else replace(self, distinct=distinct)
