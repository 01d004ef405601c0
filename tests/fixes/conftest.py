import pytest

from tests.fixes.depot import Depot
from tests.support.servers import SERVER_ENGINES


@pytest.fixture(params=("sqlite", *SERVER_ENGINES))
def each_depot(request, servers, tmp_path):
    """On each engine that takes writes."""
    with Depot(servers.create(request.param), tmp_path) as opened:
        yield opened
        opened.database.close()


@pytest.fixture
def depot(servers, tmp_path):
    with Depot(servers.create("sqlite"), tmp_path) as opened:
        yield opened
