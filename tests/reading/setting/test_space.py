from fontwright.reading.records import Protocol, Rules, Settings
from fontwright.reading.setting.layout import Layout
from fontwright.reading.setting.space import LAYOUT_PARTS, SettingSpace
from fontwright.spaces import default_space


def space_for(parts):
    return SettingSpace(
        default_space(), Settings(Protocol.DEFAULT, "en", 50, 0, 10, "Any", Rules.SETTING, layout_axes=parts)
    )


def test_the_layout_reaches_the_spacing_of_wcag_and_the_font_adds_none():
    space = space_for(LAYOUT_PARTS)
    assert space.axes == ("serif", "grotesque", "weight", "width", *LAYOUT_PARTS)
    widest = space.layout((1.0,) * 9)
    assert widest.letter_spacing >= 0.12 and widest.word_spacing >= 0.16 and widest.line_spacing >= 1.5
    assert abs(space.fonts.settings(space.font_point((1.0,) * 9))["spacing"]) < 1e-9


def test_parts_that_are_not_searched_stay():
    assert space_for(("size",)).layout((0.5,) * 4 + (1.0,)) == Layout(28, 1.6, 33.6)
    assert space_for(()).axes == default_space().axes
