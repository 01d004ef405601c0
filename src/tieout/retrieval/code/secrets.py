"""What is never shown of a repository: files of secrets or of data, and secrets and personal values in others."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from os.path import commonprefix

from tieout.catalog.sensitive import redact

REDACTED = "[redacted]"

SECRET_FILES = (
    *(".*", "*.env", "*.env.*", "env.*.local", "*secret*", "*credential*", "*passwd*", "passwords*", "kubeconfig*"),
    *("id_rsa*", "id_dsa*", "id_ecdsa*", "id_ed25519*", "*.pem", "*.key", "*.p8", "*.p12", "*.pfx", "*.ppk"),
    *("*.jks", "*.keystore", "*.kdbx", "*.gpg", "*.asc", "*.ovpn", "*.tfstate*", "*.tfvars*", "service?account*.json"),
)
DATA_FILES = (
    *("*.csv", "*.tsv", "*.jsonl", "*.ndjson", "*.parquet", "*.xls*", "*.sqlite*", "*.db", "*.duckdb", "*.wal"),
    *("*.log", "*.log.*", "*.dump", "*.bak", "dump*.sql", "*dump.sql", "*backup*.sql", "tieout.yaml"),
)
"""Rows are read through the gate alone."""

_NAME = (
    r"(?:passw(?:or)?d|passphrase|pwd|secret|token(?!s|iz)|credential|密码|密钥"
    r"|(?:db|admin|root|user|mail|smtp|ftp|redis|sql|pg|mq)[_.-]?pass(?![a-z])"
    r"|(?:api|app|access|auth|client|encrypt(?:ion)?|aes|license|master|private|sign(?:ing)?)[_.-]?key"
    r"|(?:stripe|openai|aws|sendgrid|twilio|jwt|hmac|mch|pay)[_.-]?key)"
)
_ASSIGNED = rf"""{_NAME}[\w.-]{{0,40}}["'`\]]{{0,2}}[ \t]{{0,40}}"""
_STRING = r"""(?:"(?:[^"\\\n]|\\.){1,2000}"|'(?:[^'\\\n]|\\.){1,2000}'|`[^`\n]{1,2000}`)"""

_SECRETS = [
    re.compile(pattern)
    for pattern in (
        r"(?s)-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?P<secret>.*?)(?:-----END|\Z)",
        r"://[^\s/:@]{0,200}:(?P<secret>[^\s/]{1,200})@",
        r"\w:(?P<secret>[^\s:]{1,200})@(?:tcp|unix)\(",
        r"(?i)\b(?:bearer|basic) (?P<secret>[\w.~+/=-]{16,})",
        rf"(?i)\bidentified (?:with \w{{1,40}} )?by (?P<secret>{_STRING})",
        # A string that is given to a secret's name, also as a call's argument or a lookup's default
        rf"(?i){_ASSIGNED}(?:(?:value)?[:=：,(][ \t]{{0,40}}|(?<= )(?=['\"]))"
        rf"(?P<secret>(?:[^\n\"'`]{{0,40}}{_STRING}){{1,4}})",
        rf"(?im){_ASSIGNED}[:=：][ \t]{{0,40}}(?!\d{{1,3}}\b[,;]?(?:\s|$))"  # a small number is an enum's, or a length
        rf"(?P<secret>[|>][-+]?\r?(?:\n[ \t]{{1,40}}\S+\r?$)+|[^\s=\"'`][^\n]*)",
        rf"(?i){_NAME}[\w.-]{{0,40}}>(?P<secret>[^<>\n]{{1,2000}}+)</",
        # Short names that have other meanings too, so only a value with a digit or a sign in it is taken for a secret
        r"""(?i)\b(?:pass|pw|auth|salt)["']?[ \t]*[:=][ \t]*["']?(?P<secret>(?=[a-z]*[\d!@#%^&*])[^\s"'(]{6,})""",
        rf"(?i)name: [\w.-]{{0,40}}{_ASSIGNED}\r?\n[ \t]+value: (?P<secret>[^\n]+)",
        rf"(?m)^[ \t]*(?:ENV [\w.-]{{0,40}}(?i:{_NAME})\w{{0,40}}|requirepass) (?P<secret>\S+)",
        r"\b(?:mysql|mariadb)[^\n]{0,200}? -p(?P<secret>\S+)",
        r"(?:hooks\.slack\.com/|/hook/|/webhooks/\d|/webhook/send\?)(?P<secret>[\w/=-]{20,})",
        # Long runs of letters and digits in no order
        r"(?<![A-Za-z0-9+])(?P<secret>(?=(?:[A-Za-z+]{0,40}\d){3})[A-Za-z0-9+]{24,}=*)",
    )
]


def is_withheld(path: str, patterns: Iterable[str] = ()) -> bool:
    """A pattern may match the file or a folder above it, by its name or by its path from the root."""
    parts = path.casefold().split("/")
    names = (*parts, *("/".join(parts[:end]) for end in range(2, len(parts) + 1)))
    own = (pattern.casefold().strip("/").removeprefix("./").removeprefix("**/") for pattern in patterns)
    usual = any(fnmatchcase(part, pattern) for pattern in (*SECRET_FILES, *DATA_FILES) for part in parts)
    return usual or any(fnmatchcase(name, pattern) for pattern in own for name in names)


def redacted(text: str) -> str:
    """With every line where it was."""
    for pattern in _SECRETS:
        text = pattern.sub(_blanked, text)
    return redact(text, REDACTED)


def public_part(text: str) -> str:
    """The text up to its first secret or personal value."""
    return commonprefix([text, redacted(text)])  # noqa: RUF071 (these are no paths)


def is_private(text: str) -> bool:
    return redacted(text) != text


def _blanked(match: re.Match[str]) -> str:
    start, end = (at - match.start() for at in match.span("secret"))
    return match[0][:start] + re.sub(r"[^\r\n]+", REDACTED, match["secret"]) + match[0][end:]
