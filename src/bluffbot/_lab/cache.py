"""Model replies in SQLite, keyed by all that determines them."""

import contextlib
import hashlib
import json
import sqlite3
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bluffbot._base.errors import BluffbotError
from bluffbot._base.locks import WriteLock
from bluffbot._base.storage import cache_folder, require_version, writing

VERSION = 1
_APPLICATION_ID = int.from_bytes(b"Bluf", "big")
_WAIT_FOR_OTHER_RUNS_SECONDS = 60


def fingerprint(content: object) -> str:
    """The same for equal JSON values."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


class ReplyCache:
    """Threads and processes may share it. The file is made on first use."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or cache_folder() / "replies.sqlite"
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.Lock()

    def get(self, key: str) -> Any:
        """None if there is no such reply."""
        with self._open() as database:
            row = database.execute("SELECT reply FROM replies WHERE key = ?", (key,)).fetchone()
            return json.loads(row[0]) if row else None

    def keep(self, key: str, reply: object) -> Any:
        """Returns what is stored. If another run got there first, both go on with its reply."""
        with self._open() as database:
            database.execute(
                "INSERT OR IGNORE INTO replies VALUES (?, ?)", (key, json.dumps(reply))
            )
        return self.get(key)

    def close(self) -> None:
        with self._lock:
            if self._connection is not None:
                self._connection.close()
                self._connection = None

    @contextlib.contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                self._connection = self._connection or self._connect()
                yield self._connection
            except sqlite3.OperationalError as error:
                raise BluffbotError(
                    f"Cannot use the cache {self.path}: {error}. Free some space, or choose "
                    "another file with --cache."
                ) from error
            except (sqlite3.DatabaseError, json.JSONDecodeError) as error:
                raise BluffbotError(
                    f"{self.path} is damaged, or is not a cache of replies. Delete it, or choose "
                    "another file with --cache."
                ) from error

    def _connect(self) -> sqlite3.Connection:
        # SQLite does not wait its turn to change the journal mode, so two new runs take turns here.
        with writing(self.path), WriteLock(self.path).in_turn():
            database = sqlite3.connect(
                self.path,
                timeout=_WAIT_FOR_OTHER_RUNS_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
            try:
                self._prepare(database)
            except BaseException:
                database.close()
                raise
        return database

    def _prepare(self, database: sqlite3.Connection) -> None:
        def ask(query: str) -> Any:
            return database.execute(query).fetchone()[0]

        if not ask("SELECT count(*) FROM sqlite_master"):
            database.executescript(
                f"BEGIN; PRAGMA application_id = {_APPLICATION_ID};"
                f"PRAGMA user_version = {VERSION};"
                "CREATE TABLE replies (key TEXT PRIMARY KEY, reply TEXT NOT NULL); COMMIT;"
            )
        if ask("PRAGMA application_id") != _APPLICATION_ID:
            raise sqlite3.DatabaseError("another program's database")
        require_version(self.path, ask("PRAGMA user_version"), VERSION)
        # A write-ahead log keeps every finished reply through a kill, with no wait for the disk.
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
