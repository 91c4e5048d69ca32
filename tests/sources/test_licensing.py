import pytest

from fontwright.sources.licensing import free_name, reserved_names


@pytest.mark.parametrize(
    ("notice", "names"),
    [
        ("© 2023 A Foundry (www.example.org), with Reserved Font Name ‘Alpha’. Alpha is a trademark.", ("Alpha",)),
        ("Copyright Ada, with the Reserved Font Name Alpha Text.", ("Alpha Text",)),
        ('with Reserved Font Name "Alpha Text."', ("Alpha Text",)),
        ("with Reserved Font Names 'Alpha' and “Beta and Co”", ("Alpha", "Beta and Co")),
        ("with reserved font names: Alpha, Beta and Gamma\nThis Font Software", ("Alpha", "Beta", "Gamma")),
        ('"Reserved Font Name" refers to any names. No version may use the Reserved Font Name(s) unless', ()),
        ("Copyright Ada, with no Reserved Font Name. All rights reserved.", ()),
    ],
)
def test_reserved_names_are_read_from_a_notice(notice, names):
    assert reserved_names([notice]) == names


@pytest.mark.parametrize(
    ("family", "free"),
    [
        ("Fontwright Source 1A2B", "Fontwright 1A2B"),
        ("MySourceText", "MyText"),
        ("news-cycle", "Fontwright"),
        ("Resource Sources", "Resource Sources"),
    ],
)
def test_a_free_name_lacks_the_reserved_ones(family, free):
    assert free_name(family, ["Source", "News Cycle"]) == free
