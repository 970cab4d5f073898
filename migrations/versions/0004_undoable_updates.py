"""Updates that can be undone: they copy decisions to the new edition, and rewrite none."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    undone = sa.Column("undone", sa.Boolean(), nullable=False, server_default=sa.false())
    op.add_column("editions", undone)
    for column in ("parts", "reopened_verdicts", "other_locks"):
        op.add_column("update_reports", sa.Column(column, sa.JSON(none_as_null=True)))
    for column in ("copied_to", "copied_from"):
        op.add_column("decisions", sa.Column(column, sa.Integer()))
    # Updates used to rewrite earlier decisions in place, so these are of the latest edition.
    op.execute(
        "UPDATE decisions SET copied_to = ("
        " SELECT editions.id FROM editions JOIN actions USING (corpus_id)"
        " WHERE actions.id = decisions.action_id ORDER BY first_revision DESC LIMIT 1"
        ") WHERE action_id IN ("
        " SELECT earlier.id FROM actions AS earlier JOIN actions AS later USING (corpus_id)"
        " WHERE later.kind = 'update' AND later.id > earlier.id"
        ")"
    )
