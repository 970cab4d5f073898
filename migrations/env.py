"""Run the migrations on the connection that `adjudica.store.migrating` hands over."""

from alembic import context

from adjudica.store.models import Base

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    transactional_ddl=True,
)
context.run_migrations()
