"""A shader's WGSL, where it was written, and the error that points there."""

from __future__ import annotations

import linecache
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from tussock.values import FileError

from .uniforms import Uniform

MAX_SOURCE_BYTES = 1 << 20


class ShaderError(FileError):
    """An error for a shader that cannot be read or compiled, with the file and line at fault."""


@dataclass(eq=False, slots=True, weakref_slot=True)
class ShaderSource:
    """The WGSL of a shader. The shaders that share one all change when its `text` does."""

    text: str
    """The WGSL."""
    path: Path
    """The file that holds it."""
    line: int | None = None
    """The line of Python that made the shader, or None if `path` is a file of WGSL."""
    uniform_sets: set[tuple[Uniform, ...]] = field(default_factory=set, repr=False)
    """The uniforms of each shader that was made from it, with which a new text must compile."""

    def note_uniforms(self, uniforms: tuple[Uniform, ...]) -> None:
        """Adds to `uniform_sets`. Each new Shader calls it."""
        self.uniform_sets.add(uniforms)

    @staticmethod
    def load(path: str | PathLike[str]) -> ShaderSource:
        """Reads a file of WGSL."""
        path = Path(path)
        try:
            if path.stat().st_size > MAX_SOURCE_BYTES:
                raise ShaderError(path, f"A shader may have at most {MAX_SOURCE_BYTES:,} bytes.")
            return ShaderSource(path.read_text(encoding="utf-8-sig"), path)
        except OSError as error:
            raise ShaderError(path, f"It cannot be read: {error.strerror}.") from None
        except UnicodeDecodeError:
            raise ShaderError(path, "It is not UTF-8.", "Save it as UTF-8.") from None

    def error(self, problem: str, fix: str = "", line: int | None = None) -> ShaderError:
        """Returns the error for a fault in a line of `text`, counted from 1, or in no one line."""
        if self.line is None or line is None:
            return ShaderError(self.path, problem, fix, line=line or self.line)
        if found := self._find_in_python(line, self.line):
            return ShaderError(self.path, problem, fix, line=found)
        place = f"line {line} of the shader"
        return ShaderError(self.path, problem, fix, line=self.line, place=place)

    def _find_in_python(self, line: int, call: int) -> int | None:
        """Returns the line of the Python file, nearest the call, that holds a line of `text`."""
        lines = linecache.getlines(str(self.path))
        wanted = [each.strip() for each in self.text.split("\n")]
        faulty = wanted[line - 1]
        found = [number for number, each in enumerate(lines, 1) if faulty and faulty in each]

        def likeness(number: int) -> tuple[int, int]:
            around = zip(wanted, lines[max(number - line, 0) :], strict=False)
            return sum(text in each for text, each in around), -abs(number - call)

        return max(found, key=likeness, default=None)
