import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from fontwright.errors import FontwrightError
from fontwright.prompts.grammar import OPERATORS
from fontwright.prompts.lexicon import entries, fallbacks
from fontwright.prompts.prompt import MAX_PROMPT_LENGTH, suggest, understand
from fontwright.prompts.spelling import UnknownWordsError

LABELS = frozenset(fallbacks())


def weights(words, labels=LABELS):
    return understand(words, labels).weights


@pytest.mark.parametrize("label", sorted(LABELS))
def test_a_label_stands_for_itself_however_it_is_typed(label):
    assert weights(label) == weights(f"a {label.replace('-', ' ').upper()} font") == {label: 1}


def test_elegant_vintage_is_a_high_contrast_serif():
    assert weights("elegant vintage") == {"high-contrast": 1, "vintage": 1, "serif": 0.9, "didone": 0.5}


@pytest.mark.parametrize(
    ("words", "label"),
    [
        ("fat", "black"),
        ("friendly", "rounded"),
        ("scary", "halloween"),
        ("cursive", "script"),
        ("typewriter", "monospace"),
        ("like Helvetica", "neo-grotesque"),
        ("for my wedding invitations", "formal"),
        ("chunky retro diner sign", "bold"),
        ("heavy metal", "blackletter"),
        ("from 1926", "art-deco"),
    ],
)
def test_everyday_words_lead_to_their_label(words, label):
    assert next(iter(weights(words))) == label


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("Sans-Serif, friendly!", "sans friendly"),
        (["sans", "serif"], "sans"),
        ("\ufeff“ÉLÉGANT”\r\n\tcafe\u0301", "elegant cafe"),
        ("ＢＯＬＤ", "bold"),
        ("high‑contrast", "high-contrast"),
        ("colourful theatre", "colorful theater"),
        ("stylised catalogue", "stylized catalog"),
        ("bakeries", "bakery"),
        ("wolves", "wolf"),
        ("elegantly", "elegant"),
        ("spookiness", "spooky"),
        ("children’s books", "childrens book"),
        ("coffeeshop", "coffee shop"),
        ("hand written", "handwritten"),
        ("’80s", "1980's"),
        ("1987", "eighties"),
        ("1865", "victorian"),
        ("rock & roll", "rock 'n' roll"),
        ("dragonfire", "dragon, fire"),
        ("I'd like something that looks bold, please", "bold"),
    ],
)
def test_ways_of_typing_the_same_thing_agree(typed, plain):
    assert weights(typed) == weights(plain)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("very bold", {"bold": 1.5}),
        ("very very very bold", {"bold": 2}),
        ("slightly wide", {"wide": 0.5}),
        ("boldish", {"bold": 0.5}),
        ("calmer", {"calm": 1.25}),
        ("thinnest", {"thin": 2}),
        ("italic, but only slightly", {"italic": 0.5}),
        ("bold:0.5 serif", {"bold": 0.5, "serif": 1}),
        ("bold: .5, wide=2", {"bold": 0.5, "wide": 2}),
        ("bold:0,5 wide:150%", {"bold": 0.5, "wide": 1.5}),
        ("sans serif:0.5", {"sans": 0.5}),
        ("wide bold:-1", {"wide": 1, "bold": -1}),
        ("wide bold:0", {"wide": 1}),
        ("chunky bold:0.5", {"bold": 0.5, "black": 0.7}),
        ("thick heavy", {"bold": 1.25}),
    ],
)
def test_degrees_and_weights_set_the_strength(words, expected):
    assert weights(words) == expected


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("non-italic", {"italic": -1}),
        ("nonitalic", {"italic": -1}),
        ("wide -italic", {"wide": 1, "italic": -1}),
        ("wide - italic", {"wide": 1, "italic": 1}),
        ("no serifs", {"serif": -1, "sans": 0.6}),
        ("serif-free", {"serif": -1, "sans": 0.6}),
        ("bold-free", {"bold": -1}),
        ("wide, serif free", {"wide": 1, "serif": -1, "sans": 0.6}),
        ("bold free font", {"bold": 1}),
        ("calm free script", {"calm": 1, "script": 1}),
        ("slab free to use", {"slab": 1}),
        ("avoid script and use slab", {"slab": 1, "script": -1}),
        ("I don't mind italics", {"italic": 0.5}),
        ("not too bold", {"bold": -0.5}),
        ("bold but not too bold", {"bold": 0.5}),
        ("less playful", {"playful": -0.5}),
        ("it is too playful", {"playful": -0.5}),
        ("I don't want it to be too heavy", {"bold": -0.5}),
        ("barely slanted", {"italic": 0.3}),
        ("barely legible", {"easy-reading": -1, "awkward": 0.8, "handwritten": 0.6, "narrow": 0.5}),
        ("barely any contrast", {"high-contrast": -1}),
        ("not upright", {"italic": 1}),
        ("not bold or italic", {"bold": -1, "italic": -1}),
        ("neither bold nor thin", {"bold": -1, "thin": -1}),
        ("not bold, italic", {"bold": -1, "italic": 1}),
        ("not bold italic", {"bold": -1, "italic": 1}),
        ("not bold and italic", {"bold": -1, "italic": 1}),
        ("avoid bold and italic", {"bold": -1, "italic": -1}),
        ("not a bold script", {"bold": -1, "script": -1}),
        ("not a script font, wide", {"script": -1, "wide": 1}),
        ("without italics and swashes", {"italic": -1, "fancy": -0.8}),
        ("without italics and very wide", {"italic": -1, "wide": 1.5}),
        ("no fancy swashes", {"fancy": -1}),
        ("I don't want it to look italic", {"italic": -1}),
        ("anything but script", {"script": -1}),
        ("not only bold but also wide", {"bold": 1, "wide": 1}),
        ("not without serifs", {"serif": 1}),
        ("wide without losing contrast", {"wide": 1, "high-contrast": 1}),
        ("sans, not boring", {"sans": 1, "business": -0.7}),
    ],
)
def test_negation_reaches_as_far_as_a_reader_would_take_it(words, expected):
    assert weights(words) == expected


@pytest.mark.parametrize(
    ("words", "kept", "gone"),
    [
        ("elegant sans", {"sans", "high-contrast"}, {"serif", "didone"}),
        ("wedding serif", {"serif", "high-contrast"}, {"script", "formal", "sophisticated"}),
        ("wedding, not script", {"high-contrast"}, {"script", "formal", "sophisticated"}),
        ("elegant wedding", {"script", "formal"}, {"serif", "didone"}),
        ("thin poster", {"thin"}, {"bold"}),
        ("western serif", {"serif", "slab"}, set()),
        ("geometric slab", {"geometric", "slab"}, set()),
        ("modern sans serif", {"sans"}, {"serif", "modern-serif"}),
        ("comic sans serif", {"sans"}, {"serif"}),
        ("formal, traditional serif", {"serif", "business"}, {"formal"}),
        ("formal law firm", {"serif", "business"}, {"formal"}),
        ("formal elegant", {"formal", "high-contrast"}, {"serif"}),
    ],
)
def test_a_named_label_beats_an_implied_one(words, kept, gone):
    wanted = {label for label, weight in weights(words).items() if weight > 0}
    assert kept <= wanted
    assert not gone & wanted


def test_the_explanation_accounts_for_every_word():
    assert understand("an elegant sans font, not too bold", LABELS).explain().splitlines() == [
        "Understood as: high-contrast, sans, bold:-0.5",
        "  elegant -> high-contrast, serif:0.9, didone:0.5",
        "  sans -> sans",
        "  not too bold -> bold:-0.5",
        "  'sans' overrules serif, didone",
        "  no effect: font",
    ]


def test_named_opposites_are_kept_and_pointed_out():
    prompt = understand("narrow wide", LABELS)
    assert prompt.weights == {"narrow": 1, "wide": 1}
    assert "pull against each other" in prompt.explain()


def test_a_label_that_the_model_lacks_falls_back_and_says_so():
    prompt = understand("tuscan", LABELS - {"tuscan", "woodtype"})
    assert prompt.weights == {"slab": 0.8, "bold": 0.8, "vintage": 0.7}
    assert "this model has no tuscan" in prompt.explain()


def test_refusing_a_label_that_the_model_lacks_leaves_its_fallbacks_alone():
    assert weights("bold, not shaded", LABELS - {"shaded"}) == {"bold": 1}


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("wedding invitation", {"Wedding": 1, "invitation": 1}),
        ("very Hand_Cut-paper", {"hand cut paper": 1.5}),
        ("not bad, not wedding", {"not bad": 1, "Wedding": -1}),
        ("かわいい:2", {"かわいい": 2}),
        ("tall sans", {"condensed": 1, "sans-serif": 1}),
        ("condensed logo", {"condensed": 1}),
        ("free", {"free": 1}),
    ],
)
def test_a_users_own_labels_come_before_the_lexicon(words, expected):
    own = ["Wedding", "invitation", "hand cut paper", "not bad", "かわいい", "condensed", "sans-serif", "free"]
    assert weights(words, own) == expected


def test_a_word_that_the_model_cannot_draw_is_refused():
    with pytest.raises(FontwrightError, match="no label for 'cursive'"):
        understand("bold cursive", ["bold", "thin"])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "Give some words"),
        ([], "Give some words"),
        (" ,.! ", "Give some words"),
        ("a very font", "Give some words"),
        ("xqzvk", "Unknown word: 'xqzvk'"),
        ("bold elegnat", r"'elegnat' \(did you mean .*elegant"),
        ("pellucid serif", "Unknown word: 'pellucid'"),
        ("itallic", r"did you mean italic"),
        ("qwfp zxcvb jkjk hjkl vbnm", "and 2 more"),
        ("bold 🎃", "Unknown word: '🎃'"),
        ("bold \x1b[2J", r"Unknown words: '\\x1b'"),
        ("bold 0.5", "Unknown word: '0.5'"),
        ("bold:nan", "Unknown word: 'nan'"),
        ("bold:3", "from -2 to 2"),
        ("font:1 bold", "must follow a word"),
        ("bold:1:2", "must follow a word"),
        ("bold:0", "ask nothing"),
        ("all caps", "every font has capitals"),
        ("bold not", "'not' needs a word after it"),
        ("bold, not bold", "both 'bold' and 'not bold'"),
        ("bold " * 101, "limit is 500"),
    ],
)
def test_what_cannot_be_understood_is_refused_with_its_cause(words, message):
    with pytest.raises(FontwrightError, match=message):
        understand(words, LABELS)


def test_a_prompt_at_the_limit_is_read():
    assert weights("bold " * (MAX_PROMPT_LENGTH // 5)) == {"bold": 1}


def test_suggestions_put_labels_first_and_offer_only_what_the_model_draws():
    assert suggest("Bla", LABELS)[:2] == ["black", "blackletter"]
    assert "elegant" in suggest("eleg", LABELS)
    assert suggest("cursi", ["bold"]) == suggest("xqz", LABELS) == []


pieces = st.sampled_from(sorted(entries())) | st.sampled_from([*sorted(OPERATORS), *sorted(LABELS), ",", ":0.5", ":-2"])
prompts = st.lists(pieces, max_size=8).map(" ".join)
scraps = st.text(st.characters(), max_size=2) | st.sampled_from(
    [" ", "\udce9", ":nan", ":1e999", ":" + "9" * 400, ":0"]
)
mixtures = st.lists(pieces | scraps, max_size=8).map("".join)


@seed(0)
@settings(max_examples=200, deadline=None, database=None)
@given(prompts | st.text(max_size=12) | mixtures, st.frozensets(st.sampled_from(sorted(LABELS))))
def test_any_text_gives_bounded_weights_of_offered_labels_or_a_one_line_refusal(text, missing):
    try:
        prompt = understand(text, LABELS - missing)
    except FontwrightError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert prompt.weights or prompt.changes or prompt.forms or prompt.scripts
        assert all(0 < abs(steps) <= 3 for steps in prompt.changes.values())
        assert prompt.weights.keys() <= LABELS - missing
        assert all(0 < abs(weight) <= 2 for weight in prompt.weights.values())
        assert prompt.explain().startswith("Understood as: ")


@seed(0)
@settings(max_examples=30, deadline=None, database=None)
@given(prompts, prompts)
def test_an_unknown_word_is_never_lost(before, after):
    try:
        account = understand(f"{before} xqzvk {after}", LABELS).explain()
    except UnknownWordsError as error:
        account = list(error.suggestions)
    except FontwrightError:
        return  # refused for another cause
    assert "xqzvk" in account


@pytest.mark.parametrize(
    ("words", "classes"),
    [
        ("readable serif", ("serif",)),
        ("sans serif", ("sans",)),
        ("script serif", ("serif",)),
        ("very script, serif", ("script",)),
        ("sans, didone", ("sans",)),
        ("readable didone", ("serif",)),
        ("monospace slab", ("slab", "monospace")),
        ("wedding invitation", ()),
        ("serif:0.5 sans:0.5", ()),
        ("bold, not script", ()),
    ],
)
def test_a_class_is_insisted_on_only_if_it_is_named(words, classes):
    assert understand(words, fallbacks()).classes == classes


@pytest.mark.parametrize("clause", ["not too much wider", "no Cyrillic", "we don't need Greek support"])
def test_a_change_or_a_language_that_is_turned_down_is_not_given(clause):
    prompt = understand(f"playful, {clause}", LABELS)
    assert (prompt.weights, prompt.changes, prompt.scripts) == ({"playful": 1}, {}, ())
