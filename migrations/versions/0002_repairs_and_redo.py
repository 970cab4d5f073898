"""Repairs, the differences that a change set made, and undos that can be redone."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("actions", sa.Column("undoes", sa.Integer()))
    for column in ("undone_by", "undoes"):
        op.create_index(f"ix_actions_{column}", "actions", [column])
    op.execute(
        "UPDATE actions SET undoes = "
        "(SELECT min(undone.id) FROM actions AS undone WHERE undone.undone_by = actions.id) "
        "WHERE kind = 'undo'"
    )
    op.add_column("block_changes", sa.Column("differences", sa.JSON(none_as_null=True)))
    op.create_index("ix_block_changes_block", "block_changes", ["block"])
    op.add_column("decisions", sa.Column("new_occurrence", sa.String()))
    op.add_column("decisions", sa.Column("repair", sa.Integer()))
    op.add_column("decisions", sa.Column("suggested_repair", sa.String()))
    op.add_column("decisions", sa.Column("in_queue", sa.Boolean()))
    op.drop_index("ix_decisions_layer_occurrence", "decisions")
    for column in ("occurrence", "new_occurrence"):
        op.create_index(f"ix_decisions_{column}", "decisions", [column], postgresql_using="hash")
