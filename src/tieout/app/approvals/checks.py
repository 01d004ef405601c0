"""What `tieout check` says of `writes`."""

from collections.abc import Iterator
from contextlib import closing

from tieout.engines.registry import open_writer
from tieout.errors import TieoutError
from tieout.fixes import Fixer
from tieout.project import Caller
from tieout.tools import Workbench


def check_writes(bench: Workbench, _: Caller) -> Iterator[TieoutError]:
    project = bench.catalog.project
    if project.writes:
        try:
            with closing(open_writer(project)) as writer:
                yield from Fixer(bench.catalog, bench.gate, writer, project.writes).check()
        except TieoutError as error:
            yield error
