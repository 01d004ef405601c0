"""Checks free text against results, sentence by sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import groupby, islice

from tieout.errors import Refusal
from tieout.report.numbers import stored
from tieout.report.table import ReportTable
from tieout.report.verify.claims import Claim, read_claims
from tieout.report.verify.comparisons import outcomes_of
from tieout.report.verify.facts import Calculator, Fact
from tieout.report.verify.figures import Explanation, FigureCheck
from tieout.report.verify.numbers import WrittenNumber
from tieout.report.verify.results import TIME, ResultIndex
from tieout.report.verify.tokenizer import TextTokenizer
from tieout.report.verify.tokens import TextToken
from tieout.report.verify.verdict import MAX_LISTED, CheckedFigure, Verdict

MAX_CHARACTERS = 20_000
MAX_FIGURES = 1_000
Finding = tuple[TextToken, CheckedFigure | None]
"""A token with its verdict, or with None if it was left unchecked."""


def verify_text(text: str, tables: Sequence[ReportTable], today: date) -> Verdict:
    if len(text) > MAX_CHARACTERS:
        message = f"The text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}."
        raise Refusal("text_too_long", message, "Check it in parts.")
    results = ResultIndex(tables, today)
    sentences = list(TextTokenizer(text, results).sentences())
    tokens = sorted({token for sentence in sentences for token in sentence}, key=lambda token: token.start)
    if sum(token.is_claim for token in tokens) > MAX_FIGURES:
        message = f"The text has more than {MAX_FIGURES:,} numbers and comparisons."
        raise Refusal("text_too_long", message, "Check it in parts.")
    calculator = Calculator(results)
    findings = [each for claims in read_claims(sentences, results) for each in _check(text, claims, calculator)]
    figures = tuple(sorted((figure for _, figure in findings if figure), key=lambda figure: figure.span))
    is_undated = any(not (grid.period or TIME in grid.axes) for grid in results.grids)
    runs = [[token] for token, figure in findings if not figure]
    runs += [[token] for token in tokens if is_undated and token.label and token.dimension == TIME]
    runs += [list(run) for is_unknown, run in groupby(tokens, key=lambda token: token.is_unknown) if is_unknown]
    unchecked = tuple(dict.fromkeys(text[run[0].start : run[-1].end][:80] for run in runs))[:MAX_LISTED]
    return Verdict(ok=all(figure.supported for figure in figures), figures=figures, unchecked=unchecked)


def _check(text: str, claims: list[Claim], calculator: Calculator) -> Iterator[Finding]:
    """One sentence: first its numbers, and then its directions and ranks, which may rest on them."""
    found: list[tuple[Claim, Fact]] = []
    for claim in claims:
        if not (number := claim.token.number):
            continue
        has_unknown_verb = any(word.is_unknown and word.end <= claim.token.start for word in claim.sentence)
        if has_unknown_verb and number.is_amount and number.round_step >= 100 * number.step:  # "cracked 1,000"
            number = replace(number, hedge=number.hedge or "about")
        explained = FigureCheck(claim, number, [fact for _, fact in found[-4:]], calculator).explain()
        fact = None if explained.objection else explained.fact
        # "Did not reach the 5M target" and "never fell below 5" deny no figure.
        is_missed = claim.has("reach", "against") and (not fact or "target" in fact.series.terms)
        is_shortfall = claim.has("not") and (is_missed or not number.is_exact)
        if claim.is_condition or is_shortfall or (not fact and _is_incidental(claim, number)):
            yield claim.token, None
            continue
        if explained.fact and claim.is_denied:
            explained = Explanation(explained.fact, "the text denies it" if fact else None)
        elif fact and fact.kind != "count" and (number.is_exact or claim.named):
            found.append((claim, fact))
        yield claim.token, _figure(text, claim.token, explained)
        if explained.is_guess:
            yield claim.token, None
    for claim in (claim for claim in claims if not claim.token.number):
        if not (outcomes := list(outcomes_of(claim, found, calculator))):
            yield claim.token, None
        elif not any(holds for holds, _ in outcomes):
            yield claim.token, _figure(text, claim.token, Explanation(objection=outcomes[0][1]))


def _is_incidental(claim: Claim, number: WrittenNumber) -> bool:
    """Whether a number may be no result at all: a span of time, a count of some rows, a figure of speech."""
    after, nouns = claim.after, {word.noun for word in claim.clause} - {None, TIME}
    if not number.is_bare or claim.token.has("times"):
        is_loose = (nouns and claim.has("of")) or not any(word.label or word.terms for word in claim.clause)
        return bool(number.spelled and is_loose) or (number.value == 1 and claim.has("total", "whole"))
    if (after.terms and not after.noun) or claim.before.terms:
        return False
    if after.noun == TIME or (number.spelled and not nouns):
        is_measured = claim.before.has("is", "each") and any(word.terms for word in claim.segment.tokens)
        return not (is_measured or after.terms) and (after.noun == TIME or number.value <= 10)
    is_few = any(number.value < grid.table.size for grid in claim.results.grids) and not claim.has("whole")
    return is_few and bool(nouns or after.has("of"))


def _figure(text: str, token: TextToken, explained: Explanation) -> CheckedFigure:
    fact, objection, expected = explained.fact, explained.objection, explained.expected
    said, value = text[token.start : token.end], token.number and stored(token.number.value)
    figure = partial(CheckedFigure, text=said, span=(token.start, token.end), value=value)
    if not token.number:
        return figure(supported=False, reason=f"The results contradict this: {objection}.")
    if fact and not objection:
        cells = tuple(islice((leaf.series.column.cell(row) for leaf in fact.leaves for row in leaf.rows), MAX_LISTED))
        figure = partial(figure, supported=True, query_id=fact.series.grid.table.result.query_id)
        return figure(cell=cells[0]) if fact.kind == "cell" else figure(formula=str(fact), cells=cells)
    reason = f"{said} is {fact}, but {objection}." if fact else f"No cell or short derivation gives {said}."
    reason += f" The nearest value that fits the words is {expected}: {expected.value:.10g}." if expected else ""
    return figure(supported=False, reason=reason, expected=expected and stored(expected.value))
