"""Brings the data of an older save up to the game's version."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from ._errors import SaveError, SaveTooNewError

Migrations: TypeAlias = Mapping[int, Callable[[Any], Any]]


def check_migrations(migrations: Migrations, version: int) -> None:
    """Raises ValueError for a version that is not one, or a migration that could never run."""
    if type(version) is not int or version < 1:
        raise ValueError(f"A save's version is a whole number from 1 up, not {version!r}.")
    for start in migrations:
        if start not in range(1, version):
            raise ValueError(
                f"The migration from version {start!r} would never run, as the save's version "
                f"is {version}. Key each one by the version that it upgrades from."
            )


def migrate(path: Path, data: Any, version: int, current: int, migrations: Migrations) -> Any:
    """Returns the data of a save of `version` as the `current` one has it. Raises SaveError."""
    if version > current:
        raise SaveTooNewError(
            path,
            f"It is version {version}, and this game knows only up to {current}. "
            "Update the game to open it.",
        )
    for start in range(version, current):
        step = f"migration from version {start} to {start + 1}"
        if start not in migrations:
            raise SaveError(path, f"The game has no {step}.")
        try:
            data = migrations[start](data)
        except Exception as error:
            raise SaveError(path, f"The {step} failed: {error!r}.") from error
        if data is None:
            raise SaveError(path, f"The {step} returned None. It must return the data.")
    return data
