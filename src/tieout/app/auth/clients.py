"""MCP clients, which register themselves. Registering gives no access: that takes a person's consent."""

from datetime import timedelta

from mcp.server.auth.provider import RegistrationError
from mcp.shared.auth import OAuthClientInformationFull
from pydantic import AnyUrl

from tieout.app.auth.logins import MAX_PENDING
from tieout.store import utc_now
from tieout.store.tables.credentials import Credential, Credentials, Kind

APPLICANT_LIFE = timedelta(days=30)
CLIENT_LIFE = timedelta(days=730)
MAX_METADATA_BYTES = 8000
LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
BROWSER_SCHEMES = ("http", "javascript", "vbscript", "data", "blob", "file", "about", "ftp", "ws", "wss")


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
    def __init__(self, credentials: Credentials) -> None:
        self._credentials = credentials

    def get(self, client_id: str) -> McpClient | None:
        found = self._credentials.get(client_id, "applicant", "client")
        return McpClient.model_validate(found.details) if found else None

    def register(self, client: OAuthClientInformationFull) -> None:
        if len(client.model_dump_json().encode()) > MAX_METADATA_BYTES:
            raise RegistrationError("invalid_client_metadata", f"Send under {MAX_METADATA_BYTES} bytes.")
        for uri in client.redirect_uris or ():
            if uri.fragment is not None or (uri.scheme in BROWSER_SCHEMES and not _is_loopback(uri)):
                hint = "Use https, http on loopback, or the application's own scheme, with no fragment."
                raise RegistrationError("invalid_redirect_uri", hint)
        self._credentials.trim("applicant", MAX_PENDING)
        self._put(client, "applicant", APPLICANT_LIFE)

    def keep(self, client: McpClient) -> None:
        """Once a person has authorized a client, a flood of new registrations cannot evict it."""
        self._put(client, "client", CLIENT_LIFE)

    def _put(self, client: OAuthClientInformationFull, kind: Kind, life: timedelta) -> None:
        self._credentials.put(
            client.client_id, Credential(kind, utc_now() + life, details=client.model_dump(mode="json"))
        )


def _is_loopback(uri: AnyUrl) -> bool:
    return uri.scheme == "http" and uri.host in LOOPBACK


def _portless(uri: AnyUrl) -> tuple[str | None, ...]:
    return uri.scheme, uri.host, uri.path, uri.query, uri.fragment
