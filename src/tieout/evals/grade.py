"""One case, from its question to its line in the results."""

from decimal import Decimal

from tieout.app import Answer
from tieout.errors import Refusal
from tieout.evals.cases import Case, digest
from tieout.evals.cells import Cell
from tieout.evals.judge import Judge
from tieout.evals.records import Graded
from tieout.evals.sandbox import Sandbox
from tieout.evals.score import score, tables_in
from tieout.store import Usage


def grade(case: Case, candidate: Sandbox, reference: Sandbox, judge: Judge | None) -> Graded:
    graded = Graded(id=case.id, question=case.question, db=case.db, gold_sql=case.gold_sql, outcome="unlabelled")
    try:
        golds = reference.golds(case)
    except Refusal as refusal:
        return graded.model_copy(update={"outcome": "bad_gold", "miss": refusal.code, "reason": str(refusal)})
    thread = candidate.ask(case)
    answer = thread.answers[-1]
    found = {
        "status": answer.status,
        "answer": answer.text,
        "sql": answer.report.sql_used if answer.report else (),
        "fingerprint": _fingerprint(answer),
        "judgement": judge and judge(case, golds, answer),
        "turns": len(thread.answers),
        "usage": sum((each.usage for each in thread.answers), Usage()),
        "elapsed_ms": round(thread.elapsed_ms, 1),
        "miss": answer.error and answer.error["code"],
    }
    if case.labelled:
        match = score(case, golds, answer)
        found |= {
            "outcome": "wrong" if match.miss else "right",
            "miss": (found["miss"] or answer.status) if match.miss == "status" else match.miss,
            "reason": match.reason,
            "leniencies": tuple(sorted(match.leniencies)),
        }
    return graded.model_copy(update=found)


def _fingerprint(answer: Answer) -> tuple[str, ...]:
    if not answer.report or not answer.report.sections:
        return () if answer.status in ("failed", "needs_model") else (answer.status,)
    columns = tables_in(answer.report)[0].columns
    return tuple(digest(sorted(map(_rounded_text, column))) for column in columns) or ("no rows",)


def _rounded_text(value: Cell) -> str:
    return f"{float(value):.2f}" if isinstance(value, Decimal) else str(value)
