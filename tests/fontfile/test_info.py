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
