"""The tables of the database."""

from app.store.models.accounts import Invitation, LoginAttempt, Membership, Token
from app.store.models.annotations import AnnotatorFile, Settlement
from app.store.models.base import Base, now
from app.store.models.corpora import Block, Corpus, Edition, File, Job, User
from app.store.models.guidelines import Guideline, Pin
from app.store.models.reviews import Action, BlockChange, Decision, Round, Verdict
from app.store.models.updates import UpdateReport

__all__ = [
    "Action",
    "AnnotatorFile",
    "Base",
    "Block",
    "BlockChange",
    "Corpus",
    "Decision",
    "Edition",
    "File",
    "Guideline",
    "Invitation",
    "Job",
    "LoginAttempt",
    "Membership",
    "Pin",
    "Round",
    "Settlement",
    "Token",
    "UpdateReport",
    "User",
    "Verdict",
    "now",
]
