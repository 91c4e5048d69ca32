import io
import shutil
import string
import zipfile
from functools import cache
from pathlib import Path

import ots
import pytest
from fontTools import subset, varLib
from fontTools.designspaceLib import DesignSpaceDocument
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from hypothesis import settings

from fontwright.reading.records import Route
from fontwright.reading.session import Session
from fontwright.sources.extract import extract_glyphs
from fontwright.sources.source import open_font, read_sfnt

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

LATIN_1 = (*range(0x20, 0x100), *map(ord, "–—‘’“”\u0301\u0308"))
LIBERATION = Path("/usr/share/fonts/truetype/liberation")
CHARACTERS = " " + string.ascii_letters + string.digits + "ä’"
COPYRIGHT = "Copyright Someone, with Reserved Font Name ‘Original’."
FEATURES = """
feature tnum { sub uni0031 by uni0037; } tnum;
feature onum { sub uni0030 by uni006F; } onum;
feature smcp { sub uni0061 by uni0041; } smcp;
feature ss01 { featureNames { name "Other g"; }; sub uni0067 by uni0071; } ss01;
feature liga { sub uni0066 uni0069 by uni0068; } liga;
"""


@pytest.fixture(scope="session")
def system_font():
    """The path of an installed Liberation or DejaVu font, by its file's name."""
    return lambda name: next(Path("/usr/share/fonts").rglob(f"{name}.ttf"))


@pytest.fixture(scope="session")
def real_glyphs(system_font):
    return cache(lambda name: extract_glyphs(open_font(read_sfnt(system_font(name)))))


@pytest.fixture(scope="session")
def sanitise(tmp_path_factory):
    """Fails unless the OpenType Sanitizer accepts the font without a warning."""
    path = tmp_path_factory.mktemp("sanitise") / "font"

    def check(font):
        path.write_bytes(font)
        result = ots.sanitize(str(path), capture_output=True, text=True)
        assert (result.returncode, result.stderr) == (0, "")

    return check


@pytest.fixture(scope="session")
def cut_down(system_font, tmp_path_factory):
    """The path of a copy of an installed font that has only some code points. Its hints and features are kept."""
    folder = tmp_path_factory.mktemp("cut")

    @cache
    def cut(name, codes=LATIN_1, without=()):
        font = TTFont(system_font(name))
        options = subset.Options(layout_features=["*"], name_IDs=["*"], legacy_kern=True, glyph_names=True)
        options.drop_tables += ["FFTM", *without]
        subsetter = subset.Subsetter(options)
        subsetter.populate(unicodes=codes)
        subsetter.subset(font)
        font.save(path := folder / f"{name}-{len(codes)}-{len(without)}.ttf")
        return path

    return cut


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    """A Marionette session in a headless Firefox, which looks up no host name. Playwright drives only its own build."""
    from marionette_driver.marionette import Marionette

    folder = tmp_path_factory.mktemp("firefox")
    session = Marionette(
        bin=shutil.which("firefox-esr") or shutil.which("firefox"),
        port=0,
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "gecko.log"),
        prefs={"network.dns.disabled": True},
    )
    try:
        session.start_session()
        session.timeout.implicit = session.timeout.script = 120  # seconds; only a failing test waits this long
        yield session
    finally:
        session.cleanup()


@pytest.fixture(scope="session")
def make_epub():
    """The bytes of a valid EPUB with a chapter for each XHTML body.

    `files` adds entries or replaces them, and None removes one. `metadata` and `manifest` are put in the package, and
    `head` in each chapter. `spine` has further attributes for the chapters' places in the reading order.
    """

    def make(*bodies, version=3, files=None, metadata="", manifest="", head="", spine=()):
        numbers = range(1, len(bodies) + 1)
        doctype = (
            "" if version == 3 else ' PUBLIC "-//W3C//DTD XHTML 1.1//EN" "http://www.w3.org/TR/xhtml11/DTD/xhtml11.dtd"'
        )
        identifier = "urn:uuid:0b0c6b0e-5d3e-4c59-9a55-3f1c2a7d8e90"

        def page(body, head=""):
            epub = ' xmlns:epub="http://www.idpf.org/2007/ops"' * (version == 3)
            return (
                f'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE html{doctype}>\n'
                f'<html xmlns="http://www.w3.org/1999/xhtml"{epub}>'
                f"<head><title>The Ferry</title>{head}</head><body>{body}</body></html>"
            )

        entries = {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container version="1.0" '
            'xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
            '<rootfiles><rootfile full-path="OPS/book.opf" media-type="application/oebps-package+xml"/></rootfiles>'
            "</container>",
        }
        for n, body in zip(numbers, bodies, strict=True):
            entries[f"OPS/text/{n}.xhtml"] = page(body, head)
            inside = " ".join(name for tag, name in (("<math", "mathml"), ("<svg", "svg")) if tag in body)
            properties = f' properties="{inside}"' if inside and version == 3 else ""
            manifest += f'<item id="c{n}" href="text/{n}.xhtml" media-type="application/xhtml+xml"{properties}/>'
        if version == 3:
            links = "".join(f'<li><a href="text/{n}.xhtml">Chapter {n}</a></li>' for n in numbers)
            entries["OPS/nav.xhtml"] = page(f'<nav epub:type="toc"><ol>{links}</ol></nav>')
            manifest += '<item id="toc" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>'
            metadata += '<meta property="dcterms:modified">2020-01-01T00:00:00Z</meta>'
        else:
            points = "".join(
                f'<navPoint id="p{n}" playOrder="{n}"><navLabel><text>Chapter {n}</text></navLabel>'
                f'<content src="text/{n}.xhtml"/></navPoint>'
                for n in numbers
            )
            entries["OPS/toc.ncx"] = (
                '<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/" version="2005-1">'
                f'<head><meta name="dtb:uid" content="{identifier}"/></head>'
                f"<docTitle><text>The Ferry</text></docTitle><navMap>{points}</navMap></ncx>"
            )
            manifest += '<item id="toc" href="toc.ncx" media-type="application/x-dtbncx+xml"/>'
        order = "".join(f'<itemref idref="c{n}" {dict(enumerate(spine, 1)).get(n, "")}/>' for n in numbers)
        toc = ' toc="toc"' * (version == 2)
        entries["OPS/book.opf"] = (
            f'<package xmlns="http://www.idpf.org/2007/opf" version="{version}.0" unique-identifier="id">'
            f'<metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:identifier id="id">{identifier}</dc:identifier>'
            f"<dc:title>The Ferry</dc:title><dc:language>en</dc:language>{metadata}</metadata>"
            f"<manifest>{manifest}</manifest><spine{toc}>{order}</spine></package>"
        )
        stored = io.BytesIO()
        with zipfile.ZipFile(stored, "w") as archive:
            for name, content in (entries | (files or {})).items():
                if content is not None:
                    archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED)
        return stored.getvalue()

    return make


def master(cff, across=1.0, up=1.0, smear=0):
    """Liberation Sans, scaled, and drawn twice `smear` units apart to make it bolder."""
    source = open_font((LIBERATION / "LiberationSans-Regular.ttf").read_bytes())
    names = {ord(character): f"uni{ord(character):04X}" for character in CHARACTERS}
    glyphs, metrics = {}, {}
    for code, name in {0: ".notdef", **names}.items():
        glyph = source.get_nominal_glyph(code) or 0
        pen = T2CharStringPen(None, None, CFF2=True) if cff else TTGlyphPen(None)
        for shift in (0, smear):
            source.draw_glyph_with_pen(glyph, TransformPen(pen, (across, 0, 0, up, shift, 0)))
        glyphs[name] = pen.getCharString(optimize=False) if cff else pen.glyph()
        left = source.get_glyph_extents(glyph).x_bearing
        metrics[name] = round(source.get_glyph_h_advance(glyph) * across + smear), round(left * across)
    builder = FontBuilder(2048, isTTF=not cff)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupNameTable({"familyName": "Original", "styleName": "Thin", "copyright": COPYRIGHT})
    builder.setupCFF2(glyphs) if cff else builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=1854, descent=-434)
    builder.setupOS2(usWinAscent=1484, usWinDescent=425)  # those of b and g
    builder.setupPost(keepGlyphNames=False)
    builder.addOpenTypeFeatures(FEATURES)
    return builder.font


def write_variable_font(path):
    """Weight smears by up to 500 units, Squeeze goes down to a tenth of the width, and the hidden Height scales y."""
    cff = path.suffix == ".otf"
    document = DesignSpaceDocument()
    document.addAxisDescriptor(tag="SQZE", name="Squeeze", minimum=10, default=100, maximum=100)
    document.addAxisDescriptor(tag="wght", name="Weight", minimum=400, default=400, maximum=900)
    document.addAxisDescriptor(tag="HGHT", name="Height", minimum=100, default=100, maximum=105, hidden=True)
    for location, shape in (
        ({}, {}),
        ({"Squeeze": 10}, {"across": 0.1}),
        ({"Weight": 900}, {"smear": 500}),
        ({"Height": 105}, {"up": 1.05}),
    ):
        document.addSourceDescriptor(font=master(cff, **shape), location=location)
    varLib.build(document, optimize=False)[0].save(path)
    return path


@pytest.fixture(scope="session")
def variable_font(tmp_path_factory):
    return write_variable_font(tmp_path_factory.mktemp("variable") / "Original.ttf")


@pytest.fixture(scope="session")
def cff_variable_font(tmp_path_factory):
    return write_variable_font(tmp_path_factory.mktemp("variable") / "Original.otf")


@pytest.fixture(scope="session")
def prefer():
    """Ends a reader's choices with the setting that is at `at` on every axis, in a font of the basic characters."""

    def end(store, reader, at=0.5):
        store.take_route(reader, Route.CHOOSE)
        space = Session(store, reader).fonts.space(reader)
        point = (at,) * len(space.axes)
        store.freeze_preferred(reader, point, space.font(point, f"Fontwright {reader.name} 0000", basic=True))

    return end
