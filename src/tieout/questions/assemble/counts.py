"""A table's word as a quantity: "how many orders", 订单最多. It needs a metric that is known to be that count."""

from tieout.catalog import Column, Table
from tieout.questions.assemble.clause import Clause
from tieout.questions.assemble.draft import Draft
from tieout.questions.assemble.roles import CHANGE, CONDITION, RANKING, SALE, SHARE
from tieout.questions.lexicon import words_for
from tieout.questions.phrases import EDGE, Noun, Tags, Token, Unreadable


def name_counts(clause: Clause) -> None:
    """Turn each noun that is used as a quantity into its metric."""
    _spell_out_segments(clause)
    _count_deeds(clause)
    for token in clause.find("noun"):
        names = by_words(clause, token.noun.subject)
        if not names and clause.before(token).has("piece:goods") and clause.every("sell", "buy"):  # 卖了多少件商品
            clause.tokens.remove(token)
        elif asking := asks_count(clause, token, named=bool(names)):
            clause.use(asking)
            token.tags = _count(clause, token, names)
        elif clause.before(token).has("new") and not clause.every("metric"):
            token.tags = _count(clause, token, names)
        elif names and _stands_for_count(clause, token):
            token.tags = {"metric": clause.choose(*names), "bare_count": True}
    for token in clause.find("piece"):  # 多少单
        names = clause.known.lexicon.count_of([clause.typed(token)])
        if names and clause.before(token).has("how_much") and not clause.every("metric"):
            token.tags = {"metric": clause.choose(*names)}
            clause.take(*SALE, "deal")
    for token in clause.find("ordering") if not clause.every("metric") else ():  # 下单最多
        names = clause.known.lexicon.count_of([token.tags["ordering"]])
        if names and clause.after(token).has("numerous", "count_suffix"):
            token.tags = {"metric": clause.choose(*names)}


def _spell_out_segments(clause: Clause) -> None:
    """A segment that is counted is read as itself and its table's noun: "how many large orders"."""
    for token in clause.every("segment") if not clause.every("metric", *SALE) else ():
        table = clause.known.catalog.tables[clause.table_of(token)]
        asked = clause.before(token, "counter", "piece").has("how_many", "how_much")
        if (asked or clause.after(token).has("count_suffix", "how_much")) and not clause.after(token).has("noun"):
            noun = Token({"noun": Noun(table, plural=True)}, token.start, token.end)
            clause.tokens.insert(clause.tokens.index(token) + 1, noun)


def _count_deeds(clause: Clause) -> None:
    """Such as "the most rented film", and "how many times was it rented"."""
    for deed in clause.every("deed") if not clause.every("metric") else ():
        times = [word for word in clause.every("piece:times") if clause.before(word).has("how_many")]
        often = clause.before(deed).has("numerous") or clause.after(deed).has("numerous")
        if (times or often) and (names := by_words(clause, deed.tags["deed"])):
            deed.tags = {"metric": clause.choose(*names)}
            clause.use(*map(clause.before, times))


def asks_count(clause: Clause, token: Token, *, named: bool) -> Token | None:
    """The words that ask for the noun's count, if any do."""
    if token.has("noun") and token.noun.mark not in (None, "all"):
        return None
    before = clause.before(token, *CONDITION, "de", "counter", "piece", "total", "distinct", "new")
    if before.has("how_many") or (before.has("how_much") and clause.is_chinese(before)):
        return before
    if _is_about_amounts(clause, token):
        return None
    after = clause.after(token, "total")
    there_are = after.has("there_are") and clause.after(after, "glue", "counter", "piece") is EDGE  # 客户有多少
    ends_in_asking = there_are or (after.has("how_much") and named and not clause.every("metric", "money", *SALE))
    return after if after.has("count_suffix") or ends_in_asking else None


def _stands_for_count(clause: Clause, token: Token) -> bool:
    before, after = clause.before(token, *CONDITION, "de"), clause.after(token)
    if token.noun.mark:
        return token.noun.mark == "by" and token.noun.plural and bool(clause.every(*RANKING))
    if clause.before(token).has("bounds") or after.has("numerous"):
        return True
    if before.has("numerous"):
        return not clause.is_chinese(before)
    ranked = before.has("extreme", "top", "bottom", "count") or after.has("extreme")
    if ranked or after.has("metric") or _is_about_amounts(clause, token):
        return False
    if clause.every("metric"):
        return is_listed_with_metric(clause, token)
    many = token.noun.plural or clause.is_chinese(token) or after.has("movement", "trend")
    return many and _asks_for_figure(clause, token)


def _is_about_amounts(clause: Clause, token: Token) -> bool:
    """订单总额, "order totals" and "how big were orders" are money."""
    if clause.every("of_size") and not clause.every("metric", "than", "versus", *CHANGE, *SHARE):
        return True
    after = clause.after(token, "de")
    compound = after.has("total") and not (clause.is_chinese(token) or clause.typed(token).casefold().endswith("s"))
    of_money = any(word.has("money", "amount", "total_amount") for word in (after, clause.after(token, "de", "total")))
    return of_money or (compound and not clause.after(after).has("count_suffix"))


def is_listed_with_metric(clause: Clause, token: Token) -> bool:
    return any(
        step(token, "total").has("and", "comma") and step(token, "and", "comma", "total").has("metric")
        for step in (clause.before, clause.after)
    )


def _asks_for_figure(clause: Clause, token: Token) -> bool:
    """As against a list: "orders by month" is a count, and "show me last month's orders" may not be."""
    if clause.every(*SALE, "money", "only"):
        return False
    swaps = clause.every("what_about", "instead", "again", "add") or clause.opens_with("and")
    if swaps and not clause.every(*CONDITION):
        return True
    if swaps and not clause.before(token, "de").has(*CONDITION):  # after sales, "and orders in Oslo?"
        return clause.choose(True, False)
    terse = clause.every("days") and not clause.filler and not any(map(clause.is_chinese, clause.tokens))
    compared = clause.every("total", "trend", "versus", "than", *CHANGE, *SHARE)
    return len(clause.every("noun")) > 1 or bool(terse or compared)


def by_words(clause: Clause, table: Table | Column | str) -> list[str]:
    """The metrics that the project calls the number of the table's rows."""
    return clause.known.lexicon.count_of(words_for(table.info.name, table.spec)) if isinstance(table, Table) else []


def _count(clause: Clause, token: Token, named: list[str]) -> Tags:
    """With no metric named so, a plain count will do, unless a verb suggests that the rows did something."""
    if named:
        return {"metric": clause.choose(*named)}
    table = token.noun.subject
    if isinstance(table, Table) and not clause.every("act", "bounds", *SALE):
        counts = (measure for measure in clause.known.measures.counting(table.name) if measure.counts(table))
        if names := [measure.definition.name for measure in counts]:
            return {"metric": clause.choose(*names), "plain_count": True}
    raise Unreadable("no_count", token)


def require_untimed_counts(clause: Clause, draft: Draft) -> None:
    """Last month's customers may be those who joined or those who bought, unless the question says which."""
    for token in clause.every("plain_count"):
        if (draft.query.period or draft.query.grain or draft.query.compare) and not clause.every(
            "event", "arrived", "new"
        ):
            raise Unreadable("no_count", token)
