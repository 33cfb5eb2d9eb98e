"""Finds the asset paths that are written in the source, whether or not their code ever runs.

A string is an asset path if it flows to something that takes one, or stands in a table beside
real ones. Its suffix alone proves nothing: a game also writes screenshots and reads its own files.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import TypeAlias

from tussock.game import AssetError, Assets

from .media import KINDS
from .report import Finding, Report, counted
from .source import Source, dotted

_CLASSES = "Sprite AnimatedSprite Swarm MapNode Picture IconButton Sounds FontStack"
_METHODS = "image sheet atlas palette theme map font sound song tweens play play_music preload"
_KEYWORDS = ("palette", "font", "image", "icon", "sheet")
_CATCHERS = ("AssetError", "FileError", "TussockError")
_NOT_A_PATH = re.compile(r"[\x00-\x1f*?{}%:]|^[/\\~]")

_Function: TypeAlias = ast.FunctionDef | ast.AsyncFunctionDef
_Variable: TypeAlias = tuple[ast.AST | None, str]
"""The function that it is local to, or None, and its name."""


def check_literals(source: Source, folders: list[Assets], report: Report) -> None:
    """A path is good if any of the game's media `folders` has it."""
    flow, count = _Flow(source), 0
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
    report.looked["Source"] = f"{counted(count, 'asset path')} in {files}"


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


class _Flow:
    """Follows values back from what takes an asset path, through variables, tables and calls."""

    def __init__(self, source: Source) -> None:
        self.reached: set[ast.AST] = set()
        nodes = [node for _, node in source.nodes()]
        self._parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        self._locals: set[_Variable] = set()
        for node in nodes:
            if isinstance(node, ast.arg):
                self._locals.add((self._function(node), node.arg))
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self._locals.add((self._function(node), node.id))
        self._values: dict[_Variable, list[ast.AST]] = {}
        self._classes = {each.name: each for each in nodes if isinstance(each, ast.ClassDef)}
        self._functions: dict[str, list[_Function]] = {}
        for node in nodes:
            if isinstance(node, _Function):
                owner = self._parents[node]
                is_maker = isinstance(owner, ast.ClassDef) and node.name == "__init__"
                name = getattr(owner, "name", "") if is_maker else node.name
                self._functions.setdefault(name, []).append(node)
            self._note_assignment(node)
        waiting = [
            each for node in nodes if isinstance(node, ast.Call) for each in self._call(node)
        ]
        while waiting:
            if (node := waiting.pop()) not in self.reached:
                self.reached.add(node)
                waiting += self._origins(node)

    def table_of(self, node: ast.AST) -> list[ast.AST]:
        """All that is in the outermost list, tuple, set or dict that holds it."""
        top = node
        while isinstance(
            above := self._parents.get(top), ast.List | ast.Tuple | ast.Set | ast.Dict
        ):
            top = above
        return list(ast.walk(top))

    def is_in_table(self, node: ast.AST) -> bool:
        return len(self.table_of(node)) > 1

    def is_optional(self, node: ast.AST) -> bool:
        """Whether the game catches the error of its not being there."""
        for each in self._lineage(node):
            above = self._parents.get(each)
            caught: list[ast.AST | None] = []
            if isinstance(above, ast.Try) and each in above.body:
                caught += [handler.type for handler in above.handlers]
            elif isinstance(above, ast.With):
                caught += [item.context_expr for item in above.items]
            names = (dotted(part) for kind in caught if kind for part in ast.walk(kind))
            if any(name.endswith(_CATCHERS) for name in names):
                return True
        return False

    def _lineage(self, node: ast.AST) -> Iterator[ast.AST]:
        each: ast.AST | None = node
        while each is not None:
            yield each
            each = self._parents.get(each)

    def _function(self, node: ast.AST) -> ast.AST | None:
        return next((each for each in self._lineage(node) if isinstance(each, _Function)), None)

    def _variable(self, node: ast.Name | ast.Attribute) -> _Variable:
        if isinstance(node, ast.Attribute):
            return None, node.attr
        scopes = (each for each in self._lineage(node) if (each, node.id) in self._locals)
        return next(scopes, None), node.id

    def _note_assignment(self, node: ast.AST) -> None:
        value: ast.AST | None
        if isinstance(node, ast.Assign):
            targets, value = node.targets, node.value
        elif isinstance(node, ast.AnnAssign | ast.NamedExpr):
            targets, value = [node.target], node.value
        elif isinstance(node, ast.For | ast.comprehension):
            targets, value = [node.target], node.iter
        elif isinstance(node, ast.arguments):
            plain = [*node.posonlyargs, *node.args]
            pairs = [*zip(plain[::-1], node.defaults[::-1], strict=False)]
            for name, default in (*pairs, *zip(node.kwonlyargs, node.kw_defaults, strict=True)):
                if default:
                    self._values.setdefault((self._function(node), name.arg), []).append(default)
            return
        else:
            return
        for target in targets:
            parts = target.elts if isinstance(target, ast.Tuple) else [target]
            paired = isinstance(node, ast.Assign) and isinstance(value, ast.Tuple)
            values = getattr(value, "elts", []) if paired and parts != [target] else []
            for index, part in enumerate(parts):
                if value and isinstance(part, ast.Name | ast.Attribute):
                    given = values[index] if len(values) == len(parts) else value
                    self._values.setdefault(self._variable(part), []).append(given)

    def _call(self, call: ast.Call) -> list[ast.AST]:
        """The arguments that the engine takes as asset paths. Others go to their parameters."""
        owner, _, name = dotted(call.func).rpartition(".")
        names = [name]
        if (owner, name) == ("super", "__init__"):
            around = (each for each in self._lineage(call) if isinstance(each, ast.ClassDef))
            names = _bases(next(around, None))
        for each in names:  # It grows, by the bases of a class that has no `__init__`.
            if each not in self._functions:
                names += [base for base in _bases(self._classes.get(each)) if base not in names]
        own = [function for each in names for function in self._functions.get(each, ())]
        for function in own:
            plain = [each.arg for each in (*function.args.posonlyargs, *function.args.args)]
            plain = plain[1:] if plain[:1] in (["self"], ["cls"]) else plain
            given = [*zip(plain, call.args, strict=False)]
            for parameter, value in (*given, *((k.arg or "", k.value) for k in call.keywords)):
                self._values.setdefault((function, parameter), []).append(value)
        on_assets = owner.lower().endswith("assets") and name in ("load", "text", "depend_on")
        is_method = isinstance(call.func, ast.Attribute) and name in _METHODS.split()
        is_class = any(each in _CLASSES.split() and each not in self._functions for each in names)
        if on_assets or is_method or is_class:
            return [*call.args, *(each.value for each in call.keywords if each.arg != "name")]
        return [] if own else [each.value for each in call.keywords if each.arg in _KEYWORDS]

    def _origins(self, node: ast.AST) -> list[ast.AST]:
        """What an expression's value may be, unchanged. A path that is built is not followed."""
        match node:
            case ast.Name() | ast.Attribute():
                return self._values.get(self._variable(node), [])
            case ast.List(elts=parts) | ast.Tuple(elts=parts) | ast.Set(elts=parts):
                return [*parts]
            case ast.Dict(values=parts) | ast.BoolOp(values=parts):
                return [*parts]
            case ast.IfExp():
                return [node.body, node.orelse]
            case ast.Subscript(value=value) | ast.Starred(value=value):
                return [value]
            case ast.Call(func=ast.Attribute(attr="get" | "values" | "items", value=value)):
                return [value]
            case ast.Call() if dotted(node).endswith(("choice", "enumerate", "zip", "sorted")):
                return [*node.args]
        return []


def _bases(node: ast.ClassDef | None) -> list[str]:
    return [dotted(base).rpartition(".")[2] for base in node.bases] if node else []
