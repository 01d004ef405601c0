"""A tool's output as a client's model should read it: caveats first, each thing once, and never too long."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import islice
from typing import Any

from pydantic_core import to_json

from tieout.tools import Output

MAX_BYTES = 25_000
"""Claude Code takes 50,000 characters or 25,000 tokens, and a token is at least a byte."""
FIRST_PAGE_ROWS = 100
"""Few, since whoever gets only part of a result usually needs a narrower query more than the next page."""
RESULT_KEYS = ("query_id", "rules_applied", "masked", "truncated", "columns", "rows")
"""In this order, after the caveats. A result's other keys are caveats, and are sent only if they are set."""
RESULT_DETAILS = ("sql", "kinds", "query")
ANSWER_DETAILS = ("language", "query", "suggestions", "trace_id")

PAGED = "Only rows {first} to {last} of {total} are here. For more, call get_result with {query_id} and offset {last}."
SHORTENED = "Long texts and lists, which may be rows or columns, were cut to keep this reply short. Ask for less."
NO_DETAIL = "The chart and the figures' cells were left out to keep this reply short."
NEXT_STEP = "Answer it yourself, with query_metrics or execute_sql."


def reply_for(output: Output, *, detail: bool = False) -> Output:
    """With `detail`, it is the output as every other interface gives it, as far as that fits."""
    if detail and _fits(output):
        return output
    if "thread_id" in output:
        reply = _paged(lambda rows: _answer(output, rows, detail), FIRST_PAGE_ROWS)
    elif "rows" in output:
        reply = _paged(lambda rows: _result(output, rows, detail), MAX_BYTES if "offset" in output else FIRST_PAGE_ROWS)
    else:
        reply = output
    return reply if _fits(reply) else _largest(lambda size: _shortened(reply, size), MAX_BYTES)


def with_all_rows(result: Output, *, detail: bool) -> Output:
    return _result(result, None, detail)


def _answer(answer: Output, max_rows: int | None, detail: bool) -> Output:
    rest = {key: value for key, value in answer.items() if key not in ("report", *ANSWER_DETAILS)}
    rest["usage"] = {key: value for key, value in answer["usage"].items() if key != "bytes_sent"}
    if report := answer.get("report"):
        rest.pop("message", None)  # it repeats the report's answer and caveats
        return {"status": answer["status"], "report": _report(report, max_rows, detail), **rest}
    return rest | {"next": NEXT_STEP} if answer["status"] == "needs_model" else rest


def _report(report: Output, max_rows: int | None, detail: bool) -> Output:
    """The first section's rows are at the top, and only there."""
    sections = [_pick(each, "query_id", "title") | {"rows": each["rows"][:max_rows]} for each in report["sections"]]
    pages = [note for each in report["sections"] for note in _page_notes(each, max_rows)]
    rows = report["rows"][:max_rows]
    figures: dict[str, Output] = {}
    for figure in report["figures"]:  # An answer may print one value twice, in full and rounded.
        figures.setdefault(str(figure["value"]), _pick(figure, "text", "value", "formula"))
    return {
        "caveats": [*pages, *report["caveats"], *([NO_DETAIL] if detail else ())],
        "answer": report["answer"],
        "rules_applied": report["rules_applied"],
        "confidence": _pick(report["confidence"], "score", "source", "item", "owner"),
        "figures": list(figures.values()),
        **({"sql_used": report["sql_used"]} if detail else {}),
        **({"next_offset": len(rows)} if len(rows) < len(report["rows"]) else {}),
        "rows": rows,
        "sections": [*(_pick(first, "query_id") for first in sections[:1]), *sections[1:]],
    }


def _result(result: Output, max_rows: int | None, detail: bool) -> Output:
    """A page counts as truncated, so that a program that knows nothing of pages does not take it for the whole."""
    left_out = (*RESULT_KEYS, *(() if detail else RESULT_DETAILS))
    caveats = {key: value for key, value in result.items() if value and key not in left_out}
    if period := result.get("query", {}).get("period"):
        caveats["period"] = period  # It may have been cut at today.
    reply = caveats | {key: result[key] for key in RESULT_KEYS}
    if notes := _page_notes(result, max_rows):
        rows = result["rows"][:max_rows]
        first = {"caveats": notes, "next_offset": result.get("offset", 0) + len(rows)}
        return first | reply | {"truncated": True, "rows": rows}
    return reply


def _page_notes(table: Output, max_rows: int | None) -> list[str]:
    offset, count = table.get("offset", 0), len(table["rows"])
    if max_rows is None or count <= max_rows:
        return []
    total = f"more than {offset + count}" if table.get("truncated") else offset + count
    return [PAGED.format(first=offset + 1, last=offset + max_rows, total=total, query_id=table["query_id"])]


def _paged(build: Callable[[int | None], Output], page_rows: int) -> Output:
    return whole if _fits(whole := build(None)) else _largest(build, page_rows)


def _largest(build: Callable[[int], Output], most: int) -> Output:
    """The reply for the largest size, from 1 to `most`, that fits. If none does, that for 1."""
    if _fits(reply := build(most)):
        return reply
    return build(max(bisect_right(range(1, most + 1), False, key=lambda size: not _fits(build(size))), 1))


def _shortened(reply: Output, size: int) -> Output:
    def cut(value: Any) -> Any:
        match value:
            case str() if len(value) > 20 * size:
                return f"{value[: 20 * size]}…"
            case list():
                return [cut(item) for item in value[:size]]
            case dict():
                return {cut(key): cut(item) for key, item in islice(value.items(), max(size, 20))}
        return value

    return {"shortened": SHORTENED, **cut(reply), **({"truncated": True} if "truncated" in reply else {})}


def _pick(source: Output, *keys: str) -> Output:
    return {key: source[key] for key in keys if source[key] is not None}


def _fits(reply: Output) -> bool:
    return len(to_json(reply)) <= MAX_BYTES
