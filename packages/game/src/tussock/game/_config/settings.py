"""Settings: the file of the player's choices, and the game's own keys in it."""

from __future__ import annotations

import logging
import stat
from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tussock.data import DataError, to_data
from tussock.saves import SaveError, Storage
from tussock.saves.backend import SettingsFile, is_same_data, storable_copy
from tussock.values import TussockError

_GAME_KEY = "game"
WRITE_DELAY_SECONDS = 2.0
"""The game time from a change to its write. All the changes in between share that write."""

_log = logging.getLogger("tussock.game")


@dataclass
class SettingsState:
    """The settings in memory."""

    data: dict[str, Any] = field(default_factory=dict)
    written: dict[str, Any] = field(default_factory=dict)
    """The data as it was last read or written."""
    delay: float | None = None
    """The seconds until changes are written, or None if there are none."""


class Settings(MutableMapping[str, Any]):
    """A dict of the game's own settings, as plain data, that lasts from one run to the next.

    The same file holds the player's language, volumes, fullscreen and bindings.
    """

    def __init__(self, storage: Storage) -> None:
        self.problem: str | None = None
        """The latest reason that the file, or part of it, could not be read or written."""
        self._storage = storage
        self._file = SettingsFile(storage)
        self._state = SettingsState()
        self._loaded = False

    @property
    def path(self) -> Path:
        """The path of settings.json."""
        return self._file.path

    def __getitem__(self, key: str) -> Any:
        return self._own()[key]

    def __setitem__(self, key: str, value: Any) -> None:
        self._check_can_store()
        to_data({key: value}, dict)
        self._put((_GAME_KEY, key), value)

    def __delitem__(self, key: str) -> None:
        del self._own()[key]
        self._schedule_write()

    def __iter__(self) -> Iterator[str]:
        return iter(self._own())

    def __len__(self) -> int:
        return len(self._own())

    def save(self) -> None:
        """Writes any changes now, rather than shortly. Raises SaveError if that cannot be done.

        Only what this run changed is written, so what another run stored meanwhile stays.
        A value that cannot be stored raises DataError, once the others are written.
        """
        self._check_can_store()
        self._state.delay = None
        faults: list[DataError] = []
        data = storable_copy(self._state.data, self._state.written, faults)
        if not is_same_data(data, self._state.written):
            with suppress(OSError):
                if not self.path.stat().st_mode & stat.S_IWUSR:
                    raise SaveError(self.path, "It is read-only.")
            self._file.merge(self._state.written, data)
            self._state.written = data
        if faults:
            raise faults[0]

    def _load(self) -> None:
        if self._storage.name is None:
            return
        self._state.data, self._loaded = {}, True
        try:
            self._state.data = self._file.read()
        except SaveError as error:
            self._report(f"{error} The default settings are used.")
        for fault in self._file.faults:
            self._report(f"{self.path}: Ignoring a value. {fault}")
        if recovery := self._file.recovery:
            self._report(f"{self.path}: {recovery.problem} Its last good copy is used.")
        self._state.written = deepcopy(self._state.data)

    def _advance(self, dt: float) -> None:
        if self._state.delay is not None:
            self._state.delay -= dt
            if self._state.delay <= 0:
                self._flush()

    def _flush(self) -> None:
        """Writes any changes, and logs a failure. It is tried again after the next change."""
        try:
            if self._loaded:
                self.save()
        except SaveError as error:
            self._report(f"The settings were not stored. {error}")
        except DataError as error:
            self._report(f"A setting was not stored. {error}")

    def _report(self, problem: str) -> None:
        if problem != self.problem:
            _log.warning("%s", problem)
        self.problem = problem

    def _table(self, *keys: str) -> dict[str, Any]:
        """Returns the table at these keys. Anything else there counts as an empty one."""
        table = self._state.data
        for key in keys:
            table = table[key] if isinstance(table.get(key), dict) else {}
        return table

    def _put(self, keys: tuple[str, ...], value: object) -> None:
        table = self._state.data
        for key in keys[:-1]:
            if not isinstance(table.get(key), dict):
                table[key] = {}
            table = table[key]
        table[keys[-1]] = value
        self._schedule_write()

    def _schedule_write(self) -> None:
        if self._state.delay is None:
            self._state.delay = WRITE_DELAY_SECONDS

    def _own(self) -> dict[str, Any]:
        if self._storage.name is not None:
            self._check_can_store()
        return self._table(_GAME_KEY)

    def _check_can_store(self) -> None:
        if self._storage.name is None:
            raise TussockError(
                'A game needs a name to keep settings under. Pass name="My Game" to the App or '
                "Game, or put that at the top of config.toml."
            )
        if not self._loaded:
            raise TussockError(
                "The player's settings are read as the game starts, since a test gives it other "
                "ones. Use them in on_start or on_add, or later."
            )
