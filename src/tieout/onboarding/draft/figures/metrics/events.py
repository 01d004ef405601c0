"""Metrics for what happens to a row: how many were closed in a period, and how long that took."""

from collections.abc import Iterator, Mapping
from itertools import permutations
from statistics import median

from tieout.catalog import Column
from tieout.language.scripts import script_of
from tieout.onboarding.draft.figures.thresholds import MAX_ALIKE, NEARLY_ALL
from tieout.onboarding.draft.model import ProjectDraft, StarterMetric, TableDraft
from tieout.onboarding.draft.names import join_words
from tieout.onboarding.draft.sample import NO_DATES
from tieout.onboarding.draft.schema.find_times import is_readable
from tieout.onboarding.draft.words import word_list
from tieout.project.kinds import TEMPORAL
from tieout.questions.glossary import in_chinese, meanings, mentions, section_of
from tieout.questions.measures import has_stem

UNITS = (("days", "天数", 86400), ("hours", "小时数", 3600), ("minutes", "分钟数", 60))


def counts_by_date(draft: ProjectDraft, table: TableDraft) -> Iterator[StarterMetric]:
    """For "tickets closed last week", where tickets otherwise go by the day that they were opened."""
    for column in _event_dates(table):
        # Those who were hired count though they have left, and a row with no date of issue was not issued.
        is_another_count = column.name != table.time or table.end_date or None in table.cells.get(column.name, ())
        if is_another_count and is_readable(draft, column, table):
            nouns = _nouns(draft, table)
            names = [
                f"按{own}计的{noun}数" if script_of(own) == "zh" else f"{noun} count by {own}"
                for own in dict.fromkeys(_words(table, column))
                for noun in nouns[script_of(own)]
            ]
            sql = f"COUNT({draft.spelling.column(table.source, column.name)})"
            is_any_status = _is_outcome(table, column) or table.end_date
            doubts = [] if is_any_status else list(table.status_doubts)
            yield StarterMetric(table, names, sql, entries={"time": column.ref}, doubts=doubts)


def times_between(draft: ProjectDraft, table: TableDraft) -> Iterator[StarterMetric]:
    """The average, in the period of the later date, and in the largest unit that most rows take one of."""
    syntax = draft.workspace.engine.syntax
    dates = [each for each in _event_dates(table) if each.kind in TEMPORAL and is_readable(draft, each, table)]
    dates = [each for each in dates if not has_stem(table.names(each), "planned")]
    dates = [each for each in dates if not (each.format or "format" in table.column_entries.get(each.name, ()))]
    for start, end in permutations(dates, 2):
        gaps = [gap for (gap,) in table.gaps(start.name, end.name)]
        is_later = gaps and sum(gap >= 0 for gap in gaps) >= NEARLY_ALL * len(gaps) and median(gaps) > 0
        is_written = table.is_stamp(end) and len(table.short_name(end.name).split()) < 3  # not first_reply_created_at
        if is_later and syntax.seconds_between and not is_written:
            en, zh, seconds = next((unit for unit in UNITS if median(gaps) >= unit[2]), UNITS[-1])
            earlier, later = (draft.spelling.column(table.source, each.name) for each in (start, end))
            gap = syntax.fill(syntax.seconds_between, earlier=syntax.parse(earlier), later=syntax.parse(later))
            names = []
            for first, last in dict.fromkeys(zip(_words(table, start), _words(table, end), strict=True)):
                if script_of(first + last) == "zh":
                    names += [f"{rows}{first}到{last}的平均{zh}" for rows in ("", table.rows_title["zh"])]
                else:
                    names += [
                        f"{rows}average {en} from {first} to {last}" for rows in ("", f"{join_words(table.noun)} ")
                    ]
            entries = {"where": f"{later} >= {earlier}", "time": end.ref, "unit": en}
            doubts = [] if _is_outcome(table, end) else list(table.status_doubts)
            yield StarterMetric(table, names, f"AVG({syntax.render(gap)}) / {seconds}", [], entries, doubts)


def _words(table: TableDraft, column: Column) -> tuple[str, str]:
    return table.title(column)["en"], table.word(column)


def _nouns(draft: ProjectDraft, table: TableDraft) -> Mapping[str, list[str]]:
    """What a report in each language calls its rows. A later word is for when another table has the first."""
    noun = join_words(table.noun)
    said = [*table.other_nouns] if table.name in draft.project.data_files else []
    people = [in_chinese(terms[0]) for terms in meanings(noun) if not terms[1:] and section_of(terms[0]) == "people"]
    chinese = [each for each in (*said, table.rows_title["zh"], *people[:1]) if each and script_of(each) == "zh"]
    english = [each for each in said if script_of(each) == "en"]
    return {"zh": chinese[:1] or ["记录", noun], "en": english[:1] or [noun]}


def _event_dates(table: TableDraft) -> list[Column]:
    def is_event(column: Column) -> bool:
        cells = [str(cell) for cell in table.cells.get(column.name, ()) if cell is not None]
        has_placeholder = any(cell in ("", "0", "-1") or cell.partition("-")[0] in NO_DATES for cell in cells)
        return not has_placeholder and not word_list("times.no_event").within(*table.names(column))

    events = filter(is_event, table.dates)
    return sorted(events, key=lambda each: (each.name != table.time, not _is_outcome(table, each)))[:MAX_ALIKE]


def _is_outcome(table: TableDraft, column: Column) -> bool:
    """A row that has such a date counts, whatever its status is now."""
    terms = mentions(table.names(column))
    return any(section_of(term) == "states" for term in terms) and not has_stem(table.names(column), "planned")
