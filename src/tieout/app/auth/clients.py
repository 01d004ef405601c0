"""MCP clients, which register themselves or publish a document. Access still takes a person's consent."""

import logging
from datetime import timedelta

from mcp.server.auth.provider import RegistrationError
from mcp.shared.auth import OAuthClientInformationFull
from pydantic import AnyUrl, ValidationError

from tieout.app.auth.client_documents import fetch_document, is_document_url
from tieout.app.auth.logins import MAX_PENDING
from tieout.errors import Refusal
from tieout.project import Settings
from tieout.store import utc_now
from tieout.store.tables.credentials import Credential, Credentials, Kind

APPLICANT_LIFE = timedelta(days=30)
CLIENT_LIFE = timedelta(days=730)
MAX_METADATA_BYTES = 8000
LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
BROWSER_SCHEMES = ("http", "javascript", "vbscript", "data", "blob", "file", "about", "ftp", "ws", "wss")
SAFE_REDIRECTS = "Use https, http on loopback, or the application's own scheme, with no fragment."

log = logging.getLogger(__name__)


class McpClient(OAuthClientInformationFull):
    def validate_scope(self, requested_scope: str | None) -> None:
        """The person's role decides what a client may do, so any scope that it asks for is ignored."""

    def validate_redirect_uri(self, redirect_uri: AnyUrl | None) -> AnyUrl:
        """A desktop client listens on whichever port is free (RFC 8252, section 7.3)."""
        registered = map(_portless, self.redirect_uris or ())
        if redirect_uri and _is_loopback(redirect_uri) and _portless(redirect_uri) in registered:
            return redirect_uri
        return super().validate_redirect_uri(redirect_uri)


class McpClients:
    def __init__(self, credentials: Credentials, settings: Settings) -> None:
        self._credentials, self._documents = credentials, settings.client_documents

    def get(self, client_id: str) -> McpClient | None:
        if found := self._credentials.get(client_id, "applicant", "client"):
            return McpClient.model_validate(found.details)
        return self._described_at(client_id) if is_document_url(client_id) and self._documents != "off" else None

    def register(self, client: OAuthClientInformationFull) -> None:
        if len(client.model_dump_json().encode()) > MAX_METADATA_BYTES:
            raise RegistrationError("invalid_client_metadata", f"Send under {MAX_METADATA_BYTES} bytes.")
        if not all(map(_is_safe, client.redirect_uris or ())):
            raise RegistrationError("invalid_redirect_uri", SAFE_REDIRECTS)
        self._credentials.trim("applicant", MAX_PENDING)
        self._put(client, "applicant", APPLICANT_LIFE)

    def keep(self, client: McpClient) -> None:
        """Once a person has authorized a client, a flood of new registrations cannot evict it."""
        if not is_document_url(client.client_id):  # a document is read again, since it can change
            self._put(client, "client", CLIENT_LIFE)

    def _described_at(self, url: str) -> McpClient | None:
        """Only the log has the cause of a refusal, which would tell a stranger about the network."""
        try:
            metadata, life = fetch_document(url, allow_private=self._documents == "any")
            client = McpClient.model_validate(metadata)
        except (Refusal, ValidationError) as error:
            log.warning(error.message if isinstance(error, Refusal) else "A client's metadata document is malformed.")
            return None
        if not all(map(_is_safe, client.redirect_uris or ())):
            log.warning("A client's metadata document has a redirect URI that is refused. %s", SAFE_REDIRECTS)
            return None
        self._credentials.trim("applicant", MAX_PENDING)
        self._put(client, "applicant", life)
        return client

    def _put(self, client: OAuthClientInformationFull, kind: Kind, life: timedelta) -> None:
        self._credentials.put(
            client.client_id, Credential(kind, utc_now() + life, details=client.model_dump(mode="json"))
        )


def _is_safe(uri: AnyUrl) -> bool:
    return uri.fragment is None and (uri.scheme not in BROWSER_SCHEMES or _is_loopback(uri))


def _is_loopback(uri: AnyUrl) -> bool:
    return uri.scheme == "http" and uri.host in LOOPBACK


def _portless(uri: AnyUrl) -> tuple[str | None, ...]:
    return uri.scheme, uri.host, uri.path, uri.query, uri.fragment
