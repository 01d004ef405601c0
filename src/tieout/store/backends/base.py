"""What tieout needs of the place where it keeps its state."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from sqlalchemy import Connection, Engine

if TYPE_CHECKING:
    from langgraph.checkpoint.base import BaseCheckpointSaver


class StateBackend(ABC):
    name: str
    """For messages. It holds no password."""
    folder: Path
    """For what stays on this machine, such as a log."""
    connect_args: Mapping[str, object] = MappingProxyType({})
    """What the driver needs on every connection, DBOS's too."""

    @abstractmethod
    def engine(self) -> Engine: ...

    @abstractmethod
    def migrating(self, connection: Connection) -> AbstractContextManager[None]:
        """Keeps other processes out, and makes the changes to the schema one transaction."""

    @abstractmethod
    def checkpoints(self, database: Engine) -> "AbstractContextManager[BaseCheckpointSaver[str]]":
        """Where the workflow keeps the state of an unfinished job, after each step."""

    @abstractmethod
    def queue_url(self) -> str: ...

    @abstractmethod
    def worker_id(self) -> AbstractContextManager[str]:
        """One that no living worker has. A worker that gets a dead one's id takes its jobs up at once."""

    @abstractmethod
    def try_lock(self, name: str, database: Engine) -> AbstractContextManager[bool]:
        """False at once if another holds the lock. It is released with the block, or with the process."""

    @abstractmethod
    def check_space(self) -> None:
        """Raises Unavailable if the disk is known to be full."""

    def make_folder(self) -> Path:
        """For its owner alone, and out of git."""
        if not self.folder.exists():
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self.folder / ".gitignore").write_text("*\n")
        return self.folder
