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
    ],
)
def test_each_layout_gives_the_same_labels(tmp_path, text):
    assert labels_in(tmp_path, text) == {"Alpha One": {"sans", "neo-grotesque"}}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no tags"),
        ("Alpha,/Sans/Rounded,high\n", "“high”.*not a number"),
        ("Alpha,wght@bold,/Sans/Rounded,80\n", "axis position “wght@bold”"),
        ("font,calm\nAlpha,x\nBeta,maybe\n", "Beta has “maybe” under calm"),
        ("font,calm\nAlpha,80\nBeta,20\nGamma,n/a\n", "Gamma has a tag with the score “n/a”"),
        ("font,tag,score\nAlpha,calm,0.9\n", "from 0 to 100"),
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
