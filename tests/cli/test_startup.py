"""Most of a command's time goes on imports, so what the quickest ones may load is listed here."""

import json
import subprocess
import sys

import pytest

from tests.support.shop import environment

SCRIPT = """
import atexit, json, sys
before = set(sys.modules)
loaded = lambda: [name for name, module in sys.modules.items() if name not in before and hasattr(module, "__file__")]
atexit.register(lambda: print(json.dumps(loaded())))
from tieout.interfaces.cli import main
main()
"""
LIBRARIES = """
    annotated_doc annotated_types dotenv mypy_extensions pydantic pydantic_core rich ruamel _ruamel_yaml shellingham
    sqlalchemy sqlglot tieout typer typing_extensions typing_inspection tzdata
"""
NEVER = "agent.workflow app.auth app.boards app.history app.service app.watches.watches onboarding project.editing"


@pytest.mark.parametrize(
    ("command", "libraries", "unused"),
    [
        (("ask", "sales by channel last month"), "sqlparse", "app.toolset retrieval.code"),
        (("sql", "SELECT COUNT(*) FROM orders"), "", "app.asking.ask questions"),
    ],
)
def test_a_quick_command_loads_only_what_it_uses(shop, command, libraries, unused):
    for _ in range(2):  # the first makes the state, and reads the columns' values
        arguments = [sys.executable, "-c", SCRIPT, *command]
        ran = subprocess.run(arguments, cwd=shop.folder, env=environment(), capture_output=True, check=True)
    loaded = set(json.loads(ran.stdout.splitlines()[-1]))
    packages = {name.partition(".")[0] for name in loaded if not name.startswith("_sysconfigdata")}
    assert packages - sys.stdlib_module_names - {*LIBRARIES.split(), *libraries.split()} == set()
    assert loaded & {f"tieout.{name}" for name in f"{NEVER} {unused}".split()} == set()
