"""Reading the joins of one SELECT: which columns they show, and which rows their conditions remove."""

from collections.abc import Callable

from sqlglot import exp

from tieout.errors import Refusal, suggest
from tieout.sql.binder import NameBinder, NameContext
from tieout.sql.scopes import FromSource, RowCondition, SelectScope, SourceField, terms


class FromClause:
    def __init__(
        self,
        scope: SelectScope,
        binder: NameBinder,
        outer: NameContext | None,
        make_source: Callable[[exp.Expr], FromSource],
    ) -> None:
        self._scope, self._binder, self._outer, self._make_source = scope, binder, outer, make_source
        self._resolved, self._syntax = binder.resolved, binder.resolved.syntax
        self._pending: list[tuple[exp.Join, list[FromSource], frozenset[FromSource]]] = []

    def read(self) -> None:
        scope = self._scope
        if clause := scope.node.args.get("from_"):
            scope.star = self._joined(clause.this, scope.node, self._entry)
        for join, operands, restricts in self._pending:  # last, since SQLite lets ON name a table that is joined later
            self._binder.bind(on := join.args["on"], NameContext(scope, "joins", self._outer, operands))
            scope.conditions += (RowCondition(term, restricts, join) for term in terms(on, exp.And))

    def _entry(self, node: exp.Expr) -> list[SourceField]:
        """Adds the sources of an entry, with any joins nested in it, and returns the columns of its `*`."""
        return self._joined(node, node, self._operand)

    def _operand(self, node: exp.Expr) -> list[SourceField]:
        if not _holds_tables(node):
            self._scope.sources.append(self._make_source(node))
            return self._scope.sources[-1].fields
        if node.alias:
            hint = "Drop the alias and name the tables inside, or make it a subquery with SELECT."
            raise Refusal("syntax_error", f"The join in parentheses has the alias {node.alias}.", hint)
        return self._entry(node.this)

    def _joined(
        self, first: exp.Expr, holder: exp.Expr, read: Callable[[exp.Expr], list[SourceField]]
    ) -> list[SourceField]:
        sources = self._scope.sources
        start = len(sources)
        earlier: list[SourceField] = []
        fields = read(first)
        for join in holder.args.get("joins") or ():
            middle = len(sources)
            added = self._entry(join.this)
            left, right = sources[start:middle], sources[middle:]
            right[0].join = right[0].join or join
            kept = {"LEFT": left, "RIGHT": right, "FULL": left + right}.get(join.side, left * (join.kind == "ANTI"))
            restricts = frozenset(left + right).difference(kept)
            if join.args.get("on"):
                self._pending.append((join, left + right, restricts))
            if _is_comma(join) and not self._syntax.comma_is_a_join:
                earlier, fields = earlier + fields, added
            else:
                fields = self._merge(join, fields, added, restricts)
        return earlier + fields

    def _merge(
        self, join: exp.Join, left: list[SourceField], right: list[SourceField], restricts: frozenset[FromSource]
    ) -> list[SourceField]:
        """The columns of a join, in which those of USING or NATURAL appear once."""
        pairs = self._pairs(join, left, right)
        for pair in pairs:
            this, other = (self._resolved.mention(field, self._scope) for field in pair)
            self._scope.conditions.append(RowCondition(exp.EQ(this=this, expression=other), restricts, join))
        if join.kind in ("SEMI", "ANTI"):
            self._scope.merged.update(right)
            return left
        shown = {ours: theirs if join.side == "RIGHT" else ours for ours, theirs in pairs}
        paired = {field for pair in pairs for field in pair}
        self._scope.merged |= paired.difference(shown.values())
        if self._syntax.using_columns_lead:
            return [*shown.values(), *(field for field in left + right if field not in paired)]
        return [*(shown.get(field, field) for field in left), *(field for field in right if field not in paired)]

    def _pairs(
        self, join: exp.Join, left: list[SourceField], right: list[SourceField]
    ) -> list[tuple[SourceField, SourceField]]:
        if join.method != "NATURAL" and not join.args.get("using"):
            return []
        ours, theirs = ({self._syntax.fold(field.name): field for field in reversed(side)} for side in (left, right))
        if join.method == "NATURAL":
            return [(field, theirs[key]) for key, field in reversed(ours.items()) if key in theirs]
        pairs = []
        for written in join.args["using"]:
            key = self._syntax.key(written.this if isinstance(written, exp.Column) else written)
            if key in ours and key in theirs:
                pairs.append((ours[key], theirs[key]))
            elif self._resolved.strict:
                hint = suggest(written.name, (field.name for key, field in ours.items() if key in theirs))
                raise Refusal("unknown_column", f"{written.name} is not on both sides of USING.", hint)
        return pairs


def _holds_tables(node: exp.Expr) -> bool:
    """Whether these are parentheses around tables, and not around a query."""
    while isinstance(node, exp.Subquery):
        node = node.this
        if isinstance(node, exp.Table) or (isinstance(node, exp.Subquery) and (node.alias or node.args.get("joins"))):
            return True
    return False


def _is_comma(join: exp.Join) -> bool:
    return not any(join.args.get(key) for key in ("on", "using", "kind", "side", "method"))
