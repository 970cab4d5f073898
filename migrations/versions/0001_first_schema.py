"""The first schema."""

from alembic import op

from app.store.models import Base, User

revision = "0001"
down_revision = None


def upgrade() -> None:
    Base.metadata.create_all(op.get_bind())
    op.bulk_insert(User.__table__, [{"name": "local", "is_admin": True}])
