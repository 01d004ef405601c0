"""What the page is served: its files, and a glossary that holds only what the role may know."""

import pytest

from tieout.app.definitions.glossary import ProjectGlossary
from tieout.errors import Refusal


def glossary(shop, role=None, language="en"):
    service = shop.service()
    return ProjectGlossary(service.workspaces.current(), service.project.caller("ann", role), language)


def test_terms_are_titled_in_the_language(shop):
    terms = glossary(shop, language="zh").terms()
    aov = next(metric for metric in terms.metrics if metric.name == "aov")
    assert (aov.title, aov.sql, aov.parts) == ("客单价", "gmv / order_count", ("gmv", "order_count"))
    assert [rule.title for rule in terms.rules] == ["不含测试账号"]
    assert ("regions", "regions.name", "大区") in [(cut.ref, cut.column, cut.title) for cut in terms.cuts]


def test_values_are_found_by_a_synonym_and_named_in_the_language(shop):
    assert [(found.value, found.title) for found in glossary(shop).values("regions.name", "south c")] == [
        ("华南", "South China")
    ]


def test_nothing_is_told_of_a_hidden_column_or_a_masked_value(shop):
    [(phone,)] = shop.sql("SELECT phone FROM customers LIMIT 1")
    shop.edit(
        "where: is_test = 0", "where: is_test = 0 AND password_hash <> ''\n    description: Needs a password_hash."
    )
    shop.edit("sql: COUNT(customers.id)", f"sql: COUNT(customers.id)\n    where: customers.phone <> '{phone}'")
    words = glossary(shop)
    terms = words.terms()
    told = terms.model_dump_json()
    assert not any(secret in told for secret in ("password_hash", phone, "customers.phone"))
    assert next(metric for metric in terms.metrics if metric.name == "new_customers").sql is None
    assert words.values("customers.phone", "") == []
    with pytest.raises(Refusal, match="has no column"):
        words.values("customers.password_hash", "")


def test_a_role_is_offered_only_its_own_values(shop):
    shop.edit('orders: "region_id = 1"', 'regions: "id = 1"')
    regional = glossary(shop, "east_sales")
    assert [found.value for found in regional.values("regions.name", "")] == ["华东"]
    assert "role:east_sales" in [rule.name for rule in regional.terms().rules]
    assert "east_sales" not in glossary(shop).terms().model_dump_json()


@pytest.mark.parametrize("path", ["/", "/static/main.js", "/static/vega.js"])
def test_files_need_no_credential_and_are_sent_once(plain_server, path):
    client = plain_server.client()
    first = client.get(path)
    assert (first.status_code, first.headers["Cache-Control"]) == (200, "no-cache")
    assert client.get(path, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304


@pytest.mark.parametrize("path", ["/static/missing.js", "/static/%2e%2e/vega.py", "/static/lib", "/static/%00"])
def test_only_the_pages_own_files_are_served(plain_server, path):
    assert plain_server.client().get(path).status_code == 404
