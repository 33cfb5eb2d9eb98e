"""JSON files that people write, or that their tools export."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from os import PathLike

from ._data_file import DataFile
from ._errors import FileError
from ._file_kinds import not_text, wrong_kind
from ._json_parsing import parse_json
from ._syntax_advice import explain_json

MAX_BYTES = 8 << 20
_TABLE = dict[str, object]


class JsonFile(DataFile[FileError]):
    """A parsed JSON file that holds an object. Every fault is raised as an `error`.

    `expected` says in errors what the file should be, such as "a level". A file that has none of
    `keys` is refused if it is recognised as another kind, such as a Tiled map.
    """

    def __init__(
        self,
        path: str | PathLike[str],
        error: type[FileError] = FileError,
        *,
        expected: str = "a JSON file",
        keys: Iterable[str] = (),
        max_bytes: int = MAX_BYTES,
    ) -> None:
        super().__init__(path, error, expected, max_bytes)
        content = self._content
        try:
            self.data = parse_json(content, keep_repeats=True)
        except UnicodeDecodeError:
            raise self._refusal(*not_text(content, expected)) from None
        except json.JSONDecodeError as fault:
            advice = not_text(content, expected) if "\0" in fault.doc else explain_json(fault)
            raise self._refusal(*advice) from None
        except RecursionError:
            raise self._refusal(f"It is nested too deeply to be {expected}.") from None
        except ValueError:
            raise self._refusal("A number has thousands of digits.") from None
        is_foreign = not isinstance(self.data, dict) or (keys and self.data.keys().isdisjoint(keys))
        if is_foreign and (other := wrong_kind(content, expected)):
            raise error(self.path, *other)
        self._members: dict[int, dict[str | int, tuple[int, int]]] = {}
        """By the offset of an object or a list: the offsets of each member's key and value."""
        self.read(_TABLE)

    def line_of(self, *key: str | int) -> int | None:
        """Returns the line of a key, or else of the nearest one around it. Lists take an index."""
        found, offset = None, self._skip_separators(0)
        with suppress(KeyError, RecursionError):
            for part in key:
                if offset not in self._members:
                    self._members[offset] = dict(self._scan(offset))
                found, offset = self._members[offset][part]
        return None if found is None else self._text.count("\n", 0, found) + 1

    @cached_property
    def _text(self) -> str:
        return self._content.decode(json.detect_encoding(self._content), "surrogatepass")

    def _scan(self, offset: int) -> Iterator[tuple[str | int, tuple[int, int]]]:
        text, decode = self._text, json.JSONDecoder().raw_decode
        if (bracket := text[offset]) not in "{[":
            return
        index, offset = 0, self._skip_separators(offset + 1)
        while text[offset] not in "}]":
            key, key_end = decode(text, offset) if bracket == "{" else (index, offset)
            value = self._skip_separators(key_end)
            yield key, (offset, value)
            index, offset = index + 1, self._skip_separators(decode(text, value)[1])

    def _skip_separators(self, offset: int) -> int:
        gap = re.compile(r"[\s,:]*").match(self._text, offset)
        return gap.end() if gap else offset
