"""A database that fails at some statements."""

from sqlalchemy import event


def refuse(workspace, statements):
    """From now on, the database fails at those that begin so."""

    @event.listens_for(workspace.database.engine, "do_execute")
    def fail(cursor, statement, *_):
        if statement.startswith(statements):
            raise workspace.database.engine.dialect.dbapi.OperationalError("no more")
