"""How many of the joins in Spider's gold queries `tieout learn` recovers, with the foreign keys removed."""

import json
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing

import sqlglot
from sqlglot import exp

from tieout.app import Service
from tieout.onboarding.learn import learn
from tieout.onboarding.trial import Trial


def copy_without_foreign_keys(source, target):
    """Primary keys stay. Returns the foreign keys, as (many, one) pairs of `table.column`."""
    declared = set()
    with closing(sqlite3.connect(target, isolation_level=None, uri=True)) as database:
        database.execute("ATTACH ? AS old", [f"{source.resolve().as_uri()}?mode=ro"])
        tables = database.execute("SELECT name FROM old.sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        for (table,) in tables.fetchall():
            columns = database.execute(f'PRAGMA old.table_info("{table}")').fetchall()
            parts = [f'"{column[1]}" {column[2]}' for column in columns]
            key = ", ".join(f'"{column[1]}"' for column in sorted(columns, key=lambda column: column[5]) if column[5])
            database.execute(f'CREATE TABLE "{table}" ({", ".join(parts + [f"PRIMARY KEY ({key})"] * bool(key))})')
            database.execute(f'INSERT INTO main."{table}" SELECT * FROM old."{table}"')
            for _, _, one, column, its_key, *_ in database.execute(f'PRAGMA old.foreign_key_list("{table}")'):
                declared.add((f"{table}.{column}".lower(), f"{one}.{its_key}".lower()))
    return declared


def joins_in(sql):
    """Read apart from `learn`: Spider writes each join as ON alias.column = alias.column."""
    for select in sqlglot.parse_one(sql.lower(), "sqlite").find_all(exp.Select):
        tables = {t.alias_or_name: t.name for t in select.find_all(exp.Table) if t.parent_select is select}
        for join in select.args.get("joins") or ():
            for equality in join.find_all(exp.EQ):
                ends = equality.left, equality.right
                if all(isinstance(end, exp.Column) and end.table in tables for end in ends):
                    yield frozenset(f"{tables[end.table]}.{end.name}" for end in ends)


def measure(source, queries, folder):
    declared = copy_without_foreign_keys(source, folder / "data.sqlite")
    (folder / "tieout.yaml").write_text("database: sqlite:///data.sqlite\n")
    (folder / "gold.sql").write_text("".join(f"{sql.rstrip('; ')};\n" for sql in queries), encoding="utf-8")
    with Service.open(folder) as service:
        trial = Trial(service.workspaces.current(), service.project.operator())
        learn([folder / "gold.sql"], trial)
        trial.revision().save()
    with Service.open(folder) as service:
        learnt = {
            (f"{join.many}.{many}".lower(), f"{join.one}.{one}".lower())
            for join in service.workspaces.current().catalog.joins
            for many, one in zip(join.many_columns, join.one_columns, strict=True)
        }
    uses = Counter(join for sql in queries for join in joins_in(sql))
    found = uses.keys() & set(map(frozenset, learnt))
    for join in uses.keys() - found:
        print(f"missed in {source.stem}: {' = '.join(sorted(join))}")
    return Counter(
        joins=len(uses),
        recovered=len(found),
        uses=uses.total(),
        uses_recovered=sum(uses[join] for join in found),
        proposed=len(learnt),
        declared=len(learnt & declared),
        reversed=sum(join[::-1] in declared for join in learnt),
    )


def run(folder, options):
    spider, queries, total = options.spider, defaultdict(list), Counter()
    for line in (spider / "questions.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        queries[case["db"]].append(case["gold_sql"])
    for name, own in queries.items():
        (folder / name).mkdir()
        total += measure(spider / "databases" / f"{name}.sqlite", own, folder / name)
    print(f"{sum(map(len, queries.values()))} queries on {len(queries)} databases")
    print(f"distinct joins recovered: {total['recovered']} of {total['joins']}")
    print(f"uses of a join recovered: {total['uses_recovered']} of {total['uses']}")
    print(
        f"proposed: {total['proposed']}; a removed foreign key: {total['declared']}; one reversed: {total['reversed']}"
    )
