"""Learning, export and import on each engine, with names that need quotes."""

import json

import sqlglot

from tieout.app import Service
from tieout.onboarding.learn import learn
from tieout.onboarding.ossie import export_ossie, import_ossie
from tieout.onboarding.trial import Trial

TABLES = (
    'CREATE TABLE "Group" ("Id" INTEGER PRIMARY KEY, "Gone" INTEGER)',
    'CREATE TABLE "order line" ("Group Id" INTEGER, "金额" INTEGER)',
    'INSERT INTO "Group" VALUES (1, 0), (2, 1)',
    'INSERT INTO "order line" VALUES (1, 3), (1, 4), (2, 100)',
)
REPORT = """SELECT SUM(l."金额") AS takings, COUNT(*) AS sold, AVG(l."金额") AS typical
FROM "order line" AS l JOIN "Group" AS g ON g."Id" = l."Group Id" WHERE g."Gone" = 0"""


def test_what_is_learnt_survives_a_trip_through_portable_ossie(database, tmp_path):
    def native(sql):
        return sqlglot.transpile(sql, write="mysql" if database.url.startswith("mysql") else "")[0]

    def applied(propose):
        (tmp_path / "tieout.yaml").write_text(f"database: {json.dumps(database.url)}\n")
        with Service.open(tmp_path) as service:
            trial = Trial(service.workspaces.current(), caller := service.project.operator())
            propose(trial)
            trial.revision().save()
            assert trial.left_out == []
        with Service.open(tmp_path) as service:
            [row] = service.call("query_metrics", {"metrics": ["takings", "sold", "typical"]}, caller)["rows"]
            assert list(map(float, row)) == [7, 2, 3.5]
            return export_ossie(service.workspaces.current(), caller).document

    for statement in TABLES:
        database.run(native(statement))
    database.close()
    (tmp_path / "r.sql").write_text(native(REPORT), encoding="utf-8")
    document = applied(lambda trial: learn([tmp_path / "r.sql"], trial))
    for metric in document["semantic_model"][0]["metrics"]:
        del metric["custom_extensions"]
    (tmp_path / "model.json").write_text(json.dumps(document))
    applied(lambda trial: import_ossie(tmp_path / "model.json", trial))
