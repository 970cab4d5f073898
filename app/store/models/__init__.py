"""The tables of the database."""

import importlib
import pkgutil

from app.store.models.base import Base, now
from app.store.models.corpora import Block, Corpus, Edition, File, Job, User
from app.store.models.reviews import Action, BlockChange, Decision, Round, Verdict

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")

__all__ = [
    "Action",
    "Base",
    "Block",
    "BlockChange",
    "Corpus",
    "Decision",
    "Edition",
    "File",
    "Job",
    "Round",
    "User",
    "Verdict",
    "now",
]
