"""PIVOT and UNPIVOT with listed values, rewritten as plain SELECTs, whose columns the gate can trace."""

from functools import reduce

from sqlglot import exp

from tieout.errors import Refusal


def expand_pivots(tree: exp.Expr) -> exp.Expr:
    for pivot in reversed(list(tree.find_all(exp.Pivot))):
        select = _unpivoted if pivot.args.get("unpivot") else _pivoted
        if pivot.arg_key == "pivots" and (rows := pivot.parent):
            rows.set("pivots", None)
            holder = exp.Subquery(alias=pivot.args.get("alias"), joins=rows.args.get("joins"))
            rows.set("joins", None)
            rows.replace(holder)
            holder.set("this", select(pivot, rows, pivot.args["fields"], pivot.expressions))
            continue
        fields, outputs = pivot.expressions, pivot.args.get("using") or []
        if into := pivot.args.get("into"):
            fields, outputs = [exp.In(this=into.this, expressions=fields)], into.expressions
        query = select(pivot, pivot.this, fields, outputs)
        for clause in ("with_", "order", "limit", "offset"):
            query.set(clause, pivot.args.get(clause))
        if pivot is tree:
            return query
        pivot.replace(query)
    return tree


def _pivoted(pivot: exp.Pivot, rows: exp.Expr, fields: list[exp.Expr], totals: list[exp.Expr]) -> exp.Select:
    key, values = _listed(fields)
    totals = totals or [exp.Anonymous(this="COUNT", expressions=[exp.Star()])]
    if not all(isinstance(total.unalias(), exp.Anonymous) for total in totals):
        raise _unsupported()
    cells = []
    for value in values:
        for total in totals:
            suffix = total.alias or (total.sql("duckdb").lower() if len(totals) > 1 else "")
            matches = exp.Where(this=exp.NullSafeEQ(this=key.copy(), expression=value.unalias().copy()))
            name = "_".join(filter(None, (value.alias_or_name, suffix)))
            cells.append(exp.alias_(exp.Filter(this=total.unalias().copy(), expression=matches), name, quoted=True))
    used = {column.name.lower(): column for node in (key, *totals) for column in node.find_all(exp.Column)}
    group = pivot.args.get("group")
    kept = group.expressions if group else [_all_but(list(used.values()))]
    return exp.Select(expressions=[*kept, *cells], from_=exp.From(this=rows), group=exp.Group(all=True))


def _unpivoted(pivot: exp.Pivot, rows: exp.Expr, fields: list[exp.Expr], outputs: list[exp.Expr]) -> exp.Query:
    label, listed = _listed(fields)
    columns = [entry.unalias() for entry in listed]
    if len(outputs) != 1 or not all(isinstance(column, exp.Column) for column in columns):
        raise _unsupported()

    def branch(entry: exp.Expr, column: exp.Expr) -> exp.Query:
        name = exp.alias_(exp.Literal.string(entry.alias_or_name), label.name, quoted=True)
        select = exp.select(_all_but(columns), name, exp.alias_(column, outputs[0].name, quoted=True))
        select.set("from_", exp.From(this=rows.copy()))
        return select if pivot.args.get("include_nulls") else select.where(column.is_(exp.null()).not_())

    return reduce(lambda above, below: above.union(below, distinct=False, copy=False), map(branch, listed, columns))


def _listed(fields: list[exp.Expr]) -> tuple[exp.Expr, list[exp.Expr]]:
    if len(fields) != 1 or not isinstance(fields[0], exp.In) or not fields[0].expressions:
        raise _unsupported()
    return fields[0].this, fields[0].expressions


def _all_but(columns: list[exp.Expr]) -> exp.Star:
    return exp.Star(except_=[exp.column(column.name, quoted=True) for column in columns])


def _unsupported() -> Refusal:
    hint = (
        "Write `t PIVOT (SUM(x) FOR kind IN ('a', 'b'))` or `t UNPIVOT (x FOR kind IN (a, b))`, "
        "or one aggregate with CASE or FILTER for each column."
    )
    return Refusal("syntax_error", "PIVOT and UNPIVOT must pivot on one column, and list its values with IN.", hint)
