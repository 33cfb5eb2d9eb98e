"""TOML files that people write."""

import re
from collections.abc import Iterator
from functools import cached_property
from os import PathLike
from typing import Any

from ._data_file import DataFile
from ._errors import FileError, KeyPath, NotATableError
from ._file_kinds import not_text
from ._syntax_advice import explain_toml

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
    """An error in a TOML file. Its message starts with `path:line`, as a compiler's does."""

    def __str__(self) -> str:
        return self._message(f"{self.path}:{self.line}" if self.line else str(self.path))


class TomlFile(DataFile[TomlError]):
    """A parsed TOML file, in UTF-8 and of at most 64 KiB. Every fault is raised as an `error`."""

    def __init__(self, path: str | PathLike[str], error: type[TomlError] = TomlError) -> None:
        super().__init__(path, error, "a TOML file", MAX_BYTES)
        self._text = self._decode()
        too_deep = error(self.path, f"It is nested too deeply: past {MAX_DEPTH}.")
        try:
            self.data = _parse(self._text)
        except RecursionError:
            raise too_deep from None
        except ValueError as fault:
            raise self._refusal(*explain_toml(self._text, fault)) from None
        if any(len(key) > MAX_DEPTH for key in _keys(self.data, ())):
            raise too_deep

    def line_of(self, *key: str | int) -> int | None:
        """Returns the line of a key, or else of the nearest table around it. Lists take an index.

        Whatever is inside an inline table or list has the line on which that starts.
        """
        while key and key not in self._lines:
            key = key[:-1]
        return self._lines[key] if key else None

    def error(self, key: KeyPath, problem: object) -> TomlError:
        """Returns the error to raise about a key. `problem` is text or an exception."""
        error = super().error(key, problem)
        if isinstance(problem, NotATableError):
            key = (*key, *problem.keys)
            if all(isinstance(part, str) and part.isidentifier() for part in key):
                error.fix = f"Write [{error.place}], with its keys below. {error.fix}".rstrip()
        return error

    def _place(self, key: KeyPath) -> str:
        steps = (f"[{part}]" if isinstance(part, int) else f".{part}" for part in key)
        return "".join(steps).removeprefix(".")

    def _decode(self) -> str:
        content = self._content
        if b"\0" in content:
            raise self._refusal(*not_text(content, self._expected))
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError as fault:
            line = fault.object.count(b"\n", 0, fault.start) + 1
            raise self._refusal(*not_text(content, self._expected), line) from None
        for number, each in enumerate(text.split("\n"), 1):
            if each.count(".") > MAX_DOTS:
                raise self._refusal(f"It has more than {MAX_DOTS} dots.", "", number)
        return text

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        lines: dict[KeyPath, int] = {}
        last_index: dict[KeyPath, int] = {}
        table: KeyPath = ()
        for line, statement in _statements(self._text):
            keys = list(_keys(_parse(statement), ()))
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


def _parse(text: str) -> dict[str, Any]:
    import tomllib  # Only a program that reads TOML pays for the import.

    return tomllib.loads(text)


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Yields each header, assignment or empty line of valid TOML, with its first line."""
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
