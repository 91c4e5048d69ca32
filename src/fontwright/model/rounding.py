"""The same font from the command, the studio and Python. BLAS rounds differently for each number of threads."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_libraries = cache(ThreadpoolController)


@contextmanager
def fixed_rounding() -> Iterator[None]:
    with _libraries().limit(limits=1, user_api="blas"):
        yield
