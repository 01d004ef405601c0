"""Joins on two columns, with no index, which several engines look up with IN."""

from tests.support.parts import assemble
from tieout.gate import Request

PROJECT = """
joins: [parts.shop = orders.shop AND parts.num = orders.num]
rules: {kept: {table: orders, where: ok = 1, cascade: true}}
"""


def test_a_rule_cascades_over_them_and_keeps_a_row_with_a_null(database, tmp_path):
    database.run("CREATE TABLE orders (shop INTEGER, num INTEGER, ok INTEGER)")
    database.run("CREATE TABLE parts (shop INTEGER, num INTEGER)")
    database.insert("orders", [(1, 1, 1), (2, 2, 0)])
    database.insert("parts", [(1, 1), (2, 2), (3, None)])
    database.close()
    with assemble(tmp_path, f"database: {database.url}{PROJECT}") as opened:
        request = Request("SELECT shop FROM parts ORDER BY shop", opened.project.caller("kim"), "test")
        assert opened.gate.run(request).rows == [[1], [3]]
