"""A few strikes of each fault. benchmarks/faults.py makes hundreds."""

from tests.faults.drill import Drill
from tests.faults.server import DroppedConnections, FailingWrites, Kill, Server
from tests.faults.story import KINDS


def struck(db, fault, rounds):
    """The drill fails on whatever is lost or half done."""
    with Server(db) as server:
        drill = Drill(server, fault, sentences=250)
        return [strike.kind for strike in drill.strikes(rounds * len(KINDS))]


def test_a_killed_server_loses_nothing_and_starts_again(sqlite_db):
    assert struck(sqlite_db, Kill(), 2) == [*KINDS] * 2


def test_a_server_that_cannot_write_loses_nothing_and_goes_on_when_it_can(sqlite_db):
    assert struck(sqlite_db, FailingWrites(), 2) == [*KINDS] * 2


def test_a_server_whose_connections_are_dropped_loses_nothing_and_goes_on(postgresql_db):
    assert struck(postgresql_db, DroppedConnections(), 2) == [*KINDS] * 2
