"""Reads the packages' source files, without importing them."""

import ast
from functools import cached_property
from importlib.util import resolve_name
from pathlib import Path


class Module:
    """One parsed source file."""

    def __init__(self, path: Path, source_root: Path) -> None:
        self.path = path
        self.folder = ".".join(path.parent.relative_to(source_root).parts)
        self.name = self.folder if path.stem == "__init__" else f"{self.folder}.{path.stem}"
        self.nodes = list(ast.walk(ast.parse(path.read_bytes(), path)))

    @cached_property
    def imports(self) -> dict[tuple[str, str], str]:
        """From each module and name that it imports to what it calls that. No name is ""."""
        found: dict[tuple[str, str], str] = {}
        for node in self.nodes:
            if isinstance(node, ast.Import):
                found |= {(each.name, ""): each.asname or each.name for each in node.names}
            elif isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), self.folder)
                found |= {(source, each.name): each.asname or each.name for each in node.names}
        return found

    @cached_property
    def classes(self) -> dict[str, ast.ClassDef]:
        return {node.name: node for node in self.nodes if isinstance(node, ast.ClassDef)}


def read_modules(root: Path) -> dict[str, Module]:
    """Every module of every package under `root`, but the templates of `tussock new`."""
    modules = [
        Module(path, source_root)
        for source_root in sorted(root.glob("packages/*/src"))
        for path in sorted(source_root.rglob("*.py"))
        if "_templates" not in path.parts
    ]
    return {module.name: module for module in modules}
