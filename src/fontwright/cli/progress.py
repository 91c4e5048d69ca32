"""Progress bars, on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress


def progress_bars() -> "Progress":
    """Each task has a field `figure`, which is shown after its bar."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, TextColumn

    columns = (*Progress.get_default_columns(), MofNCompleteColumn(), TextColumn("{task.fields[figure]}"))
    return Progress(*columns, console=Console(stderr=True))


@contextmanager
def counting(name: str) -> Iterator[tuple[Callable[[int, int], None], Callable[[str], None]]]:
    """One bar: a function to tell it how much of how much is done, and one to print a line above it.

    The bar appears with the first count, so that a refusal stands alone.
    """
    bar = progress_bars()
    task = bar.add_task(name, total=None, figure="")

    def count(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        bar.start()

    try:
        yield count, lambda line: bar.console.out(line, highlight=False)
    finally:
        if bar.live.is_started:
            bar.stop()
