"""Finds the files that a map names, and parses each by what it holds, whatever its suffix."""

import json
import os
import re
import stat
from collections.abc import Container
from pathlib import Path

from tussock.data.backend import SAMPLE_BYTES, FolderListing, folded, wrong_kind

from .._data.tiled_map import FileReference
from . import limits
from .element import Element, MapError, Source, short_repr
from .json_syntax import parse_json
from .xml_syntax import parse_xml

_DECLARED = re.compile(rb"""<\?xml[^>]*?encoding\s*=\s*["'](?!utf|ucs|unicode)([\w.-]+)""", re.I)
_XML = re.compile(r"\s*<")
_NETWORK_PATH = re.compile(r"[\\/]([\\/]|\?\?)")
MAX_PATH_LENGTH = 4096


class Files:
    """The paths that one load has resolved, and the warnings that it has gathered."""

    def __init__(self) -> None:
        self.warnings: dict[str, str] = {}
        """Each problem, and its description at the first place where it was met."""
        self._found: dict[tuple[Path, str], Path] = {}
        self._listings: dict[Path, FolderListing] = {}

    def warn(self, element: Element, problem: str) -> None:
        if len(self.warnings) >= limits.MAX_WARNINGS:
            problem = f"Warnings after the first {limits.MAX_WARNINGS} are left out."
        if problem not in self.warnings:
            self.warnings[problem] = element.source.describe(element.place, problem)

    def warn_of_unknown_children(self, element: Element, known: Container[str]) -> None:
        for child in element.children:
            if child.tag not in known:
                self.warn(
                    child, f"{short_repr(child.tag)} in a {element.tag} is unknown, and left out."
                )

    def find(self, element: Element, reference: str) -> Path:
        """The absolute path that `element` means by `reference`. Nothing need be there."""
        key = element.source.path, reference
        if key not in self._found:
            if len(reference) > MAX_PATH_LENGTH or re.search("[\0\ud800-\udfff]", reference):
                raise element.error(f"{short_repr(reference)} cannot be the name of a file.")
            # Windows would sign in to the server merely to see whether the file is there.
            if _NETWORK_PATH.match(reference):
                raise element.error(f"{short_repr(reference)} is a network path. Make it relative.")
            self._found[key] = self._search(element.source.path.parent, reference)
        return self._found[key]

    def references(self) -> tuple[FileReference, ...]:
        return tuple(
            FileReference(source, text, _written(source.parent, text, found), found)
            for (source, text), found in self._found.items()
        )

    def open(self, element: Element, reference: str, kind: str) -> Element:
        """The root of the file that `element` names."""
        path = self.find(element, reference)
        if problem := why_unreadable(path):
            raise element.error(
                f"The {kind} {short_repr(reference)} cannot be read: {path} {problem}."
            )
        chain, link = [path], element
        while True:
            chain.append(link.source.path)
            if identity(link.source.path) == identity(path):
                names = " -> ".join(each.name for each in reversed(chain))
                raise element.error(f"These files name one another in a cycle: {names}.")
            if link.source.named_at is None:
                break
            link = link.source.named_at
        if len(chain) > limits.MAX_FILE_CHAIN:
            raise element.error(
                f"More than the limit of {limits.MAX_FILE_CHAIN} files name the next."
            )
        return parse(Source(path, element), kind)

    def _search(self, folder: Path, reference: str) -> Path:
        joined = folder / reference.replace("\\", "/")
        # Tiled cancels each `..` against the name before it, even if that is a link to a folder.
        plain = Path(os.path.normpath(joined))
        if os.path.lexists(plain):
            return plain
        if os.path.lexists(joined):
            return identity(joined)
        # Windows and macOS ignore case, and macOS how an accent is spelt, so maps come with either.
        found = Path(plain.anchor)
        for part in plain.parts[1:]:
            matches = (
                [part]
                if os.path.lexists(found / part)
                else self._matches_ignoring_case(found, part)
            )
            if len(matches) != 1:
                return plain
            found /= matches[0]
        return found

    def _matches_ignoring_case(self, folder: Path, name: str) -> list[str]:
        if folder not in self._listings:
            self._listings[folder] = FolderListing(folder)
        return self._listings[folder].ignoring_case(name)


def _written(folder: Path, reference: str, found: Path) -> Path:
    plain = Path(os.path.normpath(folder / reference.replace("\\", "/")))
    return plain if folded(str(plain)) == folded(str(found)) else found


def identity(path: Path) -> Path:
    """Returns a path that is the same for every name that a file has."""
    return Path(os.path.realpath(path))


def why_unreadable(path: Path) -> str | None:
    """Returns why a file must not be opened, or None. A pipe or a device might never end."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return "does not exist"
    except OSError as error:
        return f"cannot be opened ({error.strerror})"
    if not stat.S_ISREG(status.st_mode):
        return "is not a regular file"
    if status.st_size > limits.MAX_FILE_BYTES:
        return f"is larger than the limit of {limits.MAX_FILE_BYTES >> 20} MiB"
    return None


def parse(source: Source, kind: str) -> Element:
    """Parses a file, which must be of this `kind`: map, tileset, template, project or world."""
    text = _text(source, kind)
    is_xml = bool(_XML.match(text))
    try:
        root = parse_xml(text, source) if is_xml else parse_json(text, source, kind)
    except MapError:
        _refuse_other_kind(source, text[:SAMPLE_BYTES].encode(errors="replace"))
        raise
    is_foreign = kind in ("map", "tileset") and not is_xml and not root.has("tilewidth")
    if is_foreign or root.tag != kind:
        ends = text[:SAMPLE_BYTES] + text[SAMPLE_BYTES:][-SAMPLE_BYTES:]
        _refuse_other_kind(source, ends.encode(errors="replace"))
    if root.tag != kind:
        raise root.error(f"Expected a Tiled {kind}, but the file holds a {short_repr(root.tag)}.")
    if is_foreign and kind == "map" and not (root.has("type") or root.has("layers")):
        problem = "This JSON is not a Tiled map: it has no 'tilewidth' and no 'layers'."
        raise source.error("", problem, "Name a .tmx or .tmj file that Tiled has saved.")
    return root


def _refuse_other_kind(source: Source, content: bytes) -> None:
    if other := wrong_kind(content, "a map"):
        raise source.error("", *other) from None


def encoding_of(head: bytes) -> str:
    declared = _DECLARED.match(head)
    return declared[1].decode() if declared else json.detect_encoding(head)


def _text(source: Source, kind: str) -> str:
    try:
        with source.path.open("rb") as file:
            head = file.read(SAMPLE_BYTES)
            encoding = encoding_of(head)
            start = head.decode(encoding, "ignore").lstrip()
            if not head or (start and start[0] not in "<{["):
                _refuse_other_kind(source, head)
                problem = f"This is not a Tiled {kind}: it is neither XML nor JSON."
                raise source.error(1, problem, "Name a file that Tiled has saved.")
            file.seek(0)
            return file.read().decode(encoding)
    except OSError as error:
        raise source.error("", f"The file cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise source.error(line, f"This is not {encoding} text. Save it as UTF-8.") from None
    except (LookupError, UnicodeError):
        raise source.error(1, f"The encoding {encoding!r} is unknown. Save it as UTF-8.") from None
