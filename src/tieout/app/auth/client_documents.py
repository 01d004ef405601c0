"""Client ID metadata documents: a client's id is an https URL, at which a JSON document describes it.

Anyone can send such an id, so the fetch must not be a way to reach the server's own network.
See draft-ietf-oauth-client-id-metadata-document.
"""

import json
import re
import socket
import time
from datetime import timedelta
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

import httpx2

from tieout.errors import Refusal

MAX_URL_CHARACTERS = 2000
MAX_BYTES = 5120
TIMEOUT_S = 5
DEFAULT_LIFE = timedelta(minutes=5)
MAX_LIFE = timedelta(days=1)
GLOBAL_UNICAST = ip_network("2000::/3")
"""The IPv6 addresses outside it include those that stand for an IPv4 address, as NAT64's do."""


class ClientDocument(NamedTuple):
    metadata: dict[str, Any]
    life: timedelta
    """How long it may be cached."""


def is_document_url(client_id: str) -> bool:
    return client_id.startswith("https://")


def fetch_document(client_id: str, *, allow_private: bool = False) -> ClientDocument:
    try:
        url = _checked_url(client_id)
        body, headers = _get(url, _address(url, allow_private))
        document = json.loads(body)
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ValueError, RecursionError) as error:
        raise _refused(f"it could not be read ({type(error).__name__})") from None
    return ClientDocument(_checked_metadata(document, client_id), _life(headers.get("Cache-Control", "")))


def _checked_url(client_id: str) -> httpx2.URL:
    parts = urlsplit(client_id)
    segments = set(unquote(parts.path).split("/"))
    if len(client_id) > MAX_URL_CHARACTERS or not parts.hostname or "@" in parts.netloc or "#" in client_id:
        raise _refused("its URL needs a host, and may have no user name or fragment")
    if segments == {""} or segments & {".", ".."}:
        raise _refused("its URL needs a path, with no `.` or `..` in it")
    return httpx2.URL(client_id)


def _address(url: httpx2.URL, allow_private: bool) -> str:
    found = socket.getaddrinfo(url.raw_host, url.port or 443, type=socket.SOCK_STREAM)
    addresses = list(dict.fromkeys(str(each[4][0]) for each in found))
    if not (allow_private or all(_is_public(ip_address(address)) for address in addresses)):
        raise _refused("its host has a private or reserved address")
    return addresses[0]


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address) and (address not in GLOBAL_UNICAST or address.sixtofour):
        return False
    return address.is_global and not address.is_multicast


def _get(url: httpx2.URL, address: str) -> tuple[bytes, httpx2.Headers]:
    """It connects to an address that was checked, since a second lookup could give another. It follows no redirect."""
    deadline, body = time.monotonic() + TIMEOUT_S, b""
    headers = {"Host": url.netloc.decode(), "Accept": "application/json", "Accept-Encoding": "identity"}
    pinned, name = url.copy_with(host=address), {"sni_hostname": url.raw_host.decode()}
    with (
        httpx2.Client(transport=httpx2.HTTPTransport(), timeout=TIMEOUT_S) as client,  # its own transport: no proxy
        client.stream("GET", pinned, headers=headers, extensions=name) as response,
    ):
        if response.status_code != 200:
            raise _refused(f"its server answered with status {response.status_code}")
        for block in response.iter_raw():
            body += block
            if len(body) > MAX_BYTES or time.monotonic() > deadline:
                raise _refused(f"it takes more than {MAX_BYTES:,} bytes or {TIMEOUT_S} seconds")
        return body, response.headers


def _checked_metadata(document: object, client_id: str) -> dict[str, Any]:
    if not isinstance(document, dict) or document.get("client_id") != client_id:
        raise _refused("its `client_id` is not its own URL")
    if not (document.get("client_name") and document.get("redirect_uris")):
        raise _refused("it needs `client_name` and `redirect_uris`")
    if document.keys() & {"client_secret", "client_secret_expires_at"}:
        raise _refused("a public document cannot hold a secret")
    others = document.get("token_endpoint_auth_methods_supported")
    if "none" not in (
        document.get("token_endpoint_auth_method", "none"),
        *(others if isinstance(others, list) else ()),
    ):
        raise _refused("the only `token_endpoint_auth_method` that tieout takes from a document is `none`")
    kept = {name: document[name] for name in ("client_id", "client_name", "redirect_uris")}
    return kept | {"token_endpoint_auth_method": "none"}


def _life(cache_control: str) -> timedelta:
    if re.search(r"no-store|no-cache", cache_control, re.IGNORECASE):
        return timedelta()
    max_age = re.search(r"\bmax-age=(\d{1,9})", cache_control, re.IGNORECASE)
    return min(timedelta(seconds=int(max_age[1])), MAX_LIFE) if max_age else DEFAULT_LIFE


def _refused(cause: str) -> Refusal:
    return Refusal("bad_client", f"A client's metadata document was refused: {cause}.")
