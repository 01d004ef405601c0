"""Making a query read tieout's clock, so that "today" is the same day on every engine, and in every answer."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo

from sqlglot import exp

from tieout.engines.syntax.base import Syntax

Clock = Callable[[ZoneInfo], datetime]


def with_clock_at(sql: str, now: datetime, syntax: Syntax) -> str:
    """The SQL, with a constant instead of each call that reads the clock."""
    if not _clock_names(syntax).search(sql.lower()):
        return sql
    forms = {
        "day": now.date(),
        "time": f"{now:%H:%M:%S}",
        "local": f"{now:%Y-%m-%d %H:%M:%S}",
        "zoned": now.isoformat(" ", "seconds"),
        "utc": f"{now.astimezone(UTC):%Y-%m-%d %H:%M:%S}",
        "unix": int(now.timestamp()),
    }

    def reading(call: exp.Expr) -> exp.Expr | None:
        if not (template := syntax.clocks.get(syntax.call_name(call) or "")):
            return None
        arguments = [syntax.render(argument) for argument in call.expressions if not argument.is_int]  # a precision
        return syntax.parse(template.format(*arguments, **forms)) if template.count("{}") == len(arguments) else None

    return rewritten(sql, syntax.parse(sql), syntax, reading)


@cache
def _clock_names(syntax: Syntax) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(syntax.clocks)})\b")


def rewritten(sql: str, tree: exp.Expr, syntax: Syntax, new: Callable[[exp.Expr], exp.Expr | None]) -> str:
    """The tree's SQL, with each node replaced by what `new` returns for it, if anything. Outputs keep their names."""
    selects = tree.find_all(exp.Select)
    unnamed = [(s, n, syntax.output_name(e)) for s in selects for n, e in enumerate(s.expressions) if not e.alias]
    replaced = False
    for node in reversed(list(tree.walk())):  # the innermost first
        if replacement := new(node):
            node.replace(replacement).meta["is_new"] = replaced = True
    for select, position, name in unnamed:
        output = select.expressions[position]
        if not output.is_star and any(node.meta.get("is_new") for node in output.walk()):
            output.replace(alias := exp.Alias(alias=exp.to_identifier(name, quoted=True)))
            alias.set("this", output)
    return syntax.render(tree, copy=False) if replaced else sql
