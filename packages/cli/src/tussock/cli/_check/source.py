"""The game's Python files, found and parsed without running them."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterator
from pathlib import Path

from tussock.i18n.workflow import Project

from .._targets import GameProject, locate_target
from .report import Finding, Report


class Source:
    """A package's every module, or else one file with the neighbours that it imports."""

    def __init__(
        self, target: str, project: GameProject | None, exclude: tuple[str, ...], report: Report
    ) -> None:
        self.entry, self.package = locate_target(target, project)
        self.folder = self.package or self.entry.parent
        self.trees: dict[Path, ast.Module] = {}
        self.unread: set[Path] = set()
        root = project.root if project and self.folder.is_relative_to(project.root) else self.folder
        self.root, self.exclude = root, exclude
        """The folder that `exclude` starts from."""
        self._report = report
        if self.package:
            for path in Project(root, root, exclude).sources():
                if path.suffix == ".py" and path.is_relative_to(self.package):
                    self._parse(path)
        else:
            self._follow(self.entry)

    def nodes(self) -> Iterator[tuple[Path, ast.AST]]:
        return ((path, node) for path, tree in self.trees.items() for node in ast.walk(tree))

    def folders(self, keyword: str, maker: str) -> list[Path | None]:
        """Returns the folders given as `keyword=` or to `maker(...)`, with None if computed."""
        found: list[Path | None] = []
        for path, node in self.nodes():
            if isinstance(node, ast.Call):
                given = [each.value for each in node.keywords if each.arg == keyword]
                given += node.args[:1] if dotted(node.func).endswith(maker) else []
                for each in given:
                    text = each.value if isinstance(each, ast.Constant) else None
                    found.append(path.parent / text if isinstance(text, str) else None)
        return found

    def beside(self, name: str) -> Path:
        """Returns where a game that did not start most likely keeps a file or folder."""
        homes = [self.entry.parent, self.folder, *(path.parent for path in self.trees)]
        return next((home / name for home in homes if (home / name).exists()), homes[0] / name)

    def _parse(self, path: Path) -> ast.Module | None:
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = self.trees[path] = ast.parse(path.read_bytes(), path)
        except (SyntaxError, ValueError, OSError, RecursionError) as error:
            self._report.add(syntax_finding(path, error))
            self.unread.add(path)
            return None
        return tree

    def _follow(self, path: Path) -> None:
        tree = None if path in self.trees else self._parse(path)
        for node in ast.walk(tree) if tree else ():
            if isinstance(node, ast.Import):
                names = [each.name for each in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names = [node.module]
            else:
                continue
            for top in (self.folder / name.partition(".")[0] for name in names):
                inside = Project(top, top).sources() if top.is_dir() else ()
                for each in (top.with_suffix(".py"), *inside):
                    if each.suffix == ".py" and each.is_file():
                        self._follow(each)


def syntax_finding(path: Path, error: Exception) -> Finding:
    problem = f"Python cannot read this: {getattr(error, 'msg', error)}."
    return Finding(path, getattr(error, "lineno", None), problem, "Correct it there.")


def dotted(node: ast.AST) -> str:
    """Returns an expression's dotted name, such as `self.assets.image`, less any calls."""
    if isinstance(node, ast.Attribute):
        return f"{dotted(node.value)}.{node.attr}"
    if isinstance(node, ast.Call | ast.Subscript):
        return dotted(node.func if isinstance(node, ast.Call) else node.value)
    return node.id if isinstance(node, ast.Name) else ""
