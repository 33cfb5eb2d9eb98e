"""Keeps credentials, hidden files and files outside the project out of a build."""

import glob
import json
import os
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from tussock.values import TussockError

from .._terminal import harmless
from .credentials import holds_credentials
from .files import GameFiles

MAX_LINES = 10


@dataclass(frozen=True)
class Boundary:
    """The folders and files that a build may take from."""

    root: Path
    """What the names in a message start from: the project's folder, or else the working one."""
    has_project: bool
    own: tuple[Path, ...]
    """The folders that are the game's."""
    included: tuple[Path, ...]
    """The files and folders that the author has named."""
    media: Path

    def withhold(self, found: GameFiles, code: Collection[Path]) -> set[Path]:
        """Returns the credentials that the game has no known use for.

        Raises if the game may need a file that cannot go in unless the author names it.
        """
        source = b"".join(path.read_bytes() for path in code)
        withheld, refused = set(), {}
        for path in sorted({*found.paths, *code} - set(self.included)):
            if holds_credentials(path):
                if not (path in found.named_by or path in code or _mentions(source, path)):
                    withheld.add(path)
                    continue
                refused_path, problem = path, "looks like a key or a password, or holds one"
            elif problem := self._problem(path):
                refused_path = self._outermost(path)
            else:
                continue
            referrer = found.named_by.get(path)
            cause = f" {self._name(referrer)} names it." if referrer and refused_path == path else ""
            refused[refused_path] = f"{self._name(refused_path)} {problem}.{cause}"
        if refused:
            raise self._refusal(refused, code)
        return withheld

    def _problem(self, path: Path) -> str:
        real = path.resolve()
        folders = [each.resolve() for each in (*self.own, *self.included)]
        inner = [real.relative_to(each).parts for each in folders if real.is_relative_to(each)]
        if inner and real.is_relative_to(media := self.media.resolve()):
            inner.append(real.relative_to(media).parts)
        if not inner:
            verb = "leads" if any(map(path.is_relative_to, self.own)) else "is"
            return f"{verb} outside the {'project' if self.has_project else 'folder of the game'}"
        is_hidden = all(any(part.startswith(".") for part in parts) for parts in inner)
        return "is hidden, or leads to a hidden file" if is_hidden else ""

    def _outermost(self, path: Path) -> Path:
        """Returns the linked or media folder that takes `path` out of bounds, or else `path`."""
        walked = (self.media, *self.included)
        folders = [each for each in path.parents if any(map(each.is_relative_to, walked))]
        return next(filter(self._problem, reversed(folders)), path)

    def _refusal(self, refused: dict[Path, str], code: Collection[Path]) -> TussockError:
        names = [self._name(path) for path in refused]
        data = [glob.escape(self._name(path)) for path in refused if path not in code]
        lines = ["A build goes to every player, so it takes these only if you name them:"]
        lines += [f"  {line}" for line in list(refused.values())[:MAX_LINES]]
        lines += [f"  There are {len(names) - MAX_LINES} more."] * (len(names) > MAX_LINES)
        if self.has_project:
            lines += ["To ship them, extend this list under [tool.tussock.build] in pyproject.toml:"]
            lines += [f"  include = {_quoted(names)}"]
            lines += ["If the game runs without them:", f"  exclude = {_quoted(data)}"] * bool(data)
        else:
            options = (f"--include {_quoted(name)}" for name in names)
            lines += ["To ship them, add this to the command:", f"  {' '.join(options)}"]
        return TussockError("\n".join(harmless(line, err=True) for line in lines))

    def _name(self, path: Path) -> str:
        return Path(os.path.relpath(path, self.root)).as_posix()


def _mentions(source: bytes, path: Path) -> bool:
    """Returns whether a string in the code ends with the file's name."""
    return any(os.fsencode(path.name) + quote in source for quote in (b'"', b"'"))


def _quoted(names: str | list[str]) -> str:
    return json.dumps(names, ensure_ascii=False)
