"""Fetches the models that a game has begun without, and tells the players how far it has got."""

import contextlib
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future

from bluffbot._base.errors import ModelError
from bluffbot._models import hub
from bluffbot._table.notices import Notices

THREAD_NAME = "bluffbot-downloads"
HOW_TO_SEE_WHY = " To see why, run: bluffbot download"  # For whoever is at the computer.
OFFLINE = (
    "The language models could not be loaded, so the bots vote by rules of thumb, and answers are "
    f"checked by their wording alone.{HOW_TO_SEE_WHY}"
)
_MEANWHILE = "Until then the bots vote by rules of thumb, and answers are checked by their wording."
# Seconds for the first card to reach the screen, before the hub's client is imported.
_HEAD_START = 0.5


class _Downloads:
    """One for the process, since a download outlasts the lobby and the game that began it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: dict[str, Future[None]] = {}
        self._progress: dict[str, hub.DownloadProgress] = {}

    def missing(self, models: Sequence[str]) -> list[str]:
        return [model for model in models if not hub.is_downloaded(model)]

    def start(self, models: Sequence[str]) -> list[Future[None]]:
        with self._lock:
            for model in models:
                if model not in self._running or self._running[model].done():
                    self._running[model] = hub.download_in_background(
                        [model], self._advance, _HEAD_START
                    )
            return [self._running[model] for model in models]

    def fetch(self, models: Sequence[str], take_over: Callable[[], None], notices: Notices) -> None:
        """Calls `take_over` on another thread, once they have all come.

        If they do not come, or it raises ModelError, the players are told to do without them.
        """
        awaited = self.start(models)

        def wait() -> None:
            with contextlib.suppress(ModelError):
                if not any([download.exception() for download in awaited]):  # noqa: C419 (waits for all)
                    take_over()
                    return
            notices.add_once(OFFLINE)

        threading.Thread(target=wait, name=THREAD_NAME, daemon=True).start()

    def note(self) -> str | None:
        """For everyone to see, while anything is on its way."""
        with self._lock:
            if all(download.done() for download in self._running.values()):
                return None
            done = sum(progress.done for progress in self._progress.values())
            total = sum(progress.total for progress in self._progress.values())
        so_far = f": {done / total:.0%} of {total / 1e9:.1f} GB" if total else ""
        return f"Downloading the language models, just once{so_far}. {_MEANWHILE}"

    def _advance(self, progress: hub.DownloadProgress) -> None:
        with self._lock:
            self._progress[progress.model] = progress


downloads = _Downloads()
