"""The declared joins, and those that a column's name or codes suggest and its values confirm."""

from collections import defaultdict
from collections.abc import Iterator

from tieout.catalog import Column
from tieout.onboarding.draft.find_keys import is_unique, own_ids
from tieout.onboarding.draft.model import JoinDraft, ProjectDraft, TableDraft
from tieout.onboarding.draft.names import id_subject, in_words, join_words, namespace
from tieout.project.kinds import NUMERIC

MIN_HIT_RATE = 0.9
MIN_CODES = 3

Target = tuple[TableDraft, str]


def find_joins(draft: ProjectDraft) -> None:
    for join in draft.workspace.catalog.joins:
        many, one = draft.tables.get(join.many), draft.tables.get(join.one)
        if many and one:
            _add(draft, JoinDraft(many, join.many_columns, one, join.one_columns, join.evidence.source))
    targets = _JoinTargets(draft)
    for number, table in enumerate(draft.tables.values(), 1):
        draft.progress(f"Checking the joins of table {number:,} of {len(draft.tables):,}")
        own = table.foreign | {key for key in own_ids(table) if table.key == (key,)}
        for column in table.open_columns():
            if column.name not in own and table.values(column.name):
                links = (_confirmed_join(draft, table, column, *target) for target in targets.of(table, column))
                found = [link for link in links if link]
                near = [link for link in found if link.one.source.info.schema == table.source.info.schema] or found
                if len({link.one for link in near}) == 1:  # of two that fit, neither is known to be right
                    _add(draft, near[0])


def _add(draft: ProjectDraft, link: JoinDraft) -> None:
    draft.joins.append(link)
    link.many.foreign.update(link.many_columns)


class _JoinTargets:
    def __init__(self, draft: ProjectDraft) -> None:
        self._by_name: dict[tuple[str, str], list[Target]] = defaultdict(list)
        self._by_code: dict[tuple[str, str], list[Target]] = defaultdict(list)
        for table in draft.tables.values():
            space = namespace(table.source)
            for name, column in dict.fromkeys(_names_for(table)):
                self._by_name[space, name].append((table, column))
            if (first := next(iter(table.cells), None)) and id_subject(first) and first not in table.foreign:
                for code in set(filter(_is_code, table.values(first))):
                    self._by_code[space, code].append((table, first))

    def of(self, table: TableDraft, column: Column) -> list[Target]:
        """The keys that match the longest suffix of its name: billing_address_id refers to an address."""
        space, name_words = namespace(table.source), _join_name(column.name).split()
        endings = (" ".join(name_words[start:]) for start in range(len(name_words)))
        targets = next((found for name in endings if (found := self._by_name.get((space, name)))), [])
        codes = table.values(column.name)
        is_first = column.name == next(iter(table.cells))
        if not targets and not is_first and id_subject(column.name) and _is_code(codes[0]):
            targets = self._by_code.get((space, codes[0]), []) if len(set(codes)) >= MIN_CODES else []
        return [target for target in targets if target[0] is not table]


def _names_for(table: TableDraft) -> Iterator[tuple[str, str]]:
    """What another table may call a column of this one, with that column."""
    noun = join_words(table.noun)
    keys = [key for key in table.key if len(table.key) == 1 and key not in table.protected]
    codes = [column.name for column in table.open_columns() if id_subject(column.name) in (noun, "")]
    for column in (*keys, *codes, *filter(None, [table.label])):
        name_words = _join_name(column)
        if id_subject(column) and column in own_ids(table) and column not in table.foreign:
            yield name_words, column
        ending = name_words.removeprefix(id_subject(column) or noun).strip()
        yield from ((name, column) for name in (join_words((noun, ending)), noun + ending))
        if table.source.columns[column].kind == "text":
            yield noun, column


def _join_name(column: str) -> str:
    return in_words(column).removeprefix("fk ")


def _is_code(value: object) -> bool:
    """Such as C001. Unlike a small number, it is not in two columns by chance."""
    return isinstance(value, str) and any(map(str.isdigit, value)) and any(map(str.isalpha, value))


def _confirmed_join(
    draft: ProjectDraft, many: TableDraft, column: Column, one: TableDraft, key: str
) -> JoinDraft | None:
    kinds = {column.kind, one.source.columns[key].kind}
    is_key = one.key == (key,)
    if not (kinds == {"text"} or kinds <= NUMERIC or (kinds == {"other"} and is_key)):
        return None
    if not is_key and (many.key == (column.name,) or not is_unique(draft, one, key)):
        return None
    values = many.values(column.name)
    if many.has_all_rows and one.has_all_rows:
        known = set(one.values(key))
        rate: float | None = sum(value in known for value in values) / len(values)
    else:
        rate = draft.probes.hit_rate(column, one.source.columns[key])
    return JoinDraft(many, (column.name,), one, (key,), "data_evidence", rate) if (rate or 0) >= MIN_HIT_RATE else None
