"""A model's opinion of an answer. It is reported apart, and never changes a score."""

import json
from collections.abc import Sequence
from importlib.resources import files

from pydantic import BaseModel, ValidationError

from tieout.agent.model import ChatMessage, ChatModel
from tieout.app import Answer
from tieout.app.history.cases import Case
from tieout.errors import Unavailable
from tieout.evals.match import Gold, ResultRows
from tieout.evals.records import Judgement
from tieout.evals.score import tables_in
from tieout.project import Settings

MAX_ROWS = 20
MAX_CELL = 200


class _Verdict(BaseModel):
    right: bool
    reason: str = ""


class Judge:
    def __init__(self, model: str, settings: Settings) -> None:
        self._model = ChatModel(model, settings.model_copy(update={"fallback_model": None}))
        self._prompt = (files("tieout.evals") / "judge.md").read_text(encoding="utf-8")

    def __call__(self, case: Case, golds: Sequence[Gold], answer: Answer) -> Judgement:
        reference = case.model_dump(include={"criteria", "gold_sql", "expected", "status"}, exclude_none=True)
        material = {
            "earlier": case.before,
            "question": case.message,
            "answer": answer.text,
            "sql": answer.report and answer.report.sql_used,
            "rows": answer.report and list(map(_first_rows, tables_in(answer.report))),
            "reference": reference | ({"gold_rows": _first_rows(golds[0].table)} if golds else {}),
        }
        messages: list[ChatMessage] = [
            {"role": "system", "content": self._prompt},
            {"role": "user", "content": json.dumps(material, ensure_ascii=False)},
        ]
        try:
            reply = self._model.complete(messages, as_json=True)
        except Unavailable as error:
            return Judgement(right=None, reason=error.message)
        tokens = reply.input_tokens + reply.output_tokens
        try:
            verdict = _Verdict.model_validate_json(reply.text[reply.text.find("{") : reply.text.rfind("}") + 1])
        except ValidationError:
            return Judgement(right=None, reason="The judge's reply held no verdict.", tokens=tokens)
        return Judgement(right=verdict.right, reason=verdict.reason, tokens=tokens)


def _first_rows(table: ResultRows) -> dict[str, object]:
    first = [[str(value)[:MAX_CELL] for value in row] for row in table.rows[:MAX_ROWS]]
    return {"count": len(table.rows), "first": first}
