"""What a model's datasets, fields and expressions are in this database."""

import sqlglot
from sqlglot import exp
from sqlglot.errors import ErrorLevel, SqlglotError

from tieout.catalog import Column, Table
from tieout.errors import Refusal
from tieout.onboarding.ossie.model import OWN_DIALECT, Dataset, Model, OssieExpression
from tieout.onboarding.trial import Trial, invalid_definition
from tieout.semantic.model.binding import has_column

DIALECTS = {
    OWN_DIALECT: "snowflake",
    "ANSI_SQL": "",
    "SNOWFLAKE": "snowflake",
    "DATABRICKS": "databricks",
    "BIGQUERY": "bigquery",
}
"""Those that are SQL, by preference, with sqlglot's names for them. Ossie's own adds functions to ANSI SQL,
such as DATEADD, IFF and ZEROIFNULL, and spells them as Snowflake does."""


class ModelNames:
    def __init__(self, model: Model, trial: Trial) -> None:
        self._trial = trial
        self._datasets = {dataset.name.casefold(): dataset for dataset in model.datasets}
        self._metrics = {metric.name.casefold(): metric.name for metric in model.metrics}

    def dataset(self, name: str) -> Dataset:
        if name.casefold() not in self._datasets:
            raise invalid_definition(f"The model has no dataset {name}.")
        return self._datasets[name.casefold()]

    def table(self, dataset: Dataset) -> Table:
        """A model that was written for a warehouse names a database and a schema, which here may be others."""
        if dataset.source.lstrip("( \n").casefold().startswith(("select ", "select\n", "with ")):
            raise invalid_definition(f"The source of {dataset.name} is a query. Make a view of it.")
        parts = [part.strip('"`[] ') for part in dataset.source.split(".")]
        try:
            return self._trial.catalog.table(".".join(parts[-2:]))
        except Refusal:
            return self._trial.catalog.table(parts[-1])

    def column(self, dataset: Dataset, name: str) -> Column:
        """The stored column behind a field, or one that is named directly."""
        if not isinstance(node := self._field(dataset, name), exp.Column):
            raise invalid_definition("It is computed. Metrics have it written out, but it cannot be grouped by.")
        return self.table(dataset).column(node.name)

    def metric(self, expression: OssieExpression) -> dict[str, str]:
        """Its `sql` or `formula`, in this database's dialect."""
        tree = _parsed(expression)
        columns = list(tree.find_all(exp.Column))
        if not tree.find(exp.AggFunc) and all(not c.table and c.name.casefold() in self._metrics for c in columns):
            return {"formula": self._printed(tree)}
        holder = exp.Paren(this=tree)
        for column in columns:
            column.replace(self._written_out(self._owner(column), column.name))
        return {"sql": self._printed(holder.this)}

    def _field(self, dataset: Dataset, name: str) -> exp.Expr:
        fields = (field for field in dataset.fields if field.name.casefold() == name.casefold())
        return _parsed(field.expression).unnest() if (field := next(fields, None)) else exp.column(name)

    def _owner(self, column: exp.Column) -> Dataset:
        if column.table:
            return self.dataset(column.table)
        datasets, name = list(self._datasets.values()), column.name.casefold()
        owners = [each for each in datasets if any(field.name.casefold() == name for field in each.fields)]
        owners = owners or [each for each in datasets if has_column(self.table(each), name)]
        if len(owners) != 1:
            raise invalid_definition(f"It does not say which dataset {column.name} belongs to.")
        return owners[0]

    def _written_out(self, dataset: Dataset, name: str) -> exp.Expr:
        table, holder = self.table(dataset), exp.Paren(this=self._field(dataset, name))
        if name == "*":
            return self._trial.syntax.parse(f"{self._trial.spelling.table(table)}.*")
        for column in list(holder.find_all(exp.Column)):
            column.replace(self._trial.syntax.parse(self._trial.ref(table.name, table.column(column.name).name)))
        node: exp.Expr = holder.this
        return holder if isinstance(node, exp.Binary | exp.Predicate) else node

    def _printed(self, tree: exp.Expr) -> str:
        dialect = self._trial.syntax.dialect
        for division in tree.find_all(exp.Div):  # a metric's division is made exact later, so it needs no cast here
            division.set("typed", dialect.TYPED_DIVISION)
            division.set("safe", dialect.SAFE_DIVISION)
        try:
            return tree.sql(dialect, unsupported_level=ErrorLevel.RAISE, comments=False)
        except SqlglotError as error:
            raise invalid_definition(f"This database cannot express it: {error}") from None


def _parsed(expression: OssieExpression) -> exp.Expr:
    written = {each.dialect.upper(): each.expression for each in expression.dialects}
    if not (dialect := next((name for name in DIALECTS if name in written), None)):
        raise invalid_definition(f"It is written only in {', '.join(written)}.")
    try:
        return sqlglot.parse_one(written[dialect], DIALECTS[dialect])
    except (SqlglotError, RecursionError):
        raise invalid_definition(f"Its {dialect} expression cannot be parsed.") from None
