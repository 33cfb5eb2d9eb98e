"""The save format: a JSON object that says what it is, around the game's data."""

from __future__ import annotations

import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from tussock.data import DataError
from tussock.data.backend import MAX_BITS, MAX_BYTES, MAX_VALUES, has_more_values, parse_json

from ._errors import SaveDamagedError, SaveError, SaveTooNewError

_FORMAT = "tussock-save"
_FORMAT_VERSION = 1
# Nobody edits a larger file by hand, and indenting is what makes json slow.
MAX_INDENTED = 100_000
_ENVELOPE_VALUES = 16


class Envelope(NamedTuple):
    version: int
    saved_at: datetime | None
    data: Any
    slot: str | None
    """The name of the slot, where the file's name does not spell it."""


def pack(version: int, data: Any, slot: str | None = None) -> bytes:
    envelope = {
        "format": _FORMAT,
        "format_version": _FORMAT_VERSION,
        "version": version,
        "saved_at": datetime.now(UTC).isoformat(),
        **({} if slot is None else {"slot": slot}),
        "data": data,
    }
    text = json.dumps(envelope, ensure_ascii=False, separators=(",", ":"))
    if len(text) <= MAX_INDENTED:
        text = json.dumps(envelope, ensure_ascii=False, indent=2)
    content = f"{text}\n".encode()
    if len(content) > MAX_BYTES:
        raise DataError(f"The save would be larger than {MAX_BYTES >> 20} MB.")
    return content


def load(path: Path) -> bytes | None:
    """Returns a file's content, or None if there is no such file."""
    try:
        with path.open("rb") as file:
            if file.seek(0, 2) > MAX_BYTES:
                raise SaveError(path, f"No save is over {MAX_BYTES >> 20} MB. Move this file away.")
            file.seek(0)
            return file.read()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise SaveError(path, f"It cannot be read now: {error.strerror or error}.") from error


def is_save(content: bytes) -> bool:
    """Whether a file says that it is a save. It may still be damaged."""
    return _FORMAT.encode() in content.replace(b"\0", b"")


def unpack(path: Path, content: bytes, *, lenient: bool = False) -> Envelope:
    """Parses a save. Raises SaveDamagedError or SaveTooNewError.

    With `lenient`, a repeated key has its last value, and a number of too many digits is infinity.
    """
    if not content:
        raise SaveDamagedError(path, "It is empty.")
    if has_more_values(content, MAX_VALUES + _ENVELOPE_VALUES):
        raise SaveDamagedError(path, f"It has more than {MAX_VALUES:,} values.")
    try:
        if lenient:
            envelope = json.loads(
                content, parse_int=lambda n: (float if n[MAX_BITS // 3 :] else int)(n)
            )
        else:
            envelope = parse_json(content)
    except RecursionError:
        raise SaveDamagedError(path, "It is nested too deeply.") from None
    except ValueError as error:
        line = getattr(error, "lineno", None)
        raise SaveDamagedError(path, f"It is not valid JSON: {error}.", line=line) from None
    if not isinstance(envelope, dict) or envelope.get("format") != _FORMAT:
        raise SaveDamagedError(path, f'It is not a save: it lacks "format": "{_FORMAT}".')
    if _version(path, envelope, "format_version") > _FORMAT_VERSION:
        raise SaveTooNewError(path, "It is in a newer format. Update the game to open it.")
    if "data" not in envelope:
        raise SaveDamagedError(path, 'It has no "data".')
    try:
        saved_at = datetime.fromisoformat(envelope["saved_at"]).astimezone(UTC)
    except (KeyError, TypeError, ValueError, OverflowError, OSError):
        saved_at = None  # The time is only a label: no reason to give up the data.
    slot = envelope["slot"] if isinstance(envelope.get("slot"), str) else None
    return Envelope(_version(path, envelope, "version"), saved_at, envelope["data"], slot)


def _version(path: Path, envelope: dict[str, Any], key: str) -> int:
    version: Any = envelope.get(key)
    if type(version) not in (int, float) or not (version >= 1 and version % 1 == 0):
        raise SaveDamagedError(path, f'Its "{key}" is not a whole number from 1 up.')
    return int(version)
