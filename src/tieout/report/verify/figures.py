"""Finds what a number is. The first candidate that it fits, and to which no check objects, explains it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice

from tieout.report.verify.claims import Claim
from tieout.report.verify.derivations import candidates, cells_of
from tieout.report.verify.facts import CHANGES, Calculator, Fact, RowMeasure
from tieout.report.verify.numbers import WrittenNumber
from tieout.report.verify.results import TIME, Scope
from tieout.report.verify.tokens import DIRECTIONS, EXTREMES, NOTHING
from tieout.semantic.metadata import metric_words

MAX_CANDIDATES = 3000
MAX_SUGGESTIONS = 12


@dataclass(frozen=True)
class Explanation:
    fact: Fact | None = None
    """What the number is."""
    objection: str | None = None
    """Why the text cannot say so."""
    expected: Fact | None = None


@dataclass(frozen=True)
class FigureCheck:
    claim: Claim
    number: WrittenNumber
    earlier: Sequence[tuple[Claim, Fact]]
    """The figures before it in the sentence."""
    calculator: Calculator

    def explain(self) -> Explanation:
        found = candidates(self.claim, [fact for _, fact in self.earlier], self.calculator)
        objected: list[tuple[Fact, str]] = []
        nearby = []
        # A bound is wide, so where it fails as said of a cell, some derivation would fit it by chance.
        is_loose = not (self.number.is_exact or self.claim.has(*DIRECTIONS, "change", "share", "of", "per"))
        for count, fact in enumerate(islice(found, MAX_CANDIDATES)):
            if self._fits(fact):
                if fact.operands and is_loose and any(each.kind == "cell" for each, _ in objected):
                    continue
                if not (objection := next(self._objections(fact), None)):
                    return Explanation(fact)
                objected.append((fact, objection))
            elif count < MAX_SUGGESTIONS and fact.kind != "count":
                nearby += [(abs(abs(value) - abs(self.number.value)), count, fact) for value in self._forms(fact)]
        what, why = objected[0] if objected else next(self._elsewhere(), (None, None))
        return Explanation(what, why, min(nearby)[2] if nearby else None)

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
        if fact.kind == "cell" and self.claim.after.is_unknown:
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
        is_named = fact.kind == ("share" if claim.has("share") else "cell") and fact.series in claim.columns
        return any(map(number.fits, forms)) or (is_named and any(map(number.admits, forms[:1])))

    def _objections(self, fact: Fact) -> Iterator[str]:
        of_value = (self._source, self._unit, self._change, self._average, self._period, self._base, self._sign)
        for check in (*of_value, self._base_rows, self._ends, self._span, self._each_row, self._only_row, self._spread):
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
        is_repeated = any(each.is_change and each.measure == fact.measure for _, each in self.earlier)
        if fact.operands and not (claim.may_change or is_repeated):
            yield "the text does not call it a change"
        is_pair = fact.kind == "difference" and fact.operands[1].series not in series.siblings
        if is_pair and any(self.number.fits(abs(each.value)) for each in fact.operands):
            yield f"the text gives it as {claim}"  # the other column is too small to show in it
        base = fact.operands[1].period if fact.operands else series.grid.table.metadata.compared
        if base and fact.period and claim.has("previous") != claim.has("year_ago"):
            is_year = 360 <= (fact.period.first - base.first).days <= 371
            is_adjacent = 0 < (fact.period.first - base.last).days <= max(fact.period.days // 2, 7)
            if not (is_year if claim.has("year_ago") else is_adjacent or fact.period.unit != base.unit):
                yield "the text compares it with another period"
        is_sequential = any(word.has("previous") and word.has("change") for word in claim.clause)
        if is_sequential and not claim.has("year_ago") and "year_ago" in fact.leaves[-1].series.cues - series.cues:
            yield "the text compares it with another period"

    def _average(self, fact: Fact) -> Iterator[str]:
        claim = self.claim
        is_total = fact.kind == "sum" or (fact.kind == "cell" and fact.scope not in claim.subjects)
        if is_total and fact.series.adds_up and claim.has("average", "median") and not claim.has("total", "against"):
            yield "the text calls it an average"
        is_cumulative = claim.has_unknown_words or claim.sentence_cues & {"running", "total", "until", "reach", "to"}
        is_first = fact.rows == fact.series.grid.rows[:1]
        if "running" in fact.series.cues and TIME in claim.named and not (is_cumulative or is_first or fact.operands):
            yield "that is a running total"

    def _base(self, fact: Fact) -> Iterator[str]:
        """A quotient such as "40% of orders" or "twice as many orders" rests on the column that it names."""
        named = self.claim.baseline_columns
        used = {each for leaf in fact.leaves for each in leaf.series.siblings}
        if fact.kind in ("share", "ratio") and named and named.isdisjoint(used) and not self.claim.columns:
            yield f"the text gives it as a part or a multiple of {min(each.column.name for each in named)}"

    def _base_rows(self, fact: Fact) -> Iterator[str]:
        """In 甲占乙的 40% the whole is 乙, and "the gap between A and B" is of no third row."""
        claim = self.claim
        if fact.kind == "share" and claim.segment.is_baseline and claim.baselines and not claim.has("against", "than"):
            whole = fact.operands[1].scope
            if fact.scope.issuperset(claim.baselines[0]) and whole and not whole.issuperset(claim.baselines[0]):
                yield f"the text gives it as a share of {claim.baselines[0]}"
        for label in (word.label for word in claim.clause if word.label and len(word.members) == 2):
            rows = [each.scope.get(label.dimension) for each in fact.operands]
            if claim.has("between") and fact.kind in CHANGES and not all(map(label.covers, rows)):
                yield f"the text gives it as between {label}"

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

    def _ends(self, fact: Fact) -> Iterator[str]:
        """A change and the values that it goes from and to are one comparison."""
        claim = self.claim
        goes_on = claim.clause[0].has("comma") and claim.clause[1].has("from", "to")  # "rose 5%, from 20 to 21"
        for other, known in self.earlier[-2:] if claim.role else ():
            is_same_row = known.scope.without(TIME) == fact.scope.without(TIME)
            is_one = other.has("rise", "fall") and (other.clause == claim.clause or (goes_on and is_same_row))
            if is_one and known.series in fact.series.siblings and not fact.operands:
                start, end = (fact, known) if claim.role == "from" else (known, fact)
                is_backward = start.period and end.period and start.period.first >= end.period.first
                if other.role not in (None, claim.role) and is_backward:
                    yield f"the text has it change from {start} to {end}"
                if known.kind in CHANGES and known.operands[claim.role == "from"].value != fact.value:
                    yield f"that is no end of {known}"

    def _span(self, fact: Fact) -> Iterator[str]:
        """A change that follows "from 20 to 21", and names nothing of its own, is the change between the two."""
        claim, ends = self.claim, [known for _, known in self.earlier[-2:] if not known.is_change]
        if len(ends) < 2 or ends[0].series not in ends[1].series.siblings:
            return
        is_span = self.earlier[-2][0].role == "from" or self.earlier[-1][0].role == "to"
        has_own = claim.has_unknown_words or claim.has("previous", "year_ago", "average", "per", "against", "than")
        is_bare = not (has_own or any(word.label or word.terms for word in claim.clause))
        is_between = {each.value for each in fact.operands} == {each.value for each in ends}
        if fact.kind in CHANGES and is_span and is_bare and not is_between:
            yield f"the text gives it as the change from {ends[0]} to {ends[1]}"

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
        if fact.kind != "cell" or not is_each or claim.has("total", "not", "rest"):
            return
        for dimension in fact.scope.dimensions:
            label = claim.named.get(dimension, NOTHING).label
            if not label and claim.subjects[0].get(dimension):  # "every month since March"
                continue
            for peer in self.calculator.peers(fact.measure, fact.scope.without(dimension), dimension):
                is_meant = label.covers(peer.scope.get(dimension)) if label else not (number.is_exact or claim.top)
                if is_meant and not self._admits(peer, fact):
                    yield f"the text also says so of {peer.scope}"

    def _only_row(self, fact: Fact) -> Iterator[str]:
        """A bound that only some rows, or so many rows, are said to pass must keep out the others."""
        sole, (count, counted) = self.claim.sole, self.claim.counted or (0, None)
        dimension = sole.dimension if sole else counted
        if not dimension or self.number.is_exact or not fact.scope.get(dimension) or fact.operands:
            return
        peers = self.calculator.peers(fact.measure, fact.scope.without(dimension), dimension)
        within = [peer for peer in peers if self._admits(peer, fact)]
        past = [peer for peer in within if self.number.value not in self._forms(peer)]  # a tie may count either way
        if sole:
            others = (peer.scope for peer in past if not sole.covers(peer.scope.get(dimension)))
            yield from (f"it is not the only one, as the same is true of {scope}" for scope in others)
        elif not len(past) <= count <= len(within):
            yield f"that is true of {len(within)} of the rows, and not of {count}"

    def _admits(self, peer: Fact, fact: Fact) -> bool:
        """Whether the number holds for a peer of the fact, on the scale on which it fits the fact."""
        scale = next((at for at, value in enumerate(self._forms(fact)) if self.number.fits(abs(value))), 0)
        return any(self.number.admits(abs(value)) for value in self._forms(peer)[scale : scale + 1])

    def _spread(self, fact: Fact) -> Iterator[str]:
        """The ends of "ranges from 3 to 5" are the lowest and the highest of the rows that it is about."""
        claim = self.claim
        is_of_some = claim.top or claim.sentence_cues & {"rest", "among", "shown"} or claim.has(*EXTREMES)
        if not (claim.has("spread") and claim.role) or is_of_some or claim.has_unknown_words or fact.operands:
            return
        for dimension in fact.scope.dimensions:
            label = claim.named.get(dimension, NOTHING).label
            is_list = label and label != fact.scope.get(dimension) and dimension not in claim.segment.mentions
            peers = self.calculator.peers(fact.measure, fact.scope.without(dimension), dimension)
            meant = [each for each in peers if not (label and is_list) or label.covers(each.scope.get(dimension))]
            if any(self._admits(each, fact) for each in (*meant[:1], *meant[-1:])):
                return
        yield "that is neither the lowest nor the highest"
