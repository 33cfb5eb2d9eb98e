"""Reading the JSON files that say what is where in an image."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeAlias

from tussock.data.backend import explain_json, not_text, portable_path, whole_to_int, wrong_kind
from tussock.values import FileError, TussockError, UnknownNameError

from ._image import Image, ImageSource

Place: TypeAlias = Callable[[str], AbstractContextManager[None]]
"""Errors raised within it name this part of the file."""

_VERSION = 1


class RepeatedKeys(dict[str, Any]):
    """A JSON object that has some key more than once. `pairs` has all that the file gives."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def read_descriptor(
    path: Path, error: type[FileError], what: str, max_bytes: int, keys: tuple[str, ...]
) -> dict[str, Any]:
    """Returns the file's JSON object, with whole floats as ints. `what` is a phrase: "a sheet".

    A file that has none of `keys` is refused by name if it is of a known kind.
    """
    try:
        with path.open("rb") as file:
            raw = file.read(max_bytes + 1)
    except OSError as fault:
        raise error(path, f"It cannot be read: {fault.strerror}.", "Check the path.") from fault

    def refusal(problem: str, fix: str = "", line: int | None = None) -> FileError:
        other = wrong_kind(raw, what)
        return error(path, *other) if other else error(path, problem, fix, line=line)

    if len(raw) > max_bytes:
        raise refusal(f"The file of {what} holds at most {max_bytes:,} bytes.")
    try:
        data = json.loads(
            raw, object_pairs_hook=_object, parse_float=lambda text: whole_to_int(float(text))
        )
    except UnicodeDecodeError:
        raise refusal(*not_text(raw, what)) from None
    except json.JSONDecodeError as fault:
        raise refusal(*not_text(raw, what) if "\0" in fault.doc else explain_json(fault)) from None
    except RecursionError:
        raise refusal(f"It is nested too deeply to be {what}.") from None
    except ValueError:
        raise refusal("A number has thousands of digits.") from None
    is_foreign = not isinstance(data, dict) or data.keys().isdisjoint(keys)
    if is_foreign and (other := wrong_kind(raw, what)):
        raise error(path, *other)
    with blaming(error, what, path, ""):
        return as_object(data)


def check_version(data: dict[str, Any]) -> None:
    if data.get("version", _VERSION) != _VERSION:
        raise ValueError(f"This reads version {_VERSION}, not {data['version']!r:.60}.")


def image_beside(path: Path, name: object, source: ImageSource | None) -> Image:
    """The image that the file at `path` names."""
    if not isinstance(name, str):
        raise ValueError("Give the name of an image file.")
    where = (path.parent / portable_path(name)).absolute()
    return source.image(where) if source else Image.load(where)


@contextmanager
def blaming(kind: type[FileError], what: str, path: Path, place: str) -> Iterator[None]:
    """Turns what goes wrong within into an error that names the file and the place."""
    try:
        yield
    except RecursionError:
        raise kind(path, f"It is nested too deeply to be {what}.", place=place) from None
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
    for key, each in value.pairs if isinstance(value, RepeatedKeys) else ():
        if each != value[key]:
            raise ValueError(f"{key!r} is given twice. Remove one of the two.")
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


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    return found if len(found) == len(pairs) else RepeatedKeys(pairs)
