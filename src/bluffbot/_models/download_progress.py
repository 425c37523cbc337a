"""How far a download has come, and a bar that shows it."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from rich.progress import DownloadColumn

from bluffbot._base.console import progress_bar


@dataclass(frozen=True)
class DownloadProgress:
    """Bytes of one model's files. `total` is 0 if the hub gives no sizes."""

    model: str
    done: int
    total: int


OnProgress = Callable[[DownloadProgress], None]


@contextlib.contextmanager
def shown_on_stderr(model: str) -> Iterator[OnProgress]:
    bar = progress_bar(DownloadColumn())

    def show(progress: DownloadProgress) -> None:
        if not bar.task_ids:
            size = f"{progress.total / 1e6:,.0f} MB"
            bar.console.print(f"Downloading {model} ({size}), just once.", soft_wrap=True)
            bar.add_task(model, total=progress.total or None)
            stack.enter_context(bar)
        bar.update(bar.task_ids[0], completed=progress.done)

    with contextlib.ExitStack() as stack:
        yield show


def meter(advance: Callable[[float], None]) -> Any:
    """A tqdm class that draws nothing and passes on the count of bytes."""
    from huggingface_hub.utils.tqdm import tqdm

    class Meter(tqdm):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options | {"disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            advance(n or 0)

        # Without these two, the hub counts bytes on the wire in a second meter.
        def update_transfer(self, n: float | None = 1) -> None:
            pass

        def set_transfer_postfix_str(self, *arguments: Any, **options: Any) -> None:
            pass

    return Meter
