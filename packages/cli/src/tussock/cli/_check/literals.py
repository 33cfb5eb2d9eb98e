"""Finds the asset paths that are written in the source, whether or not their code ever runs.

A string is an asset path if it flows to something that takes one, or stands in a table beside
real ones. Its suffix alone proves nothing: a game also writes screenshots and reads its own files.
"""

from __future__ import annotations

import ast
import re
from pathlib import PurePosixPath

from tussock.game import AssetError, Assets

from .flow import Flow
from .media import KINDS
from .report import Finding, Report, counted
from .source import Source

_NOT_A_PATH = re.compile(r"[\x00-\x1f*?{}%:]|^[/\\~]")


def check_literals(source: Source, folders: list[Assets], report: Report) -> None:
    """Reports each asset path in the source that none of the game's media `folders` has."""
    flow, count = Flow(source), 0
    paths = {node: path for path, node in source.nodes() if _is_path(node)}
    faults = {node: _fault(_text(node), folders) for node in paths}
    for node, fault in faults.items():
        if fault is None:
            count += node in flow.reached or flow.is_in_table(node)
            continue
        beside = [each for each in flow.table_of(node) if faults.get(each, fault) is None]
        alike = any(KINDS[_suffix(each)] == KINDS[_suffix(node)] for each in beside)
        if (node in flow.reached or alike) and not flow.is_optional(node):
            count += 1
            line = getattr(node, "lineno", None)
            problem = f"{_text(node)!r}: {fault.problem}"
            fix = fault.fix or "Add it to the media folder, or correct the path."
            report.add(Finding(paths[node], line, problem, fix))
            report.absent.add(fault.path)
    files = counted(len(source.trees), "Python file")
    report.checked["Source"] = f"{counted(count, 'asset path')} in {files}"


def _fault(text: str, folders: list[Assets]) -> AssetError | None:
    faults = []
    for assets in folders:
        try:
            assets.depend_on(text)
        except AssetError as error:
            faults.append(error)
        else:
            return None
    return faults[0]


def _text(node: ast.AST) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _suffix(node: ast.AST) -> str:
    return PurePosixPath(_text(node)).suffix.lower()


def _is_path(node: ast.AST) -> bool:
    return _suffix(node) in KINDS and not _NOT_A_PATH.search(_text(node))
