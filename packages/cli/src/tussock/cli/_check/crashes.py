"""Turns what a game raises or logs into findings."""

from __future__ import annotations

import ast
import logging
import os
import re
from pathlib import Path
from traceback import walk_tb

from tussock.i18n import CatalogError
from tussock.scenegraph import SceneFault, SceneGraphError
from tussock.values import FileError, Palette, PaletteError, TussockError

from .report import Finding, Report, exists_exactly
from .source import Source, syntax_finding
from .watchdog import HangError

_BY_SCRIPT = (
    "The check went there directly, so this may only be for lack of what a player does first. "
    "List keys that lead there under `scripts`."
)


class CrashReporter(logging.Handler):
    """Adds a finding for each exception, and for each warning that the engine logs."""

    def __init__(self, source: Source, report: Report) -> None:
        super().__init__(logging.WARNING)
        self._source, self._report = source, report
        self._logged: dict[str, None] = {}

    def add(self, crash: BaseException, when: str) -> None:
        """Reports a crash. `when` says what the check was doing, as in "at the start"."""
        report = self._report
        if isinstance(crash, SceneGraphError):
            self.add_scene_faults(crash.faults)
        elif isinstance(crash, HangError):
            advice = "End the loop or the wait there. If it is only slow, raise --timeout."
            report.add(Finding(*self._place(crash), f"The game hangs {when}: {crash}.", advice))
        elif isinstance(crash, SyntaxError) and crash.filename and Path(crash.filename).is_file():
            report.add(syntax_finding(Path(crash.filename), crash))
        elif isinstance(crash, FileError) and crash.path in report.absent:
            return
        elif isinstance(crash, FileError) and exists_exactly(crash.path):
            self._add_file(crash)
        else:
            path, line = self._place(crash)
            problem, own_fix = FileError.explain(crash)
            kind = type(crash).__name__
            problem = f"The game crashes {when}: {kind}{': ' * bool(problem)}{problem}"
            fix = own_fix or ("" if isinstance(crash, TussockError) else "Correct it there.")
            stop = "" if problem.endswith((".", "?", "!")) else "."
            key = (path, line, kind) if line else (kind, str(crash))
            report.add(Finding(path, line, problem + stop, fix), key)

    def add_forced(self, crash: BaseException, when: str) -> None:
        """Reports a crash in a state that the check forced: a note, unless any state has it."""
        if isinstance(crash, FileError) and crash.path in self._report.absent:
            return
        if self._is_independent_of_state(crash):
            self.add(crash, when)
            return
        (path, line), kind = self._place(crash), type(crash).__name__
        cause = "it hangs" if isinstance(crash, HangError) else f"{kind}: {crash}".rstrip(":. ")
        note = Finding(path, line, f"Not checked {when}: {cause}.", _BY_SCRIPT, False, is_note=True)
        self._report.add(note, (path, line, kind) if line else (kind, str(crash)))

    def _is_independent_of_state(self, crash: BaseException) -> bool:
        if type(crash) is NameError:
            nodes = (node for tree in self._source.trees.values() for node in ast.walk(tree))
            return not any(isinstance(n, ast.Global) and crash.name in n.names for n in nodes)
        if isinstance(crash, FileError):
            return exists_exactly(crash.path)
        return isinstance(crash, SyntaxError | ImportError | SceneGraphError)

    def add_scene_faults(self, faults: list[SceneFault]) -> None:
        for each in faults:
            self._report.add(Finding(each.path, each.line, each.problem, each.fix))

    def emit(self, record: logging.LogRecord) -> None:
        if not record.exc_info:  # One that has it follows from a crash, which has a finding.
            self._logged[record.getMessage()] = None

    def add_logged(self) -> None:
        """Reports the logged warnings that have no finding yet. Call it last."""
        report = self._report
        told = {(each.path, each.line) for each in report.findings if each.line or each.error}
        glyphs = [f"(U+{ord(each[0]):04X})" for each in report.glyphs]
        for text in self._logged:
            path, line, problem = self._source.entry, None, text
            placed = re.match(r"(.+?)(?:, line (\d+))?: (.*)", text, re.S)
            if placed and os.path.isfile(placed[1]):  # noqa: PTH113
                path, line, problem = Path(placed[1]), int(placed[2] or 0) or None, placed[3]
            if (path, line) not in told - {(self._source.entry, None)} and not any(
                each in text for each in glyphs
            ):
                report.add(Finding(path, line, problem, "", error=False))

    def _add_file(self, crash: FileError) -> None:
        """Reports a file's error unless it is reported already. A game may load from anywhere."""
        told = any(each.error and each.path == crash.path for each in self._report.findings)
        if isinstance(crash, PaletteError):
            for fault in Palette.faults(crash.path):
                self._report.add_file_error(fault)
        elif not told or (crash.path.suffix == ".toml" and not isinstance(crash, CatalogError)):
            self._report.add_file_error(crash)

    def _place(self, crash: BaseException) -> tuple[Path, int | None]:
        """Returns the innermost line of the game's own code in a traceback."""
        frames = [(Path(f.f_code.co_filename), line) for f, line in walk_tb(crash.__traceback__)]
        own = [each for each in frames if each[0] in self._source.trees]
        return own[-1] if own else (self._source.entry, None)
