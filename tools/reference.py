"""Builds the API reference in build/api from the docstrings, with pdoc. A warning fails it.

pdoc alone would hide what a class inherits from a private base, and would show `**options` in
place of the keywords that it stands for. Both are put right in its model before it renders.
"""

import inspect
import shutil
import sys
import typing
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pdoc import doc, render

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "build" / "api"
CONTRACTS = [f"tussock.testing.contracts.{name}" for name in ("platform", "renderer", "speaker")]

Name = tuple[str, str]
"""A module, and a qualified name within it."""


def main() -> None:
    packages = sorted(f"tussock.{path.name}" for path in ROOT.glob("packages/*/src/tussock/[a-z]*"))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        modules = {name: doc.Module.from_name(name) for name in [*packages, *CONTRACTS]}
        _complete(list(modules.values()))
        _write(modules)
    faults = sorted({str(each.message) for each in caught})
    faults += [
        f"{name} has no docstring." for each in packages for name in _undocumented(modules[each])
    ]
    if faults:
        sys.exit("\n".join(faults))
    print(f"Open {(FOLDER / 'index.html').as_uri()}")


def _complete(modules: list[doc.Module]) -> None:
    items = [item for module in modules for item in module.own_members]
    classes = [item for item in items if isinstance(item, doc.Class) and item.name[0] != "_"]
    public = {each.obj: (each.modulename, each.qualname) for each in reversed(classes)}
    for each in classes:
        if typing.is_typeddict(each.obj):
            _list_keys(each)
        else:
            _type_fields(each.obj)
            _show_inherited_members(each, public)
    for item in [*items, *(member for each in classes for member in each.members.values())]:
        if isinstance(item, doc.Function):
            _unpack_keywords(item)


def _list_keys(cls: doc.Class) -> None:
    """A TypedDict's members are its keys, with those of its bases, and not the methods of dict."""
    cls.members = {
        key: doc.Variable(
            cls.modulename,
            f"{cls.qualname}.{key}",
            taken_from=(cls.modulename, f"{cls.qualname}.{key}"),
            docstring="",
            annotation=annotation,
        )
        for key, annotation in typing.get_type_hints(cls.obj).items()
    }
    cls.own_members, cls.inherited_members, cls.bases = list(cls.members.values()), {}, []


def _type_fields(cls: Any) -> None:
    """A named tuple's constructor is made in a namespace where its annotations mean nothing."""
    if issubclass(cls, tuple) and "_fields" in vars(cls):
        cls.__new__.__annotations__ = typing.get_type_hints(cls)


def _show_inherited_members(cls: doc.Class, public: dict[type, Name]) -> None:
    """Shows each member on the most basic public class that has it, and links to it from others."""
    ours = {
        (base.__module__, base.__qualname__): base
        for base in cls.obj.__mro__
        if base.__module__.startswith("tussock.")
    }
    own = list(cls.own_members)
    inherited: dict[Name, list[doc.Doc[Any]]] = {}
    for origin, members in cls.inherited_members.items():
        if origin not in ours:
            continue
        heirs = [base for base in ours.values() if base in public and ours[origin] in base.__mro__]
        if heirs[-1] is cls.obj:
            own += members
            continue
        module, name = public[heirs[-1]]
        inherited.setdefault((module, name), []).extend(members)
        for member in members:
            member.taken_from = module, f"{name}.{member.name}"
    cls.own_members = sorted(own, key=lambda member: member.name != "__init__")
    cls.inherited_members = inherited
    shown = [base for base in ours.values() if base in public and base is not cls.obj]
    nearest = [base for base in shown if not any(base in other.__mro__[1:] for other in shown)]
    foreign = [base for base in cls.bases if not base[0].startswith("tussock.")]
    cls.bases = [*((*public[base], base.__name__) for base in nearest), *foreign]


def _unpack_keywords(function: doc.Function) -> None:
    """Turns `**options: Unpack[Options]` into one optional keyword for each key."""
    signature = function.signature
    parameters = dict(signature.parameters)
    for name, parameter in signature.parameters.items():
        if typing.get_origin(parameter.annotation) is typing.Unpack and (
            parameter.kind is parameter.VAR_KEYWORD
        ):
            del parameters[name]
            (options,) = typing.get_args(parameter.annotation)
            for key, annotation in typing.get_type_hints(options).items():
                keyword = inspect.Parameter(
                    key, parameter.KEYWORD_ONLY, default=_Optional(), annotation=annotation
                )
                parameters.setdefault(key, keyword)
            function.signature = signature.replace(parameters=list(parameters.values()))


class _Optional:
    """The default of a keyword whose TypedDict cannot state one."""

    def __repr__(self) -> str:
        return "..."


def _undocumented(module: doc.Module) -> Iterator[str]:
    """The classes and functions with no docstring but an inherited or a generated one."""
    for item in module.own_members:
        if inspect.isclass(item.obj) and isinstance(item, doc.Class):
            text = vars(item.obj).get("__doc__")
            if not text or text.startswith(f"{item.name}("):
                yield item.fullname
        elif isinstance(item, doc.Function) and not item.docstring:
            yield item.fullname


def _write(modules: dict[str, doc.Module]) -> None:
    render.configure(docformat="markdown", show_source=False, footer_text="Tussock")
    shutil.rmtree(FOLDER, ignore_errors=True)
    pages = {"index.html": render.html_index(modules), "search.js": render.search_index(modules)}
    for name, module in modules.items():
        pages[f"{name.replace('.', '/')}.html"] = render.html_module(module, modules)
    for name, text in pages.items():
        (FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
        (FOLDER / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
