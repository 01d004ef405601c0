"""A bare result, for the terminal."""

from tieout.interfaces.cli.terminal import err, show, table, text
from tieout.project.kinds import NUMERIC
from tieout.store import Result
from tieout.tools import Output


def show_result(output: Output) -> None:
    result = Result.model_validate(output)
    rows = ([text("NULL", "dim") if cell is None else cell for cell in row] for row in result.rows)
    show(table(result.columns, rows, [kind in NUMERIC for kind in result.kinds]))
    count = f"{len(result.rows):,}"
    show_remarks(output, f"the first {count}, by limits.max_rows; --csv gives all" if result.truncated else count)


def show_remarks(output: Output, rows: str) -> None:
    """They go to standard error, so that a pipe gets the rows alone."""
    result = Result.model_validate(output)
    remarks = {
        "rows": rows,
        "rules applied": ", ".join(result.rules_applied),
        "masked": ", ".join(result.masked),
        "accepted": ", ".join(result.accepted),
        "named like a metric, but computed another way": ", ".join(output.get("lookalikes", ())),
    }
    err.print(text("\n" + "\n".join(f"{key}: {value}" for key, value in remarks.items() if value), "dim"))
