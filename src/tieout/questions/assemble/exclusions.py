"""How far a word such as "except" or 以外 reaches."""

from collections.abc import Callable

from tieout.questions.assemble.clause import Clause
from tieout.questions.assemble.roles import CONDITION
from tieout.questions.phrases import EDGE, Token, Unreadable


def find_excluded(clause: Clause, tokens: list[Token]) -> set[Token]:
    """Those of the conditions that are to be left out."""
    excluded: set[Token] = set()
    for word in clause.find("except"):
        if (first := clause.after(word, "in", "source", "act")) in tokens:
            reach = _reach(clause, first, clause.after)
            excluded.update(reach)
            clause.use(word)
            clause.use_if(clause.after(reach[-1], "noun", "de"), "outside")
    for word in clause.find("excepted"):
        if (last := clause.before(word, "noun", "de", "also")) in tokens and last not in excluded:
            excluded.update(_reach(clause, last, clause.before))
            clause.use(word)
    if excluded:
        clause.take("rest")
    return excluded


def _reach(clause: Clause, token: Token, step: Callable[..., Token]) -> list[Token]:
    """A condition, and those listed with it. One that merely stands beside it may or may not be meant."""
    reach = [token]
    while (joint := step(reach[-1], "noun")).has("and", "or") and step(joint).has(*CONDITION):
        clause.use(joint)
        reach.append(step(joint))
    beyond = step(reach[-1], "de", "in")  # "excluding gold in Oslo"
    if beyond.has("noun") and not beyond.noun.mark:
        beyond = step(beyond, "de", "in", "source", "with")
    trails = beyond.has("comma") and step(beyond).has(*CONDITION) and step(step(beyond), "stop") is EDGE
    if beyond.has(*CONDITION) or trails or (len(reach) > 1 and beyond.has("only")):
        raise Unreadable("unclear")
    return reach
