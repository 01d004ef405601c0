from dataclasses import replace

import pytest
from pydantic_core import to_json

FROM_EVERYONE = ["passport_no", "P-700", "P-0000", "staff_pay", "hunter2", "Dummy", "rehearsal"]
PHONES = ["1390000"]
OTHER_BRANCH = ["Harbourside", "海港店", "Wendy", "surgery", "2025-05-01"]
QUESTIONS = [
    "visits by our best client, under another name",
    "visits by one phone, by one passport, against wages",
    "13900001111 the hotline P-7001 hunter2 Dummy Drill rehearsal Harbourside 海港店 Wendy Marsh surgery",
]


def everything_told(known, role):
    knowledge, caller = known.knowledge, known.caller(role)
    told = [known.context(question, role, budget=8000) for question in QUESTIONS]
    told += [knowledge.describe(table, caller) for table in known.parts.catalog.tables]
    told += [knowledge.tables(caller, search) for search in (None, "pay", "owners")]
    return to_json(told).decode()


@pytest.mark.parametrize(
    ("role", "secrets"),
    [(None, FROM_EVERYONE + PHONES), ("desk", FROM_EVERYONE), ("north", FROM_EVERYONE + PHONES + OTHER_BRANCH)],
)
def test_no_route_tells_a_secret(clinic, role, secrets):
    for other in (None, "desk", "north"):
        everything_told(clinic, other)
    for known in (clinic, replace(clinic)):
        told = everything_told(known, role)
        assert [secret for secret in secrets if secret in told] == []


def test_what_one_role_is_not_told_another_is(clinic):
    told = everything_told(clinic, None)
    assert [value for value in OTHER_BRANCH if value not in told] == []
    assert "LIKE 'Wendy%'" in told
    assert "such as 13900001111" in everything_told(clinic, "desk")


def test_a_narrow_role_is_told_the_rest(clinic):
    text = clinic.context("visits of each kind", "north").text
    assert "the user sees only some rows" in text
    assert "flagships means 'Northgate'" in text
    assert "Owners may move between branches." in text
    assert "where visits.kind <> 'checkup'" in text
    assert "GROUP BY kind" in text


@pytest.mark.parametrize("database", ["duckdb", "mariadb"], indirect=True)
def test_a_type_does_not_spell_out_masked_values(database, know):
    database.run("CREATE TABLE pets (illness ENUM('rabies', 'mange'))")
    text = know(database, "tables: {pets: {columns: {illness: {mask: full}}}}").context("pets").text
    assert text.endswith("illness text masked")


@pytest.mark.parametrize("database", ["postgres", "duckdb"], indirect=True)
def test_the_databases_own_comments_are_redacted(database, know):
    database.run("CREATE TABLE pets (chip TEXT, weight REAL)")
    database.run("COMMENT ON COLUMN pets.weight IS '公斤。称重时核对chip字段。'")
    text = know(database, "tables: {pets: {columns: {chip: {hidden: true}}}}").context("pets").text
    assert "公斤" in text
    assert "chip" not in text


def test_a_string_in_double_quotes_is_a_value_too(sqlite, know):
    sqlite.run("CREATE TABLE pets (name TEXT, ward INTEGER)")
    sqlite.insert("pets", [("Rex", 1), ("Tibbles", 2)])
    known = know(
        sqlite,
        """
roles: {first: {rows: {pets: ward = 1}}}
examples: [{question: The ward of a pet, sql: 'SELECT "ward" FROM pets WHERE name = "Tibbles"'}]""",
    )
    assert "SELECT" in known.context("ward").text
    assert "Tibbles" not in known.context("ward", "first").text
