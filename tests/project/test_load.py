import textwrap

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tieout.errors import SetupError
from tieout.project import load_project, load_settings

URL = "database: sqlite:///shop.db\n"


def load(folder, text, encoding="utf-8"):
    (folder / "tieout.yaml").write_bytes(textwrap.dedent(text).encode(encoding))
    return load_project(folder)


def test_a_database_alone_is_a_project(tmp_path):
    project = load(tmp_path, URL)
    assert project.tables is None
    assert (project.limits.max_rows, project.limits.timeout_s, project.limits.max_scan_rows) == (1000, 15, 50_000_000)


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("metric: {}", 2, "Did you mean metrics?"),
        ("limits:\n  max_row: 5", 3, "Did you mean max_rows?"),
        ("limits:\n  max_rows: many", 3, "valid integer"),
        ("limits:\n  timeout_s: 0", 3, "greater than 0"),
        ("tables:\n  t:\n    columns:\n      c: {maks: partial}", 5, "Did you mean mask?"),
        ("tables:\n  t:\n    columns:\n      c: {mask: parcial}", 5, "Did you mean partial?"),
        ("tables:\n  t:\n    columns:\n      c:\n        mask:", 6, "has no value"),
        ("tables:", 2, "has no value"),
        ("writes:\n  database: sqlite:///a\n  tables: [t]\n  max_row: 5", 5, "Did you mean max_rows?"),
        ("approvals:\n  webhook: {url: 'https://example.com', secret: short}", 3, "shorter than"),
        ("rules:\n  r:\n    table: t\n    were: x = 1", 5, "Did you mean where?"),
        ("rules:\n  r:\n    table: t", 3, "Add `where:`"),
        ("rules: [a]", 2, "keys and values"),
        ("joins:\n  - a.x = b.y\n  - {on: a.x = c.y, sorce: guess}", 4, "Did you mean source?"),
        ("timezone: Asia/Shangai", 2, "Did you mean Asia/Shanghai?"),
        ("metrics:\n  gmv: {sql: SUM(t.x)}\ndefault_metric: gvm", 4, "Did you mean gmv?"),
        ("metrics:\n  gmv: {unit: CNY}", 3, "exactly one of `sql`, `formula`"),
        ("roles:\n  r: {can: [aks]}", 3, "Did you mean ask?"),
        ("periods:\n  sale: {start: 13-01, end: 11-11}", 3, "not a date"),
        ("timezone: UTC\ntimezone: UTC", 3, "given twice"),
        ("tables: {t: {}}\ntables: {t: {}}", 3, "`t` is given twice"),
        ("tables: {t: {}}\ntables: {u: {tmie: x}}", 3, "Did you mean time?"),
        ("tables:\n\tt: {}", 3, "not valid YAML"),
        ("timezone: ${NO_SUCH_VARIABLE}", 2, "Set NO_SUCH_VARIABLE"),
        ("notes: &again [*again]", 2, "past its limit"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, line, said):
    with pytest.raises(SetupError) as caught:
        load(tmp_path, URL + text)
    assert f"tieout.yaml:{line}:" in caught.value.message
    assert said in str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "database: [postgresql://me:hunter2@host/db]",
        "database: postgresql://me:hunter2@host/db\ndatabase: postgresql://me:hunter2@host/other",
        "database: postgresql://me:hunter2@host/db: x",
        "databse: postgresql://me:hunter2@host/db",
        "database:postgresql://me:hunter2@host/db",
        "postgresql://me:hunter2@host/db:",
    ],
)
def test_no_mistake_repeats_a_password(tmp_path, text):
    with pytest.raises(SetupError) as caught:
        load(tmp_path, text)
    assert "hunter2" not in str(caught.value)


def test_variables_come_from_the_environment_and_then_from_dotenv(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("SHOP_DB='mysql://me:pa$$: #w${X}@host/db'\nZONE=UTC\nTIEOUT_API_KEY=sk-secret\n")
    monkeypatch.setenv("ZONE", "Asia/Tokyo")
    project = load(tmp_path, "database: ${SHOP_DB}\ntimezone: ${ZONE}")
    assert project.database.get_secret_value() == "mysql://me:pa$$: #w${X}@host/db"
    assert project.timezone == "Asia/Tokyo"
    assert "pa$$" not in repr(project)
    assert "sk-secret" not in repr(load_settings(tmp_path))


def test_stored_values_stay_as_they_were_typed(tmp_path):
    project = load(tmp_path, URL + "tables: {t: {columns: {c: {values: {007: agent, 1.10: [618], no: [Norway]}}}}}")
    assert project.tables["t"].columns["c"].values == {"007": ("agent",), "1.10": ("618",), "no": ("Norway",)}


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    text = URL + "tables:\n  订单:\n    synonyms: [单据]\n"
    assert load(tmp_path, text.replace("\n", "\r\n"), "utf-8-sig") == load(tmp_path, text)
    with pytest.raises(SetupError, match="Save it as UTF-8"):
        load(tmp_path, text, "gb18030")


def test_the_project_is_found_from_a_folder_inside_it(tmp_path, monkeypatch):
    load(tmp_path, URL)
    (tmp_path / "inner").mkdir()
    monkeypatch.chdir(tmp_path / "inner")
    assert load_project().folder == tmp_path
    with pytest.raises(SetupError, match="tieout init"):
        load_project(tmp_path / "inner")


def test_a_wrong_setting_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("TIEOUT_NOW", "yesterday")
    with pytest.raises(SetupError, match="TIEOUT_NOW"):
        load_settings(tmp_path)


KEYS = st.sampled_from(
    ["tables", "columns", "metrics", "joins", "roles", "groups", "values", "limits", "sql", "t", "~"]
)
YAML = st.recursive(
    st.sampled_from(["x", "1", "~", "true", "''", "!!binary eA==", "!what x", "*a", "[]", "{}"]),
    lambda inner: (
        st.lists(inner, max_size=2).map(lambda items: f"[{', '.join(items)}]")
        | st.dictionaries(KEYS | inner, inner, max_size=2).map(
            lambda pairs: "{" + ", ".join(f"{key}: {value}" for key, value in pairs.items()) + "}"
        )
    ),
)


@given(KEYS, YAML)
@example("[[a]]", "1")
def test_any_file_loads_or_is_a_mistake_with_a_place(tmp_path_factory, key, value):
    folder = tmp_path_factory.getbasetemp()
    try:
        said = load(folder, f"{URL}{key}: {value}").database.get_secret_value()
    except SetupError as error:
        said = error.message
    assert said.startswith(("sqlite:///shop.db", str(folder / "tieout.yaml")))


@pytest.mark.parametrize(("name", "value"), [("BASE_URL", "http://host:hunter2/v1"), ("API_KEY", "hunter2密钥")])
def test_an_unusable_model_setting_is_named_and_not_repeated(tmp_path, monkeypatch, name, value):
    monkeypatch.setenv(f"TIEOUT_{name}", value)
    with pytest.raises(SetupError, match=name) as raised:
        load_settings(tmp_path)
    assert "hunter2" not in str(raised.value)


def test_a_join_survives_a_script_that_takes_on_for_true(tmp_path):
    assert load(tmp_path, URL + "joins: [{true: a.b_id = b.id}]").joins[0].on == "a.b_id = b.id"
