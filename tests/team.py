"""A small corpus, and an account for each role in it."""

from functools import cache

from adjudica.services.corpora import Role, open_corpus
from adjudica.services.team.accounts import changing_accounts, person_of, store_account
from adjudica.services.team.logins import create_api_token
from adjudica.services.team.passwords import hash_password
from adjudica.services.team.roles import set_role
from tests.corpora import columns, imported

PASSWORD = "correct horse"
LAYER = "col2"
TYPES = [f"word{number}" for number in range(12)]
"""Each is once an N and twice a V."""
ROLES = {
    "adjudicator": Role.ADJUDICATOR,
    "reviewer": Role.REVIEWER,
    "colleague": Role.REVIEWER,
    "viewer": Role.VIEWER,
}

_hashed = cache(hash_password)


class Team:
    """Corpus 'c', with the accounts in ROLES, an 'administrator' and an 'outsider'."""

    def __init__(self, workspace):
        self.workspace = workspace
        corpus = imported(workspace, columns(*(f"{word}/N {word}/V {word}/V" for word in TYPES)))
        with changing_accounts(workspace) as session:
            self.people = {
                name: person_of(store_account(session, name, _hashed(PASSWORD), is_admin=False))
                for name in ("administrator", *ROLES, "outsider")
            }
        for name, role in ROLES.items():
            set_role(corpus, name, role)
        self._tokens = {}

    def corpus(self, name):
        """As this person has it now."""
        return open_corpus(self.workspace, "c", self.people[name])

    def headers(self, name):
        if name not in self._tokens:
            self._tokens[name] = create_api_token(self.workspace, name, "tests")
        return {"Authorization": f"Bearer {self._tokens[name]}"}
