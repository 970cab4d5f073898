"""Keeping edits of CoNLL-U within the rules of Universal Dependencies (its levels 1 and 2).

Many treebanks use the format with tags of their own, so the rules for a column hold only where
the corpus keeps them. A dialect lists those columns under `ud`. Only what an edit brings into a
cell is checked: an old fault never blocks it.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence

from adjudica.corpus.edits import Edit
from adjudica.corpus.errors import Refused
from adjudica.formats.base import Dialect
from adjudica.formats.tabular import enhanced
from adjudica.formats.tabular.enhanced import edges_of, head_of, relation_of
from adjudica.formats.tabular.grid import Grid
from adjudica.formats.tabular.layout import Layout
from adjudica.formats.tabular.sheet import Sheet

_TAGS = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON"),
    *("PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
)
_RELATIONS = (
    *("acl", "advcl", "advmod", "amod", "appos", "aux", "case", "cc", "ccomp", "clf"),
    *("compound", "conj", "cop", "csubj", "dep", "det", "discourse", "dislocated", "expl"),
    *("fixed", "flat", "goeswith", "iobj", "list", "mark", "nmod", "nsubj", "nummod", "obj"),
    *("obl", "orphan", "parataxis", "punct", "reparandum", "root", "vocative", "xcomp"),
)
_TAG = re.compile("[A-Z]+")
_RELATION = re.compile("[a-z]+(:[a-z]+)?")
_VALUE = "[A-Z0-9][A-Za-z0-9]*"
_FEATURE = re.compile(rf"[A-Z][A-Za-z0-9]*(\[[a-z0-9]+\])?={_VALUE}(,{_VALUE})*")
# A relation, a marker in any script (`é` stands for its letters beyond ASCII), and a case
_ENHANCED_RELATION = re.compile(rf"{_RELATION.pattern}(:[a-zé]+(_[a-zé]+)*)?(:[a-z]+)?")
_MARKER_LETTERS = ("Ll", "Lm", "Lo", "Mn", "Mc", "Me")

_NO_DEPS = "no deps"
"""Stands among the columns of `ud` where the treebank has no enhanced graphs."""
_SAMPLE_CHARACTERS = 500_000
_MOST_SLIPS, _MOST_REPEATED_SLIPS = 0.1, 0.005
"""Shares of the words. A label that is not UD's and is often repeated is the treebank's own."""


def is_conllu(dialect: Dialect) -> bool:
    """Of the tabular formats, only CoNLL-U and its kin say how their roots are labelled."""
    return "root" in dialect


def with_ud_columns(dialect: Dialect, files: Sequence[Sequence[str]]) -> Dialect:
    """The dialect with its key `ud`, judged by blocks from all over the files."""
    blocks = [block for own in files for block in own]
    step = 1 + sum(map(len, blocks)) // _SAMPLE_CHARACTERS
    grid = Grid(blocks[::step], Layout.of(dialect))
    columns = {name: grid.cells(at).listed() for name, at in _judged(grid.layout).items()}
    return {**dialect, "ud": _ud_columns(columns)}


def _judged(layout: Layout) -> dict[str, int]:
    names = ("upos", "feats", "deprel", "deps")
    return {name: layout.columns.index(name) for name in names if name in layout.columns}


def _ud_columns(columns: Mapping[str, Sequence[str]]) -> list[str]:
    def keeps(name: str, is_right: Callable[[str], bool]) -> bool:
        cells = columns.get(name, ())
        slips = [count for cell, count in Counter(cells).items() if not is_right(cell)]
        repeated = sum(count for count in slips if count > 1)
        few = sum(slips) <= _MOST_SLIPS * len(cells)
        return bool(cells) and few and repeated <= _MOST_REPEATED_SLIPS * len(cells)

    tags = keeps("upos", lambda cell: cell in _TAGS)
    tree = keeps("deprel", lambda cell: not _fault_of_relation(cell, _RELATIONS))
    has_features = any(cell != "_" for cell in columns.get("feats", ()))
    kept = {
        "upos": tags,
        "feats": keeps("feats", _are_ud_features) and (has_features or tags),
        "deprel": tree,
        "deps": tree and keeps("deps", _are_ud_edges),
        _NO_DEPS: tree and keeps("deps", lambda cell: cell == "_"),
    }
    return [name for name, holds in kept.items() if holds]


def _are_ud_features(cell: str) -> bool:
    pairs = cell.split("|")
    in_order = pairs == sorted(pairs, key=str.lower)
    return cell == "_" or (in_order and all(map(_FEATURE.fullmatch, pairs)))


def _are_ud_edges(cell: str) -> bool:
    edges = edges_of(cell)
    return bool(edges) and not any(_fault_of_edge(edge, _RELATIONS) for edge in edges)


def enforce(sheet: Sheet, dialect: Dialect, edits: Sequence[Edit]) -> None:
    """Tidy the cells that the edits have changed, or refuse them."""
    layout = sheet.grid.layout
    for place, column in sheet.changed():
        name = layout.columns[column] if column < len(layout.columns) else ""
        _check_spacing(sheet, place, column, name)
        if name not in _judged(layout):
            continue
        kept, tags, relations = _rules(sheet, dialect, place)
        old, new = sheet.as_it_was(column)[place], sheet.cell(place, column)
        if name == "upos" and name in kept:
            _refuse(_fault_of_tag(new, tags))
        elif name == "deprel" and name in kept:
            _refuse(_fault_of_relation(new, relations))
        elif name == "feats" and name in kept:
            sheet.put(place, column, _tidy_features(new, old))
    for place in (edit.places[0] for edit in edits if edit.layer == "deps"):
        kept, _, relations = _rules(sheet, dialect, place)
        _check_graph(sheet, place, kept, relations)


def _rules(
    sheet: Sheet, dialect: Dialect, place: int
) -> tuple[Collection[str], Collection[str], Collection[str]]:
    """The columns that keep to UD, and the only tags and relations (none: any of the right shape).

    An older stored dialect has no `ud`. Then the word's own sentence has to show the columns,
    and one sentence cannot show that the treebank has no labels of its own.
    """
    if "ud" in dialect:
        return dialect["ud"], _TAGS, _RELATIONS
    words, judged = sheet.sentence_of(place), _judged(sheet.grid.layout)
    columns = {name: sheet.as_it_was(at)[words.start : words.stop] for name, at in judged.items()}
    return set(_ud_columns(columns)) - {_NO_DEPS}, (), ()


def _refuse(fault: str | None) -> None:
    if fault:
        raise Refused(fault)


def _check_spacing(sheet: Sheet, place: int, column: int, name: str) -> None:
    """These rules are the format's own, and so hold whatever the tag set."""
    was, new = sheet.as_it_was(column), sheet.cell(place, column)
    if name in ("upos", "xpos", "pos", "feats") and re.search(r"\s", new):
        if not any(re.search(r"\s", was[word]) for word in sheet.sentence_of(place)):
            raise Refused(f"{name.upper()} cannot hold a space, as '{new}' does.")
    elif name in ("lemma", "misc") and not re.search(r"\s\s", was[place]):
        sheet.put(place, column, re.sub(r"\s\s+", " ", new).strip())
    if name == "misc" and new.count("SpaceAfter=") > was[place].count("SpaceAfter="):
        raise Refused("A value in MISC cannot hold 'SpaceAfter=', which UD's tools take for a key.")


def _fault_of_tag(tag: str, known: Collection[str]) -> str | None:
    if _TAG.fullmatch(tag) and (not known or tag in known):
        return None
    return f"'{tag}' is no UPOS tag. Those of Universal Dependencies are: {', '.join(_TAGS)}."


def _fault_of_relation(relation: str, known: Collection[str]) -> str | None:
    if not _RELATION.fullmatch(relation):
        return f"'{relation}' is no UD relation. One looks like obl or obl:tmod, in lower case."
    universal = relation.partition(":")[0]
    if known and universal not in known:
        return f"'{universal}' is no UD relation. One of your own is a subtype, as dep:{universal}."
    return None


def _fault_of_edge(edge: str, known: Collection[str]) -> str | None:
    relation = relation_of(edge)
    letters = (
        "é" if not one.isascii() and unicodedata.category(one) in _MARKER_LETTERS else one
        for one in relation
    )
    if not _ENHANCED_RELATION.fullmatch(relation if relation.isascii() else "".join(letters)):
        return f"'{relation}' is no UD relation. One in DEPS looks like obj or obl:in_front_of."
    universal = relation.partition(":")[0]
    if (universal == "root") != (head_of(edge) == enhanced.ROOT):
        return f"'{edge}' cannot be: an edge is labelled root if its head is 0, and only then."
    return None if universal == "ref" else _fault_of_relation(universal, known)


def _tidy_features(cell: str, old: str) -> str:
    """With its features, and the values of each new one, sorted and standing once."""
    if cell == "_":
        return cell
    old_pairs, pairs = old.split("|"), set()
    for pair in cell.split("|"):
        if pair in old_pairs and pair != "_":
            pairs.add(pair)
            continue
        if not _FEATURE.fullmatch(pair):
            raise Refused(
                f"'{pair}' is no UD feature. One looks like Case=Nom or Case=Acc,Nom: "
                "letters and digits, with a capital first."
            )
        key, _, values = pair.partition("=")
        pairs.add(f"{key}={','.join(_in_ud_order(values.split(',')))}")
    keys = Counter(pair.partition("=")[0] for pair in pairs)
    for pair in _in_ud_order(pairs - set(old_pairs)):
        if keys[key := pair.partition("=")[0]] > 1:
            raise Refused(f"{key} stands twice. Give one value, or several with commas between.")
    return "|".join(_in_ud_order(pairs))


def _in_ud_order(texts: Collection[str]) -> list[str]:
    return sorted(set(texts), key=lambda text: (text.lower(), text))


def _check_graph(sheet: Sheet, place: int, kept: Collection[str], known: Collection[str]) -> None:
    """For a word whose DEPS the reviewer has typed."""
    column = sheet.grid.layout.columns.index("deps")
    was, now = enhanced.graphs(sheet, sheet.sentence_of(place), column)
    if _NO_DEPS in kept and any(now.values()) and not any(was.values()):
        raise Refused("This treebank has no enhanced graphs, so DEPS must stay empty.")
    if "deps" not in kept:
        return
    word = str(sheet.grid.index[place])
    for edge in now[word]:
        if edge in was[word]:
            continue
        _refuse(_fault_of_edge(edge, known))
        if head_of(edge) == word:
            raise Refused(f"'{edge}' would make this word its own head.")
        if relation_of(edge).partition(":")[0] == "orphan" and any("." in node for node in was):
            raise Refused("DEPS cannot have orphan beside an empty node. Attach the word to that.")
    lost = enhanced.reachable(was) - enhanced.reachable(now)
    if cut_off := [node for node in now if node in lost]:
        raise Refused(f"No edge in DEPS would lead from the root to {', '.join(cut_off)}.")
