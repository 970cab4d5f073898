"""Whether a verdict was given blind, and whether a keep is an adjudicator's."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

ADJUDICATOR = 3


def upgrade() -> None:
    op.add_column("verdicts", sa.Column("blind", sa.Boolean()))
    op.add_column("decisions", sa.Column("final", sa.Boolean()))
    # Earlier keeps did not record a role, so they take the one that their reviewer has now.
    op.execute(
        "UPDATE decisions SET final = TRUE WHERE choice = 'keep' AND action_id IN ("
        " SELECT actions.id FROM actions JOIN users ON users.id = actions.user_id"
        " LEFT JOIN memberships"
        " ON memberships.user_id = users.id AND memberships.corpus_id = actions.corpus_id"
        f" WHERE users.is_admin OR memberships.role >= {ADJUDICATOR}"
        ")"
    )
