"""Finds what a number is. The first candidate that it fits, and to which no check objects, explains it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice

from tieout.report.verify.claims import Claim
from tieout.report.verify.derivations import candidates, cells_of, guesses
from tieout.report.verify.facts import MAX_STEPS, Calculator, Fact, RowMeasure
from tieout.report.verify.numbers import WrittenNumber
from tieout.report.verify.results import TIME, Scope
from tieout.report.verify.tokens import NOTHING
from tieout.semantic.metadata import metric_words

MAX_CANDIDATES = 3000
MAX_SUGGESTIONS = 12
MAX_CHANCE = Decimal("0.15")
"""How likely it may be that a made-up number fits a guess."""


@dataclass(frozen=True)
class Explanation:
    fact: Fact | None = None
    """What the number is."""
    objection: str | None = None
    """Why the text cannot say so."""
    expected: Fact | None = None
    is_guess: bool = False
    """The number fits the fact, but no known word says that it is meant."""


@dataclass(frozen=True)
class FigureCheck:
    claim: Claim
    number: WrittenNumber
    earlier: Sequence[Fact]
    """The figures before it in the sentence."""
    calculator: Calculator

    def explain(self) -> Explanation:
        found = candidates(self.claim, self.earlier, self.calculator)
        objected: list[tuple[Fact, str]] = []
        nearby = []
        for count, fact in enumerate(islice(found, MAX_CANDIDATES)):
            if self._fits(fact):
                if not (objection := next(self._objections(fact), None)):
                    return Explanation(fact)
                objected.append((fact, objection))
            elif count < MAX_SUGGESTIONS and fact.kind != "count":
                nearby += [(abs(abs(value) - abs(self.number.value)), count, fact) for value in self._forms(fact)]
        what, why = objected[0] if objected else next(self._elsewhere(), (None, None))
        # A guess cannot overrule a cell that the number is, or a change that the words got wrong. Nor may
        # guessing use up the work that the rest of the text needs.
        is_cell = what and not what.operands and (self.number.is_amount or what.series.is_rate)
        is_misstated = is_cell or (what and what.is_change and self.claim.may_change)
        if not is_misstated and self.calculator.steps < MAX_STEPS // 5 and (guess := self._guess()):
            return Explanation(guess, is_guess=True)
        return Explanation(what, why, min(nearby)[2] if nearby else None)

    def _guess(self) -> Fact | None:
        """The search ends once it has tried so many values of the number's size that one might fit by chance."""
        size, tried = abs(self.number.value), set[Decimal]()
        for fact in islice(guesses(self.claim, self.calculator), MAX_CANDIDATES):
            tried |= {abs(value) for value in self._forms(fact) if size / 2 < abs(value) < size * 2}
            if len(tried) * self.number.chance > MAX_CHANCE:
                break
            if self._fits(fact) and not any(self._objections(fact)):
                return fact
        return None

    def _elsewhere(self) -> Iterator[tuple[Fact, str]]:
        """What the number is if the words are ignored, for a refusal to say."""
        for series in self.claim.results.series:
            column, total = series.column, self.calculator.value(RowMeasure(series), Scope())
            for fact in filter(self._fits, [*cells_of(series, self.claim), *filter(None, [total])]):
                for metric in metric_words(column.table.names.catalog).meant(column.name) if column.lookalike else ():
                    yield fact, f"that column is not the metric of its name: select MEASURE({metric})"
                yield fact, f"the text gives it as {self.claim}"

    def _forms(self, fact: Fact) -> list[Decimal]:
        """The fact's value in the unit of the number."""
        unit, series = self.number.unit, fact.series
        if fact.is_quotient or series.column.format.fractional:
            fractions = [fact.value]
        else:
            fractions = [fact.value / scale for scale in series.percent_scales]
        is_rate = (fact.kind == "cell" or fact.measure.other) and self.number.is_exact and not self.number.signed
        if is_rate and self.claim.has_unknown_words and not self.claim.follows_comparison:
            fractions += [1 - each for each in fractions]  # 45% occupied is 55% empty
        if unit == "plain":
            return [fact.value, *(each * 100 for each in fractions if self.claim.token.has("points"))]
        if unit == "times":
            return [fact.value] if fact.is_quotient or not (series.is_whole or series.is_money) else []
        return fractions

    def _fits(self, fact: Fact) -> bool:
        number, claim = self.number, self.claim
        is_unnamed = claim.has_unknown_words and fact.series not in claim.columns
        drops_sign = not number.signed and (fact.is_change or claim.has("loss", "fall") or is_unnamed)
        forms = [abs(value) if drops_sign else value for value in self._forms(fact)]
        # A bound such as "over 5%" need not be close to a value that the words name exactly.
        is_named = fact.kind == "cell" and fact.series in claim.columns
        return any(map(number.fits, forms)) or (is_named and any(map(number.admits, forms[:1])))

    def _objections(self, fact: Fact) -> Iterator[str]:
        of_value = (self._source, self._unit, self._change, self._average, self._period, self._base, self._sign)
        for check in (*of_value, self._each_row, self._spread):
            yield from check(fact)

    def _source(self, fact: Fact) -> Iterator[str]:
        for leaf in fact.leaves:
            column, grid = leaf.series.column, leaf.series.grid
            if "fanout" in column.table.result.accepted:
                yield "its query was run although a join repeats rows"
            if leaf.kind != "count" and not column.typed_rows.isdisjoint(leaf.rows):
                yield "that value is typed into the query, and does not come from the data"
            is_named = leaf.kind == "cell" or leaf.scope.dimensions.issuperset(grid.keys)
            is_shown = "shown" in self.claim.sentence_cues or self.number.hedge == "over"
            if not (column.table.complete or is_named or is_shown):
                yield "the result holds only some of the rows, so it has no total, count, share or average"

    def _unit(self, fact: Fact) -> Iterator[str]:
        shown, said = fact.series.column.format, self.number.currencies
        is_other_currency = shown.currency and shown.unit and shown.unit not in said
        is_count = fact.series.is_count or fact.kind == "count"
        if (said and (is_count or is_other_currency)) or (fact.kind == "count" and not self.number.is_bare):
            yield "that is in another unit"

    def _change(self, fact: Fact) -> Iterator[str]:
        """A number is a change if, and only if, the words call it one, and it spans the time that they say."""
        claim, series = self.claim, fact.series
        if not fact.is_change:
            if claim.must_change:
                yield "the text calls it a change"
            return
        is_repeated = any(each.measure == fact.measure and each.operands for each in self.earlier)
        if fact.operands and not (claim.may_change or is_repeated):
            yield "the text does not call it a change"
        if fact.kind == "difference" and any(self.number.fits(abs(each.value)) for each in fact.operands):
            yield f"the text gives it as {claim}"  # the other column is too small to show in it
        base = fact.operands[1].period if fact.operands else series.grid.table.metadata.compared
        if base and fact.period and claim.has("previous") != claim.has("year_ago"):
            is_year = 360 <= (fact.period.first - base.first).days <= 371
            is_adjacent = 0 < (fact.period.first - base.last).days <= max(fact.period.days // 2, 7)
            if not (is_year if claim.has("year_ago") else is_adjacent):
                yield "the text compares it with another period"

    def _average(self, fact: Fact) -> Iterator[str]:
        claim = self.claim
        is_total = fact.kind == "sum" or (fact.kind == "cell" and fact.scope not in claim.subjects)
        if is_total and fact.series.adds_up and claim.has("average", "median") and not claim.has("total"):
            yield "the text calls it an average"
        is_cumulative = claim.has_unknown_words or claim.sentence_cues & {"running", "total", "until", "reach", "to"}
        if "running" in fact.series.cues and TIME in claim.named and not is_cumulative and fact.rows[:1] > (0,):
            yield "that is a running total"

    def _base(self, fact: Fact) -> Iterator[str]:
        """A quotient such as "40% of orders" or "twice as many orders" rests on the column that it names."""
        named = self.claim.baseline_columns
        used = {each for leaf in fact.leaves for each in leaf.series.siblings}
        if fact.kind in ("share", "ratio") and named and named.isdisjoint(used) and not self.claim.columns:
            yield f"the text gives it as a part or a multiple of {min(each.column.name for each in named)}"

    def _period(self, fact: Fact) -> Iterator[str]:
        """Labels pick the periods of rows. This is about those that only a column's name or a cue gives."""
        claim, series, date = self.claim, fact.series, self.claim.named.get(TIME, NOTHING)
        if series.is_earlier:
            is_named = claim.columns == {series} or fact.scope.get(TIME) or claim.has("previous")
            if not claim.is_baseline and (not is_named or claim.has("current") or claim.role == "to"):
                yield "that is an earlier period's"
            return
        earlier = [each.ago for each in series.siblings if each.is_earlier and not fact.is_change]
        is_said = (claim.is_baseline and claim.has("previous", "year_ago")) or (not fact.period and date.has(*earlier))
        if earlier and is_said:
            yield "the text gives it to an earlier period"

    def _sign(self, fact: Fact) -> Iterator[str]:
        claim, series = self.claim, fact.series
        # Nothing says which of two columns is subtracted, unless the text or a target does.
        other = fact.operands[1].series if fact.operands else series
        is_ordered = series.is_change or other in {*series.siblings, *claim.baseline_columns} or "target" in other.terms
        has_sign = fact.is_change and is_ordered and not (self.number.signed or claim.has("vague"))
        if has_sign and fact.value and int(fact.value.compare(0)) not in claim.direction.signs(series):
            yield "the text has it going the other way"
        is_loss = any(word.has("loss") for word in (*claim.segment.beside(claim.token, -1)[:2], claim.after))
        if is_loss and claim.direction is NOTHING and fact.value > 0 and ("profit" in series.terms) != has_sign:
            yield "the text has it as a loss"

    def _each_row(self, fact: Fact) -> Iterator[str]:
        """A number that is said of each row of a list, or is a bound on every row, must fit them all."""
        claim, number = self.claim, self.number
        is_each = claim.has("each") or (number.lower and not claim.has_unknown_words)
        for dimension in fact.scope.dimensions if fact.kind == "cell" and is_each and not claim.has("rest") else ():
            label = claim.named.get(dimension, NOTHING).label
            for peer in self.calculator.peers(fact.measure, fact.scope.without(dimension), dimension):
                is_meant = label.covers(peer.scope.get(dimension)) if label else not (number.is_exact or claim.top)
                if is_meant and not self._admits(peer, fact):
                    yield f"the text also says so of {peer.scope}"

    def _spread(self, fact: Fact) -> Iterator[str]:
        """The ends of "ranges from 3 to 5" are the lowest and the highest, unless the words pick some rows."""
        claim = self.claim
        is_of_some = claim.rivals or claim.top or claim.has_unknown_words or claim.sentence_cues & {"rest", "among"}
        if claim.has("spread") and claim.role and not is_of_some:
            ends = (each for peers in self.calculator.rankings(fact) for each in (*peers[:1], *peers[-1:]))
            if not any(self._admits(each, fact) for each in ends):
                yield "that is neither the lowest nor the highest"

    def _admits(self, peer: Fact, fact: Fact) -> bool:
        """Whether the number holds for a peer of the fact, on the scale on which it fits the fact."""
        scale = next((at for at, value in enumerate(self._forms(fact)) if self.number.fits(abs(value))), 0)
        return any(self.number.admits(abs(value)) for value in self._forms(peer)[scale : scale + 1])
