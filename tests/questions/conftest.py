import sqlite3
from contextlib import closing

import pytest

from tests.questions.cafe import HERE, VALUES
from tests.support.parts import assemble
from tieout.project import Caller
from tieout.questions import Reader
from tieout.semantic import SemanticLayer


@pytest.fixture(scope="session")
def open_reader(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cafe")
    with closing(sqlite3.connect(folder / "cafe.sqlite")) as database:
        database.executescript((HERE / "cafe.sql").read_text("utf-8"))
    with assemble(folder, (HERE / "cafe.yaml").read_text("utf-8")) as parts:
        metrics = SemanticLayer(parts.catalog, parts.engine, parts.gate)
        yield lambda role=None, values=VALUES: Reader(parts.catalog, metrics, Caller("ann", role), values)


@pytest.fixture(scope="session")
def reader(open_reader):
    return open_reader()
