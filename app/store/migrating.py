"""Bringing a database up to this version's schema, or refusing it untouched."""

from sqlalchemy import Connection, inspect, text

from app.corpus.errors import Refused
from app.resources import resource
from app.store.database import Database

POSTGRESQL_LOCK = 0xAD7D1CA
"""Any number will do, so long as every process that migrates takes the same one."""


def known_versions() -> list[str]:
    """From the file names, so that a start with nothing to do need not import Alembic."""
    return sorted(
        path.name.partition("_")[0] for path in resource("migrations").glob("versions/*.py")
    )


def migrate(database: Database) -> None:
    with database.read() as session:
        version = _checked_version(session.connection())
    if database.is_sqlite:
        with database.engine.connect() as connection:  # a restored backup is not in WAL mode
            connection.connection.cursor().execute("PRAGMA journal_mode = WAL")
    if version == known_versions()[-1]:
        return

    from alembic import command
    from alembic.config import Config

    with database.write() as session:
        if not database.is_sqlite:
            session.execute(text(f"SELECT pg_advisory_xact_lock({POSTGRESQL_LOCK})"))
        config = Config(attributes={"connection": session.connection()})
        config.set_main_option("script_location", str(resource("migrations")).replace("%", "%%"))
        command.upgrade(config, "head")


def _checked_version(connection: Connection) -> str | None:
    tables = inspect(connection).get_table_names()
    if not tables:
        return None
    if not {"alembic_version", "corpora"} <= set(tables):
        raise Refused("This database belongs to another program. Choose another with --db.")
    version: str = connection.execute(text("SELECT version_num FROM alembic_version")).scalar_one()
    if version not in known_versions():
        raise Refused(
            f"This database was written by a newer version of Adjudica (schema {version}), and "
            "was left untouched. Upgrade Adjudica to open it."
        )
    return version
