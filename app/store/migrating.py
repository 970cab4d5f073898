"""Bringing a database up to this version's schema, or refusing it untouched."""

from sqlalchemy import Connection, inspect, text

from app.corpus.errors import Refused
from app.resources import resource
from app.store.database import Database


def known_versions() -> list[str]:
    """From the file names, so that a start with nothing to do need not import Alembic."""
    return sorted(
        path.name.partition("_")[0] for path in resource("migrations").glob("versions/*.py")
    )


def migrate(database: Database) -> None:
    with database.read() as session:
        version = checked_version(session.connection())
        if not database.is_sqlite and session.scalar(text("SHOW server_encoding")) != "UTF8":
            raise Refused("This database cannot hold every script. Create it with ENCODING 'UTF8'.")
    if database.is_sqlite:
        with database.engine.connect() as connection:  # a restored backup is not in WAL mode
            connection.connection.cursor().execute("PRAGMA journal_mode = WAL")
    if version == known_versions()[-1]:
        return

    from alembic import command
    from alembic.config import Config

    with database.write("schema") as session:
        config = Config(attributes={"connection": session.connection()})
        config.set_main_option("script_location", str(resource("migrations")).replace("%", "%%"))
        command.upgrade(config, "head")


def checked_version(connection: Connection) -> str | None:
    """None for an empty database."""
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
