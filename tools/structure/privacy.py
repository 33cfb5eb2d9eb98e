"""Finds uses of a name that starts with an underscore outside the folder that defines it."""

import ast
from collections.abc import Iterator

from .modules import Module

Class = tuple[Module, ast.ClassDef]

_BY_NAME = ("getattr", "hasattr", "setattr")
_NAMED_TUPLE = {"_asdict", "_fields", "_make", "_replace"}


def private_accesses(modules: dict[str, Module]) -> Iterator[str]:
    """Describes each private name that is imported, read, set or overridden across folders."""
    folders_of: dict[str, set[str]] = {}
    reach_of: dict[str, set[str]] = {}
    for module in modules.values():
        reach = reach_of.setdefault(_package(module.name), {_package(module.name)})
        reach.update(_package(source) for source, _ in module.imports)
        for cls in module.classes.values():
            inherited = {
                name: base_module.folder
                for base_module, base in _ancestors((module, cls), modules)
                if base_module.folder != module.folder
                for name in _members(base)
            }
            for name in sorted(_members(cls)):
                if name in inherited:
                    yield f"{module.name}: {cls.name} sets {name} of {inherited[name]}"
                else:
                    folders_of.setdefault(name, set()).add(module.folder)
    for module in modules.values():
        for source, name in module.imports:
            is_item = source in modules and f"{source}.{name}" not in modules
            if is_item and _is_private(name) and modules[source].folder != module.folder:
                yield f"{module.name}: imports {name} of {modules[source].folder}"
        for name in sorted(set(_attributes(module)) - _NAMED_TUPLE):
            # A name that no package within reach defines is a library's.
            reach = reach_of[_package(module.name)]
            owners = {each for each in folders_of.get(name, ()) if _package(each) in reach}
            if owners and module.folder not in owners:
                yield f"{module.name}: uses {name} of {', '.join(sorted(owners))}"


def _package(module: str) -> str:
    return ".".join(module.split(".")[:2])


def _is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("_")


def _members(cls: ast.ClassDef) -> set[str]:
    """The private names that a class's body defines, or that its methods set on `self`."""
    names = set()
    for statement in cls.body:
        if isinstance(statement, ast.FunctionDef):
            names.add(statement.name)
        for node in ast.walk(statement):
            match node:
                case ast.Attribute(ast.Name("self"), name, ast.Store()):
                    names.add(name)
                case ast.Name(name, ast.Store()) if not isinstance(statement, ast.FunctionDef):
                    names.add(name)
    return set(filter(_is_private, names))


def _attributes(module: Module) -> Iterator[str]:
    libraries = {local for (source, _), local in module.imports.items() if "tussock" not in source}
    for node in module.nodes:
        match node:
            case ast.Attribute(ast.Name(owner)) if owner in libraries:
                pass
            case ast.Attribute(_, name):
                yield name
            case ast.Call(ast.Name(function), [_, ast.Constant(str(name)), *_]):
                if function in _BY_NAME:
                    yield name


def _ancestors(cls: Class, modules: dict[str, Module]) -> Iterator[Class]:
    module, definition = cls
    for base in definition.bases:
        plain = base.value if isinstance(base, ast.Subscript) else base
        if isinstance(plain, ast.Name) and (found := _find_class(module, plain.id, modules)):
            yield found
            yield from _ancestors(found, modules)


def _find_class(module: Module, name: str, modules: dict[str, Module]) -> Class | None:
    if name in module.classes:
        return module, module.classes[name]
    for (source, item), local in module.imports.items():
        if local == name and source in modules and modules[source] is not module:
            return _find_class(modules[source], item, modules)
    return None
