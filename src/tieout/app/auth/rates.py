"""Limits on how often a user may call, and how often an address may try to sign in."""

import time

from tieout.errors import Unavailable
from tieout.project import Caller, Settings
from tieout.store import Store
from tieout.store.tables.servers import Counters


class Rates:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings, self._counters = settings, Counters(store.database)

    def count_request(self, caller: Caller) -> None:
        self._count(f"user {caller.user}", self._settings.requests_per_minute, "TIEOUT_REQUESTS_PER_MINUTE")

    def count_signin(self, address: str) -> None:
        self._count(f"address {address}", self._settings.signins_per_minute, "TIEOUT_SIGNINS_PER_MINUTE")

    def _count(self, name: str, limit: int, setting: str) -> None:
        next_minute = (int(time.time()) // 60 + 1) * 60
        if self._counters.add(name, next_minute) > limit:
            hint = f"Wait for the next minute. {setting} sets the limit."
            raise Unavailable("rate_limited", f"That is more than {limit:,} requests in a minute.", hint)
