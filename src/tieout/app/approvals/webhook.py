"""Posting the audit trail to the operator's URL, signed as https://www.standardwebhooks.com describes."""

import base64
import hmac
import json
import logging
import time
from datetime import timedelta

from tieout.project.specs import WebhookSpec
from tieout.store.tables.audit import AuditEvent, AuditTrail

TIMEOUT_S = 5
RETRIES_S = (5, 60, 300, 1800, 7200, 18_000, 36_000, 36_000)
ANNOUNCED = {"approval_id", "revision", "kind", "user", "asked_by", "tables", "affected_rows"}
"""Not the SQL, the words or the reason, any of which may quote a row."""

log = logging.getLogger(__name__)


def announce(trail: AuditTrail, webhook: WebhookSpec | None) -> None:
    """Each event at least once. A round ends at the first failure, so a receiver that is down costs one timeout."""
    for event, tries in trail.unannounced():
        if webhook and tries < len(RETRIES_S):
            if not trail.start_announcing(event, tries, timedelta(seconds=TIMEOUT_S + RETRIES_S[tries])):
                continue
            if not _post(event, webhook):
                return
        trail.announced(event)


def _post(event: AuditEvent, webhook: WebhookSpec) -> bool:
    import httpx2

    data = event.model_dump(mode="json", include=ANNOUNCED)
    body = json.dumps({"type": f"approval.{event.action}", "timestamp": event.at.isoformat(), "data": data})
    message_id, now = f"{event.approval_id}_{event.id}", str(int(time.time()))
    signature = hmac.digest(webhook.secret.get_secret_value().encode(), f"{message_id}.{now}.{body}".encode(), "sha256")
    headers = {
        "content-type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": now,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
    try:
        # No redirect and no proxy from the environment: it goes to this URL and no other. The reply is not read.
        with httpx2.stream(
            "POST", webhook.url, content=body, headers=headers, timeout=TIMEOUT_S, trust_env=False
        ) as reply:
            failure = None if reply.is_success else f"status {reply.status_code}"
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        failure = type(error).__name__  # its text could hold a token from the URL
    if failure:
        log.warning("The webhook did not accept %s: %s.", message_id, failure)
    return not failure
