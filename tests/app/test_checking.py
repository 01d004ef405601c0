import re

import pytest

from tieout.app.definitions.check import check_project

BROKEN = """\
tables:
  people:
    label: nmae  # error
    time: joined  # error
    require_time_range: true
    columns:
      phnoe: {mask: full}  # error
      city:
        values:
          Oslo: []
          Olso: []  # warning
        groups:
          north: [Oslo, Tromsø]  # warning
  visits:
    primary_key: person_id  # error
  gone: {}  # error
joins:
  - visits.persn = people.id  # error
  - visits.person_id = people.id
  - visits.city = people.city  # error
  - gone.id = people.id  # error
metrics:
  spent: {sql: SUM(visits.spnt)}  # error
  visit_count: {sql: COUNT(visits.person_id), where: visits.city = 'Paris'}  # warning
  each: {formula: spent / visit_count}
  longest: {sql: MAX(visits.hours)}  # error
segments:
  big: {table: visits, where: size > 3}  # error
rules:
  real: {table: people, where: is_tset = 0}  # error
  local: {table: people, where: "city IN ('Oslo', 'Bergen')"}
examples:
  - {question: who, sql: SELECT name FROM people}
  - {question: what, sql: SELECT what FROM people}  # error
"""


def checked(database, folder, text):
    database.run("CREATE TABLE people (id INTEGER PRIMARY KEY, name VARCHAR(9), city VARCHAR(9))")
    database.run(
        "CREATE TABLE visits (person_id INTEGER, city VARCHAR(9), FOREIGN KEY (person_id) REFERENCES people (id))"
    )
    database.insert("people", [(1, "a", "Oslo"), (2, "b", "Oslo"), (3, "c", "Bergen")])
    database.insert("visits", [(1, "Oslo"), (1, "Oslo")])
    database.close()
    (folder / "tieout.yaml").write_text(f"{text}database: {database.url}\n", "utf-8")
    return check_project(folder)


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
@pytest.mark.parametrize(("value", "errors"), [("2025/1/3", 1), ("2025-01-03", 0)])
def test_a_time_that_no_period_would_find_is_an_error(database, tmp_path, value, errors):
    database.run(f"CREATE TABLE sales AS SELECT CAST('{value}' AS TEXT) AS sold")
    report = checked(database, tmp_path, "tables: {sales: {time: sold}}\nmetrics: {n: {sql: COUNT(sales.sold)}}\n")
    assert ["sales.sold holds times" in error.message for error in report.errors] == [True] * errors


def test_a_broken_skill_is_an_error(shop):
    (skill := shop.folder / "skills" / "broken").mkdir(parents=True)
    (skill / "SKILL.md").write_text("It has no front matter.")
    assert [error.code for error in check_project(shop.folder).errors] == ["bad_skill"]


def lines(problems):
    return sorted(int(found[1]) for problem in problems if (found := re.search(r"\.yaml:(\d+):", problem.message)))


def marked(text, word):
    return [number for number, line in enumerate(text.splitlines(), 1) if line.endswith(word)]


@pytest.mark.parametrize("database", ["sqlite", "postgres"], indirect=True)
def test_every_mistake_is_reported_once_at_its_line(database, tmp_path):
    report = checked(database, tmp_path, BROKEN)
    assert lines(report.errors) == marked(BROKEN, "error")
    assert lines(report.warnings) == marked(BROKEN, "warning")


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_every_misspelt_key_is_reported(database, tmp_path):
    text = "timezon: UTC  # error\nrules:\n  r: {table: t, were: x}  # error\nlimits: {max_rows: many}  # error\n"
    assert lines(checked(database, tmp_path, text).errors) == marked(text, "error")


@pytest.mark.parametrize("database", ["postgres"], indirect=True)
def test_grants_cover_the_tables_that_rules_cascade_from(database, tmp_path):
    text = "tables: {visits: {}}\nrules:\n  r: {table: people, where: id > 0, cascade: true}\n"
    [account] = (w for w in checked(database, tmp_path, text).warnings if w.code == "account_can_write")
    assert "people" in account.hint


@pytest.mark.parametrize("database", ["postgres"], indirect=True)
def test_a_rule_that_the_database_rejects(database, tmp_path):
    assert lines(checked(database, tmp_path, "rules:\n  r: {table: people, where: city = 1}\n").errors) == [2]


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_evidence_that_has_changed(database, tmp_path):
    (tmp_path / "report.sql").write_text("SELECT 2\n")
    text = "notes:\n  - {text: One., evidence: {'report.sql:1': SELECT 1 FROM people}}\n"
    assert [error.code for error in checked(database, tmp_path, text).errors] == ["stale_evidence"]
