"""Every format, by name. Each is the `FORMAT` of its module, which is imported when needed."""

from importlib import import_module

from app.corpus.errors import unknown
from app.formats.base import Format
from app.formats.companion import COMPANION

MODULES = {
    "conllu": "conllu",
    "conllulex": "conllulex",
    "tags": "tags",
    "columns": "columns",
    "spreadsheet": "spreadsheet",
    "brackets": "brackets",
    "negra": "negra",
    "tiger": "tiger",
    "brat": "brat",
    "webanno": "webanno",
    "json-tokens": "json_tokens",
    "prodigy": "prodigy",
    "doccano": "doccano",
    "label-studio": "label_studio",
}


def format_named(name: str) -> Format:
    if name == COMPANION.name:
        return COMPANION
    if name not in MODULES:
        raise unknown("format", name, MODULES)
    found: Format = import_module(f"app.formats.{MODULES[name]}").FORMAT
    return found
