"""What the gate relies on for a few minutes, and then works out again."""

import time
from collections.abc import Hashable

from tieout.gate.draft import Draft
from tieout.gate.request import Request

MEMORY_S = 300
MAX_DRAFTS = 128


class Memory:
    def __init__(self) -> None:
        self._begun = time.monotonic()
        self.drafts: dict[Request, Draft] = {}
        """The queries that have passed."""
        self.stated_keys: dict[Hashable, bool] = {}

    @property
    def is_stale(self) -> bool:
        return time.monotonic() - self._begun >= MEMORY_S

    def keep(self, draft: Draft) -> None:
        if len(self.drafts) >= MAX_DRAFTS:
            self.drafts.clear()
        self.drafts[draft.request] = draft
