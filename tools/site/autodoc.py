"""A Sphinx extension that adapts autodoc to this project's source.

autodoc alone would read docstrings as reStructuredText, name private base classes, and show
`**options` in place of the keywords that it stands for.
"""

import builtins
import inspect
import re
import sys
import typing
from types import ModuleType, SimpleNamespace
from typing import Any

from docutils import nodes
from docutils.utils import new_document
from myst_parser.parsers.sphinx_ import MystParser
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.inspect import stringify_signature


def setup(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.autodoc")
    app.add_directive("markdown", Markdown)
    app.connect("doctree-read", _unlink_builtins)
    app.connect("autodoc-process-docstring", _read_as_markdown)
    app.connect("autodoc-process-bases", _replace_private_bases)
    app.connect("autodoc-process-signature", _unpack_keywords)


class Markdown(SphinxDirective):
    """Renders its content as Markdown, inside a page of reStructuredText."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        document = new_document(self.get_location(), self.state.document.settings)
        MystParser().parse("\n".join(self.content), document)
        return list(document.children)


def package_of(item: Any) -> str:
    module = item.__name__ if isinstance(item, ModuleType) else item.__module__
    return ".".join(module.split(".")[:2])


def _is_public(cls: type) -> bool:
    return cls.__name__ in getattr(sys.modules.get(package_of(cls)), "__all__", ())


def is_private_base(cls: type) -> bool:
    return cls.__module__.startswith("tussock.") and not _is_public(cls)


def shown_bases(cls: type) -> list[type]:
    if typing.is_typeddict(cls):
        return [dict]
    shown = [base for base in cls.__mro__[1:-1] if not is_private_base(base)]
    return [base for base in shown if not any(base in other.__mro__[1:] for other in shown)]


def as_markdown(lines: list[str]) -> list[str]:
    return [".. markdown::", "", *(f"   {line}" for line in lines), ""] if any(lines) else []


def _unlink_builtins(app: Sphinx, page: nodes.document) -> None:
    """Sphinx would link a type such as `object` to any attribute that has the same name."""
    for link in page.findall(addnodes.pending_xref):
        if link["refdomain"] == "py" and hasattr(builtins, link["reftarget"]):
            link.delattr("refspecific")


def _read_as_markdown(
    app: Sphinx, kind: str, name: str, item: Any, options: Any, lines: list[str]
) -> None:
    lines[:] = as_markdown(lines)


def _replace_private_bases(
    app: Sphinx, name: str, cls: type, options: Any, bases: list[Any]
) -> None:
    bases[:] = shown_bases(cls)


def _unpack_keywords(
    app: Sphinx, kind: str, name: str, item: Any, options: Any, text: str | None, returns: str
) -> tuple[str, str] | None:
    """Turns `**options: Unpack[Options]` into one optional keyword for each key."""
    if not text or not re.search(r"\*\*\w+: [~\w.]*Unpack\[", text):
        return None
    function = item.__init__ if kind == "class" else item
    *named, rest = inspect.signature(function).parameters.values()
    parameters = {each.name: each for each in named if each.name != "self"}
    # The other annotations may name what is imported only for type checking.
    alone = SimpleNamespace(__annotations__={rest.name: rest.annotation})
    (keywords,) = typing.get_args(typing.get_type_hints(alone, function.__globals__)[rest.name])
    for key, annotation in typing.get_type_hints(keywords).items():
        keyword = rest.replace(name=key, kind=rest.KEYWORD_ONLY, annotation=annotation, default=...)
        parameters.setdefault(key, keyword)
    signature = inspect.Signature(list(parameters.values()))
    text = stringify_signature(signature, unqualified_typehints=True, short_literals=True)
    return text.replace("= Ellipsis", "= ..."), returns
