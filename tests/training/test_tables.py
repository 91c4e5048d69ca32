import pytest

from fontwright import FontwrightError
from fontwright.training.corpus.labelling import tagged_labels
from fontwright.training.corpus.tables import read_families, read_tags
from fontwright.training.corpus.tagging import Tagging


def labels_in(tmp_path, text):
    (tmp_path / "tags.csv").write_bytes(text.encode())
    table = read_tags(tmp_path / "tags.csv")
    return {name: tagged_labels(Tagging([table]).scores([name], {"wght": 700, "wdth": 100})) for name in table}


@pytest.mark.parametrize(
    "text",
    [
        "Alpha One,,/Sans/Neo Grotesque,80\nAlpha One,,/Expressive/Loud,20\nAlpha One,,/Quality/Drawing,90\n",
        "Family,Group/Tag,Weight\nAlpha One,/Sans/Neo Grotesque,80\n",
        "\ufeffOur tags\r\n\r\nFAMILY;Axis;Tag;Score\r\nAlpha One;wght@700;/SANS/Neo Grotesque;80,5\r\n;;;\r\n",
        'font,tags\nAlpha One,"Sans, neo grotesque"\n',
        "Alpha One\tsans\tNeo-Grotesque\t\n",
        "Alpha One;sans, neo grotesque\n",
        ",Notes,Tags,Font\n,checked,sans|neo grotesque,Alpha One\n",
        "font,tag,score\nAlpha One,sans,9E1\nAlpha One,neo grotesque,50\nAlpha One,loud,10\n",
        'Alpha One,"wdth,wght@100,700",/Sans/Neo Grotesque,80\nAlpha One,wght@900,/Expressive/Loud,99\n',
        "Alpha One,/Sans/Neo Grotesque,80\nAlpha One,/Indic/Traditional/High contrast,100\n",
        "Alpha One,,/Sans/Rounded,10\nAlpha One,,sans,80\nAlpha One,,neo grotesque,80\n",
        "font,axis,tag\nAlpha One,wght@700,sans\nAlpha One,,neo grotesque\nAlpha One,wght@100,loud\n",
        "Alpha One,sans,80\nAlpha One,neo grotesque,55\nAlpha One,loud,20\n",
        "Family,File,Tags\nAlpha,Alpha One,sans;neo grotesque\n",
        "Font,Sans,Vintage,Neo Grotesque,Loud,Price,Notes\nAlpha One,X,,1,0,60,on sale\n",
        "Schrift;Sans;Neo Grotesque;Loud\nAlpha One;WAHR;WAHR;FALSCH\n",
        ",sans,neo grotesque,loud\nAlpha One,1.0,1.0,0.0\n",
        "Weight,Group/Tag,Family\n80,/Sans/Neo Grotesque,Alpha One\n",
        "sans,neo grotesque,font\n(%),(%),\n90,70,Alpha One\n",
        "Alpha One,sans\nALPHA-ONE,neo grotesque\n",
        "id,font,sans,neo grotesque,loud\n77,Alpha One,90,50%,12\n",
        "Alpha One,sans,80,neo grotesque,60,loud,20\n",
        "font,tag 1,score 1,tag 2,score 2\nAlpha One,sans,80,loud,20\nAlpha One,neo grotesque,50,,\n",
        "font,tag,applies\nAlpha One,sans,yes\nAlpha One,neo grotesque,yes\nAlpha One,loud,no\n",
        "font,tag,probability\nAlpha One,sans,0.61\nAlpha One,neo grotesque,\nAlpha One,loud,0.2\n",
        "font,weight,price,tags\nAlpha One,400,20,sans|neo grotesque\n",
        "font,class,kind,year\nAlpha One,sans,neo grotesque,2020\n",
        "font;sans;neo grotesque;vintage\nAlpha One;ja;Ja;nein\n",
        "Police;sans;neo grotesque;loud\nAlpha One;oui;oui;non\n",
        "Czcionka;sans;neo grotesque;loud\nAlpha One;90;60;10\n",
        'font,tags,notes\r\nAlpha One,"sans\nneo grotesque" ,"Bought in May,\nat last, on sale" \r\n',
    ],
)
def test_each_layout_gives_the_same_labels(tmp_path, text):
    assert labels_in(tmp_path, text) == {"Alpha One": {"sans", "neo-grotesque"}}


@pytest.mark.parametrize(
    "headings",
    [
        "font;tag;rating",
        "font;tag;weight",
        "Font;Tag;Score (0-100)",
        "font;tag;how much",
        "font;mood;score",
        "font;tag",
        "Schrift;Tag;Bewertung",
        "Fontti;Tunniste;Arvo",
    ],
)
def test_scores_are_read_under_any_heading(tmp_path, headings):
    (tmp_path / "tags.csv").write_text(f"{headings}\nAlpha;calm;80\nAlpha;loud;20\nBeta;loud;55,5\n")
    assert read_tags(tmp_path / "tags.csv") == {
        "Alpha": {"calm": {(): 80}, "loud": {(): 20}},
        "Beta": {"loud": {(): 55.5}},
    }


@pytest.mark.parametrize(("encoding", "separator"), [("utf-16", "\t"), ("cp1252", ";"), ("utf-8-sig", ",")])
def test_a_table_is_read_as_excel_saves_it(tmp_path, encoding, separator):
    text = "font,tags\r\nCafé Œuvre,fröhlich\r\n".replace(",", separator)
    (tmp_path / "tags.csv").write_bytes(text.encode(encoding))
    assert read_tags(tmp_path / "tags.csv") == {"Café Œuvre": {"fröhlich": {(): 100}}}


def test_columns_that_give_no_tags_are_named(tmp_path):
    (tmp_path / "tags.csv").write_text("font,tags,price,notes\nAlpha,calm,20,on sale\n")
    read_tags(tmp_path / "tags.csv", (said := []).append)
    assert said == [f"{tmp_path / 'tags.csv'}: these columns give no tags: price, notes."]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no tags"),
        ("Alpha,/Sans/Rounded,high\n", "“high”.*not a number"),
        ("Alpha,wght@bold,/Sans/Rounded,80\n", "axis position “wght@bold”"),
        ("font,calm\nAlpha,x\nBeta,maybe\n", "Beta has “maybe” under calm"),
        ("font,calm\nAlpha,80\nBeta,20\nGamma,n/a\n", "Gamma has a tag with the score “n/a”"),
        ("font,tag,score\nAlpha,calm,0.9\n", "from 0 to 100"),
        ("Alpha,calm,80\nBeta,label,n/a\nGamma,loud,20\n", "Beta has a tag with the score “n/a”"),
        ("font,tag,rating\nAlpha,calm,5\nBeta,calm,1\n", "highest score is 5"),
        ("font,tag,rating\nAlpha,calm,high\n", "“high”.*not a number"),
        ("font,tag,fit\nAlpha,calm,80\nBeta,calm,20\n", "under “fit” may be scores"),
        ("font,tag,score Ann,score Bo\nAlpha,calm,80,20\n", "several columns"),
        ("font,calm,loud\nAlpha,high,low\nBeta,low,low\n", "“low” under “calm” is no known mark"),
        ('font,tags\nAlpha,"calm:80, loud:20"\n', "“calm:80”.*column of its own"),
        ("font,tag\nAlpha,calm\n,loud\n", "“loud” names no font"),
        ('font,tags\nAlpha,"calm, loud\nBeta,serif\n', "line 2 has a quote"),
        ('font,tags\nAlpha,"calm, loud\nBeta,"serif, old"\n', "line 2 has a quote"),
        ('font,tags\n\nAlpha,"calm, loud\nBeta,serif, old"\n', "line 3 has a quote"),
    ],
)
def test_a_table_that_cannot_be_read_names_the_cause(tmp_path, text, cause):
    with pytest.raises(FontwrightError, match=cause):
        labels_in(tmp_path, text)


def test_families_are_found_by_their_headings(tmp_path):
    (tmp_path / "fonts.csv").write_text("Fonts\nFamily;Weight;File\nAlpha;400;alpha\\400.ttf\n")
    assert read_families(tmp_path / "fonts.csv") == {tmp_path.resolve() / "alpha" / "400.ttf": "Alpha"}


def test_a_later_table_replaces_the_scores_of_an_earlier_one():
    bold = (("wght", 700.0),)
    earlier = {"Alpha": {"loud": {bold: 90}, "calm": {(): 80}}}
    later = {"ALPHA": {"loud": {(): 0}, "calm": {bold: 10}}}
    tagging = Tagging([earlier, later])
    assert tagging.scores(["Alpha"], {"wght": 700}) == {"loud": 0, "calm": 10}
    assert tagging.scores(["Alpha"], {"wght": 400}) == {"loud": 0, "calm": 80}


def test_googles_middling_score_for_rugged_is_no_label():
    assert tagged_labels({"/expressive/rugged": 55, "/expressive/calm": 55}) == {"calm"}
    assert tagged_labels({"/expressive/rugged": 60}) == tagged_labels({"rugged": 55}) == {"rugged"}
