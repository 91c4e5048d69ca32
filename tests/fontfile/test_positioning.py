from fontwright.fontfile.formats import positioning
from fontwright.fontfile.formats.sfnt import compile_sfnt


def test_kerning_has_the_bytes_that_fonttools_alone_would_write(text_font, monkeypatch):
    quick = text_font.to_bytes()
    monkeypatch.delattr(positioning._FixedRow, "compile")
    assert compile_sfnt(text_font.design, text_font.info, "ttf") == quick
