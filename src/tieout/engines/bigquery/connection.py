"""A client that runs one job at a time, and can cancel it from another thread."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from typing import Any
from uuid import uuid4

import requests
from google.api_core.exceptions import GoogleAPICallError, GoogleAPIError, ServerError, Unauthorized
from google.auth.exceptions import GoogleAuthError
from google.cloud import bigquery
from google.cloud.bigquery.table import RowIterator

from tieout.engines.bigquery.account import BigQueryAccount
from tieout.engines.failures import QueryFailed, TransientFailure, timed_out, too_many_bytes, unreachable
from tieout.engines.pooled import CONNECT_TIMEOUT_S, GRACE_S
from tieout.errors import Refusal, TieoutError
from tieout.project.specs import Limits

# The client's own defaults would try for ten minutes, and wait for an answer without end.
PATIENCE: dict[str, Any] = {"retry": bigquery.DEFAULT_RETRY.with_timeout(CONNECT_TIMEOUT_S), "timeout": 30}

_PAGE_ROWS = 10_000
_POSITION = re.compile(r" at \[\d+:\d+\]")  # in the SQL as it ran, which is not what the caller wrote
_SUGGESTION = re.compile(r"; Did you mean .*\?")  # it could name a hidden column
_NEEDS_FILTER = re.compile(r"Cannot query over table '(.+)' without a filter over column\(s\) (.+) that can be used")
_TRANSIENT = ("backendError", "internalError", "jobBackendError", "jobInternalError", "rateLimitExceeded")


class BigQueryConnection:
    def __init__(self, account: BigQueryAccount, zone: str) -> None:
        with as_driver_errors():
            self.client, self.project = account.sign_in()
        self._dataset, self._zone = account.dataset and f"{self.project}.{account.dataset}", zone
        self._job: bigquery.QueryJob | None = None

    def dry_run(self, sql: str, limits: Limits) -> bigquery.QueryJob:
        """The cache is off, since a cached result is said to cost nothing, and may be gone when the query runs."""
        with as_driver_errors():
            return self._start(sql, limits, dry_run=True, use_query_cache=False)

    @contextmanager
    def stream(self, sql: str, limits: Limits) -> Iterator[RowIterator]:
        """BigQuery itself keeps the job within the limits of bytes and time, even if its client has gone."""
        timeout_s = limits.timeout_s + GRACE_S
        try:
            with as_driver_errors():
                self._job = job = self._start(
                    sql, limits, maximum_bytes_billed=limits.max_scan_bytes, job_timeout_ms=ceil(timeout_s * 1000)
                )
                page = min(limits.max_rows + 1, _PAGE_ROWS)
                yield job.result(page_size=page, retry=PATIENCE["retry"], timeout=timeout_s, job_retry=None)
        finally:
            self._job = None

    def stop(self) -> None:
        if job := self._job:
            with as_driver_errors():
                self.client.cancel_job(job.job_id, job.project, job.location, **PATIENCE)

    def close(self) -> None:
        self.client.close()  # type: ignore[no-untyped-call]

    def _start(self, sql: str, limits: Limits, **settings: Any) -> bigquery.QueryJob:
        config = bigquery.QueryJobConfig(
            default_dataset=self._dataset,
            connection_properties=[bigquery.ConnectionProperty("time_zone", self._zone)],
            labels={"application": "tieout"},
            **settings,
        )
        return self.client.query(sql, config, job_id=f"tieout_{uuid4().hex}", job_retry=None, **PATIENCE)


@contextmanager
def as_driver_errors() -> Iterator[None]:
    """The client lets these out beside its own."""
    try:
        yield
    except (GoogleAuthError, requests.RequestException, TimeoutError) as error:
        raise GoogleAPIError(str(error)[:300]) from None


def explain_failure(error: GoogleAPIError, limits: Limits) -> TieoutError:
    if not isinstance(error, GoogleAPICallError) or not error.errors or isinstance(error, Unauthorized):
        return unreachable("BigQuery", getattr(error, "cause", None) or error)
    reason = error.errors[0].get("reason")
    message = _POSITION.sub("", _SUGGESTION.sub("", error.errors[0].get("message", "")))
    if reason == "bytesBilledLimitExceeded":
        return too_many_bytes(None, limits)
    if reason == "timeout" or (reason == "stopped" and "timed out" in message):
        return timed_out(limits)
    if reason in _TRANSIENT or isinstance(error, ServerError):
        return TransientFailure("database_error", f"BigQuery dropped the query: {reason}.", "Try again shortly.")
    if reason in ("accessDenied", "billingNotEnabled", "quotaExceeded") and "Table " not in message:
        return unreachable("BigQuery", message)
    if needs := _NEEDS_FILTER.match(message):
        hint = f"Compare {needs[2]} with constants in WHERE, or name a period."
        return Refusal("time_range_required", f"BigQuery reads {needs[1]} only with a filter on its partitions.", hint)
    if reason == "notFound":
        return QueryFailed(message, "table_not_allowed", about_data=False)
    code = "unknown_column" if message.startswith("Unrecognized name") else "database_error"
    return QueryFailed(message, code)
