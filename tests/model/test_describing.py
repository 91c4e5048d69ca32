import io
from functools import cache
from string import ascii_letters

import pytest
from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.ttLib import TTCollection, TTFont
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from safetensors import safe_open
from safetensors.numpy import save_file

import fontwright
from fontwright import FontwrightError
from fontwright.model.model import load_model
from fontwright.model.weights import SHIPPED
from fontwright.sources.faces import open_face

OBVIOUS = {"bold", "italic", "monospace", "narrow", "script", "sans", "serif"}


@pytest.fixture(scope="module")
def cut(system_font):
    """A system font with only some characters."""

    @cache
    def stored(name, text):
        font, subsetter = TTFont(system_font(name)), subset.Subsetter(subset.Options(layout_features=[]))
        subsetter.populate(text=text)
        subsetter.subset(font)
        font.save(file := io.BytesIO())
        return file.getvalue()

    return lambda name, text=bytes(range(32, 127)).decode(): TTFont(io.BytesIO(stored(name, text)))  # noqa: B008


def likely(impressions):
    return {label for label in OBVIOUS if impressions[label] > 0.5}


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("DejaVuSans", {"sans"}),
        ("DejaVuSans-Bold", {"sans", "bold"}),
        ("DejaVuSansMono-Bold", {"sans", "monospace", "bold"}),
        ("LiberationSans-BoldItalic", {"sans", "bold", "italic"}),
        ("LiberationSerif-Regular", {"serif"}),
        ("LiberationSerif-Italic", {"serif", "italic"}),
    ],
)
def test_a_font_gets_the_labels_that_its_name_gives(system_font, name, labels):
    assert likely(fontwright.describe(system_font(name))) - {"narrow"} == labels


@pytest.mark.parametrize("name", ["DejaVuSans", "LiberationSans-Regular", "LiberationSans-Bold"])
def test_a_plain_sans_is_not_rugged(system_font, name):
    assert fontwright.describe(system_font(name))["rugged"] < 0.2


def test_every_label_has_a_probability_and_the_likeliest_comes_first(system_font):
    impressions = fontwright.describe(system_font("DejaVuSerif"))
    assert sorted(impressions) == load_model().description.labels
    values = list(impressions.values())
    assert values == sorted(values, reverse=True) and 0 <= values[-1] < 0.01 and 0.5 < values[0] <= 1


@pytest.mark.parametrize("flavor", ["woff", "woff2"])
def test_a_web_font_is_described_as_its_source_is(cut, system_font, tmp_path, flavor):
    font = cut("LiberationSerif-Bold")
    font.flavor = flavor
    font.save(tmp_path / "font")
    assert fontwright.describe(tmp_path / "font") == fontwright.describe(system_font("LiberationSerif-Bold"))


def test_a_collection_gives_its_first_font_or_the_one_named(cut, tmp_path):
    collection = TTCollection()
    collection.fonts = [cut("LiberationSerif-Bold"), cut("LiberationSans-Italic")]
    collection.save(path := tmp_path / "both.ttc")
    assert likely(fontwright.describe(path)) == {"serif", "bold"}
    assert likely(fontwright.describe(path, member=1)) == {"sans", "italic"}
    assert open_face(path, "liberation sans-italic").caption == "Liberation Sans Italic, member 1 of 0 to 1"
    with pytest.raises(FontwrightError, match="holds 0 Liberation Serif Bold, 1 Liberation Sans Italic"):
        fontwright.describe(path, member=2)


@pytest.fixture(scope="module")
def variable(cut, tmp_path_factory):
    """Its weight axis starts below 400, and at the far end it leans."""
    font = cut("LiberationSans-Regular")
    builder, glyf = FontBuilder(font=font), font["glyf"]
    styles = [{"location": {"wght": 400, "slnt": -14}, "stylename": "Leaning"}]
    builder.setupFvar([("wght", 100, 100, 900, "Weight"), ("slnt", -14, 0, 0, "Slant")], styles)
    shears = {
        name: [(round(y / 4), 0) for _, y in glyf[name].getCoordinates(glyf)[0]] + [(0, 0)] * 4
        for name in font.getGlyphOrder()
        if glyf[name].numberOfContours > 0
    }
    builder.setupGvar({name: [TupleVariation({"slnt": (-1, -1, 0)}, deltas)] for name, deltas in shears.items()})
    font.save(path := tmp_path_factory.mktemp("variable") / "font.ttf")
    return path


@pytest.mark.parametrize("instance", ["leaning", "slnt=-14", "WGHT = 400, slnt = -14", {"slnt": -14}])
def test_a_variable_font_is_regular_unless_an_instance_is_chosen(variable, instance):
    assert open_face(variable).choice == "wght=400, slnt=0"
    assert (
        fontwright.describe(variable)["italic"] < 0.1 < 0.9 < fontwright.describe(variable, instance=instance)["italic"]
    )


@pytest.mark.parametrize(
    ("instance", "cause"),
    [("Black", "has Leaning, wght=100 to 900"), ("wght=901", "100 to 900"), ("wdth=9", "wdth=9"), ("wght=", "such as")],
)
def test_an_instance_that_is_not_there_is_refused_with_those_that_are(variable, instance, cause):
    with pytest.raises(FontwrightError, match=cause):
        fontwright.describe(variable, instance=instance)


def test_capitals_are_enough(cut, tmp_path):
    cut("LiberationSerif-BoldItalic", "ABCDEFGHIJKLMNOPQRSTUVWXYZ").save(path := tmp_path / "capitals.ttf")
    assert likely(fontwright.describe(path)) == {"serif", "bold", "italic"}
    assert open_face(path).caption.endswith("by its capitals alone")


@pytest.mark.parametrize("first", "✁➀⠁")
def test_a_font_of_dingbats_is_refused(cut, tmp_path, first):
    pictures = "".join(chr(ord(first) + step) for step in range(64))
    font = cut("DejaVuSans", pictures)
    FontBuilder(font=font).setupCharacterMap(
        dict(zip(ascii_letters.encode(), font.getBestCmap().values(), strict=False))
    )
    font.save(path := tmp_path / "dingbats.ttf")
    with pytest.raises(FontwrightError, match=r"dingbats.ttf.*pictures or symbols"):
        fontwright.describe(path)


@pytest.mark.parametrize(("text", "cause"), [("αβγΩ123", "has no Latin letters"), ("ABCabc", "lacks .* DEF")])
def test_a_font_without_the_alphabet_is_refused_by_name(cut, tmp_path, text, cause):
    cut("LiberationSans-Regular", text).save(path := tmp_path / "greek.ttf")
    with pytest.raises(FontwrightError, match=f"greek.ttf.*{cause}"):
        fontwright.describe(path)


def test_a_model_with_no_describer_generates_the_same_and_refuses_to_describe(system_font, tmp_path):
    with safe_open(SHIPPED, "np") as file:
        arrays = {name: file.get_tensor(name) for name in file.keys() if not name.startswith("describer.")}  # noqa: SIM118
        save_file(arrays, old := tmp_path / "old.safetensors", file.metadata())
    assert fontwright.generate("sans", model=old).to_bytes() == fontwright.generate("sans").to_bytes()
    with pytest.raises(FontwrightError, match="earlier release"):
        fontwright.describe(system_font("DejaVuSans"), model=old)
    with pytest.raises(FontwrightError, match="earlier release"):
        fontwright.generate(like=system_font("DejaVuSans"), model=old)
