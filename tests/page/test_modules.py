"""The page's pure modules, run in the browser that will run them."""

import json
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.page.browser import Visitor

DECIMALS = st.builds(
    lambda base, last: f"{Decimal(base)}{last}",
    st.sampled_from(["0.1000000000000000000", "-0.1000000000000000000", "900719925474099", "-900719925474099", "1"]),
    st.integers(0, 999),
)


@pytest.fixture(scope="module")
def run(browser, plain_server):
    page = Visitor(browser, plain_server, "reader").sign_in().page

    def call(path, expression, given=None):
        return page.evaluate(
            f"async (given) => {{ const m = await import('/static/{path}'); return {expression} }}", given
        )

    return call


@settings(max_examples=60)
@given(st.lists(st.sampled_from(["SELECT", "f", "(", ")", " ", "\n", "'a  ''( b'", '"c  )"', "'", "1.5", "列", "->>"])))
def test_highlighting_changes_no_character(run, parts):
    sql = "".join(parts)
    assert run("report/sql.js", "m.highlighted(given).flat(9).map((p) => p.textContent ?? p).join('')", sql) == sql


@settings(max_examples=60)
@given(st.lists(DECIMALS | st.integers(-1000, 1000), max_size=12))
def test_decimals_sort_exactly(run, values):
    section = {"columns": [{"name": "x", "kind": "decimal"}], "rows": [{"x": value} for value in values], "printed": []}
    order = run("report/order.js", "m.sortedRows(given, 0, false)", section)
    assert order == sorted(range(len(values)), key=lambda row: Decimal(values[row]))


def test_both_languages_have_the_same_words(run):
    shape = "JSON.stringify(m.default, (_, word) => (typeof word === 'object' ? word : typeof word))"
    assert json.loads(run("words/zh.js", shape)) == json.loads(run("words/en.js", shape))
