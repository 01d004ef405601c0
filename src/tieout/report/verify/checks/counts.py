"""How many rows, or values of a dimension, a claim may be counting."""

from collections.abc import Iterator
from decimal import Decimal

from tieout.report.verify.checks.conditions import meets
from tieout.report.verify.claims.claim import Claim
from tieout.report.verify.claims.parties import direction_of
from tieout.report.verify.results.amounts import Amount, Source
from tieout.report.verify.results.columns import Dimension, Rows
from tieout.report.verify.results.ledger import table_flaw
from tieout.report.verify.results.selection import select_rows
from tieout.report.verify.results.table import Table
from tieout.report.verify.scope import Places, Scope, Without, inherit, members, picks_rows, times_of
from tieout.report.verify.words.lexicon import Strength
from tieout.report.verify.words.tokens import Token, any_has


def counts(claim: Claim) -> Iterator[Amount]:
    setting, wording = claim.setting, claim.wording
    following = [token for token in setting.after[:2] if not token.has("classifier")]
    nouns = ([token for token in following if not token.is_unknown] if setting.counts_rows else following)[:1]
    subjects = list(claim.subjects)
    if setting.counts_rows:
        subjects.append(times_of(claim.reading.subject))  # "East is one of 5 regions" counts them all
    elif noun := _unknown_noun(claim):
        nouns = [noun]
    elif (wording.named or wording.favoured) and _is_measured(claim):
        return
    else:
        nouns = [token for token in setting.around if token.sense.things or token.has("rows")] or nouns
    things = {thing for token in nouns if token.sense.money is not True for thing in token.sense.things}
    unknown = any(token.has("rows") or token.is_unknown for token in nouns) or _ends_in_classifier(claim)
    for table in claim.ledger.tables:
        records = not table.statement.aggregates and any(f"table:{name}" in things for name in table.statement.tables)
        for subject in dict.fromkeys(subjects):
            rows = select_rows(table, subject)
            if rows is None:
                continue
            flaw = table_flaw(table, complete=not table.cut or _counts_shown(claim, table, subject, rows))
            sizes = [
                (dimension.name, size)
                for dimension in table.dimensions
                if dimension.things & things
                for size in _sizes(claim, table.groups(rows, dimension), dimension, subject, rows)
            ]
            # "East had 1" gives one of East's values, and does not count its row.
            if records or (unknown and not (len(rows) == 1 and picks_rows(subject) and table.measures)):
                sizes.append((table.result.columns[0], len(rows)))
            for column, size in sizes:
                source = Source(table, column, rows)
                yield Amount(Decimal(size), f"count({source})", (source,), flaw=flaw)


def _unknown_noun(claim: Claim) -> Token | None:
    """In "13 tickers were traded", the measure that follows is not what is counted."""
    setting = claim.setting
    noun = next((token for token in setting.after if not token.has("classifier")), None)
    opens = not any(token.is_term or token.name for token in setting.before)
    return noun if noun and noun.is_unknown and opens else None


def _ends_in_classifier(claim: Claim) -> bool:
    """这样的国家共 7 个"""
    after = claim.setting.after
    return any_has(after[:1], "classifier") and all(token.has("stop", "comma") for token in after[1:])


def _is_measured(claim: Claim) -> bool:
    """A column holds what is counted, so the rows are not it."""
    ledger = claim.ledger
    named = claim.wording.named
    measures = (measure for table in ledger.tables for measure in table.measures)
    if named and named.things & ledger.nouns and not any(measure.sense.is_like(named) for measure in measures):
        return False
    amounts = (amount for subject in claim.subjects for amount in ledger.amounts(subject, claim.wording))
    counter = named and named.strength == Strength.COUNTER
    return any(not counter or (amount.measure and amount.measure.money is False) for amount in amounts)


def _counts_shown(claim: Claim, table: Table, subject: Scope, rows: Rows) -> bool:
    """Whether the words count only rows that a cut result holds: "these 3", "the top 3"."""
    if any(isinstance(name, Without) for name in subject):
        return False
    definite = claim.setting.token.definite and not table.result.truncated and not claim.reading.has("whole")
    listed = any(isinstance(name, Places) for name in subject) or len(members(subject)) == len(rows) > 1
    return definite or listed or claim.reading.has("these")


def _sizes(claim: Claim, groups: list[Rows], dimension: Dimension, subject: Scope, rows: Rows) -> set[int]:
    """With and without the group that has no name, or just the groups that meet the clause's condition."""
    reading = claim.reading
    states_more = len(reading.figures) > len(reading.counts)
    if reading.threshold is None and (states_more or not direction_of(reading.tokens) or claim.setting.token.definite):
        return {len(groups), len({dimension.values[row] for row in rows})}
    verdicts = [meets(reading, inherit((dimension.name_of(group[0]),), subject)) for group in groups]
    return {sum(map(bool, verdicts))} if any(verdict is not None for verdict in verdicts) else {len(groups)}
