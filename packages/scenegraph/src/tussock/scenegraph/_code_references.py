"""Finds what a function's code refers to, without running it."""

import sys
from types import CodeType, FunctionType, ModuleType


def package_of(thing: type | FunctionType) -> str:
    return str(thing.__module__).partition(".")[0]


def belongs_to_game(thing: type | FunctionType) -> bool:
    """Whether a class or function is neither the engine's nor the standard library's."""
    return package_of(thing) != "tussock" and package_of(thing) not in sys.stdlib_module_names


def names_in(function: FunctionType) -> set[str]:
    """Returns the names of the globals, attributes and modules in a function and its inner ones."""
    codes, names = [function.__code__], set[str]()
    for code in codes:
        names.update(code.co_names)
        codes += (each for each in code.co_consts if isinstance(each, CodeType))
    return names


def objects_named_in(function: FunctionType) -> list[object]:
    """Returns the globals that a function names, and what it names in the modules that it names."""
    names = names_in(function)
    # An import inside a function leaves only the module's name, perhaps a relative one.
    package = function.__globals__.get("__package__")
    imported = (sys.modules.get(full) for name in names for full in (name, f"{package}.{name}"))
    found: list[object] = [each for each in imported if each is not None]
    found += (function.__globals__[name] for name in names & function.__globals__.keys())
    opened: set[int] = set()
    for each in found:
        if type(each) is ModuleType and id(each) not in opened:
            opened.add(id(each))
            found += (vars(each)[name] for name in names & vars(each).keys())
    return found
