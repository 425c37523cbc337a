"""The log is the game: versioned JSON Lines, appended at each move."""

import codecs
import itertools
import json
import os
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self, TypeVar

from bluffbot._base.errors import BluffbotError
from bluffbot._base.locks import WriteLock
from bluffbot._base.storage import require_version, writing
from bluffbot._table.entries import FORMAT, VERSION, Entry, parse_entry, parse_header
from bluffbot._table.setup import Setup

T = TypeVar("T")

_OPENING = f'{{"format": "{FORMAT}"'.encode()


@dataclass(frozen=True)
class SavedGame:
    path: Path
    setup: Setup
    entries: tuple[Entry, ...]
    size: int  # In bytes, up to the end of the last whole move.
    content: bytes = field(default=b"", repr=False)  # The whole file, as it was read.


def read_log(path: Path) -> SavedGame:
    """A torn last line loses that move and nothing else."""
    try:
        on_disk = path.read_bytes()
    except OSError as error:
        raise BluffbotError(f"Cannot read {path}: {error.strerror or error}.") from error
    if _is_stub(on_disk):
        raise BluffbotError(
            f"{path} is not a saved bluffbot game: no move reached it. A new game can use its name."
        )
    content = on_disk.rstrip()
    whole, _, last = content.rpartition(b"\n")
    if _fields(last) is None:
        content = whole.rstrip()
    lines = content.removeprefix(codecs.BOM_UTF8).split(b"\n")
    header = _fields(lines[0])
    if header is None or header.get("format") != FORMAT:
        raise BluffbotError(f"{path} is not a saved bluffbot game.")
    require_version(path, header.get("version"), VERSION)
    entries = tuple(
        _parsed(parse_entry, line, f"{path}, line {number}")
        for number, line in enumerate(lines[1:], start=2)
        if line.strip()
    )
    setup = _parsed(parse_header, lines[0], f"{path}, line 1")
    return SavedGame(path, setup, entries, len(content), on_disk)


def is_taken(path: Path) -> bool:
    """Whether a new game's log must not go here. A log that never got a first line is no loss."""
    try:
        if not path.is_file():
            return path.exists()
        with path.open("rb") as file:
            return not _is_stub(file.read(1_000_000))
    except OSError:
        return os.path.lexists(path)


def _is_stub(content: bytes) -> bool:
    """What a full disk or a kill can leave of a first line."""
    starts_as_a_log = _OPENING.startswith(content[: len(_OPENING)])
    return starts_as_a_log and b"\n" not in content and _fields(content) is None


def _fields(line: bytes) -> dict[str, Any] | None:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return fields if isinstance(fields, dict) else None


def _parsed(parse: Callable[[dict[str, Any]], T], line: bytes, place: str) -> T:
    try:
        return parse(_fields(line) or {})
    except (ValueError, BluffbotError) as error:
        raise BluffbotError(
            f"{place} is damaged, so the game cannot be read. The file was left untouched."
        ) from error


class LogWriter:
    """Keeps a game's whole log in memory, and brings the file up to date at each move.

    So it can make good what a full disk refused, or a file that was moved away. It writes only to
    a file that holds the start of this game. If anything else is there, it takes a new name.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = WriteLock(path)
        self._writing = threading.Lock()
        self._content = b""
        self._synced = 0  # How much of it is known to be on the disk.
        self._torn: bytes | None = None  # The file of a resumed game, until its end is mended.
        self._is_behind = self._is_closed = False

    @classmethod
    def new(cls, path: Path) -> Self:
        log = cls(path)
        if not is_taken(path):
            log._claim()
        if is_taken(path):  # Asked again, since a game may have begun and ended meanwhile.
            log.close()
            raise BluffbotError(f"{path} already exists. Add --resume, or choose another name.")
        return log

    @classmethod
    def resume(cls, saved: SavedGame) -> Self:
        log = cls(saved.path)
        log._claim()
        if read_log(saved.path).content != saved.content:
            log.close()
            raise BluffbotError(f"{saved.path} has just changed. Run the same command again.")
        log._content = saved.content[: saved.size] + b"\n"
        log._synced, log._torn = saved.size, saved.content
        return log

    def _claim(self) -> None:
        try:
            is_ours = self._lock.take()
        except BluffbotError:
            return  # A game goes on where it cannot be saved. Its first move will say so.
        if not is_ours:
            raise BluffbotError(
                f"{self.path} is being played in another window. Close that one first."
            )

    @property
    def is_behind(self) -> bool:
        """Whether the disk has refused moves that are still owed to it."""
        with self._writing:
            return self._is_behind

    def append(self, line: str) -> str | None:
        """Returns what the players should be told, if anything."""
        with self._writing:
            self._content += line.encode() + b"\n"
            return self._catch_up()

    def close(self) -> None:
        """Makes a last try at what is owed."""
        with self._writing:
            was_open, self._is_closed = not self._is_closed, True
            if self._is_behind or (was_open and self._content and not self._is_in_place()):
                self._catch_up()
            self._lock.release()

    def _is_in_place(self) -> bool:
        try:
            return self.path.read_bytes() in (self._content, self._torn)
        except OSError:
            return False

    def _catch_up(self) -> str | None:
        was_behind, self._is_behind = self._is_behind, True
        named = self.path
        try:
            notice = self._write()
        except BluffbotError as error:
            goes_on = "The game goes on, and is saved as soon as it can be."
            return None if was_behind else f"{error} {goes_on}"
        finally:
            if self._is_closed:  # A bot's move can arrive late.
                self._lock.release()
        self._is_behind = False
        if self.path != named:
            return f"{named} is now another's file, so this game is saved in {self.path} instead."
        return notice

    def _write(self) -> str | None:
        was_moved = self._synced and not os.path.lexists(self.path)
        for number in itertools.count(2):
            with writing(self.path):
                if self._lock.take() and self._extend_file():
                    break
            self._lock.release()
            stem = self.path.stem.removesuffix(f"-{number - 1}")
            self.path = self.path.with_stem(f"{stem}-{number}")
            self._lock, self._synced, self._torn = WriteLock(self.path), 0, None
        if was_moved:
            return f"{self.path} was moved or deleted, so the whole game is saved there again."
        return None

    def _extend_file(self) -> bool:
        """False, with nothing written, if the file holds something other than this game."""
        flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)
        with os.fdopen(os.open(self.path, flags, 0o666), "r+b") as file:
            found = file.read(len(self._content) + len(self._torn or b"") + 1)
            if found == self._torn or _is_stub(found):
                found = found[: self._synced] if found == self._torn else b""
                file.truncate(len(found))
            elif not self._content.startswith(found):
                return False
            # Bytes whose sync failed can be read back, yet may never reach the disk.
            start = min(len(found), self._synced)
            file.seek(start)
            file.write(self._content[start:])
            file.flush()
            os.fsync(file.fileno())
        self._synced, self._torn = len(self._content), None
        return True
