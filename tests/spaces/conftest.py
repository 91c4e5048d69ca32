from pathlib import Path

import pytest

from fontwright.spaces import default_space


@pytest.fixture(scope="session")
def liberation():
    return Path("/usr/share/fonts/truetype/liberation")


@pytest.fixture(scope="session")
def shipped():
    return default_space()
