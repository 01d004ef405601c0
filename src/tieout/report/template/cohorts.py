"""Answers from a cohort at each of its ages. Its rates are never added up or averaged."""

from tieout.report.table import ReportColumn
from tieout.report.template.phrases import MetricPhrases

_AGES = 4


def describe_cohorts(measure: MetricPhrases, age: ReportColumn, scope: str) -> list[str]:
    """One cohort is followed through its ages. Several are compared at the first age after their start."""
    phrases, rates = measure.phrases, measure.value
    labels = [column for column in phrases.table.labels if column is not age]
    rows = sorted((row for row in range(phrases.table.size) if measure.has("value", row)), key=age.values.__getitem__)
    later = [row for row in rows if age.values[row]] or rows
    words = {"metric": measure.name, "scope": scope}

    def item(row: int, columns: list[ReportColumn]) -> str:
        return phrases.item(phrases.label(row, columns), phrases.cell(rates, row))

    if len({phrases.table.row_name(row, labels) for row in rows}) == 1:
        named = dict.fromkeys([*later[: _AGES - 1], later[-1]])
        return [phrases.sentence("cohort", items=phrases.items([item(row, [age]) for row in named]), **words)]
    first = sorted(
        (row for row in later if age.values[row] == age.values[later[0]]), key=lambda r: rates.numbers[r] or 0
    )
    words["age"] = phrases.cell(age, first[0])
    if len(first) == 1:
        return [phrases.sentence("cohorts_one", item=item(first[0], labels), **words)]
    sentences = [phrases.sentence("cohorts", lowest=item(first[0], labels), highest=item(first[-1], labels), **words)]
    oldest = later[-1]
    if oldest not in first and any(column.metadata.role == "period" for column in labels):
        label, value = phrases.label(oldest, labels), phrases.cell(rates, oldest)
        sentences.append(phrases.sentence("cohort_oldest", label=label, value=value, age=phrases.cell(age, oldest)))
    return sentences
