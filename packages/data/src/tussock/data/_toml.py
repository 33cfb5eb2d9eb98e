"""TOML files that people write, and errors that lead them to the line."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from ._errors import FileError, TussockError
from ._file_kinds import not_text, wrong_kind
from ._syntax_advice import explain_toml

KeyPath: TypeAlias = tuple[str | int, ...]

MAX_BYTES = 1 << 16
MAX_DOTS = 256
"""On one line. The time that TOML takes to parse grows with the square of a key's parts."""
MAX_DEPTH = 32

# Strings and comments are matched only so that the brackets and newlines in them are passed over.
_TOKEN = (
    r'(?s)"""(?:\\.|[^\\])*?"{3,5}'
    r"|'''.*?'{3,5}"
    r'|"(?:\\.|[^\\"])*"'
    r"|'[^']*'"
    r"|#[^\n]*|[\[\]{}\n]"
)


class TomlError(FileError):
    """A fault in a TOML file. `line` is None, and `place` is empty, if it has none."""

    def __str__(self) -> str:
        return self._told_at(f"{self.path}:{self.line}" if self.line else str(self.path))


class TomlFile:
    """Reads a UTF-8 file of at most 64 KB into `data`. Every fault is raised as an `error`."""

    def __init__(self, path: str | PathLike[str], error: type[TomlError] = TomlError) -> None:
        self.path, self._error = Path(path), error
        content = self._read()
        self._text = self._decode(content)
        too_deep = error(self.path, f"It is nested too deeply: past {MAX_DEPTH}.")
        try:
            self.data: dict[str, Any] = tomllib.loads(self._text)
        except RecursionError:
            raise too_deep from None
        except ValueError as fault:
            raise self._refusal(content, *explain_toml(self._text, fault)) from None
        if any(len(key) > MAX_DEPTH for key in _keys(self.data, ())):
            raise too_deep

    def line_of(self, *key: str | int) -> int | None:
        """Where a key is first written, or else the nearest table around it. Lists take an index.

        Whatever is inside an inline table or list has the line on which that starts.
        """
        while key and key not in self._lines:
            key = key[:-1]
        return self._lines[key] if key else None

    def error(self, key: KeyPath, problem: object) -> TomlError:
        """The error to raise about this key."""
        steps = (f"[{part}]" if isinstance(part, int) else f".{part}" for part in key)
        line, place = self.line_of(*key), "".join(steps).removeprefix(".")
        return self._error(self.path, *FileError.explain(problem), line=line, place=place)

    @contextmanager
    def at(self, *key: str | int) -> Iterator[None]:
        """Blames this key for a ValueError, OSError or TussockError raised inside."""
        try:
            yield
        except (OSError, ValueError, TussockError) as fault:
            if isinstance(fault, TomlError) and fault.path == self.path:
                raise
            raise self.error(key, fault) from fault

    def _read(self) -> bytes:
        try:
            with self.path.open("rb") as file:
                content = file.read(MAX_BYTES + 1)
        except OSError as fault:
            problem = f"It cannot be read: {fault.strerror}."
            raise self._error(self.path, problem, "Check the path.") from fault
        if len(content) > MAX_BYTES:
            raise self._refusal(content, f"The file may hold at most {MAX_BYTES:,} bytes.")
        return content

    def _decode(self, content: bytes) -> str:
        if b"\0" in content:
            raise self._refusal(content, *not_text(content, "a TOML file"))
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError as fault:
            line = fault.object.count(b"\n", 0, fault.start) + 1
            raise self._refusal(content, *not_text(content, "a TOML file"), line) from None
        for number, each in enumerate(text.split("\n"), 1):
            if each.count(".") > MAX_DOTS:
                raise self._refusal(content, f"It has more than {MAX_DOTS} dots.", "", number)
        return text

    def _refusal(
        self, content: bytes, problem: str, fix: str = "", line: int | None = None
    ) -> TomlError:
        """The error for a file that cannot be parsed. That it is of another kind comes first."""
        if other := wrong_kind(content, "a TOML file"):
            return self._error(self.path, *other)
        return self._error(self.path, problem, fix, line=line)

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        lines: dict[KeyPath, int] = {}
        last_index: dict[KeyPath, int] = {}
        table: KeyPath = ()
        for line, statement in _statements(self._text):
            keys = list(_keys(tomllib.loads(statement), ()))
            if not statement.startswith("["):
                keys = [(*table, *key) for key in keys]
            else:
                names = [part for part in keys[-1] if isinstance(part, str)]
                table = ()
                for depth, name in enumerate(names, 1):
                    table = (*table, name)
                    if depth == len(names) and statement.startswith("[["):
                        last_index[table] = last_index.get(table, -1) + 1
                    if table in last_index:
                        table = (*table, last_index[table])
                keys = [table[: end + 1] for end in range(len(table))]
            for key in keys:
                lines.setdefault(key, line)
        return lines


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Each header, assignment or empty line of valid TOML, and the line that it starts on."""
    text += "\n"
    start, line, depth = 0, 1, 0
    for token in re.finditer(_TOKEN, text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if token[0] == "\n" and not depth:
            statement, start = text[start : token.end()], token.end()
            yield line, statement.lstrip()
            line += statement.count("\n")


def _keys(value: object, above: KeyPath) -> Iterator[KeyPath]:
    if isinstance(value, dict | list):
        for name, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*above, name)
            yield from _keys(each, (*above, name))
