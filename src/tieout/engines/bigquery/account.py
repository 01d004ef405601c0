"""What a bigquery:// URL says, in the form of Google's SQLAlchemy dialect, and the client that signs in with it."""

import json
from base64 import b64decode
from dataclasses import dataclass, field
from pathlib import Path

import google.auth
from google.auth.credentials import AnonymousCredentials, Credentials
from google.cloud import bigquery
from google.oauth2 import service_account

from tieout.engines.urls import ServerAddress, address_of, bad_url, schemas_named
from tieout.project import Project

_FORM = "Write it as bigquery://PROJECT/DATASET, with ?credentials_path=FILE to sign in with a key."
_OPTIONS = ("credentials_path", "credentials_base64", "location", "billing_project_id", "api_endpoint", "schemas")
_SCOPES = ("https://www.googleapis.com/auth/bigquery",)


@dataclass(frozen=True)
class BigQueryAccount:
    project: str | None
    """None for that of the credentials."""
    dataset: str | None
    others: frozenset[str]
    """Further datasets to read, as `dataset` or `project.dataset`, case-folded."""
    options: dict[str, str] = field(repr=False)
    credentials: Credentials | None = field(repr=False)
    """None for the application default credentials."""

    def sign_in(self) -> tuple[bigquery.Client, str]:
        """The client, and the project that holds the data."""
        credentials, own = self.credentials, getattr(self.credentials, "project_id", None)
        if credentials is None:
            credentials, own = google.auth.default(scopes=_SCOPES)
        if not (project := self.project or own):
            raise bad_url("names no project, and nor do the credentials", _FORM)
        client = bigquery.Client(
            self.options.get("billing_project_id", project),
            credentials,
            location=self.options.get("location"),
            client_options={"api_endpoint": self.options.get("api_endpoint")},
        )
        return client, project


def account_of(project: Project) -> BigQueryAccount:
    to = address_of(project)
    to.allow_only(_OPTIONS)
    dataset = (to.database or "").rstrip("/")
    if to.user or to.port or "/" in dataset or "." in dataset:
        raise bad_url("is not a project and a dataset", _FORM)
    return BigQueryAccount(
        to.host, dataset or None, schemas_named(project), to.options, _credentials(to, project.folder)
    )


def _credentials(to: ServerAddress, folder: Path) -> Credentials | None:
    if to.options.get("api_endpoint", "").lower().startswith("http://"):  # an emulator, to which no token is sent
        return AnonymousCredentials()  # type: ignore[no-untyped-call]
    file, encoded = to.file("credentials_path", folder), to.options.get("credentials_base64", "").replace(" ", "+")
    if not file and not encoded:
        return None
    try:
        key = json.loads(Path(file).read_bytes() if file else b64decode(encoded))
        credentials: Credentials = service_account.Credentials.from_service_account_info(key, scopes=_SCOPES)  # type: ignore[no-untyped-call]
    except (ValueError, AttributeError, OSError):
        hint = "Give the JSON key of a service account. For another kind, set GOOGLE_APPLICATION_CREDENTIALS instead."
        raise bad_url("has credentials that cannot be read", hint) from None
    return credentials
