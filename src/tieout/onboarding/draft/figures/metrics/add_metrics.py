"""Writing the starter metrics: each under a name that no other has, with the questions that it waits for."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice

from tieout.language.scripts import script_of
from tieout.onboarding.draft.doubts import Doubt
from tieout.onboarding.draft.figures.dates import set_time
from tieout.onboarding.draft.figures.metrics import averages
from tieout.onboarding.draft.figures.metrics.counts import counts_of, counts_of_people, counts_of_values
from tieout.onboarding.draft.figures.metrics.events import counts_by_date, times_between
from tieout.onboarding.draft.figures.metrics.sales import side_metrics, words_for_sales
from tieout.onboarding.draft.figures.metrics.sums import sum_of
from tieout.onboarding.draft.figures.thresholds import MAX_ALIKE, MAX_COUNTED_TABLES, MAX_TABLES
from tieout.onboarding.draft.figures.untested import doubt_untested
from tieout.onboarding.draft.model import Commented, ProjectDraft, StarterMetric, TableDraft
from tieout.questions.lexicon import words_for
from tieout.questions.text import key


def add_metrics(draft: ProjectDraft) -> None:
    sums, sales = defaultdict(list), words_for_sales(draft)
    for amount in draft.amounts:
        sums[amount.table].append(sum_of(draft, amount, sales.get(amount, ())))
        entries = amount.table.column_entries[amount.column.name]
        entries |= {"split_by": Commented(amount.split_by, "data_evidence")} if amount.split_by else {}
        entries |= {"ranked_across": amount.ranked_across} if amount.ranked_across else {}
    rank = {t: (not sums[t], not t.time, not t.key, -len(draft.children(t)), -t.size) for t in draft.measurable}
    tables = sorted(rank, key=rank.__getitem__)
    firsts = {table: [*sums[table], *counts_of(draft, table)] for table in tables[:MAX_COUNTED_TABLES]}
    starters = [starter for own in firsts.values() for starter in own]
    starters += list(side_metrics(draft, starters))
    starters += (starter for table in tables[:MAX_TABLES] for starter in _derived(draft, table, firsts[table]))
    doubt_untested(draft)  # only now, since the counts have tests of their own
    _write(draft, starters)


def _derived(draft: ProjectDraft, table: TableDraft, firsts: list[StarterMetric]) -> Iterator[StarterMetric]:
    """Those that questions reach without naming them. The first three need a row to be one of the table's things."""
    if table.extends or any(starter.function == "count" for starter in firsts):
        yield from islice(averages.of_amounts(draft, table), MAX_ALIKE)
        yield from islice(counts_by_date(draft, table), MAX_ALIKE)
        yield from islice(times_between(draft, table), MAX_ALIKE)
    yield from islice(counts_of_people(draft, table), MAX_ALIKE)
    yield from averages.per_parent(draft, table, firsts)
    yield from averages.margin(draft, table)
    yield from averages.order_value(draft, table, firsts)
    yield from averages.of_attributes(draft, table)
    if table.name in draft.project.data_files or table.are_people:
        yield from islice(counts_of_values(draft, table, firsts), MAX_ALIKE)


def _write(draft: ProjectDraft, starters: list[StarterMetric]) -> None:
    taken = {key(word) for name, spec in draft.project.metrics.items() for word in words_for(name, spec)}
    wanted = Counter(word for starter in starters for word in {*map(key, (*starter.names, *starter.synonyms))})
    waiting: dict[str, tuple[Doubt, list[str]]] = {}
    for starter in starters:
        names = [word for word in starter.names if word and wanted[key(word)] == 1 and key(word) not in taken]
        if not names:
            continue
        name = names[0].replace(" ", "_")
        # A word that two metrics share is kept by both, so that the asker is asked which.
        others = dict.fromkeys(word for word in (*names[1:], *starter.synonyms) if key(word) not in taken)
        synonyms = [word for word in others if key(word) != key(names[0])]
        # A report calls a metric by its first synonym.
        first = [names[0]] if any(script_of(word) == script_of(name) for word in synonyms) else []
        set_time(draft, starter)
        entries = {"sql": starter.sql, **starter.entries, "synonyms": [*first, *synonyms], "source": "data_evidence"}
        draft.metrics[name] = {each: value for each, value in entries.items() if value}
        draft.base_tables[name] = starter.table
        if starter.aggregate and "where" not in starter.entries:
            draft.metric_for.setdefault(starter.aggregate, name)
        for doubt in (*starter.doubts, *starter.table.doubts):
            waiting.setdefault(doubt.name, (doubt, []))[1].append(name)
    draft.questions = {name: doubt.entries(metrics) for name, (doubt, metrics) in waiting.items()}
