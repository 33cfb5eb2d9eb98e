"""What a check has found, each thing once, and what it has checked."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tussock.data.backend import FolderListing, nfc
from tussock.values import FileError


@dataclass(frozen=True)
class Finding:
    """One error, warning or note, with its place and its fix."""

    path: Path
    line: int | None
    problem: str
    fix: str
    error: bool = True
    """Whether a player would meet it. Otherwise it is a warning or a note."""
    is_note: bool = False
    """Whether it fails nothing, as the check may have caused it or the game may accept it."""

    def __str__(self) -> str:
        place = f"{shown(self.path)}:{self.line}" if self.line else shown(self.path)
        level = "error" if self.error else "note" if self.is_note else "warning"
        return f"{place}: {level}: {self.problem} {self.fix}".rstrip()


class Report:
    """The findings of a check, and a summary of what was checked."""

    def __init__(self) -> None:
        self.checked: dict[str, str] = {}
        """What was checked, by topic."""
        self.absent: set[Path] = set()
        """Missing or misspelt assets that have a finding, so a crash over one adds nothing."""
        self.glyphs: set[str] = set()
        """Characters that have a finding."""
        self._findings: dict[Hashable, Finding] = {}

    @property
    def findings(self) -> list[Finding]:
        return sorted(self._findings.values(), key=lambda each: (each.path, each.line or 0))

    def add(self, finding: Finding, key: Hashable = None) -> None:
        """Adds a finding. Of those with one `key`, or place and problem, the first error stays."""
        key = key or (finding.path, finding.line, finding.problem)
        if key not in self._findings or finding.error > self._findings[key].error:
            self._findings[key] = finding

    def add_file_error(self, fault: FileError, *, error: bool = True) -> None:
        """Adds a finding for the damaged file itself, rather than for a file that names it."""
        cause: BaseException | None = fault
        while cause := cause and cause.__cause__:
            if isinstance(cause, FileError) and exists_exactly(cause.path):
                fault = cause
        line = fault.line
        if fault.place and not line:
            line = line_with(fault.path, *(f'"{key}"' for key in fault.place.split(".")))
        problem = f"{fault.place}: {fault.problem}" if fault.place else fault.problem
        fix = fault.fix or ("Correct it there." if line else "Correct or replace the file.")
        self.add(Finding(fault.path.absolute(), line, problem, fix, error))

    def lines(self) -> Iterator[str]:
        findings = self.findings
        yield from map(str, findings)
        if findings:
            yield ""
        yield from (f"{topic + ':':10}{what}" for topic, what in self.checked.items())
        errors = sum(each.error for each in findings)
        warnings = sum(not (each.error or each.is_note) for each in findings)
        yield f"{counted(errors, 'error')}, {counted(warnings, 'warning')}."


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def shown(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def exists_exactly(path: Path) -> bool:
    """Returns whether the file has exactly this name, even on a disk that ignores case."""
    return path.is_file() and nfc(path.name) in FolderListing(path.parent).names


def line_with(path: Path, *texts: str) -> int | None:
    """Returns the line of the last of `texts`, each being looked for after the one before."""
    with suppress(OSError, ValueError):
        content, at = path.read_bytes(), 0
        for text in texts:
            at = content.index(text.encode(), at)
        return content.count(b"\n", 0, at) + 1
    return None
