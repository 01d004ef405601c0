"""Searching the asker's earlier reports for the planner: by their words, the project's synonyms, and their meaning."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tieout.app.asking.answer import Answer
from tieout.app.asking.memory import ThreadMemory
from tieout.app.history.visibility import may_open
from tieout.app.workspace import Workspace
from tieout.project import Caller, Settings
from tieout.retrieval.context.text import clipped
from tieout.retrieval.search.bm25 import Bm25Index
from tieout.retrieval.search.embeddings import Embeddings
from tieout.store import Store, Turn, local_time
from tieout.tools import Arguments, Output, Tool, ToolCall
from tieout.tools.reading import Words

SEARCHED = 200
RETURNED = 3
EXCERPT_CHARACTERS = 500
LEAST_SIMILARITY = 0.4
RANK_OFFSET = 60
"""The usual constant of reciprocal rank fusion."""
NOTE = "These figures are as of then, and cannot be cited. Run a plan's steps again to cite them."


class SearchReports(Arguments):
    about: Words


@dataclass(frozen=True)
class ReportSearch:
    workspace: Workspace
    store: Store
    settings: Settings

    def tool(self) -> Tool[Any]:
        return Tool("search_reports", "The user's earlier reports.", SearchReports, self.search, explores=True)

    def search(self, call: ToolCall, given: SearchReports) -> Output:
        """A report that the asker could no longer get by asking is left out."""
        caller, found = call.caller, []
        for turn in self._ranked(given.about, self.store.threads.search("", caller, SEARCHED), caller):
            answer = Answer.model_validate_json(turn.answer)
            if answer.queried and may_open(answer, caller, caller, self.workspace, self.store):
                found.append(self._shown(turn))
            if len(found) == RETURNED:
                break
        return {"note": NOTE, "reports": found} if found else {"note": "No earlier report matches."}

    def _ranked(self, about: str, turns: Sequence[Turn], caller: Caller) -> list[Turn]:
        """The best first, and of equals the latest."""
        if not turns:
            return []

        def with_meanings(text: str) -> str:
            return " ; ".join([text, *self.workspace.knowledge.meanings(text, caller)])

        texts = (f"{turn.question} ; {turn.summary[:EXCERPT_CHARACTERS]}" for turn in turns)
        rankings = [Bm25Index(dict(enumerate(map(with_meanings, texts)))).best(with_meanings(about))]
        questions = Embeddings(
            [turn.question for turn in turns], self.settings.embeddings, self.workspace.project.folder
        )
        if (similarity := questions.similarity(about)) is not None:
            alike = (at for at in range(len(turns)) if similarity[at] >= LEAST_SIMILARITY)
            rankings.append(sorted(alike, key=lambda at: -similarity[at]))
        scores: dict[int, float] = defaultdict(float)
        for ranking in rankings:
            for rank, at in enumerate(ranking):
                scores[at] += 1 / (RANK_OFFSET + rank)
        return [turns[at] for at in sorted(scores, key=lambda at: (-scores[at], at))]

    def _shown(self, turn: Turn) -> Output:
        plans = [exchange.plan for exchange in ThreadMemory.model_validate_json(turn.memory).history[-1:]]
        return {
            "asked": local_time(turn.at, self.workspace.project.zone).date().isoformat(),
            "question": turn.question,
            "answer": clipped(turn.summary, EXCERPT_CHARACTERS),
            "plan": clipped("".join(plans), EXCERPT_CHARACTERS),
        }
