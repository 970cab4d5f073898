"""The comment in which STREUSLE spells out the MWEs of a sentence."""

from itertools import pairwise

from adjudica.formats.tabular.expressions import MARKS, STRONG, WEAK, Expressions
from adjudica.formats.tabular.sheet import Sheet


def has_comment(sheet: Sheet) -> bool:
    return bool(sheet.grid.lines.matching(sheet.grid.comment_lines, "^# ?mwe ?=").any())


def rewrite_comment(sheet: Sheet, before: Expressions, after: Expressions) -> None:
    """`# mwe = picked_ it _up`: `_` joins strongly, `~` weakly, and a space opens a gap."""
    if (before.strong, before.weak) == (after.strong, after.weak):
        return
    joints: dict[int, str] = {}
    for mark, expressions in ((MARKS[STRONG], after.strong), (MARKS[WEAK], after.weak)):
        for words in sorted(expressions):
            for left, right in pairwise(words):
                if right == left + 1:
                    joints.setdefault(left, mark)
                else:
                    joints.setdefault(left, f"{mark} ")
                    joints.setdefault(right - 1, f" {mark}")
    forms = sheet.column(sheet.grid.layout.columns.index("word"))
    spelled = "".join(form + joints.get(place, " ") for place, form in enumerate(forms))
    sheet.put_comment("mwe", spelled.removesuffix(" "))
