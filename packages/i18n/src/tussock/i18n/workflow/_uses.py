"""Finds where Python source uses the names of a library, and with which arguments."""

import ast
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from tussock import values


class Use(NamedTuple):
    """One mention of a name that a package exports."""

    line: int
    name: str
    arguments: dict[int | str, object] | None
    """A call's arguments by position or keyword, with `...` for one that is computed.

    It is None where they cannot be seen, as for a base class or a name that is passed on.
    """


def find_uses(tree: ast.Module, package: str) -> Iterator[Use]:
    """Yields each use of a package's names, however they were imported. Annotations are none."""
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    names = {local: full for node in imports for local, full in _bindings(node)}
    if not any(full.partition(".")[0] == package.partition(".")[0] for full in names.values()):
        return
    calls = {node.func: node for node in ast.walk(tree) if isinstance(node, ast.Call)}
    mentioned = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for node in _without_annotations(tree):
        if isinstance(node, ast.ImportFrom):
            # What a module imports and never mentions is there for other modules to import.
            for local, full in _bindings(node):
                if local not in mentioned and full.rpartition(".")[0] == package:
                    yield Use(node.lineno, full.rpartition(".")[2], None)
        elif isinstance(node, ast.Name | ast.Attribute):
            owner, _, name = _full_name(node, names).rpartition(".")
            if owner == package or (not owner and f"{package}.*" in names):
                call = calls.get(node)
                yield Use(node.lineno, name, _arguments(call, names) if call else None)


def _bindings(node: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, str]]:
    """Yields each local name that an import binds, with the full name of what it stands for."""
    for alias in node.names:
        if isinstance(node, ast.Import):
            top = alias.name.partition(".")[0]
            yield (alias.asname, alias.name) if alias.asname else (top, top)
        else:
            full = f"{'.' * node.level}{node.module or ''}.{alias.name}"
            yield full if alias.name == "*" else alias.asname or alias.name, full


def _full_name(node: ast.expr, names: dict[str, str]) -> str:
    attributes = []
    while isinstance(node, ast.Attribute):
        attributes.append(node.attr)
        node = node.value
    start = names.get(node.id, node.id) if isinstance(node, ast.Name) else "?"
    return ".".join([start, *reversed(attributes)])


def _without_annotations(tree: ast.Module) -> Iterator[ast.AST]:
    pending: list[ast.AST] = [tree]
    while pending:
        yield (node := pending.pop())
        hints = getattr(node, "annotation", None), getattr(node, "returns", None)
        pending += [child for child in ast.iter_child_nodes(node) if child not in hints]


def _arguments(call: ast.Call, names: dict[str, str]) -> dict[int | str, object] | None:
    if any(isinstance(each, ast.Starred) for each in call.args):
        return None
    given: dict[int | str, ast.expr] = dict(enumerate(call.args))
    given |= {each.arg or "**": each.value for each in call.keywords}
    return {place: _value(node, names) for place, node in given.items()}


def _value(node: ast.expr, names: dict[str, str]) -> object:
    """Evaluates a constant, a member of an enum of `tussock.values`, or a list of those."""
    if isinstance(node, ast.Constant):
        return node.value
    if isinstance(node, ast.List | ast.Tuple):
        return [_value(each, names) for each in node.elts]
    match _full_name(node, names).split("."):
        case ["tussock", "values", kind, member]:
            found = getattr(getattr(values, kind, None), member, None)
            return found if isinstance(found, Enum) else ...
    return ...
