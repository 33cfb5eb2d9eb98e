"""Reading the JSON files that say what is where in an image."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tussock.values import TussockError, UnknownNameError

from ._image import Image, ImageSource

_VERSION = 1


def read_descriptor(path: Path, most_bytes: int, what: str) -> dict[str, Any]:
    with path.open("rb") as file:
        raw = file.read(most_bytes + 1)
    if len(raw) > most_bytes:
        raise ValueError(f"{what} file holds at most {most_bytes:,} bytes.")
    data = as_object(json.loads(raw, object_pairs_hook=_once_each))
    if data.get("version", _VERSION) != _VERSION:
        raise ValueError(f"This reads version {_VERSION}, not {data['version']!r}.")
    return data


def image_beside(path: Path, name: object, source: ImageSource | None) -> Image:
    """The image that the file at `path` names."""
    if not isinstance(name, str):
        raise ValueError("Give the name of an image file.")
    where = (path.parent / name.replace("\\", "/")).absolute()
    return source.image(where) if source else Image.load(where)


@contextmanager
def blaming(kind: type[TussockError], what: str, path: Path, place: str) -> Iterator[None]:
    """Turns what goes wrong within into an error that names the file and the place."""
    where = f"{path}: {place}" if place else str(path)
    try:
        yield
    except RecursionError:
        raise kind(f"{where}: It is nested too deeply to be {what}.") from None
    except json.JSONDecodeError as error:
        problem = f"This is not plain JSON. {error}" if error.doc.strip() else "The file is empty."
        raise kind(f"{where}: {problem}") from None
    except (OSError, ValueError, TussockError) as error:
        raise kind(f"{where}: {error}") from error


def as_object(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"This must be an object in braces, not {value!r:.60}.")
    return value


def check_keys(entry: dict[str, Any], *known: str) -> None:
    for key in entry:
        if key not in known:
            raise UnknownNameError("key", key, known)


def whole(entry: dict[str, Any], key: str, default: int | None = None, *, least: int = 0) -> int:
    value = entry.get(key, default)
    if type(value) is not int or not least <= value < 1 << 31:
        given = f", not {value!r:.60}" if key in entry else ""
        raise ValueError(f'"{key}" must be a whole number from {least} up{given}.')
    return value


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise ValueError(f"{name!r} is given twice.")
        found[name] = value
    return found
