"""The declared joins, and those that a column's name or codes suggest and its values bear out."""

from collections import defaultdict
from collections.abc import Iterator

from tieout.catalog import Column
from tieout.onboarding.draft.find_keys import is_unique, own_ids
from tieout.onboarding.draft.model import Draft, Link, Sketch
from tieout.onboarding.draft.names import identified, joined, namespace, spoken
from tieout.project.kinds import NUMERIC

MIN_HIT_RATE = 0.9
MIN_CODES = 3

Target = tuple[Sketch, str]


def find_joins(draft: Draft) -> None:
    for join in draft.workspace.catalog.joins:
        many, one = draft.sketches.get(join.many), draft.sketches.get(join.one)
        if many and one:
            _add(draft, Link(many, join.many_columns, one, join.one_columns, join.evidence.source))
    targets = _Targets(draft)
    for number, sketch in enumerate(draft.sketches.values(), 1):
        draft.progress(f"Checking the joins of table {number:,} of {len(draft.sketches):,}")
        own = sketch.foreign | {key for key in own_ids(sketch) if sketch.key == (key,)}
        for column in sketch.open_columns():
            if column.name not in own and sketch.values(column.name):
                links = (_tried(draft, sketch, column, *target) for target in targets.of(sketch, column))
                found = [link for link in links if link]
                near = [link for link in found if link.one.table.info.schema == sketch.table.info.schema] or found
                if len({link.one for link in near}) == 1:  # of two that fit, neither is known to be right
                    _add(draft, near[0])


def _add(draft: Draft, link: Link) -> None:
    draft.links.append(link)
    link.many.foreign.update(link.many_columns)


class _Targets:
    def __init__(self, draft: Draft) -> None:
        self._by_name: dict[tuple[str, str], list[Target]] = defaultdict(list)
        self._by_code: dict[tuple[str, str], list[Target]] = defaultdict(list)
        for sketch in draft.sketches.values():
            space = namespace(sketch.table)
            for name, column in dict.fromkeys(_names_for(sketch)):
                self._by_name[space, name].append((sketch, column))
            if (first := next(iter(sketch.cells), None)) and identified(first) and first not in sketch.foreign:
                for code in set(filter(_is_code, sketch.values(first))):
                    self._by_code[space, code].append((sketch, first))

    def of(self, sketch: Sketch, column: Column) -> list[Target]:
        """By the longest ending of its name that names any, as billing_address_id does an address."""
        space, said = namespace(sketch.table), _said(column.name).split()
        endings = (" ".join(said[start:]) for start in range(len(said)))
        targets = next((found for name in endings if (found := self._by_name.get((space, name)))), [])
        codes = sketch.values(column.name)
        is_first = column.name == next(iter(sketch.cells))
        if not targets and not is_first and identified(column.name) and _is_code(codes[0]):
            targets = self._by_code.get((space, codes[0]), []) if len(set(codes)) >= MIN_CODES else []
        return [target for target in targets if target[0] is not sketch]


def _names_for(sketch: Sketch) -> Iterator[tuple[str, str]]:
    """What another table may call a column of this one, with that column."""
    noun = joined(sketch.noun)
    keys = [key for key in sketch.key if len(sketch.key) == 1 and key not in sketch.protected]
    codes = [column.name for column in sketch.open_columns() if identified(column.name) in (noun, "")]
    for column in (*keys, *codes, *filter(None, [sketch.label])):
        said = _said(column)
        if identified(column) and column in own_ids(sketch) and column not in sketch.foreign:
            yield said, column
        ending = said.removeprefix(identified(column) or noun).strip()
        yield from ((name, column) for name in (joined((noun, ending)), noun + ending))
        if sketch.table.columns[column].kind == "text":
            yield noun, column


def _said(column: str) -> str:
    return spoken(column).removeprefix("fk ")


def _is_code(value: object) -> bool:
    """Such as C001. Unlike a small number, it is not in two columns by chance."""
    return isinstance(value, str) and any(map(str.isdigit, value)) and any(map(str.isalpha, value))


def _tried(draft: Draft, many: Sketch, column: Column, one: Sketch, key: str) -> Link | None:
    kinds = {column.kind, one.table.columns[key].kind}
    is_key = one.key == (key,)
    if not (kinds == {"text"} or kinds <= NUMERIC or (kinds == {"other"} and is_key)):
        return None
    if not is_key and (many.key == (column.name,) or not is_unique(draft, one, key)):
        return None
    values = many.values(column.name)
    if many.is_whole and one.is_whole:
        known = set(one.values(key))
        rate: float | None = sum(value in known for value in values) / len(values)
    else:
        rate = draft.probes.hit_rate(column, one.table.columns[key])
    return Link(many, (column.name,), one, (key,), "data_evidence", rate) if (rate or 0) >= MIN_HIT_RATE else None
