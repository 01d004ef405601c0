import pytest

from tests.tracing.helpers import Collector


@pytest.fixture
def collector():
    with Collector() as running:
        yield running
