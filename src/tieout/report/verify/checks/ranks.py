"""Checks superlatives and stated ranks. They are reported only where the results contradict them, or cannot tell."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from tieout.report.verify.claims.measures import wording_of_clause
from tieout.report.verify.claims.parties import names_of
from tieout.report.verify.claims.reading import Reading
from tieout.report.verify.results.columns import Dimension, Measure, Rows, Totals
from tieout.report.verify.results.ledger import PARTIAL
from tieout.report.verify.results.selection import select
from tieout.report.verify.results.table import Table, Wording
from tieout.report.verify.scope import (
    HIGHEST,
    LOWEST,
    Label,
    Name,
    Places,
    Scope,
    Without,
    inherit,
    labels_of,
    members,
    outright,
    rival_of,
)
from tieout.report.verify.verdict import CheckedFigure
from tieout.report.verify.words.lexicon import Strength
from tieout.report.verify.words.tokens import Token, any_has


@dataclass(frozen=True)
class Standing:
    """Where the subject is in one ranking that the words may mean."""

    measure: Measure
    place: int
    tied: int
    """How many rows share the place."""
    as_stated: bool
    certain: bool
    """No row that the result lacks could change it."""
    query_id: str


def check_rank(reading: Reading) -> Iterator[CheckedFigure]:
    if not (word := _asserted_by(reading)):
        return
    listed = members(_subject(reading, word))
    places = _places(word, len(listed))
    if word.has("next") and not word.name:
        yield from _check_next(reading, word, listed)
    elif len(listed) <= places.last - places.first + 1:
        yield from islice(filter(None, (_misplaced(reading, word, member, places) for member in listed)), 1)


def _check_next(reading: Reading, word: Token, listed: list[Scope]) -> Iterator[CheckedFigure]:
    """They follow the row that was named before them, in the order of some measure that the words may mean."""
    if not (rival := rival_of(listed[0], reading.context.named)):
        return
    for member in listed:
        steps = [
            abs(mine.place - theirs.place) - max(mine.tied, theirs.tied) + 1
            for table in reading.ledger.tables
            for theirs in _standings(reading, word, table, inherit((rival,), member), HIGHEST)
            for mine in _standings(reading, word, table, member, HIGHEST)
            if mine.measure is theirs.measure
        ]
        if steps and min(steps) > len(listed):
            yield reading.refused(word, "The results put another row between these.")
            return


def _misplaced(reading: Reading, word: Token, subject: Scope, places: Places) -> CheckedFigure | None:
    standings = [each for table in reading.ledger.tables for each in _standings(reading, word, table, subject, places)]
    if not standings or any(each.as_stated and each.certain for each in standings):
        return None
    if unproven := next((each for each in standings if each.as_stated), None):
        return reading.refused(word, PARTIAL, query_id=unproven.query_id)
    place, end = standings[0].place, "top" if places.from_top else "bottom"
    reason = f"The results put this at place {place} from the {end}."
    return reading.refused(word, reason, expected=place, query_id=standings[0].query_id)


def _asserted_by(reading: Reading) -> Token | None:
    """The word that ranks, if the clause ranks its subject one way, among all the rows."""
    last = reading.context.last
    stated = [token for token in reading.tokens if isinstance(token.name, Places)]
    words = [token for token in reading.tokens if token.has("highest", "lowest")]
    words += [token for token in reading.tokens if token.has("next")]
    qualified = reading.has("vague", "not", "rest", "gap", "range", "etc", "per") or any_has(last, "rest", "except")
    compares = any(party.role != "subject" or isinstance(party.names[0], Without) for party in reading.parties)
    if qualified or compares or len(stated) > 1 or len({word.has("lowest") for word in words}) > 1:
        return None
    return next(iter(stated + words), None)


def _subject(reading: Reading, word: Token) -> Scope:
    context, own = reading.context, names_of(reading.parties)
    if about := reading.clause.about or context.antecedent(reading.tokens):
        outer = about
    elif labels_of(own):
        outer = context.topic
    elif reading.figures and not (word.name and not word.definite and any_has(reading.tokens[:1], "but")):
        # "The highest is 90" says who it is by the figure, and "…, but ranks second with 90" does not.
        outer = ()
    else:
        outer = context.subject if context.in_sentence or reading.has("pronoun") else context.ahead
    return inherit(outright(own), outright(outer))


def _places(word: Token, size: int) -> Places:
    if isinstance(word.name, Places):
        return word.name
    return replace(HIGHEST if word.has("highest") else LOWEST, last=size)


def _standings(reading: Reading, word: Token, table: Table, subject: Scope, places: Places) -> Iterator[Standing]:
    from_top = places.from_top != (
        _is_of_change(reading) and reading.has("fall")
    )  # the biggest drop is the lowest change
    among_shown = any_has((*reading.context.last, *reading.tokens), "these")
    for measure in _measures(reading, word, table):
        missing = 0 if among_shown else table.missing_ahead(measure, from_top=from_top)
        for mine, groups in _fields(reading, table, measure, subject):
            for scores in (each for each in _scores(reading, table, measure, groups) if mine in each):
                ahead = sum(other > scores[mine] if from_top else other < scores[mine] for other in scores.values())
                ahead += missing or 0
                tied = sum(other == scores[mine] for other in scores.values())
                as_stated = ahead < places.last and ahead + tied >= places.first
                yield Standing(measure, ahead + 1, tied, as_stated, missing is not None, table.result.query_id)


def _is_of_change(reading: Reading) -> bool:
    """ "Fell to its lowest" ranks the value."""
    arrives = any(verb.has("rise", "fall") and word.has("to") for verb, word in pairwise(reading.tokens))
    return reading.has("rise", "fall", "growth", "periodic") and not arrives


def _measures(reading: Reading, word: Token, table: Table) -> list[Measure]:
    """The one that stands beside the word, or else the clause's. Silence means the leading one."""
    at = reading.tokens.index(word)
    beside = reading.tokens[at + 1 : at + 3] if word.text.isascii() else reading.tokens[max(at - 1, 0) : at]
    if terms := tuple(token.sense for token in beside if token.is_term and word.text.isascii()):
        return table.choose(Wording(terms[0] if terms[0].strength == Strength.NAME else None, terms))
    wording, unknown = wording_of_clause(reading), any(token.is_unknown for token in beside[:1])  # 剂量最高
    if word.has("next") and not reading.figures:  # it goes on with the measure that was spoken of
        return table.choose(replace(wording, favoured=wording.recalled))
    return table.choose(wording, one=not (reading.figures or unknown))


def _fields(reading: Reading, table: Table, measure: Measure, subject: Scope) -> Iterator[tuple[Rows, list[Rows]]]:
    """The subject's rows, with those of its rivals in each dimension that it names."""
    for mine in select(table, measure, subject)[:1]:
        if len(mine.rows) > 1 and (reading.figures or not measure.additive):
            continue
        for name in subject:
            dimension = _ranked_dimension(reading, table, name)
            for field in select(table, measure, tuple(each for each in subject if each != name))[:1]:
                if dimension and (len(groups := table.groups(field.rows, dimension)) > 1 or table.cut):
                    yield mine.rows, groups


def _ranked_dimension(reading: Reading, table: Table, name: Name) -> Dimension | None:
    """The name's own, unless the words rank another, as in "East's best month"."""
    if isinstance(name, Label):
        own = found[0] if (found := table.find(name)) else None
    else:
        own = next((each for each in reversed(table.dimensions) if each.moments), None)
    nouns = {thing for token in reading.tokens if not token.is_term for thing in token.sense.things}
    spoken_of = [each for each in table.dimensions if each.things & nouns or (each.moments and reading.has("duration"))]
    return own if own in spoken_of or not spoken_of else None


def _scores(reading: Reading, table: Table, measure: Measure, groups: list[Rows]) -> Iterator[Totals]:
    """What the groups are ranked by. "Grew most" may be in amount or in percent, and "grew fastest" is in percent."""
    now, in_amount = measure.totals(groups), not reading.has("pace")
    if not _is_of_change(reading):
        if measure.role in ("value", "share"):
            yield now
    elif measure.role == "value":
        before = _totals_before(table, measure, now)
        if in_amount:
            yield {group: now[group] - value for group, value in before.items()}
        yield {group: (now[group] - value) / abs(value) for group, value in before.items() if value}
    elif measure.role == "growth" or (measure.role == "change" and in_amount):
        yield now


def _totals_before(table: Table, measure: Measure, now: Totals) -> Totals:
    if previous := next((m for m in table.measures if m.role == "previous" and m.family == measure.family), None):
        return previous.totals(now)
    if not (table.moments and all(len({table.moments[row] for row in group}) == 1 for group in now)):
        return {}
    dated = sorted((moment, group) for group in now if (moment := table.moments[group[0]]))
    return {group: now[last] for (was, last), (moment, group) in pairwise(dated) if was != moment}
