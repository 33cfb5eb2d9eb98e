"""Reads tweens, and their sequences and groups, from a TOML file."""

from os import PathLike
from typing import Any, Required, TypedDict

from tussock.data import TomlFile, check_version

from .interpolation import is_number
from .sequence import AnyTween, TweenGroup, TweenSequence
from .tween import Repeat, Tween, TweenTable

_VERSION = 1
MAX_NESTING = 20


class _SequenceTable(TypedDict, total=False):
    steps: Required[list[Any]]
    repeat: Repeat


def load_tweens(path: str | PathLike[str]) -> dict[str, Any]:
    """Reads a TOML file's tweens, by name. A Tween is a table, as `Tween.from_data` takes it.

    A list, or a table of `steps` and `repeat`, is a TweenSequence. A table of tweens is a group.
    """
    file = TomlFile(path)
    with file.at():
        check_version(file.data, _VERSION)
    return {name: _read(file, each, name) for name, each in file.data.items() if name != "version"}


def _read(file: TomlFile, value: Any, *key: Any) -> AnyTween:
    with file.at(*key):
        if len(key) > MAX_NESTING:
            raise ValueError(f"Tweens are nested at most {MAX_NESTING} deep.")
    if isinstance(value, list):
        return _read_sequence(file, value, 1, key)
    if isinstance(value, dict) and "steps" in value:
        table = file.read(_SequenceTable, *key)
        return _read_sequence(file, value["steps"], table.get("repeat", 1), (*key, "steps"))
    if isinstance(value, dict) and value and all(map(_is_tween, value.values())):
        tweens: dict[str, Any] = {name: _read(file, value[name], *key, name) for name in value}
        return _made(file, key, TweenGroup, **tweens)
    fields = file.read(TweenTable, *key)
    with file.at(*key, "to"):  # Each key is right by now, but the two ends may not match.
        return Tween(**fields)


def _read_sequence(file: TomlFile, items: list[Any], repeat: Any, key: tuple[Any, ...]) -> AnyTween:
    steps = [s if is_number(s) else _read(file, s, *key, at) for at, s in enumerate(items)]
    return _made(file, key, TweenSequence, *steps, repeat=repeat)


def _is_tween(value: object) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(map(_is_tween, value)))


def _made(file: TomlFile, key: tuple[Any, ...], kind: Any, /, *args: Any, **named: Any) -> AnyTween:
    with file.at(*key):
        try:
            tween: AnyTween = kind(*args, **named)
        except TypeError as error:
            raise ValueError(str(error)) from None
    return tween
