"""Standard input and output, read and written on the event loop.

The SDK hands each read, write and flush to a thread, which takes longer than a small query does.
"""

import asyncio
import os
import stat
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from io import FileIO
from typing import Any

from mcp.server.stdio import stdio_server

STDIN, STDOUT, STDERR = range(3)


@asynccontextmanager
async def stdio_streams() -> AsyncIterator[Any]:
    """The streams of MCP messages. A terminal, a file and Windows are left to the SDK."""
    async with _pipes() as pipes, stdio_server(pipes, pipes) as streams:
        yield streams


class _Pipes:
    """As much of an asynchronous text file as the SDK uses."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    async def __aiter__(self) -> AsyncIterator[str]:
        async for line in self._reader:
            yield line.decode(errors="replace")

    async def write(self, text: str) -> None:
        self._writer.write(text.encode())

    async def flush(self) -> None:
        await self._writer.drain()


@asynccontextmanager
async def _pipes() -> AsyncIterator[Any]:
    if not _has_own_pipes():
        yield None
        return
    loop, reader = asyncio.get_running_loop(), asyncio.StreamReader(limit=sys.maxsize)
    with FileIO(os.devnull) as nothing, _claim(STDIN, nothing.fileno()) as source, _claim(STDOUT, STDERR) as sink:
        incoming, _ = await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(reader), source)
        outgoing, protocol = await loop.connect_write_pipe(
            lambda: asyncio.StreamReaderProtocol(asyncio.StreamReader()), sink
        )
        outgoing.set_write_buffer_limits(0)  # so that a flush leaves nothing unsent
        writer = asyncio.StreamWriter(outgoing, protocol, None, loop)
        try:
            yield _Pipes(reader, writer)
        finally:
            incoming.close()
            writer.close()


def _has_own_pipes() -> bool:
    """Clients that run on Node.js pass sockets. One socket for two streams will not do: asyncio reads from its sink."""
    if sys.platform == "win32":
        return False
    files = [os.fstat(descriptor) for descriptor in (STDIN, STDOUT, STDERR)]
    are_pipes = all(stat.S_ISFIFO(file.st_mode) or stat.S_ISSOCK(file.st_mode) for file in files[:STDERR])
    return are_pipes and len({(file.st_dev, file.st_ino) for file in files}) == len(files)


def _claim(descriptor: int, instead: int) -> FileIO:
    """From now on, what a library prints or a child process reads cannot come between the messages."""
    own = os.dup(descriptor)
    os.dup2(instead, descriptor)
    return FileIO(own, "r" if descriptor == STDIN else "w")
