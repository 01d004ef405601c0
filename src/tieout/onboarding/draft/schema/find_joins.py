"""The declared joins, and those that a column's name or codes suggest and its values confirm."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from tieout.catalog import Column
from tieout.language.nouns import plural
from tieout.onboarding.draft.model import JoinDraft, ProjectDraft, TableDraft
from tieout.onboarding.draft.names import id_subject, in_words, is_code, join_words, namespace, singular_noun
from tieout.onboarding.draft.schema.find_keys import is_unique, own_ids
from tieout.onboarding.draft.words import word_list
from tieout.project.kinds import NUMERIC
from tieout.questions.glossary import Terms, meanings, mentions, section_of
from tieout.questions.words import group

MIN_HIT_RATE = 0.9
MIN_CODES = 3

Target = tuple[TableDraft, str]


def find_joins(draft: ProjectDraft) -> None:
    add_known_joins(draft)
    targets = _JoinTargets(draft)
    for number, table in enumerate(draft.tables.values(), 1):
        draft.progress(f"Checking the joins of table {number:,} of {len(draft.tables):,}")
        own = table.foreign | {key for key in own_ids(table) if table.key == (key,)}
        for column in table.open_columns():
            if column.name not in own and table.values(column.name) and not targets.vary_by_row(table, column):
                links = (_confirmed_join(draft, table, column, *target) for target in targets.of(table, column))
                near = _nearest(table, list(filter(None, links)))
                if len({link.one for link in near}) == 1:  # of two that fit, neither is known to be right
                    draft.add_join(near[0])
    _note_masked_keys(draft)


def _note_masked_keys(draft: ProjectDraft) -> None:
    """The gate refuses to join on a mask, so a question across the two tables would be declined with no reason."""
    keys = {each.key[0]: each for each in draft.new if len(each.key) == 1 and each.key[0] in each.protected}
    for table in draft.new if keys else ():
        for name, one in keys.items():
            if one is not table and name in table.protected and one not in draft.parents(table):
                draft.notes.append(
                    f"{table.name} is not joined to {one.name}, since {name} is masked. If it holds nothing personal,"
                    " remove both masks and add the join."
                )


def name_roles(draft: ProjectDraft) -> None:
    """Where two keys of a table lead to one table, or a key to its own, each is a role: origin_id gives origins."""
    taken: dict[str, TableDraft | None] = dict.fromkeys(name.casefold() for name in draft.workspace.catalog.tables)
    taken |= dict.fromkeys(table.info.name.casefold() for table in draft.workspace.catalog.all_tables.values())
    for table in draft.new:
        targets = Counter(join.one for join in draft.joins_from(table))
        for join in (each for each in draft.joins_from(table) if targets[each.one] > 1 or each.one is table):
            subject = id_subject(join.many_columns[0]) or in_words(join.many_columns[0])
            name = plural(subject).replace(" ", "_")
            is_free = (
                subject not in draft.by_noun and not subject.endswith((" by", " to")) and not join.many_columns[1:]
            )
            if is_free and re.fullmatch(r"\w+", name) and taken.setdefault(name, join.one) is join.one:
                draft.roles[join] = {"name": name}


def find_extensions(draft: ProjectDraft) -> None:
    """invoice_amounts has one row for each invoice, so its figures are the invoice's."""
    for join in draft.joins:
        *owner, last = join.many.noun
        is_named = tuple(owner) == join.one.noun and word_list("amounts.plain").has(last)
        if is_named and not join.many_columns[1:] and is_unique(draft, join.many, join.many_columns[0]):
            join.many.extends = join.one


def add_known_joins(draft: ProjectDraft) -> None:
    """Those that the database declares, or the project has."""
    for join in draft.workspace.catalog.joins:
        many, one = draft.tables.get(join.many), draft.tables.get(join.one)
        if many and one:
            draft.add_join(JoinDraft(many, join.many_columns, one, join.one_columns, join.evidence.source))


def _nearest(table: TableDraft, links: list[JoinDraft]) -> list[JoinDraft]:
    """Those within its schema and its module, if any are."""
    for place in (lambda each: each.source.info.schema, lambda each: in_words(each.source.info.name).split()[:1]):
        links = [link for link in links if place(link.one) == place(table)] or links
    return links


class _JoinTargets:
    def __init__(self, draft: ProjectDraft) -> None:
        self._by_name: dict[tuple[str, str], list[Target]] = defaultdict(list)
        self._by_code: dict[tuple[str, str], list[Target]] = defaultdict(list)
        self._by_last_word: dict[str, list[Target]] = defaultdict(list)
        self._proposed = draft.proposed_joins
        self._keyed = [
            each for each in draft.tables.values() if len(each.key) == 1 and each.key[0] not in each.protected
        ]
        self._by_noun: dict[str, list[TableDraft]] = defaultdict(list)
        self._by_meaning: dict[Terms, list[TableDraft]] = defaultdict(list)
        self._by_initial: dict[str, list[TableDraft]] = defaultdict(list)
        for table in self._keyed:
            for initial in {table.noun[0][:1], table.noun[-1][:1]}:
                self._by_initial[initial].append(table)
            for terms in meanings(join_words(table.noun)):
                self._by_meaning[terms].append(table)
            for noun in {*table.nouns, *map(singular_noun, (table.source.description or "").split("/"))}:
                self._by_noun[noun].append(table)
        for table in draft.tables.values():
            space = namespace(table.source)
            if len(table.key) == 1 and table.key[0] not in table.protected and table.noun[1:]:
                self._by_last_word[table.noun[-1]].append((table, table.key[0]))
            for name, column in dict.fromkeys(_names_for(table)):
                self._by_name[space, name].append((table, column))
            if (
                (first := next(iter(table.cells), None))
                and first not in table.foreign
                and (id_subject(first) or table.key == (first,))
            ):
                for code in set(filter(is_code, table.values(first))):
                    self._by_code[space, code].append((table, first))

    def of(self, table: TableDraft, column: Column) -> list[Target]:
        """The keys that match the longest suffix of its name: billing_address_id refers to an address."""
        space, name_words = namespace(table.source), _join_name(column.name).split()
        endings = (" ".join(name_words[start:]) for start in range(len(name_words)))
        targets = next((found for name in endings if (found := self._by_name.get((space, name)))), [])
        codes = table.values(column.name)
        is_first = column.name == next(iter(table.cells))
        if not targets and not is_first and is_code(codes[0]):
            targets = self._by_code.get((space, codes[0]), []) if len(set(codes)) >= MIN_CODES else []
        if not targets:  # the order_id of sale_order_line refers to sale_order, and not to purchase_order
            namesakes = self._by_last_word.get(id_subject(column.name) or "", [])
            targets = [each for each in namesakes if set(each[0].noun[:-1]) <= set(table.noun)]
            if len(namesakes) == 1 and _is_in_module(one := namesakes[0][0]) and _uses_most_keys(table, column, one):
                targets = namesakes
        if column.kind == "integer" and not any(one.source.columns[key].kind in NUMERIC for one, key in targets):
            targets = [(one, one.key[0]) for one in self._implied(table, column)]
        proposed = [(one, key) for many, name, one, key in self._proposed if many is table and name == column.name]
        return [target for target in targets or proposed if target[0] is not table]

    def vary_by_row(self, table: TableDraft, column: Column) -> bool:
        """Whether another column says which table each row points at, as item_type does for item_id."""
        name = table.short_name(column.name)
        subject = id_subject(name) or name.split(" ")[0]
        kinds = word_list("tables.pointer_kinds")
        for other in table.open_columns() if subject else ():
            own = table.short_name(other.name)
            if other is not column and kinds.ends(own) and kinds.without(own) == subject:
                codes = table.codes(other)
                said = {codes.get(value, value) for value in map(str, table.values(other.name))}
                named = {self._named_by(value) for value in said} - {None}
                own_table = self._named_by(subject)
                if named - {own_table} or (column.kind == "integer" and not own_table):
                    return True
        return False

    def _named_by(self, value: str) -> TableDraft | None:
        """The table of users, for "user", "users" and App\\Models\\User."""
        parts = singular_noun(in_words(value)).split()
        found = (one for start in range(len(parts)) for one in self._by_noun.get(" ".join(parts[start:]), ()))
        return next(found, None)

    def _implied(self, table: TableDraft, column: Column) -> list[TableDraft]:
        """Where its name is no table's: by its comment, as the header of these lines, as a user, or in short."""
        name, *commented = table.names(column) or [""]
        subject = id_subject(name) or name
        if table.key == (column.name,):
            return []
        subjects = [word_list("tables.belonging").without(id_subject(each) or each) for each in commented]
        is_bare = not (id_subject(name) or word_list("amounts.no_figure").has(name) or _is_figure(subject))
        if found := [one for each in (*subjects, *[subject] * is_bare) for one in self._by_noun.get(each, ())]:
            return list(dict.fromkeys(found)) if id_subject(name) or not _is_figure(subject) else []
        if table.is_of("parts") and word_list("tables.headers").has(subject):
            return [one for one in self._keyed if one.is_of("headers") and one.noun[:-1] == table.noun[:-1]]
        if word_list("tables.user_roles").has(subject, *subjects) and subject not in self._by_noun:
            return [one for one in self._keyed if word_list("tables.colleagues").has(*one.nouns)]
        return self._abbreviated(table, column, subject) if id_subject(name) or is_bare else []

    def _abbreviated(self, table: TableDraft, column: Column, subject: str) -> list[TableDraft]:
        """A dept_id refers to a department. A mere synonym does not count: a client may not be a customer."""
        alike = dict.fromkeys(one for terms in meanings(subject) if terms for one in self._by_meaning[terms])
        found = [one for one in alike if _is_short_for(*sorted((subject, join_words(one.noun)), key=len))]
        if not found and id_subject(column.name):
            is_word = any(map(section_of, mentions([subject])))
            found = [
                one
                for one in self._by_initial[subject[:1]]
                if (_lists(one, subject) or (not is_word and subject[2:] and _is_short_for(subject, one.noun[-1])))
                and _uses_most_keys(table, column, one)
            ]
        return [one for one in found if namespace(one.source) == namespace(table.source)]


def _is_in_module(table: TableDraft) -> bool:
    """The rows of catalog_product are products, but a leave_type is not any table's type."""
    firsts, last = mentions(table.noun[:-1]), mentions(table.noun[-1:])
    sections = set(map(section_of, firsts)) - {None}
    is_qualified = "states" in sections if "people" in map(section_of, last) else sections
    return not is_qualified and last.isdisjoint(group("kinds", "kind_lists"))


def _is_figure(subject: str) -> bool:
    """A column called rating or refund holds one, though there be a table of them."""
    return any(section_of(term) in ("figures", "money") for term in mentions([subject]))


def _lists(table: TableDraft, subject: str) -> bool:
    """status_labels lists the statuses."""
    return join_words(table.noun[:-1]) == subject and word_list("tables.lookups").has(table.noun[-1])


def _uses_most_keys(table: TableDraft, column: Column, one: TableDraft) -> bool:
    """Small numbers are among the keys of any table, so a name that says little needs more from the data."""
    values = table.values(column.name)
    return len(set(values)) * 2 >= min(one.size, len(values))


def _is_short_for(short: str, full: str) -> bool:
    letters = iter(full)
    return len(short) < len(full) and short[:1] == full[:1] and all(letter in letters for letter in short)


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


def _confirmed_join(
    draft: ProjectDraft, many: TableDraft, column: Column, one: TableDraft, key: str
) -> JoinDraft | None:
    kinds = {column.kind, one.source.columns[key].kind}
    is_key = one.key == (key,)
    if not (kinds == {"text"} or kinds <= NUMERIC or (kinds == {"other"} and is_key)):
        return None
    if not is_key and (many.key == (column.name,) or not is_unique(draft, one, key)):
        return None
    values = [value for value in many.values(column.name) if value != 0] or [0]  # 0 often stands for none
    if many.has_all_rows and one.has_all_rows:
        known = set(one.values(key))
        rate: float | None = sum(value in known for value in values) / len(values)
    else:
        rate = draft.probes.hit_rate(column, one.source.columns[key])
    return JoinDraft(many, (column.name,), one, (key,), "data_evidence", rate) if (rate or 0) >= MIN_HIT_RATE else None
