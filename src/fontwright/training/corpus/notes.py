"""What packing left out or could not match: a line for the terminal, and the full lists as a table."""

from collections.abc import Callable, Iterator

NAMES_SHOWN = 5
SKIPS_SHOWN = 20


class Notes:
    def __init__(self, say: Callable[[str], None] = lambda line: None) -> None:
        self.say = say
        self.skipped: list[str] = []
        self.copies: list[str] = []
        self.unmatched: list[str] = []
        self.untagged: list[str] = []

    def skip(self, reason: str) -> None:
        self.skipped.append(reason)
        if len(self.skipped) <= SKIPS_SHOWN:
            self.say(f"Skipped: {reason}")

    def copy(self, file: str, original: str) -> None:
        self.copies.append(f"{file} (of {original})")

    def rows(self) -> list[tuple[str, str]]:
        return [(kind, name) for kind, names in self._lists().items() for name in names]

    def summary(self) -> Iterator[str]:
        if len(self.skipped) > SKIPS_SHOWN:
            yield f"Skipped: {len(self.skipped) - SKIPS_SHOWN} more."
        for kind, names in self._lists().items():
            if names and names is not self.skipped:
                yield f"{kind} ({len(names)}): {', '.join(names[:NAMES_SHOWN])}{', …' * (len(names) > NAMES_SHOWN)}"

    def _lists(self) -> dict[str, list[str]]:
        return {
            "Skipped": self.skipped,
            "Copies left out": self.copies,
            "Tags with no font": self.unmatched,
            "Fonts with no tags": self.untagged,
        }
