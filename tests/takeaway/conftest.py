import pytest

from fontwright.reading.setting.layout import Layout
from fontwright.reading.setting.setting import Setting
from fontwright.spaces import default_space
from fontwright.takeaway.kit import Kit


@pytest.fixture(scope="session")
def kit_of():
    """At 24 px, with lines 1.8 apart and 25 em long, 0.2 em added to each space and 0.05 to each character."""

    def make(space, point=None, edit=lambda sfnt: sfnt):
        point = point or (0.5,) * len(space.axes)
        sfnt = edit(space.font(point, "Fontwright Ada 0000", basic=True))
        return Kit(Setting(sfnt, Layout(24, 1.8, 25, 0.2, 0.05), point), space, point)

    return make


@pytest.fixture(scope="session")
def kit(kit_of):
    return kit_of(default_space())
