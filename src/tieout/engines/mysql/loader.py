"""Making a MySQL or MariaDB database from a script."""

from contextlib import ExitStack

import pymysql
from pymysql.constants import CLIENT

from tieout.engines.mysql.engine import connect_options
from tieout.engines.syntax.mysql import SYNTAX
from tieout.project import Project

DriverError = pymysql.Error


def load(project: Project, script: str) -> None:
    options = connect_options(project)
    database = options.pop("database") or ""
    connection = pymysql.connect(**options, client_flag=CLIENT.MULTI_STATEMENTS, autocommit=True)
    with connection, connection.cursor() as cursor, ExitStack() as undo:
        if cursor.execute("SELECT 1 FROM information_schema.schemata WHERE schema_name = %s", [database]):
            return
        name = SYNTAX.quote(database)
        cursor.execute(f"CREATE DATABASE {name} CHARACTER SET utf8mb4")
        undo.callback(cursor.execute, f"DROP DATABASE {name}")
        cursor.execute(f"USE {name}; {script}")
        while cursor.nextset():  # a later statement's error comes with its own result
            pass
        undo.pop_all()
