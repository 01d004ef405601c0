"""What `tieout check` says of `writes`."""

from collections.abc import Iterator
from contextlib import closing

from tieout.app.workspace import Workspace
from tieout.engines.registry import open_writer
from tieout.errors import TieoutError
from tieout.fixes import Fixer
from tieout.project import Caller


def check_writes(workspace: Workspace, _: Caller) -> Iterator[TieoutError]:
    project = workspace.project
    if project.writes:
        try:
            with closing(open_writer(project)) as writer:
                yield from Fixer(workspace.catalog, workspace.gate, writer, project.writes).check()
        except TieoutError as error:
            yield error
