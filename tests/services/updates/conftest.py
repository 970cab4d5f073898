import pytest

from tests.corpora import columns, imported
from tests.services.updates.updating import SENTENCES, fix, now


@pytest.fixture
def corpus(workspace):
    """With Lima corrected to LOC."""
    corpus = imported(workspace, columns(*SENTENCES))
    fix(corpus, "0-2", "LOC")
    return now(corpus)
