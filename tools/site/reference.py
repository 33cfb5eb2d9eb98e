"""A Sphinx extension that writes a page of API reference for each package, for autodoc to fill."""

import importlib
import inspect
import re
import shutil
import sys
import typing
from collections.abc import Iterator
from functools import cache
from types import ModuleType

from sphinx.application import Sphinx
from sphinx.pycode import ModuleAnalyzer
from sphinx.util import logging

from .autodoc import as_markdown, is_private_base, package_of, shown_bases

CONTRACTS = [f"tussock.testing.contracts.{name}" for name in ("platform", "renderer", "speaker")]

PRIVATE_PATH = re.compile(r"\b(?:tussock|typing|collections)\.(?:\w+\.)*")

logger = logging.getLogger(__name__)


def setup(app: Sphinx) -> None:
    app.setup_extension("tools.site.autodoc")
    app.connect("builder-inited", _write_pages)
    app.connect("source-read", _list_pages)


def _modules(app: Sphinx) -> list[ModuleType]:
    packages = [f"tussock.{path.name}" for path in app.srcdir.glob("packages/*/src/tussock/[a-z]*")]
    return [importlib.import_module(name) for name in sorted([*packages, *CONTRACTS])]


def _list_pages(app: Sphinx, page: str, source: list[str]) -> None:
    """Lists the pages in reference.md. In the sidebar, they would double the time of a build."""
    if page == "docs/reference":
        source[0] += "\n## Packages\n\n| Package | What it holds |\n|---|---|\n"
        for module in _modules(app):
            name, summary = module.__name__, (module.__doc__ or "").partition("\n")[0]
            source[0] += f"| [`{name}`](api/{name}.rst) | {summary} |\n"


def _write_pages(app: Sphinx) -> None:
    folder = app.srcdir / "docs" / "api"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for module in _modules(app):
        name = module.__name__
        parts = [":orphan:", f"{name}\n{'=' * len(name)}", f".. automodule:: {name}"]
        parts += _entries(module)
        (folder / f"{name}.rst").write_text("\n\n".join(parts) + "\n", encoding="utf-8")


def _entries(module: ModuleType) -> Iterator[str]:
    """Yields a directive for each public name, and warns of those that have no docstring."""
    for name in sorted(_public_names(module), key=str.lower):
        item = getattr(module, name)
        if not (isinstance(item, type) or inspect.isfunction(inspect.unwrap(item))):
            yield _constant(module, name)
        elif (home := package_of(item)) != package_of(module):
            yield f".. py:data:: {name}\n\n   This is :py:obj:`{home}.{name}`."
        else:
            # A dataclass or a named tuple with no docstring is given its signature as one.
            if not item.__doc__ or item.__doc__.startswith(f"{name}("):
                logger.warning("%s.%s has no docstring.", module.__name__, name)
            yield _class(item) if isinstance(item, type) else f".. autofunction:: {name}"


def _public_names(module: ModuleType) -> list[str]:
    if hasattr(module, "__all__"):
        return list(module.__all__)
    own = inspect.getmembers(module, lambda item: inspect.getmodule(item) is module)
    return [name for name, _ in own if not name.startswith("_")]


def _class(cls: type) -> str:
    """A class lists what it inherits from private bases, and links to its public ones."""
    linked = [base for base in cls.__mro__[1:] if not is_private_base(base)]
    hidden = {each.__name__ for base in linked for each in base.__mro__}
    own = {name for base in cls.__mro__ if base.__name__ not in hidden for name in vars(base)}
    # autodoc would repeat inherited slots, and list the names from other engines that only raise.
    excluded = [name for name in dir(cls) if name not in own or not hasattr(cls, name)]
    options = [":members:", ":undoc-members:", f":inherited-members: {', '.join(sorted(hidden))}"]
    options.append(f":exclude-members: {', '.join(excluded)}")
    if shown_bases(cls):
        options.append(":show-inheritance:")
    return "\n   ".join([f".. autoclass:: {cls.__name__}", *options])


def _constant(module: ModuleType, name: str) -> str:
    """autodoc finds the docstring of a constant or a type alias only in the module that sets it."""
    item = getattr(module, name)
    directive = f".. py:data:: {name}"
    if typing.get_origin(item) or isinstance(item, int):
        directive += f"\n   :value: {PRIVATE_PATH.sub('', repr(item))}"
    lines = _constant_docstrings(package_of(module)).get(name) or []
    if "__doc__" in getattr(item, "__dict__", ()) and not typing.get_origin(item):
        lines = lines or inspect.cleandoc(item.__doc__ or "").splitlines()
    if not any(lines):
        logger.warning("%s.%s has no docstring.", module.__name__, name)
    return "\n   ".join([f"{directive}\n", *as_markdown(lines)])


@cache
def _constant_docstrings(package: str) -> dict[str, list[str]]:
    modules = [name for name in sys.modules if name.startswith(f"{package}.")]
    found = [ModuleAnalyzer.for_module(name).find_attr_docs() for name in modules]
    return {name: lines for each in found for (cls, name), lines in each.items() if not cls}
