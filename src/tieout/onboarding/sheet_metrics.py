"""The metrics of statements and of sheets with periods across their columns, from what the sheets themselves say."""

from collections import Counter
from collections.abc import Iterator

from tieout.engines.files.facts import FigureFacts, TableFacts
from tieout.engines.files.reports.titles import kind_of
from tieout.engines.files.reports.words import OPENING, RATE, YEARLY
from tieout.language.identifiers import words
from tieout.language.scripts import script_of
from tieout.onboarding.draft.figures.grain.panels import has_peers
from tieout.onboarding.draft.figures.splits.sides import labels_with_sides
from tieout.onboarding.draft.figures.splits.unlabelled import scenarios
from tieout.onboarding.draft.model import Aggregate, Amount, Commented, Entries, ProjectDraft, TableDraft
from tieout.project.kinds import NUMERIC
from tieout.questions.lexicon import words_for
from tieout.questions.text import key

_YEAR = ["fiscal year", "financial year", "year", "财年", "年度"]
_FIRST = Commented("first", "an opening balance")
_OVER_TIME = {
    "balance": Commented("last", "a balance"),
    "rate": Commented("none", "a rate"),
    None: Commented("none", "the sheet does not show that its periods add up. If they do, remove this"),
}


def add_sheet_metrics(draft: ProjectDraft) -> None:
    sheets = {table: table.facts for table in draft.new if table.facts.is_reshaped}
    sheets |= {table: _row_rates(draft, table) for table in draft.measurable if table.facts.label}
    measures = [(table, column) for table, own in sheets.items() for column in _measures(table, own)]
    defined = [word for name, spec in draft.workspace.project.metrics.items() for word in words_for(name, spec)]
    drafted = [word for name, entries in draft.metrics.items() for word in (name, *entries.get("synonyms", ()))]
    names = Counter(key(word.replace("_", " ")) for word in (*defined, *drafted, *(name for _, name in measures)))
    offered = Counter(word for t, column in measures for word in set(map(key, sheets[t].figures[column].synonyms)))
    for table, column in measures:
        figure = sheets[table].figures[column]
        glue = "" if script_of(column) == "zh" else " "
        title = column if names[key(column.replace("_", " "))] == 1 else f"{table.name}{glue}{column}"
        synonyms = [word for word in figure.synonyms if offered[key(word)] == 1 and not names[key(word)]]
        synonyms += [column] * (title != column and key(column) not in map(key, (*defined, *drafted)))
        name = "_".join(words(title)) or f"line_{len(draft.metrics)}"
        if name not in draft.metrics:
            draft.metrics[name] = _entries(draft, table, column, sheets[table], [title, *synonyms])
            draft.base_tables[name] = table
            draft.metric_for.setdefault(Aggregate("sum", table, column), name)
            _ask_about_scenarios(draft, table, column, name)
    for table, own in sheets.items():
        if own.period and own.grain and own.is_reshaped:
            table.time = table.entries["time"] = own.period
        elif own.period and own.is_reshaped:
            table.column_entries[own.period] |= _period_words(own)
    for table in draft.new:
        for column, name in table.facts.label_names.items():
            table.column_entries[column]["synonyms"] = [name]
    asked = {name for about, each in draft.questions.items() if about.endswith("_level") for name in each["metrics"]}
    for name, entries in draft.metrics.items():
        if name not in asked:
            _keep_periods_apart(draft, draft.base_tables[name], entries)


def _ask_about_scenarios(draft: ProjectDraft, table: TableDraft, column: str, metric: str) -> None:
    if table.facts.is_reshaped and not table.facts.has_grand_total:
        amount = Amount(table, table.source.columns[column], split_by=table.column_entries[column].get("split_by", []))
        for doubt in (each.any_may_count(table) for each in scenarios(draft, amount)):
            draft.questions[doubt.name] = doubt.entries(
                [*draft.questions.get(doubt.name, {}).get("metrics", ()), metric]
            )


def _row_rates(draft: ProjectDraft, table: TableDraft) -> TableFacts:
    """In a report with a row for each store or department, a rate or a statistic is given row by row."""
    label, added = table.facts.label or "", {amount.column.name for amount in draft.amounts_of(table)}
    has_sums = any(each.is_summed for each in table.facts.figures.values())

    def is_given(name: str) -> bool:
        """The prices of a plain list are averaged instead."""
        return (kind := kind_of(name)) is not None and (has_sums or kind != "rate")

    figures = {
        name: figure.model_copy(update={"kind": None})
        for name, figure in table.facts.figures.items()
        if name not in added and label not in table.protected and (figure.unit == "percent" or is_given(name))
    }
    grain = table.facts.grain if table.facts.period else None
    return table.facts.model_copy(update={"figures": figures, "kept_apart": (label,), "grain": grain})


def _keep_periods_apart(draft: ProjectDraft, table: TableDraft, entries: Entries) -> None:
    """Nobody adds up the GDP of several years, and each month's sheet may list the same people."""
    sql, grain = str(entries.get("sql")), entries.get("finest_grain")
    summed = next((name for name in table.source.columns if sql == _sum_of(draft, table, name)), "")
    figure = table.facts.figures.get(summed, FigureFacts())
    is_series = table.facts.period and draft.project.data_files[table.name].more
    is_roll = is_series and sql.endswith("*)")
    may_be_level = (
        is_series and summed and not (table.facts.is_reshaped or "flow" in map(kind_of, (summed, table.name)))
    )
    if "undated" not in entries and (is_roll or may_be_level or (grain == "year" and YEARLY.search(summed))):
        entries.setdefault("over_time", Commented("none", "its periods do not add up"))
    is_part = table.facts.period and figure.has_year_to_date
    has_january = min(map(str, table.values(table.facts.period or "")), default="")[5:7] == "01"
    if grain and is_part and not has_january and ("over_time" not in entries or table.facts.is_reshaped):
        grains = dict.fromkeys([grain, "quarter" if is_series else grain])
        entries["grains"] = Commented(list(grains), "another column holds the year to date")


def _sum_of(draft: ProjectDraft, table: TableDraft, column: str) -> str:
    return f"SUM({draft.spelling.column(table.source, column)})"


def _period_words(facts: TableFacts) -> Entries:
    names = {
        label: {"values": list(each.parts), "synonyms": list(each.synonyms)}
        for label, each in facts.period_names.items()
    }
    words = {
        "synonyms": _YEAR if facts.periods_are_years else [],
        "values": {label: each["synonyms"] for label, each in names.items() if not each["values"]},
        "groups": {label: each for label, each in names.items() if each["values"]},
    }
    return {name: value for name, value in words.items() if value}


def _measures(table: TableDraft, facts: TableFacts) -> Iterator[str]:
    return (column.name for column in table.open_columns() if column.name in facts.figures and column.kind in NUMERIC)


def _entries(draft: ProjectDraft, table: TableDraft, column: str, facts: TableFacts, synonyms: list[str]) -> Entries:
    figure = facts.figures[column]
    is_opening = figure.kind == "rate" and OPENING.search(column) and not RATE.search(column)
    sides = labels_with_sides(draft, table) if facts.is_reshaped and not facts.has_grand_total else []
    if splits := list(dict.fromkeys((*_splits(table, facts, figure), *sides))):
        table.column_entries[column]["split_by"] = [f"{table.name}.{name}" for name in splits]
        if ranked := [f"{table.name}.{name}" for name in splits if name not in sides and has_peers(table, name)]:
            table.column_entries[column]["ranked_across"] = ranked
    entries = {
        "sql": _sum_of(draft, table, column),
        "over_time": facts.grain and (_FIRST if is_opening else _OVER_TIME.get(figure.kind)),
        "finest_grain": facts.grain != "day" and facts.grain,
        "synonyms": synonyms,
        "unit": figure.unit,
        "source": "data_evidence",
    }
    return {name: value for name, value in entries.items() if value}


def _splits(table: TableDraft, facts: TableFacts, figure: FigureFacts) -> list[str]:
    """A rate is added across nothing, and only a flow across periods that have no dates."""
    labels = [name for name in table.source.columns if name not in facts.figures and name != facts.period]
    adds_up = figure.kind == "flow" and not facts.periods_overlap
    undated = [facts.period] if facts.period and not facts.grain and not adds_up else []
    return [*(labels if figure.kind == "rate" else facts.kept_apart), *undated]
