"""Replaces files so that a failure never leaves one half written."""

import os
import shutil
import uuid
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from tussock.values import TussockError


def write_files(contents: Mapping[Path, bytes]) -> list[Path]:
    """Returns those that changed. None is replaced until all are safely on the disk."""
    staged: dict[Path, tuple[Path, Path]] = {}
    path = Path()
    try:
        for path, data in contents.items():
            target = Path(os.path.realpath(path))
            if target.exists() and target.read_bytes() == data:
                continue
            target.parent.mkdir(parents=True, exist_ok=True)
            draft = target.with_name(f".{target.name}.{uuid.uuid4().hex}")
            staged[path] = draft, target
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
        for path in staged:
            draft, target = staged[path]
            draft.replace(target)
    except OSError as error:
        raise TussockError(f"{path} cannot be written: {error.strerror}.") from None
    finally:
        for draft, _ in staged.values():
            with suppress(OSError):
                draft.unlink()
    return list(staged)
