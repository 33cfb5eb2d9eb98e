"""Works out which of the source's values end up as asset paths, without running it."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import TypeAlias

from .source import Source, dotted

_CLASSES = "Sprite AnimatedSprite Swarm Emitter MapNode Picture IconButton Sounds FontStack"
_METHODS = (
    "image sheet atlas palette theme map font sound song tweens shader emitter "
    "play play_music preload"
)
_KEYWORDS = ("palette", "theme", "font", "image", "icon", "sheet")
_CATCHERS = ("AssetError", "FileError", "TussockError")

_Function: TypeAlias = ast.FunctionDef | ast.AsyncFunctionDef
_Variable: TypeAlias = tuple[ast.AST | None, str]
"""The function that it is local to, or None, and its name."""


class Flow:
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
        self._fields: dict[str, dict[ast.AST | None, list[ast.AST]]] = {}
        """By name, and then by class. None stands for a module."""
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
        """Returns every node in the outermost list, tuple, set or dict that holds this one."""
        top = node
        while isinstance(
            above := self._parents.get(top), ast.List | ast.Tuple | ast.Set | ast.Dict
        ):
            top = above
        return list(ast.walk(top))

    def is_in_table(self, node: ast.AST) -> bool:
        return len(self.table_of(node)) > 1

    def is_optional(self, node: ast.AST) -> bool:
        """Returns whether the game catches the error that a missing file would raise here."""
        for each in self._ancestors(node):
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

    def _ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        each: ast.AST | None = node
        while each is not None:
            yield each
            each = self._parents.get(each)

    def _function(self, node: ast.AST) -> ast.AST | None:
        return next((each for each in self._ancestors(node) if isinstance(each, _Function)), None)

    def _class(self, node: ast.AST) -> ast.ClassDef | None:
        return next(
            (each for each in self._ancestors(node) if isinstance(each, ast.ClassDef)), None
        )

    def _variable(self, node: ast.Name) -> _Variable:
        scopes = (each for each in self._ancestors(node) if (each, node.id) in self._locals)
        return next(scopes, None), node.id

    def _store(self, target: ast.AST, value: ast.AST) -> None:
        if isinstance(target, ast.Name):
            self._values.setdefault(self._variable(target), []).append(value)
            if self._function(target) is None:
                self._field(self._class(target), target.id).append(value)
        elif isinstance(target, ast.Attribute):
            self._field(self._class(target), target.attr).append(value)

    def _field(self, owner: ast.AST | None, name: str) -> list[ast.AST]:
        return self._fields.setdefault(name, {}).setdefault(owner, [])

    def _attribute(self, node: ast.Attribute) -> list[ast.AST]:
        """Returns an attribute's values. A name of several classes is followed only on `self`."""
        owners = self._fields.get(node.attr, {})
        if dotted(node.value) == "self" and self._class(node) in owners:
            return owners[self._class(node)]
        return next(iter(owners.values())) if len(owners) == 1 else []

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
                if value:
                    self._store(part, values[index] if len(values) == len(parts) else value)

    def _call(self, call: ast.Call) -> list[ast.AST]:
        """Returns a call's arguments that are asset paths, and binds the others to parameters."""
        owner, _, name = dotted(call.func).rpartition(".")
        names = [name]
        if (owner, name) == ("super", "__init__"):
            names = _bases(self._class(call))
        elif (record := self._classes.get(name)) and name not in self._functions:
            self._fill(record, call)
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

    def _fill(self, record: ast.ClassDef, call: ast.Call) -> None:
        """Binds the arguments of a dataclass or a NamedTuple to its fields."""
        fields = [dotted(each.target) for each in record.body if isinstance(each, ast.AnnAssign)]
        named = [(each.arg, each.value) for each in call.keywords if each.arg in fields]
        for field, value in (*zip(fields, call.args, strict=False), *named):
            self._field(record, field or "").append(value)

    def _origins(self, node: ast.AST) -> list[ast.AST]:
        """Returns what an expression's value may come from. A computed path is not followed."""
        match node:
            case ast.Name():
                return self._values.get(self._variable(node), [])
            case ast.Attribute():
                return self._attribute(node)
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
            case ast.Call() if len(own := self._functions.get(_last(node), [])) == 1:
                returns = (each for each in ast.walk(own[0]) if isinstance(each, ast.Return))
                return [each.value for each in returns if each.value]
        return []


def _last(node: ast.AST) -> str:
    return dotted(node).rpartition(".")[2]


def _bases(node: ast.ClassDef | None) -> list[str]:
    return [_last(base) for base in node.bases] if node else []
