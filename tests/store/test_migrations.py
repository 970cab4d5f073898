from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from adjudica.store.models import Base


def differences_from_the_models(workspace):
    with workspace.database.engine.connect() as connection:
        return compare_metadata(MigrationContext.configure(connection), Base.metadata)


def test_the_migrations_give_what_the_models_say(workspace):
    assert differences_from_the_models(workspace) == []


def test_the_database_of_every_release_becomes_what_the_models_say(old_workspace):
    assert differences_from_the_models(old_workspace) == []
