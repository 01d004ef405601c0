"""Sending the requests. Whatever goes wrong, `init` goes on with what it has."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from tieout.agent.model import ChatModel, Completion
from tieout.errors import Unavailable
from tieout.onboarding.assist.proposals import TableProposal, read_proposals
from tieout.onboarding.assist.requests import Request
from tieout.onboarding.draft.model import TableDraft

DEADLINE_S = 300
"""For all requests together."""
AT_ONCE = 4


@dataclass
class Consultation:
    model: ChatModel
    proposals: dict[TableDraft, TableProposal] = field(default_factory=dict)
    completions: list[Completion] = field(default_factory=list)
    failure: str | None = None
    is_unavailable: bool = False

    def run(self, requests: Sequence[Request]) -> None:
        """The first goes alone, so that a model which does not work is asked only once."""
        deadline = time.monotonic() + DEADLINE_S
        for request in requests[:1]:
            self.proposals |= self._send(request, deadline)
        if self.proposals:
            with ThreadPoolExecutor(AT_ONCE) as pool:
                for found in pool.map(lambda request: self._send(request, deadline), requests[1:]):
                    self.proposals |= found

    def _send(self, request: Request, deadline: float) -> dict[TableDraft, TableProposal]:
        if self.is_unavailable:
            return {}
        try:
            reply = self.model.complete(
                request.messages, as_json=True, deadline=deadline, record=self.completions.append
            )
        except Unavailable as error:
            self.failure, self.is_unavailable = f"{error.message} {error.hint}", True
            return {}
        if (found := read_proposals(reply.text)) is None:
            self.failure = "The model's reply was cut off." if reply.cut_off else "The model's reply held no proposals."
            return {}
        return {table: found.get(table.name, TableProposal()) for table in request.tables}
