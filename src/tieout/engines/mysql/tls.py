"""A URL's TLS options, with the modes of MySQL's own client."""

import ssl
from pathlib import Path
from typing import Any

from tieout.engines.urls import ServerAddress, bad_url

_MODES = ("DISABLED", "PREFERRED", "REQUIRED", "VERIFY_CA", "VERIFY_IDENTITY")
_MODE_OPTIONS = ("ssl_mode", "ssl-mode")  # hosting services write it as the client does
_FILES = ("ssl_ca", "ssl_cert", "ssl_key")
_CHECKS = ("ssl_verify_cert", "ssl_verify_identity")
_SWITCHES = ("ssl_disabled", *_CHECKS)
TLS_OPTIONS = (*_MODE_OPTIONS, *_FILES, *_SWITCHES)


def tls_options(to: ServerAddress, folder: Path) -> dict[str, Any]:
    """For the driver. Its own options cannot check a host's name against the system's certificates."""
    authorities, certificate, key = (to.file(option, folder) for option in _FILES)
    mode = _stated_mode(to) or _implied_mode(to)
    if mode in ("DISABLED", "PREFERRED"):
        if any(map(to.switch, _CHECKS)) or not to.options.keys().isdisjoint(_FILES):
            raise bad_url(f"has a certificate option that {mode} would not use", "Remove ssl_mode or ssl_disabled.")
        return {"ssl_disabled": mode == "DISABLED"}
    try:
        context = ssl.create_default_context(cafile=authorities)
        if certificate:
            context.load_cert_chain(certificate, key, password="")  # or OpenSSL would ask at the terminal
    except ssl.SSLError:
        hint = "Give files in PEM format, and a key with no passphrase."
        raise bad_url("has an ssl_ca, ssl_cert or ssl_key that cannot be read", hint) from None
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT  # which the certificates that a server makes for itself fail
    context.check_hostname = mode == "VERIFY_IDENTITY"
    context.verify_mode = ssl.CERT_NONE if mode == "REQUIRED" else ssl.CERT_REQUIRED
    return {"ssl": context}


def _stated_mode(to: ServerAddress) -> str | None:
    if not (modes := [to.options[option].upper() for option in _MODE_OPTIONS if option in to.options]):
        return None
    if (mode := modes[0]) not in _MODES:
        raise bad_url("has an ssl_mode that is not known", f"Choose from {', '.join(_MODES)}.")
    if modes[1:] or not to.options.keys().isdisjoint(_SWITCHES):
        raise bad_url("says twice how to use TLS", f"Keep one ssl_mode, and remove {', '.join(_SWITCHES)}.")
    if mode == "VERIFY_CA" and "ssl_ca" not in to.options:  # anyone can get a certificate that the system trusts
        raise bad_url("has VERIFY_CA with no ssl_ca", "Add ssl_ca, or use VERIFY_IDENTITY.")
    return "VERIFY_CA" if mode == "REQUIRED" and "ssl_ca" in to.options else mode  # as libpq does


def _implied_mode(to: ServerAddress) -> str:
    has_ca = "ssl_ca" in to.options
    checks_name, checks_signature = to.switch("ssl_verify_identity"), to.switch("ssl_verify_cert", default=has_ca)
    if to.switch("ssl_disabled"):
        return "DISABLED"
    if checks_name or checks_signature:
        return "VERIFY_CA" if has_ca and not checks_name else "VERIFY_IDENTITY"
    return "PREFERRED" if to.options.keys().isdisjoint(_FILES) else "REQUIRED"
