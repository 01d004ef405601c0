"""A metric that goes unnamed, but that the verb settles: "how many customers bought", "how much was refunded"."""

from tieout.catalog import Table
from tieout.questions.assemble.clause import Clause
from tieout.questions.assemble.counts import asks_count, by_words
from tieout.questions.assemble.roles import CONDITION, SALE
from tieout.questions.phrases import Token

BUYING = ("shopped", "buy", "spend")


def name_doers(clause: Clause) -> None:
    """Those who did something are a distinct count over the records of it."""
    verbs = clause.every(*BUYING, "act", "deed") or clause.every("having")
    if len(verbs) != 1 or clause.every("metric", "bounds", "only"):
        return
    [verb] = verbs
    if clause.after(verb).has("movement"):  # "bought more than last month"
        return
    for doer in clause.every("noun", "people"):
        asking = asks_count(clause, doer, named=False)
        if not asking or _is_dated(clause, doer, verb):
            continue
        deed = verb if verb.has(*BUYING, "deed") else clause.after(verb, *CONDITION)
        names = [name for name in _counts_over(clause, deed) if _counts(clause, name, doer)]
        if len(names) == 1 and deed is not doer:
            doer.tags = {"metric": names[0]}
            clause.use(asking)
            clause.tokens = [token for token in clause.tokens if token not in (verb, deed)]
        return


def _is_dated(clause: Clause, doer: Token, verb: Token) -> bool:
    """In 去年的客户 and "customers from 2025 who bought", the period is their own."""
    if clause.is_chinese(doer):
        return clause.before(doer).has("de") and clause.before(doer, "de").has("days")
    return clause.separated_by(doer, verb, "days")


def _counts_over(clause: Clause, deed: Token) -> list[str]:
    """The distinct counts over the deed's records: all of them, or those that the deed's own metrics count."""
    measures = clause.known.measures
    records = deed.noun.subject if deed.has("noun") and not deed.noun.mark else deed.tags.get("deed")
    if deed.has(*BUYING):
        own = [measures[name].definition for name in measures.of_things_sold()]
        tables = {table for definition in own for table in definition.tables}
    elif isinstance(records, Table):
        own, tables = [measures[name].definition for name in by_words(clause, records)], {records.name}
    else:
        return []
    conditions = {None, *(definition.where for definition in own)}
    distinct = (measures[name].definition for name in measures.counts() if "distinct" in measures[name].kinds)
    return [count.name for count in distinct if count.tables[0] in tables and count.where in conditions]


def _counts(clause: Clause, name: str, doer: Token) -> bool:
    measures = clause.known.measures
    return doer.noun.ref in measures.counted_by(name) if doer.has("noun") else measures.counts_people(name)


def name_states(clause: Clause) -> None:
    """The amount that was refunded is the one sum of money that counts refunded rows alone."""
    if clause.every("metric", *SALE) or not (clause.every("amount", "money") or _asks_how_much(clause)):
        return
    measures = clause.known.measures
    for token in clause.every("pick") if not clause.every("except", "excepted") else ():
        names = [name for name in measures.limited_to(token.pick) if measures[name].currency]
        if len(names) == 1 and measures[names[0]].definition.additive and not token.pick.doubtful:
            token.tags = {"metric": names[0]}
            return


def _asks_how_much(clause: Clause) -> bool:
    """多少 asks for counts as well."""
    return any(not clause.is_chinese(word) for word in clause.every("how_much"))
