"""SQL for a query's filters."""

from datetime import date, datetime, timedelta

from sqlglot import exp

from tieout.catalog import Catalog
from tieout.engines.syntax.base import ascii_lower
from tieout.language.periods import DAY
from tieout.language.spelling import keys, spellings
from tieout.semantic.model.binding import is_null
from tieout.semantic.model.filters import COMPARISONS, ColumnFilter
from tieout.semantic.model.semantic_model import SemanticModel
from tieout.semantic.render.statement import literal
from tieout.semantic.render.times import LocalTimes

MAX_WORDS = 100
"""A longer list is matched exactly, since all its spellings would make the SQL too long."""


def filter_sql(wanted: ColumnFilter, node: exp.Expr, model: SemanticModel, *, is_joined: bool) -> exp.Expr:
    """A joined column is NULL for a row that points at no record, even if it is declared NOT NULL."""
    if wanted.op in ("is_null", "not_null"):
        return is_null(node) if wanted.op == "is_null" else exp.Not(this=is_null(node))
    test = _on_times(wanted, node, model) if isinstance(wanted.values[0], date) else _on_values(wanted, node, model)
    if wanted.op != "not_in":
        return test
    others = exp.NEQ(**test.args) if isinstance(test, exp.EQ) else exp.Not(this=test)
    return exp.paren(exp.or_(others, is_null(node))) if is_joined or wanted.column.nullable else others


def _on_values(wanted: ColumnFilter, node: exp.Expr, model: SemanticModel) -> exp.Expr:
    syntax, column = model.engine.syntax, wanted.column
    value, literals = syntax.number(node, column.type), [literal(each) for each in wanted.values]
    if wanted.op in (">", ">="):  # NaN sorts above every number
        value = syntax.finite(value, column.kind)
    elif wanted.op not in COMPARISONS and _is_words(wanted, model.catalog):
        texts = [spelling for text in wanted.values for spelling in spellings(str(text))]
        if _is_indexed_code(wanted, model.catalog):
            literals = [literal(each) for each in dict.fromkeys(text + end for text in texts for end in ("", " "))]
        else:  # on some engines, LOWER changes only ASCII letters
            distinct: dict[str, str] = {}
            for text in texts:
                distinct.setdefault(ascii_lower(text.strip(" ")), text.strip(" "))
            value = syntax.fill(syntax.folded_text, cell=node)
            literals = [exp.Lower(this=literal(each)) for each in distinct.values()]
    if len(literals) > 1:
        return exp.In(this=value, expressions=literals)
    return COMPARISONS.get(wanted.op, exp.EQ)(this=value, expression=literals[0])


def _is_words(wanted: ColumnFilter, catalog: Catalog) -> bool:
    """Words match in any spelling: whoever chose the filter's values may not have seen every spelling in the table.

    Keys match exactly, and so do codes that the project file tells apart by spelling.
    """
    column, table = wanted.column, catalog.tables[wanted.column.table]
    has_letters = any(letter.isalpha() for value in wanted.values for letter in str(value))
    if wanted.exact or column.kind != "text" or not has_letters or len(wanted.values) > MAX_WORDS:
        return False
    is_foreign_key = any(join.many == table.name and join.many_columns == (column.name,) for join in catalog.joins)
    is_coded = len(set(keys(list(column.spec.values)))) < len(column.spec.values)
    return not (is_foreign_key or is_coded or (column.name,) in table.unique_keys)


def _is_indexed_code(wanted: ColumnFilter, catalog: Catalog) -> bool:
    """Such as an order number. It is found through the index, which a function of the column would rule out."""
    is_indexed = wanted.column.name in catalog.tables[wanted.column.table].indexed
    return is_indexed and all(any(map(str.isdigit, str(value))) for value in wanted.values)


def _on_times(wanted: ColumnFilter, node: exp.Expr, model: SemanticModel) -> exp.Expr:
    """A day lasts until the next one begins, and so does a second."""
    times, ranges = LocalTimes(model.catalog.project, model.engine), []
    for start in wanted.values:
        assert isinstance(start, date)
        after = start + (timedelta(seconds=1) if isinstance(start, datetime) else DAY)
        bounds = {"<": (None, start), "<=": (None, after), ">=": (start, None), ">": (after, None)}
        ranges.append(times.between(node, wanted.column, *bounds.get(wanted.op, (start, after))))
    return ranges[0] if wanted.op in COMPARISONS else exp.paren(exp.or_(*ranges))
