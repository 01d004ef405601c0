"""Clients whose id is the URL of a document. Only this file's own server is ever connected to."""

import socket
import ssl
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.http.test_mcp import CALLBACK, Application
from tests.support.server import serve
from tests.support.standin import StandIn
from tieout.app.auth import client_documents
from tieout.app.auth.client_documents import fetch_document
from tieout.app.auth.clients import McpClients
from tieout.errors import Refusal

PRIVATE_V4 = ("10.0.0.1", "192.168.1.1", "169.254.0.1", "100.64.0.1", "0.0.0.0", "224.0.0.1")


class Publisher(StandIn):
    def __init__(self, certificate):
        super().__init__()
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate)
        self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        self.id = f"https://localhost:{self._server.server_port}/client.json"
        self.document = {"client_id": self.id, "client_name": "Desk", "redirect_uris": [CALLBACK]}
        self.status, self.headers, self.fetches = 200, {}, 0

    def reply(self, _):
        self.fetches += 1
        return self.status, self.document, self.headers


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    key, name, now = (
        ec.generate_private_key(ec.SECP256R1()),
        x509.Name.from_rfc4514_string("CN=test"),
        datetime.now(UTC),
    )
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    signed = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False).sign(
        key, hashes.SHA256()
    )
    pem, file = serialization.Encoding.PEM, tmp_path_factory.mktemp("tls") / "localhost.pem"
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(signed.public_bytes(pem) + private)
    return file


@pytest.fixture
def publisher(certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with Publisher(certificate) as running:
        yield running


def clients_of(shop, **settings):
    service = shop.service(**settings)
    return McpClients(service.signin.credentials, service.settings)


def test_a_client_signs_in_with_no_registration(shop, publisher, certificate):
    with serve(shop, TIEOUT_CLIENT_DOCUMENTS="any", SSL_CERT_FILE=str(certificate)) as server:
        app = Application(server)
        app.identity = {"client_id": publisher.id}
        metadata = app.http.get("/.well-known/oauth-authorization-server").json()
        assert (metadata["client_id_metadata_document_supported"], metadata["issuer"]) == (True, server.url)
        assert "published by <strong>localhost" in app.http.get(app.authorize().headers["Location"]).text
        assert app.authorize(redirect_uri="https://other.example/back").status_code == 400
        assert app.works(app.refresh(app.exchange(app.code())))
    assert publisher.fetches == 1


@pytest.mark.parametrize("settings", [{}, {"client_documents": "off"}])
def test_loopback_is_not_connected_to_by_default(shop, publisher, settings):
    assert (clients_of(shop, **settings).get(publisher.id), publisher.fetches) == (None, 0)


@pytest.mark.parametrize(
    "address",
    [*PRIVATE_V4, "::1", "fd00::1", "fe80::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"],
)
def test_a_host_with_any_private_address_is_refused(monkeypatch, address):
    found = [(0, 0, 0, "", (each, 443)) for each in ("93.184.216.34", address)]
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: found)
    monkeypatch.setattr(client_documents, "_get", lambda *_: pytest.fail("it would have connected"))
    with pytest.raises(Refusal, match="private or reserved"):
        fetch_document("https://client.example/client.json")


@pytest.mark.parametrize(
    "rest", ["a.example", "a.example/", "me@a.example/c", "a.example/c#d", "a.example/b/../c", "/c"]
)
def test_an_id_that_the_specification_forbids_is_not_looked_up(monkeypatch, rest):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("it was looked up"))
    with pytest.raises(Refusal, match="its URL"):
        fetch_document(f"https://{rest}")


@pytest.mark.parametrize(
    "change",
    [
        {"client_id": "https://client.example/client.json"},
        {"client_name": None},
        {"client_secret": "s"},
        {"token_endpoint_auth_method": "client_secret_basic"},
        {"redirect_uris": ["javascript:alert(1)"]},
        {"redirect_uris": "nowhere"},
        {"padding": "x" * 6000},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_faulty_document_is_refused_and_not_cached(shop, publisher, change):
    clients, sound = clients_of(shop, client_documents="any"), publisher.document
    publisher.document = sound | change
    assert clients.get(publisher.id) is None
    publisher.document = sound
    assert clients.get(publisher.id).client_name == "Desk"


def test_a_redirect_is_not_followed_and_no_store_is_respected(shop, publisher):
    clients = clients_of(shop, client_documents="any")
    publisher.status, publisher.headers = 302, {"Location": publisher.id}
    assert (clients.get(publisher.id), publisher.fetches) == (None, 1)
    publisher.status, publisher.headers = 200, {"Cache-Control": "no-store"}
    clients.keep(clients.get(publisher.id))
    publisher.document["client_name"] = "Renamed"
    assert clients.get(publisher.id).client_name == "Renamed"
