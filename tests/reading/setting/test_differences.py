from dataclasses import replace
from pathlib import Path

from fontwright.reading.setting.differences import differences
from fontwright.reading.setting.layout import Layout
from fontwright.reading.setting.setting import Setting

MONO = Path("/usr/share/fonts/truetype/liberation/LiberationMono-Regular.ttf").read_bytes()  # 0.6 em a character
USUAL = Setting(MONO, Layout(20, 1.5, 30))


def test_each_difference_is_named_with_its_direction():
    found = differences(Setting(MONO, Layout(25, 1.3, 18, 0.0, 0.12)), USUAL)
    assert found.sentence == (
        "Against the usual setting, the new one has another font, letters 25\xa0% larger, tighter line spacing, "
        "a narrower column and more space between letters."
    )
    table = {row.part: (row.new, row.usual) for row in found.rows}
    assert (table["Characters a line"], table["Added letter spacing"]) == (("25", "50"), ("0.12 em", "none"))


def test_a_length_of_line_that_the_screen_had_no_room_for_made_no_difference():
    longer = replace(USUAL, layout=Layout(20, 1.5, 40))
    assert differences(longer, USUAL).phrases == ("a wider column",)
    assert differences(longer, USUAL, room_px=330).phrases == ()
