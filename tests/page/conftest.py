"""Two servers serve all these tests, one with a scripted model and one with none. Each test is a new user."""

import shutil
from contextlib import ExitStack, contextmanager
from itertools import count

import pytest

from tests.page.browser import Visitor, chromium
from tests.support.scripted import ScriptedModel
from tests.support.server import serve
from tests.support.shop import Shop

MARKUP = "<img src=x onerror=alert(1)><b>x</b>"
_users = (f"user{number}" for number in count())


@pytest.fixture(scope="module")
def browser():
    """Not for the session: while Playwright runs, no other test can start an event loop."""
    with chromium() as running:
        yield running


@contextmanager
def _served(template, folder, **variables):
    with ExitStack() as stack:
        copy = Shop(shutil.copytree(template, folder / "shop"), stack)
        copy.edit("[商品销售额, product sales]", "[商品销售额, product sales, revenue]")
        copy.edit("Sales by order line,", f"{MARKUP} Sales by order line,")
        copy.sql(f"UPDATE products SET category = '{MARKUP}' WHERE category = '露营'")
        server = stack.enter_context(serve(copy, **variables))
        server.sql = copy.sql
        yield server


@pytest.fixture(scope="session")
def plain_server(shop_template, tmp_path_factory):
    with _served(shop_template, tmp_path_factory.mktemp("plain")) as server:
        yield server


@pytest.fixture(scope="session")
def model_server(shop_template, tmp_path_factory):
    with ScriptedModel() as scripted:
        variables = {"TIEOUT_MODEL": "scripted", "TIEOUT_BASE_URL": scripted.url}
        with _served(shop_template, tmp_path_factory.mktemp("modelled"), **variables) as server:
            server.model = scripted
            yield server


@pytest.fixture
def model(model_server):
    model_server.model.replies.clear()
    model_server.model.requests.clear()
    return model_server.model


@pytest.fixture
def visit(browser, request):
    """`visit()` is someone new, not yet signed in, at the server with a model if the test uses `model`."""
    visitors = []

    def arrive(**options):
        server = request.getfixturevalue("model_server" if "model" in request.fixturenames else "plain_server")
        visitors.append(Visitor(browser, server, next(_users), **options))
        return visitors[-1]

    yield arrive
    complaints = [text for visitor in visitors for text in visitor.complaints()]
    for visitor in visitors:
        visitor.context.close()
    assert complaints == []


@pytest.fixture
def ann(visit):
    return visit().sign_in()
