"""A bare result, for the terminal."""

import sys

from tieout.interfaces.cli.terminal import err, show, table, text
from tieout.project.kinds import NUMERIC
from tieout.report.export import result_as_csv
from tieout.store import Result
from tieout.tools import Output


def show_result(output: Output, *, as_csv: bool) -> None:
    """The rows go to standard output and the remarks to standard error, so that a pipe gets the rows alone."""
    result = Result.model_validate(output)
    if as_csv:
        sys.stdout.buffer.write(result_as_csv(result))
    else:
        rows = ([text("NULL", "dim") if cell is None else cell for cell in row] for row in result.rows)
        show(table(result.columns, rows, [kind in NUMERIC for kind in result.kinds]))
    count = len(result.rows)
    remarks = {
        "rows": f"the first {count:,}; more were cut off by limits.max_rows" if result.truncated else f"{count:,}",
        "rules applied": ", ".join(result.rules_applied),
        "masked": ", ".join(result.masked),
        "accepted": ", ".join(result.accepted),
        "named like a metric, but computed another way": ", ".join(output.get("lookalikes", ())),
    }
    err.print(text("\n" + "\n".join(f"{key}: {value}" for key, value in remarks.items() if value), "dim"))
