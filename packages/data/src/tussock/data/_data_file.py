"""What TOML and JSON files share: typed reading, and errors that lead to the line."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, Generic, TypeAlias, TypeVar, overload

from ._codec.reader import Reader
from ._errors import DataError, FileError, KeyPath, TussockError, format_keys
from ._file_kinds import wrong_kind

T = TypeVar("T")
E = TypeVar("E", bound=FileError)

OnError: TypeAlias = Callable[[E], object] | None


class DataFile(ABC, Generic[E]):
    """The base of TomlFile and JsonFile."""

    path: Path
    """The file's path."""
    data: dict[str, Any]
    """The file's content, as plain data."""

    def __init__(
        self, path: str | PathLike[str], error: type[E], expected: str, max_bytes: int
    ) -> None:
        self.path, self._error, self._expected = Path(path), error, expected
        try:
            with self.path.open("rb") as file:
                self._content = file.read(max_bytes + 1)
        except OSError as fault:
            problem = f"It cannot be read: {fault.strerror}."
            raise error(self.path, problem, "Check the path.") from fault
        if len(self._content) > max_bytes:
            raise self._refusal(f"The file may hold at most {max_bytes:,} bytes.")

    @overload
    def read(
        self,
        kind: type[T],
        *key: str | int,
        on_error: OnError[E] = None,
        ignore_unknown: bool = False,
    ) -> T: ...
    @overload
    def read(
        self, kind: Any, *key: str | int, on_error: OnError[E] = None, ignore_unknown: bool = False
    ) -> Any: ...
    def read(
        self, kind: Any, *key: str | int, on_error: OnError[E] = None, ignore_unknown: bool = False
    ) -> Any:
        """Builds a `kind` from the file, or from the value at a key, as `from_data` does.

        Each error has its line. A key that is absent counts as an empty table.
        """
        data: Any = self.data
        for part in key:
            data = data.get(part, {}) if isinstance(data, dict) else data[part]
        report = None if on_error is None else lambda fault: on_error(self.error(key, fault))
        reader = Reader(report, ignore_unknown)
        reader.allow_surrogates = True  # They matter only in data that will be written again.
        with self.at(*key):
            return reader.convert(data, kind)

    @abstractmethod
    def line_of(self, *key: str | int) -> int | None:
        """Returns the line of a key, or else of the nearest table around it."""

    def error(self, key: KeyPath, problem: object) -> E:
        """Returns the error to raise about a key. `problem` is text or an exception.

        A DataError's own keys continue from `key`.
        """
        if isinstance(problem, DataError):
            key, words = (*key, *problem.keys), (problem.problem, problem.fix)
        else:
            words = FileError.explain(problem)
        return self._error(self.path, *words, line=self.line_of(*key), place=self._place(key))

    @contextmanager
    def at(self, *key: str | int, on_error: OnError[E] = None) -> Iterator[None]:
        """Turns a ValueError, OSError or TussockError inside the block into an error about a key.

        With `on_error`, the error is passed to it, and the program goes on after the block.
        """
        try:
            yield
        except (OSError, ValueError, TussockError) as fault:
            if isinstance(fault, self._error) and fault.path == self.path:
                if on_error is None:
                    raise
                on_error(fault)
            elif on_error is None:
                raise self.error(key, fault) from fault
            else:
                on_error(self.error(key, fault))

    def _place(self, key: KeyPath) -> str:
        return format_keys(key)

    def _refusal(self, problem: str, fix: str = "", line: int | None = None) -> E:
        """Returns the error for a file that cannot be parsed, which may be of another kind."""
        if other := wrong_kind(self._content, self._expected):
            return self._error(self.path, *other)
        return self._error(self.path, problem, fix, line=line)
