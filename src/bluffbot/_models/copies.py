"""Keeps the 8-bit copy of a model beside its download. An interruption leaves no half copy."""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from bluffbot._base.errors import ModelError

# Part of the folder's name, so that no release reads or overwrites another's conversion.
VERSION = 2
_SIZES_FILE = "sizes.json"


def fingerprint(source: Path) -> str:
    """Changes with the model, and not when it is copied: a hash of slices of each file."""
    digest = hashlib.sha256()
    for pattern in ("config.json", "tokenizer.json", "model*.safetensors", "pytorch_model*.bin"):
        for path in sorted(source.glob(pattern)):
            size = path.stat().st_size
            with path.open("rb") as file:
                for start in range(0, size, max(size // 512, 4096)):
                    file.seek(start)
                    digest.update(file.read(4096))
    return digest.hexdigest()[:16]


def kept_copy(model: str, source: Path, convert: Callable[[Path], None], variant: str = "") -> Path:
    """The copy's folder. If it is missing or damaged, `convert` fills a new one.

    Each `variant` of a model has a copy of its own.
    """
    from huggingface_hub import constants

    home = Path(constants.HF_ASSETS_CACHE) / "bluffbot"
    name = re.sub(r"[^\w.-]", "_", Path(model).name)
    target = home / f"{name}-{fingerprint(source)}{variant}-v{VERSION}"
    if _is_whole(target):
        return target
    draft = target.with_name(f"{target.name}.draft")
    try:
        home.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            if not _is_whole(target):  # Another process may have made it while we waited.
                for leftover in (draft, target):
                    shutil.rmtree(leftover, ignore_errors=True)
                try:
                    draft.mkdir()
                    convert(draft)
                    _seal(draft)
                    draft.rename(target)
                finally:
                    shutil.rmtree(draft, ignore_errors=True)
    except OSError as error:
        raise ModelError(
            f"Cannot write the 8-bit copy of {model} in {home}: {error.strerror or error}. "
            "Free some space, or set HF_HOME to another folder."
        ) from error
    return target


def _seal(draft: Path) -> None:
    sizes = {}
    for path in list(draft.iterdir()):
        with path.open("ab") as written:
            os.fsync(written.fileno())
        sizes[path.name] = path.stat().st_size
    (draft / _SIZES_FILE).write_text(json.dumps(sizes), encoding="utf-8")


def _is_whole(folder: Path) -> bool:
    try:
        sizes = json.loads((folder / _SIZES_FILE).read_bytes())
        return all((folder / name).stat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError, AttributeError):
        return False
