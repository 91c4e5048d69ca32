"""The words that act on other words: negation, degree, and what ends or extends their reach."""


def listed(words: str) -> frozenset[str]:
    return frozenset(word.strip() for word in words.split(",") if word.strip())


# These reach across "and": "avoid script and italic".
EXCLUSIONS = listed("avoid, avoids, avoiding, except, excluding, exclude, skip, hate, dislike")
# These take a noun, so they reach on to a plural: "no fancy swashes", "without serifs and loops".
ABSENCES = EXCLUSIONS | listed("no, without, minus, zero, lacking, lacks, free of, free from, devoid of, remove")
NEGATIONS = ABSENCES | listed(
    """not, non, un, anti, never, nothing, none, neither, nor, dont, doesnt, didnt, isnt, arent, wasnt, wont, cant,
    cannot, shouldnt, mustnt, wouldnt, aint, unlike, instead of, rather than, other than, anything but, far from,
    away from, opposite of, tired of, sick of, not at all, lose, losing, sacrificing, compromising,
    at the expense of, at the cost of, barely any, hardly any, almost no, scarcely, no longer"""
)
# These, and a negation with a degree ("not too"), ask for less and not for none.
RESTRAINTS = listed("less, fewer, least, than, hardly, not so, not that, not as, not much, tone down, toned down")
# Of a shape it asks for a trace ("barely slanted"), and of anything else for next to none ("barely legible").
BARELY = "barely"
# "serif-free"
TRAILING_NEGATION = "free"

DEGREES = {
    **dict.fromkeys(listed("barely, faintly, a tiny bit, ever so slightly, very slightly, very little"), 0.3),
    **dict.fromkeys(
        listed(
            """slightly, somewhat, a bit, a little, a little bit, a tad, a touch, touch of, hint of, hints of, bit of,
            dash of, kind of, sort of, kinda, sorta, semi, demi, mildly, subtly, lightly, gently, vaguely, partly,
            half, almost, nearly, moderately, a bit more, a little more, slightly more, dont mind, wouldnt mind"""
        ),
        0.5,
    ),
    **dict.fromkeys(listed("fairly, rather, quite, reasonably, relatively, mostly, too, overly, excessively"), 1.0),
    **dict.fromkeys(listed("more, much, so, lots of, a lot of, plenty of, especially, particularly"), 1.25),
    **dict.fromkeys(
        listed(
            """very, really, super, extra, highly, strongly, heavily, deeply, truly, totally, seriously, properly,
            completely, absolutely, utterly, terribly, awfully, massively, hugely, wildly, uber, hella, mega"""
        ),
        1.5,
    ),
    **dict.fromkeys(
        listed("most, ultra, hyper, extremely, incredibly, insanely, ridiculously, exceptionally, maximum, max"), 2.0
    ),
}

SUBJECTS = listed("i, id, im, we, were, it, its, they, he, she, you, people, please")  # no degree reaches past
# These begin a wish of their own, so a negation does not reach on to it: "avoid script and use a serif".
WISHES = listed("use, try, prefer, choose, pick, keep, make, give, go, want, need")
ARTICLES = listed("a, an, the, another")
# These end a negation or degree that has found no word yet. "We'd" is here, since as filler it would excuse "weding".
CONJUNCTIONS = listed("and, or, but, yet, just, though, although, however, while, nothing but, not only, not just, wed")

OPERATORS = NEGATIONS | RESTRAINTS | DEGREES.keys() | ARTICLES | CONJUNCTIONS | {TRAILING_NEGATION}
