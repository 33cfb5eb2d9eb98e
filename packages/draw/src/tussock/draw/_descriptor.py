"""Reading the JSON files that say what is where in an image."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from tussock.values import FileError, TussockError, UnknownNameError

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
def blaming(kind: type[FileError], what: str, path: Path, place: str) -> Iterator[None]:
    """Turns what goes wrong within into an error that names the file and the place."""
    try:
        yield
    except RecursionError:
        raise kind(path, f"It is nested too deeply to be {what}.", place=place) from None
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise kind(path, "The file is empty.") from None
        raise kind(path, f"This is not plain JSON. {error}", line=error.lineno) from None
    except (OSError, ValueError, TussockError) as error:
        line = _line_of(path, place) if place else None
        raise kind(path, *FileError.explain(error), line=line, place=place) from error


def _line_of(path: Path, place: str) -> int | None:
    """Where a place such as `meta.frameTags[2]` is written, or else the nearest around it."""
    line, rest = None, f".{place}"
    with suppress(OSError, ValueError, RecursionError):
        raw, decode = path.read_bytes(), json.JSONDecoder().raw_decode
        text = raw.decode(json.detect_encoding(raw))

        def past_gap(at: int) -> int:
            gap = re.compile(r"[\s,:]*").match(text, at)
            return gap.end() if gap else at

        at = past_gap(0)
        while rest and text[at : at + 1] in ("{", "["):
            named, at, index = text[at] == "{", past_gap(at + 1), 0
            while True:  # At the closing bracket, decoding raises.
                start, (key, end) = at, decode(text, at) if named else (index, at)
                at = past_gap(end)
                steps = f".{key}", f"[{key!r}]", f"[{index}]"
                if found := [s for s in steps if f"{rest}.".startswith((f"{s}.", f"{s}["))]:
                    line, rest = text.count("\n", 0, start) + 1, rest.removeprefix(found[0])
                    break
                at, index = past_gap(decode(text, at)[1]), index + 1
    return line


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
