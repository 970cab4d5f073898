"""Only formats know what a layer's name means. All other code asks for a trait."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "app/adjudica"
QUOTED_NAME = re.compile(r"""(?<!column )["'](mwe|supersense|lemma|feats)["']""")
"""A message may still tell users what to name a column."""
LOOKED_UP = re.compile(
    r"""(==|!=|(?:layer|\.name) in [({]|layer\(|layers\[|occurrences\[) ?"""
    r""""(mwe|supersense|lemma|feats)\""""
    r"""|"(mwe|supersense|lemma|feats)" (not )?in \S*tables"""
)
"""The suspects' own frames have columns of these names, so there only a layer's look-up counts."""


def test_no_code_outside_formats_names_a_layer():
    files = [
        *(path for path in PACKAGE.rglob("*.py") if not path.is_relative_to(PACKAGE / "formats")),
        *(ROOT / "templates").rglob("*.html"),
        *(path for path in (ROOT / "static").rglob("*.js") if "vendor" not in path.parts),
    ]
    assert len(files) > 100
    assert [
        f"{path.relative_to(ROOT)}:{number}"
        for path in files
        for number, line in enumerate(path.read_text().split("\n"), 1)
        if (LOOKED_UP if "suspects" in path.parent.parts else QUOTED_NAME).search(line)
    ] == []
