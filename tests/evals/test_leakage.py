"""Which notes state an answer, and which only define what is asked."""

import pytest

from tieout.app.history.cases import Case
from tieout.evals.cells import cell
from tieout.evals.leakage import LeakageCheck
from tieout.evals.match import ResultRows

SALES = "What were sales in 2025?", [[7654321.5]]
LOYAL = "How many loyal customers are there?", [[42]]
REFUNDS = "去年的退款率", [[0.12345]]
BEST = "Which city had the most orders?", [["New York", 573]]
SHELVES = "Which shelves does the catalogue have?", [["camping"], ["hiking"]]


@pytest.mark.parametrize(
    ("asked", "note", "states"),
    [
        (SALES, "Finance closed at 7,654,321.50.", True),
        (SALES, "全年合计 765.43 万元", True),
        (SALES, "Sales in 2025 were about 7.65M.", True),
        (SALES, "Branch 765 closed.", False),
        (SALES, "Sales in 2025 include tax at 13%.", False),
        (LOYAL, "We have 42 loyal customers.", True),
        (LOYAL, "Room 42 is the customers' lounge.", False),
        (LOYAL, "How many loyal customers are there? Count those with 3 orders.", False),
        ((LOYAL[0], [[3]]), "Loyal customers have 3 orders or more.", False),
        (REFUNDS, "去年退款率为12.3%。", True),
        (REFUNDS, "退款率按金额计算。", False),
        (BEST, "New York is the city with most orders.", True),
        (BEST, "New York opened in May.", False),
        (SHELVES, "The catalogue's shelves are hiking and camping.", True),
        (SHELVES, "Of the catalogue's shelves, hiking includes boots.", False),
    ],
)
def test_a_note(asked, note, states):
    question, rows = asked
    case = Case(question=question, gold_sql="SELECT x FROM t WHERE orders >= 3")
    leakage = LeakageCheck([case], [(case, ResultRows([tuple(map(cell, row)) for row in rows]))])
    assert leakage.stated_in(note) == leakage.found_in(note) == states
