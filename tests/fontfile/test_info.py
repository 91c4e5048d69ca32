import pytest

from fontwright.fontfile import FontInfo


@pytest.mark.parametrize(
    ("family", "expected"),
    [
        ("Piekarnia Łódź", "PiekarniaLodz"),
        ("Smørrebrød & Søn", "SmorrebrodSon"),
        ("Straße", "Strasse"),
        ("Хлеб", "Khleb"),
        ("Phở Đêm", "PhoDem"),
        ("?!", "Fontwright"),
    ],
)
def test_the_postscript_name_spells_the_family_in_ascii(family, expected):
    assert FontInfo(family).postscript_name == f"{expected}-Regular"


@pytest.mark.parametrize("length", [19, 20, 24, 27, 31])
def test_the_full_names_of_a_family_differ_and_fit_microsoft_office(length):
    names = {FontInfo("x" * length, bold=bold, italic=italic).full_name for bold in (0, 1) for italic in (0, 1)}
    assert len(names) == 4 and max(map(len, names)) <= 31


def test_stray_spaces_are_no_part_of_a_name():
    assert FontInfo(" Old  Harbour ") == FontInfo("Old Harbour")
