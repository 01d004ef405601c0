"""Most tests share one server, with a scripted model and an identity provider, and each brings users of its own."""

import shutil
from contextlib import ExitStack

import pytest

from tests.http.helpers import using
from tests.support.oidc import CLIENT_ID, CLIENT_SECRET, OpenIdServer
from tests.support.scripted import ScriptedModel
from tests.support.server import serve
from tests.support.shop import Shop

SIGNIN = """
signin:
  corp: &corp
    title: Corp <SSO>
    issuer: {issuer}
    client_id: {client_id}
    client_secret: ${{CORP_SECRET}}
    people:
      - {{claims: {{groups: [east, orient]}}, role: east_sales}}
      - {{claims: {{realm.roles: data, email_domain: example.com}}, role: steward}}
      - {{claims: {{email_domain: example.com}}}}
  mail: {{<<: *corp, user_claim: email}}
roles:
  west_sales: {{rows: {{orders: "region_id = 2"}}}}
  support: {{unmask: [customers.phone]}}
  locked_out: {{can: []}}
"""


@pytest.fixture(scope="session")
def outside():
    with ScriptedModel() as model, OpenIdServer() as provider:
        yield model, provider


@pytest.fixture
def model(outside):
    outside[0].replies.clear()
    outside[0].requests.clear()
    return outside[0]


@pytest.fixture
def provider(outside):
    outside[1].reset()
    return outside[1]


@pytest.fixture(scope="session")
def served_shop(shop_template, tmp_path_factory, outside):
    with ExitStack() as stack:
        served = Shop(shutil.copytree(shop_template, tmp_path_factory.mktemp("served") / "shop"), stack)
        served.edit("\nroles:\n", SIGNIN.format(issuer=outside[1].url, client_id=CLIENT_ID))
        (served.folder / ".env").write_text(f"CORP_SECRET={CLIENT_SECRET}")
        yield served


@pytest.fixture(scope="session")
def server(served_shop, outside):
    with serve(served_shop, **using(outside[0]), TIEOUT_SIGNINS_PER_MINUTE="100000") as running:
        yield running
        assert "Traceback" not in running.log
        assert "tieout_" not in running.log
        assert CLIENT_SECRET not in running.log


@pytest.fixture
def ann(server, request):
    return server.client(f"ann of {request.node.name}")
