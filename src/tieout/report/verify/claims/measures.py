"""Which measure a figure is of."""

from collections.abc import Sequence

from tieout.report.verify.claims.forms import Setting
from tieout.report.verify.claims.reading import Reading
from tieout.report.verify.results.table import Wording
from tieout.report.verify.words.lexicon import Sense, Strength
from tieout.report.verify.words.numbers import Number
from tieout.report.verify.words.tokens import Token


def wording_of_figure(reading: Reading, setting: Setting, number: Number) -> tuple[Wording, Sense | None]:
    """Its measure, and a second one that the clause divides by or subtracts."""
    tokens, unit, divisor = reading.tokens, setting.unit_term, setting.divisor
    taken = [divisor, *(tokens[at + 1] for at in reading.figures if at != setting.at and _unit_at(tokens, at + 1))]
    taken += [tokens[at - 1] for at in reading.figures if at > setting.at + 2]  # 12 buys worth 90
    nearest_first = (*reversed(setting.before), *setting.after, *tokens)
    terms = [token.sense for token in nearest_first if token.is_term and token not in taken]
    names = [sense for sense in terms if sense.strength == Strength.NAME]
    # In "sales amount", the word that says more is not the nearer one.
    specific = next((sense for sense in names[:2] if sense.is_specific), next(iter(names), None))
    named = unit.sense if unit and unit is not divisor else specific
    # "Orders came to 1,234.56" speaks of money.
    countable = number.unit != "plain" or (number.step >= 1 and not number.money)
    counters = [sense for sense in terms if sense.strength == Strength.COUNTER and countable]
    hints = [sense for sense in terms if sense.strength == Strength.HINT]
    verb = [token.sense for token in setting.before[-1:] if token.is_verb]  # orders brought in 90
    if verb and number.money and named and not named.money:
        named = None
    others = (sense for sense in names if named and sense.is_specific and not sense.is_like(named))
    wording = Wording(named, tuple(dict.fromkeys(verb + counters + hints)), reading.context.terms, number.money)
    return wording, divisor.sense if divisor else next(others, None)


def wording_of_clause(reading: Reading) -> Wording:
    terms = [token.sense for token in (*reading.preamble, *reading.tokens) if token.is_term]
    strongest = max((sense.strength for sense in terms), default=Strength.NONE)
    senses = tuple(dict.fromkeys(sense for sense in terms if sense.strength == strongest))
    if strongest == Strength.NAME and len(senses) == 1:
        return Wording(senses[0])
    return Wording(recalled=senses or reading.context.terms)


def _unit_at(tokens: Sequence[Token], at: int) -> bool:
    """Whether what follows a figure is what that figure counts."""
    if at >= len(tokens) or not (number := tokens[at - 1].number):
        return False
    named = tokens[at].is_term and tokens[at].text.isascii() and number.bare
    return named or tokens[at].sense.strength == Strength.COUNTER
