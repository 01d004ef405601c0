import pytest

from tieout.errors import SetupError
from tieout.project import load_project

MAIN = "database: sqlite:///shop.db\ninclude: more/*.yaml\njoins: [a.x = b.x]\nmetrics:\n  m: {sql: SUM(a.x)}\n"


def load(folder, part):
    (folder / "more").mkdir()
    (folder / "tieout.yaml").write_text(MAIN)
    if part is not None:
        (folder / "more/part.yaml").write_text(part)
    return load_project(folder)


def test_included_entries_join_the_project_and_keep_their_place(tmp_path):
    project = load(tmp_path, "metrics:\n  n: {sql: SUM(a.y)}\njoins:\n  - a.y = c.y\n  - a.z = d.z\n")
    part = tmp_path / "more/part.yaml"
    assert (list(project.metrics), len(project.joins)) == (["m", "n"], 3)
    assert [project.file_of(("metrics", name, "sql")).name for name in "mn"] == ["tieout.yaml", "part.yaml"]
    assert project.place_of(("joins", 2, "on")) == (part, ("joins", 1, "on"))
    shorter = project.without(("joins", 0)).without(("joins", 0))
    assert shorter.mistake(("joins", 0), "wrong").message.startswith(f"{part}:5:")


@pytest.mark.parametrize(
    ("part", "said"),
    [
        (None, "tieout.yaml:2: include.0: no file matches"),
        ("metrics:\n  m: {sql: SUM(a.y)}", "part.yaml:2: metrics.m: .*tieout.yaml has this too"),
        ("joins:\n  - a.y = c.y\n  - {on: a.z = d.z, sorce: guess}", "part.yaml:3: .*Did you mean source"),
        ("\nnotes: ['${NOT_SET}']", "part.yaml:2: .*is not set"),
        ("database: sqlite:///other.db", "part.yaml:1: database: an included file cannot"),
        ("tables:", "part.yaml:1: tables: this should hold"),
        ("- a", "part.yaml:1: this should hold"),
    ],
)
def test_a_mistake_names_its_own_file_and_line(tmp_path, part, said):
    with pytest.raises(SetupError, match=said):
        load(tmp_path, part)


def test_a_doubled_dollar_is_text(tmp_path):
    assert load(tmp_path, "notes: ['costs $${HOME}']").notes[0].text == "costs ${HOME}"
