"""Keeps a user's file to one writer at a time."""

import contextlib
import os
import time
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from bluffbot._base.storage import writing

_RETRY_SECONDS = 0.05


class WriteLock:
    """The right to write one file. The system takes it back from a process that dies.

    While it is held, a hidden file stands beside that one.
    """

    def __init__(self, file: Path) -> None:
        self._file = file
        real = Path(os.path.realpath(file))  # A link to a file is the same file.
        self._path = real.with_name(f".{real.name}.lock")
        self._lock = FileLock(self._path, thread_local=False)
        self._identity: os.stat_result | None = None

    def take(self) -> bool:
        """False if another writer has it. Raises a BluffbotError if the disk refuses."""
        if self._is_held():
            return True
        self._identity = None
        while self._identity is None:
            self.release()
            with writing(self._file):
                try:
                    self._lock.acquire(blocking=False)
                except Timeout:
                    return False
                # The last holder may have deleted it just as it was opened.
                with contextlib.suppress(FileNotFoundError):
                    self._identity = self._path.stat()
        return True

    @contextlib.contextmanager
    def in_turn(self) -> Iterator[None]:
        """Holds it for a short job, after waiting for any other writer."""
        while not self.take():
            time.sleep(_RETRY_SECONDS)
        try:
            yield
        finally:
            self.release()

    def release(self) -> None:
        # Deleted while still held, so that it is nobody else's. Windows may refuse.
        if self._is_held():
            with contextlib.suppress(OSError):
                self._path.unlink()
        self._identity = None
        self._lock.release(force=True)

    def _is_held(self) -> bool:
        """A lock file that has been moved or deleted keeps nobody out."""
        try:
            return self._identity is not None and os.path.samestat(
                self._identity, self._path.stat()
            )
        except OSError:
            return False
