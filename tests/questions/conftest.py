import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.questions import gym
from tests.questions.cafe import HERE, VALUES
from tests.support.parts import assemble
from tieout.project import Caller
from tieout.questions import Reader
from tieout.semantic import SemanticLayer


@contextmanager
def opened(business, folder):
    with closing(sqlite3.connect(folder / f"{business}.sqlite")) as database:
        database.executescript((HERE / f"{business}.sql").read_text("utf-8"))
    with assemble(folder, (HERE / f"{business}.yaml").read_text("utf-8")) as parts:
        metrics = SemanticLayer(parts.catalog, parts.engine, parts.gate)
        yield lambda role=None, values=VALUES: Reader(parts.catalog, metrics, Caller("ann", role), values)


@pytest.fixture(scope="session")
def open_reader(tmp_path_factory):
    with opened("cafe", tmp_path_factory.mktemp("cafe")) as open_cafe:
        yield open_cafe


@pytest.fixture(scope="session")
def reader(open_reader):
    return open_reader()


@pytest.fixture(scope="session")
def gym_reader(tmp_path_factory):
    with opened("gym", tmp_path_factory.mktemp("gym")) as open_gym:
        yield open_gym(values=gym.VALUES)
