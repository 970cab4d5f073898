"""Guidelines as a record of changes that can be undone, and a pin's occurrence in each edition.

The two old tables are copied aside and made anew. Altering them would rebuild them on SQLite, and
dropping `guidelines` for that would delete every pin.
"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for table in ("pins", "guidelines"):
        op.execute(f"CREATE TABLE old_{table} AS SELECT * FROM {table}")
        op.drop_table(table)
    _create_tables()
    _copy_rows(on_postgresql=op.get_bind().dialect.name == "postgresql")
    op.drop_table("old_pins")
    op.drop_table("old_guidelines")


def _owner(name: str, table: str, **options: bool) -> sa.Column[int]:
    key = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.Integer(), key, **{"nullable": False, "index": True, **options})


def _create_tables() -> None:
    op.create_table(
        "guidelines",
        sa.Column("id", sa.Integer(), primary_key=True),
        _owner("corpus_id", "corpora"),
        sa.Column("layer", sa.String(), nullable=False),
        sa.Column("label", sa.String(), nullable=False),
        sa.Column("other_label", sa.String(), nullable=False),
    )
    op.create_table(
        "pins",
        sa.Column("id", sa.Integer(), primary_key=True),
        _owner("guideline_id", "guidelines"),
    )
    op.create_table(
        "pin_occurrences",
        _owner("pin_id", "pins", primary_key=True, index=False),
        _owner("edition_id", "editions", primary_key=True),
        sa.Column("occurrence", sa.String(), nullable=False),
    )
    op.create_table(
        "guideline_changes",
        sa.Column("id", sa.Integer(), primary_key=True),
        _owner("guideline_id", "guidelines"),
        _owner("pin_id", "pins", nullable=True),
        _owner("action_id", "actions", nullable=True),
        sa.Column("user_id", sa.Integer(), sa.ForeignKey("users.id"), nullable=False),
        sa.Column("written_at", sa.DateTime(), nullable=False),
        sa.Column("note", sa.String()),
        sa.Column("example", sa.JSON()),
    )


def _copy_rows(*, on_postgresql: bool) -> None:
    op.execute(
        "INSERT INTO guidelines SELECT id, corpus_id, layer, label, other_label FROM old_guidelines"
    )
    op.execute("INSERT INTO pins SELECT id, guideline_id FROM old_pins")
    op.execute(
        "INSERT INTO pin_occurrences "
        "SELECT id, edition_id, occurrence FROM old_pins WHERE edition_id IS NOT NULL"
    )
    op.execute(
        "INSERT INTO guideline_changes (guideline_id, user_id, written_at, note) "
        "SELECT id, user_id, written_at, note FROM old_guidelines WHERE note <> ''"
    )
    example = "json_object('label', pin.label, 'place', place, 'pieces', json(pieces))"
    if on_postgresql:
        example = "json_build_object('label', pin.label, 'place', place, 'pieces', pieces)"
        for table in ("guidelines", "pins"):
            op.execute(
                f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}"
            )
    op.execute(
        "INSERT INTO guideline_changes (guideline_id, pin_id, user_id, written_at, example) "
        f"SELECT guideline_id, pin.id, user_id, written_at, {example} "
        "FROM old_pins AS pin JOIN old_guidelines ON old_guidelines.id = guideline_id"
    )
