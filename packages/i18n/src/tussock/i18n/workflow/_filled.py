"""Finds the names that a game's code gives values for, which a translation may then use."""

import ast
from collections import defaultdict

from .._placeholders import may_be_key
from .._po.entry import Key

TEXT_ARGUMENTS = {"_": 1, "gettext": 1, "ngettext": 2, "pgettext": 2, "npgettext": 3}
"""How many of each function's first arguments are the context, the message and its plural."""
ANY_NAME = "**"
"""Stands for the names in `**values`, which cannot be known."""


def name_of(node: ast.expr) -> str:
    """Returns the last word of `name` or `module.name`, and "" for anything else."""
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


class FilledNames:
    """Collects the keywords of `gettext("id", who=x)`, `_("id").format(who=x)` and the like."""

    def __init__(self) -> None:
        self._direct: dict[Key, set[str]] = defaultdict(set)
        self._variables: dict[Key, set[str]] = defaultdict(set)
        self._by_variable: dict[str, set[str]] = defaultdict(set)

    def add(self, tree: ast.Module) -> None:
        """Records the keywords of the calls in one module."""
        for node in ast.walk(tree):
            if isinstance(node, ast.Assign | ast.AnnAssign) and (key := _message(node.value)):
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                self._variables[key].update(filter(None, map(name_of, targets)))
            elif isinstance(node, ast.Call) and node.keywords:
                names = {each.arg or ANY_NAME for each in node.keywords}
                is_format = isinstance(node.func, ast.Attribute) and node.func.attr == "format"
                if key := _message(node):
                    self._direct[key] |= names
                elif is_format or name_of(node.func) in TEXT_ARGUMENTS:
                    self._by_variable[name_of(getattr(node.func, "value", node))] |= names

    def of(self, key: Key) -> set[str]:
        """Returns the names that a message is given, which may include `ANY_NAME`."""
        variables = (self._by_variable.get(each, ()) for each in self._variables.get(key, ()))
        names = self._direct.get(key, set()).union(*variables)
        # An id that is kept in a table or a map may reach any call that names no message.
        if not names and may_be_key(key[1]):
            return set[str]().union(*self._by_variable.values())
        return names


def _message(node: ast.expr | None) -> Key | None:
    """The message that a call declares, under any number of calls of `format`."""
    while isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "format":
        node = getattr(node.func, "value", None)
    if not (isinstance(node, ast.Call) and (name := name_of(node.func)) in TEXT_ARGUMENTS):
        return None
    texts = [getattr(each, "value", None) for each in node.args[: 1 + ("pgettext" in name)]]
    if not texts or not all(isinstance(each, str) for each in texts):
        return None
    return str(texts[0]) if len(texts) > 1 else None, str(texts[-1])
