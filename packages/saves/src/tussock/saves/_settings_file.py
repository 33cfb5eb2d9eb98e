"""The settings' file, in which a bad value costs only itself and two writers lose nothing."""

from __future__ import annotations

from itertools import takewhile
from pathlib import Path
from typing import Any

from tussock.data import DataError, to_data

from ._envelope import Envelope, unpack
from ._errors import SaveDamagedError
from ._file import SaveFile
from ._storage import Storage

_VERSION = 1
_MAX_ATTEMPTS = 50
_MAX_FAULTS = 32


class SettingsFile(SaveFile[dict[str, Any]]):
    """The `settings.json` of a game's storage, which leaves out bad values when it is read."""

    _in_storage = True

    def __init__(self, storage: Storage) -> None:
        super().__init__(lambda: storage.settings / "settings.json", dict, version=_VERSION)
        self.faults: list[DataError] = []
        """The values that the latest read left out."""

    def merge(self, before: dict[str, Any], after: dict[str, Any]) -> None:
        """Writes the changes from `before` to `after` over whatever the file holds by now."""
        for attempts_left in reversed(range(_MAX_ATTEMPTS)):
            try:
                there = self.read(before)
            except SaveDamagedError:
                there = before  # The write keeps the damaged file aside.
            if self._write(_merged(before, after, there), only_over_seen=bool(attempts_left)):
                return

    def _unpack(self, path: Path, content: bytes) -> Envelope:
        envelope, self.faults = unpack(path, content, lenient=True), []
        if not isinstance(envelope.data, dict):
            return envelope
        try:
            return envelope._replace(data=storable_copy(envelope.data, {}, self.faults))
        except DataError as error:
            self.faults = []
            raise SaveDamagedError(path, f"Its data does not fit. {error}") from error


def storable_copy(table: dict[str, Any], fallback: Any, faults: list[DataError]) -> dict[str, Any]:
    """Returns a copy of a table, with `fallback`'s value for each that no file can hold.

    Each is added to `faults`. Raises DataError if there are too many, or the table is too large.
    """
    while True:
        try:
            copy: dict[str, Any] = to_data(table, dict)
        except DataError as error:
            # A list goes whole, as its other items would move.
            keys = list(takewhile(lambda key: isinstance(key, str), error.keys))
            if not keys or len(faults) >= _MAX_FAULTS:
                raise
            faults.append(error.with_traceback(None))
            table = _reverted(table, fallback, keys)
        else:
            return copy


def _reverted(table: dict[str, Any], fallback: Any, keys: list[Any]) -> dict[str, Any]:
    key, *rest = keys
    copy, fallback = dict(table), fallback if isinstance(fallback, dict) else {}
    if rest:
        copy[key] = _reverted(table[key], fallback.get(key), rest)
    elif key in fallback and fallback[key] is not table[key]:
        copy[key] = fallback[key]
    else:
        del copy[key]
    return copy


def is_same_data(one: object, other: object) -> bool:
    """Whether two pieces of plain data are the same. Unlike `==`, it tells 1 from True."""
    return repr(one) == repr(other)


def _merged(before: Any, after: Any, there: Any) -> Any:
    """Returns `there`, with the changes that lead from `before` to `after`."""
    if not all(isinstance(each, dict) for each in (before, after, there)):
        return after
    merged = {key: each for key, each in there.items() if key in after or key not in before}
    for key, each in after.items():
        if key not in before or not is_same_data(before[key], each):
            merged[key] = _merged(before.get(key, {}), each, there.get(key))
    return merged
