"""Languages and font features in a prompt. They say what the font must hold, and nothing of how it looks."""

import re
from functools import cache, partial

from fontwright.glyphs.repertoire import CYRILLIC, GREEK, LATIN
from fontwright.prompts.clauses.clause import Clause, Rule, any_of, is_negated
from fontwright.prompts.grammar import listed

WRITTEN_IN = {
    LATIN: listed(
        """latin, extended latin, latin extended, european, central european, eastern european, western european,
        nordic, scandinavian, baltic, afrikaans, albanian, basque, bosnian, catalan, croatian, czech, danish, dutch,
        english, esperanto, estonian, faroese, filipino, finnish, french, gaelic, german, hungarian, icelandic,
        indonesian, irish, italian, latvian, lithuanian, malay, maltese, maori, norwegian, polish, portuguese, romanian,
        slovak, slovene, slovenian, spanish, swahili, swedish, tagalog, turkish, vietnamese, welsh"""
    ),
    CYRILLIC: listed("cyrillic, belarusian, bulgarian, kazakh, macedonian, mongolian, russian, serbian, ukrainian"),
    GREEK: listed("greek"),
}
UNWRITTEN = listed(
    """amharic, arabic, armenian, bengali, chinese, cjk, devanagari, farsi, georgian, hangul, hebrew, hindi, japanese,
    kanji, korean, mandarin, persian, tamil, thai, urdu"""
)
FEATURES = {
    "every font has that": """ligature, ligatures, standard ligatures, kerning, good kerning, proper kerning, fractions,
        accents, accented letters, accented characters, diacritics, umlauts, lining figures, lining numerals,
        proportional figures, proportional numerals, superscripts, ordinals, currency symbols, euro sign,
        opentype features, language support""",
    "every font has them, as the feature onum": """old style figures, old style numerals, old style numbers,
        oldstyle figures, oldstyle numerals, text figures, lowercase figures, lowercase numerals, hanging figures""",
    "every font has capitals; type in them": """capitals, capital letters, caps, upper case, uppercase, capitalized,
        capitalised, all caps, all capitals, capitals only, caps only""",
    "a family has those styles": """matching italic, matching italics, matching bold, true italics, true italic,
        bold and italic styles, bold and italic versions, regular and bold, regular , bold and italic, several weights,
        multiple weights, range of weights, family of weights""",
    "no font has those": "alternates, stylistic alternates, contextual alternates, stylistic sets, hinting",
}

_HOLDS = any_of(
    """support, coverage, language, languages, characters, character set, letters, glyphs, alphabet, alphabets, accents,
    diacritics, text, texts, versions, editions, translations, speakers, readers, too, as well"""
)
_NEEDS = any_of(
    """in, with, plus, need, needs, support, supports, supporting, support for, cover, covers, covering, handle,
    handles, include, includes, including, write, writes, has, have, both, for"""
)
_ALONE = "(?=, |and |but |so |that |for |with |please |$)"


@cache
def rules() -> list[Rule]:
    language = any_of(UNWRITTEN.union(*WRITTEN_IN.values()))
    languages = f"(?P<languages>{language}(?:(?:, |and |or |as well as )+{language})*)"
    # Small or flourished capitals are a look.
    free = "".join(f"(?<!{word} )" for word in sorted(listed("small, petite, block, drop, flourished, swash")))
    return [
        (f"{_NEEDS}?{languages}{_HOLDS}+", _languages),
        (f"{_NEEDS}{languages}{_ALONE}", _languages),
        (f"(?={language}?(?:, |and )?cyrillic ){languages}(?:script )?", _languages),
        *((free + _phrases(words), partial(_feature, remark)) for remark, words in FEATURES.items()),
    ]


def _phrases(words: str) -> str:
    return any_of({phrase.strip() for phrase in re.split(r"(?<! ),", words)})


def _feature(remark: str, _: re.Match[str]) -> Clause:
    return Clause(remark=remark)


def _languages(match: re.Match[str]) -> Clause:
    if is_negated(match):
        return Clause(remark="not needed")
    named = set(match["languages"].split())
    scripts = tuple(script for script in (GREEK, CYRILLIC) if named & WRITTEN_IN[script])
    remarks = [f"a text face, since only those have {' and '.join(scripts)} letters"] if scripts else []
    if lacking := sorted(named & UNWRITTEN):
        remarks.append(f"no font has {' or '.join(map(str.title, lacking))} letters")
    return Clause(remark="; ".join(remarks) or "every font has those letters", scripts=scripts)
