"""Reads what each figure of a clause claims: of whom, in which measure, and derived how."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tieout.report.verify.claims.comparisons import Pair, read_comparison
from tieout.report.verify.claims.forms import Form, Setting, forms_of
from tieout.report.verify.claims.measures import wording_of_figure
from tieout.report.verify.claims.reading import Reading
from tieout.report.verify.claims.subjects import base_of_share, holders_of_level, own_names, subjects_of
from tieout.report.verify.results.ledger import Ledger
from tieout.report.verify.results.selection import select_rows
from tieout.report.verify.results.table import Wording
from tieout.report.verify.scope import Scope, dates_of, is_stranger, labels_of
from tieout.report.verify.words.lexicon import Sense, Strength
from tieout.report.verify.words.numbers import Number


@dataclass(frozen=True)
class Claim:
    reading: Reading
    setting: Setting
    number: Number
    forms: tuple[Form, ...]
    subjects: tuple[Scope, ...]
    """Each reading of whom it is about. Most figures have one."""
    pairs: tuple[Pair, ...]
    direction: int
    base: Scope
    """The whole that a share is of, if it is named."""
    wording: Wording
    second: Sense | None
    """The measure that is divided by, or subtracted."""
    among_others: bool = False
    """The figure is said of other rows too, one by one."""

    @property
    def ledger(self) -> Ledger:
        return self.reading.ledger

    @property
    def stranger(self) -> str | None:
        """The subject that it names, if the results do not have it."""
        labels = (label for scope in self.subjects[:1] for label in labels_of(scope))
        return next((min(label.values) for label in labels if is_stranger(label)), None)

    @property
    def is_misdated(self) -> bool:
        """No result is of the dates that it names."""
        tables, dates = self.ledger.tables, list(map(dates_of, self.subjects))
        return bool(dates and all(dates)) and not any(select_rows(table, each) for table in tables for each in dates)

    @property
    def quotes_question(self) -> bool:
        """It is a bound that was asked about, which need only be true, and not close."""
        return self.number.is_bound and self.number.value in self.ledger.asked


def read_claims(reading: Reading) -> Iterator[Claim]:
    for setting in reading.settings:
        if number := _in_heading_unit(reading, setting.at):
            yield _claim(reading, setting, number)


def _in_heading_unit(reading: Reading, at: int) -> Number | None:
    """Under "销售额（万元）", 12 is 120,000."""
    number, tokens = reading.tokens[at].number, reading.tokens
    unit = next((token.unit for token in (*reversed(tokens[:at]), *tokens[at : at + 2]) if token.unit), None)
    if number is None or unit is None or number.scaled or at in reading.counts:
        return number
    unit = replace(unit, signed=number.signed, hedge=number.hedge, currencies=number.currencies or unit.currencies)
    return replace(unit, value=number.value * unit.value, step=number.step * unit.value)


def _claim(reading: Reading, setting: Setting, number: Number) -> Claim:
    forms = forms_of(number, setting)
    base = base_of_share(reading, setting) if "share" in forms else None
    subjects = subjects_of(reading, setting, own_names(reading, setting, base))
    wording, second = wording_of_figure(reading, setting, number)
    if listed := setting.listed:
        (subjects, wording), second = _nth(reading, subjects, wording, *listed), second if setting.divisor else None
    comparison = read_comparison(reading, subjects, setting.direction, setting.around, listed=bool(listed))
    if "level" in forms and not base:
        subjects = holders_of_level(reading, setting, subjects)
    return Claim(
        reading,
        setting,
        number,
        forms,
        tuple(dict.fromkeys(subjects)),
        comparison.pairs,
        comparison.direction,
        base.names if base else (),
        wording,
        second,
    )


def _nth(
    reading: Reading, subjects: list[Scope], wording: Wording, place: int, size: int
) -> tuple[list[Scope], Wording]:
    """Of figures that stand in a list, the nth goes with the nth name, or else with the nth measure."""
    if chosen := [names[place] for names in map(reading.ledger.each, subjects) if len(names) == size]:
        return chosen, wording
    lead = (*reading.context.last, *reading.tokens[: reading.figures[0]])
    terms = [token.sense for token in lead if token.sense.strength > Strength.HINT][-size:]
    return subjects, replace(wording, named=terms[place]) if len(terms) == size else wording
