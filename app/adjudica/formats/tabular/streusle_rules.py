"""What STREUSLE allows of a word or a strong MWE: which category and supersenses go together.

STREUSLE's own loader aborts on a sentence that breaks one of these rules.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from adjudica.formats.tabular import supersenses
from adjudica.formats.tabular.supersenses import IDIOMATIC_POSSESSIVE, UNKNOWN, has_function


class Word(NamedTuple):
    form: str
    lemma: str
    upos: str
    xpos: str
    deprel: str


class Entry(NamedTuple):
    """The annotation of a word or a strong MWE. What it lacks is empty."""

    category: str = ""
    supersense: str = ""
    function: str = ""


VERBAL_SUBTYPES = ("V.VID", "V.VPC.full", "V.VPC.semi", "V.LVC.full", "V.LVC.cause", "V.IAV")
STAND_INS = {"`j": "ADJ", "`d": "DISC", "`c": "CCONJ"}
"""MISC has no key for a single word's category, so these stand in its `Supersense`."""

_POSSESSIVE = ("POSS", "PRON.POSS")
_PREFIX_OF_CATEGORY = {
    "N": "n.",
    **dict.fromkeys(("V", *VERBAL_SUBTYPES), "v."),
    **dict.fromkeys(("P", "PP", "INF.P", *_POSSESSIVE), "p."),
}
_CATEGORIES_OF_UPOS = {
    "NOUN": ("N", "PRON", "DISC"),
    "PROPN": ("N", "PRON", "DISC"),
    "VERB": ("V", "ADJ"),
    "ADP": ("P", "DISC"),
    "ADV": ("ADV", "P", "DISC"),
    "SCONJ": ("SCONJ", "P", "DISC"),
    "PART": ("ADV", "POSS"),
    "PRON": ("PRON", "PRON.POSS"),
    "SYM": ("SYM", "N"),
    "X": ("X", "N"),
    **{upos: (upos,) for upos in ("ADJ", "AUX", "CCONJ", "DET", "INTJ", "NUM", "PUNCT")},
}
"""The usual category comes first."""
_FOR_ONE_LEMMA = {
    ("be", "AUX", "V"),
    ("versus", "ADP", "CCONJ"),
    ("for", "SCONJ", "INF"),
    ("for", "SCONJ", "INF.P"),
}
_WORD_CLASSES = {"n.": "noun", "v.": "verb", "p.": "preposition"}

CATEGORIES = {*_PREFIX_OF_CATEGORY, *(own[0] for own in _CATEGORIES_OF_UPOS.values())}
CATEGORIES |= {"INF", "DISC"}
LABELS = CATEGORIES | supersenses.SUPERSENSES


def usual_category(word: Word) -> str:
    return _CATEGORIES_OF_UPOS.get(word.upos, (word.upos,))[0]


def category_by_xpos(word: Word, supersense: str) -> str | None:
    """Possessives and the infinitive marker are told by their Penn tag."""
    infinitive = "INF.P" if supersense.startswith("p.") else "INF"
    return {"PRP$": "PRON.POSS", "WP$": "PRON.POSS", "POS": "POSS", "TO": infinitive}.get(word.xpos)


def implied_category(word: Word, supersense: str) -> str:
    """The category that STREUSLE infers for a single word where the file does not give it."""
    if (word.upos, word.lemma) == ("PART", "not") and word.xpos not in ("PRP$", "WP$", "TO"):
        return "ADV"
    if category := category_by_xpos(word, supersense):
        return category
    match word.upos, supersense[:2], word.lemma:
        case "ADV" | "SCONJ", "p." | "??", _:
            return "P"
        case "AUX", "v.", _:
            return "V"
        case "SYM", "n.", _:
            return "N"
        case _ if supersense in STAND_INS:
            return STAND_INS[supersense]
        case "NOUN", "", "one" | "other" | "etc.":
            return "PRON"
        case _, "", "for" if word.xpos == "IN":
            return "INF"
    return "PART" if word.upos == "PART" else usual_category(word)


def fits_upos(category: str, word: Word) -> bool:
    if category == word.upos:
        return category in CATEGORIES
    if (word.lemma, word.upos, category) in _FOR_ONE_LEMMA and word.xpos != "TO":
        return True
    if word.xpos != "TO":
        return category in _CATEGORIES_OF_UPOS.get(word.upos, ())
    if category.startswith("INF"):
        return word.upos in ("PART", "ADP", "SCONJ") and category in CATEGORIES
    return category == "P" and word.upos in ("ADP", "ADV", "SCONJ")


def word_faults(word: Word) -> Iterator[str]:
    for name, cell in (("UPOS", word.upos), ("relation", word.deprel)):
        if cell == "_":
            yield f"STREUSLE needs every word's {name}."
    if word.lemma == "_" and (word.upos, word.deprel) != ("X", "goeswith"):
        yield "Only a word with UPOS X and the relation goeswith can be without a lemma."


def entry_faults(entry: Entry, words: Sequence[Word], own_labels: Collection[str]) -> list[str]:
    """Each rule that the entry breaks, and what to do. `own_labels` are the corpus's additions."""
    faults = [
        f"STREUSLE has no supersense {label}, and nor has this corpus."
        for label in (entry.supersense, entry.function)
        if label and label not in supersenses.SUPERSENSES and label not in own_labels
    ]
    if entry.category in CATEGORIES:
        faults = [*_category_faults(entry.category, words), *faults]
        # No rule says what goes with a supersense such as NONSNACS
        if entry.supersense[:2] in _WORD_CLASSES or entry.supersense not in own_labels:
            faults += _supersense_faults(entry, words)
    elif entry.category not in own_labels:
        faults.append(
            f"STREUSLE has no category for UPOS {entry.category} here. "
            "Change the UPOS, XPOS or lemma with it."
            if entry.category == words[0].upos
            else f"STREUSLE has no category {entry.category}, and nor has this corpus."
        )
    return faults


def _category_faults(category: str, words: Sequence[Word]) -> Iterator[str]:
    if len(words) > 1:
        if category == "V":
            yield f"A verbal MWE needs one of these categories: {', '.join(VERBAL_SUBTYPES)}."
    elif category == "PP" or category in VERBAL_SUBTYPES:
        yield f"Only a strong MWE can have the category {category}."
    elif not fits_upos(category, words[0]):
        yield (
            f"The category {category} does not go with UPOS {words[0].upos}. "
            "Change the UPOS, XPOS or lemma with it."
        )


def _supersense_faults(entry: Entry, words: Sequence[Word]) -> Iterator[str]:
    category, supersense, function = entry
    prefix = _PREFIX_OF_CATEGORY.get(category)
    what, remedy = (f"UPOS {words[0].upos}", "UPOS") if len(words) == 1 else ("an MWE", "category")
    if not supersense:
        if prefix:
            yield (
                f"The category {category} needs a supersense, or {UNKNOWN} for an unknown one. "
                f"To leave it without, change the {remedy}."
            )
    elif supersense == IDIOMATIC_POSSESSIVE:
        if category not in _POSSESSIVE:
            yield f"Only a possessive can have {supersense}."
    elif prefix is None or supersense[:2] not in (prefix, UNKNOWN):
        word_class = _WORD_CLASSES.get(supersense[:2])
        label = f"a {word_class}'s supersense" if word_class else supersense
        yield (
            f"With {what} and the category {category}, it cannot have {label}. "
            f"Change the {remedy} first, or with it."
        )
    if function[:2] != (supersense[:2] if has_function(supersense) else ""):
        yield "A preposition's supersense, and no other, has a function such as p.Locus."
    elif function in supersenses.NEVER_FUNCTIONS:
        yield (
            f"{function} can be a scene role, but not a function. "
            "Give the word another function first, or with it."
        )
    elif not supersenses.can_be_construed(supersense, function):
        yield (
            f"The scene role {supersense} cannot have the function {function}, since one is a "
            "kind of the other. Change both."
        )
