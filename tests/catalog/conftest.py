from contextlib import closing
from textwrap import dedent

import pytest

from tieout.catalog import build_catalog
from tieout.engines import open_engine
from tieout.project import load_project


@pytest.fixture
def catalog_of(tmp_path):
    """The catalog of a database, under a project file whose first line is its URL."""

    def catalog_of(database, text=""):
        database.close()
        (tmp_path / "tieout.yaml").write_text(f"database: {database.url}\n{dedent(text).strip()}\n", encoding="utf-8")
        project = load_project(tmp_path)
        with closing(open_engine(project)) as engine:
            return build_catalog(project, engine.read_schema(), engine)

    return catalog_of


@pytest.fixture(scope="session")
def library(servers):
    database = servers.create("sqlite")
    for sql in (
        "CREATE TABLE Members (id INTEGER PRIMARY KEY, Name TEXT, email TEXT, card TEXT UNIQUE, joined DATE)",
        "CREATE TABLE books (id INTEGER PRIMARY KEY, title TEXT, shelf TEXT, room TEXT)",
        "CREATE TABLE shelves (room TEXT, code TEXT)",
        "CREATE TABLE loans (id INTEGER PRIMARY KEY, member_id INTEGER REFERENCES members, book_id INTEGER, day DATE)",
        "CREATE TABLE fines (loan_id INTEGER REFERENCES loans (id), amount REAL)",
        "CREATE TABLE copies (book_id INTEGER, number INTEGER, PRIMARY KEY (book_id, number))",
        "CREATE TABLE repairs (book_id INTEGER REFERENCES copies (book_id))",
        "CREATE VIEW roster AS SELECT Name FROM members",
        "CREATE VIEW roster_size AS SELECT COUNT(*) FROM roster",
        "CREATE VIEW owed AS SELECT SUM(amount) FROM fines",
        "CREATE VIEW titles AS SELECT title FROM books",
        "CREATE VIEW layout AS SELECT name FROM sqlite_master",
    ):
        database.run(sql)
    return database
