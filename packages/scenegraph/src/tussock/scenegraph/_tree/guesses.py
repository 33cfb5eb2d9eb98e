"""Errors that name ours, for the names that Godot and pygame programmers will try on a node."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from inspect import getattr_static, isfunction
from pathlib import Path
from types import FunctionType, MappingProxyType
from typing import Any

from tussock.values.backend import overrides

from .._code_references import belongs_to_game, names_in

Callbacks = Mapping[str, tuple[str, int]]

_WRAPPED_ATTRIBUTES = ("fget", "fset", "fdel", "func", "__wrapped__")

OVERRIDABLE = frozenset({"effects", "overlay_color", "shader", "time_scale"})
"""The engine's attributes whose names a game's classes may use for its own."""

_FIND = "Keep what add_node returns, or call find_nodes(name_or_class)."
_MOVE = "Add a CharacterBody, PlatformerBody or Mover component, which has move(dx, dy)."

NODE_ADVICE = MappingProxyType(
    {
        "add_child": "Call add_node(child).",
        "remove_child": "Call remove_node(child).",
        "get_node": _FIND,
        "get_node_or_null": _FIND,
        "find_child": _FIND,
        "get_parent": "Read parent.",
        "get_children": "Read children.",
        "get_child": "Index children.",
        "get_child_count": "Take len(node.children).",
        "reparent": "Call new_parent.add_node(node.parent.remove_node(node)).",
        "free": "Call queue_free(), or parent.remove_node(node) to take it out at once.",
        "get_tree": "Read root, or ask for a system, such as system(SceneStack).",
        "is_inside_tree": "Read in_tree.",
        "is_queued_for_deletion": "Read is_queued.",
        "rotation": "Use angle, which is in degrees, clockwise.",
        "rotation_degrees": "Use angle.",
        "global_position": "Use world_position.",
        "global_rotation": "Read world_angle, which is in degrees.",
        "global_transform": "Read world_transform.",
        "look_at": "Set angle to (target - node.position).angle.",
        "rotate": "Add to angle, which is in degrees, clockwise.",
        "hide": "Set visible to False.",
        "show": "Set visible to True.",
        "to_global": "Call to_world(x, y).",
        "z_index": "Use z.",
        "modulate": "Use opacity, or a Sprite's color.",
        "set_process": "Set paused.",
        "queue_redraw": "on_draw is called for every frame.",
        "emit_signal": "Make a Signal, and call its emit.",
        "create_tween": "Call animate(node, attribute, tween).",
        "add_to_group": "Use a class or a mixin as the group, and call find_nodes(cls).",
        "is_in_group": "Use a class or a mixin as the group, and call isinstance.",
        "move_and_slide": _MOVE,
        "move_and_collide": _MOVE,
        "kill": "Call queue_free().",
        "alive": "Read in_tree, or is_queued to know whether queue_free was called.",
        "rect": "Read world_bounds, or use x, y, width and height.",
    }
)

_GODOT_CALLBACKS = MappingProxyType(
    {
        "_ready": ("on_add", 1),
        "_enter_tree": ("on_add", 1),
        "_exit_tree": ("on_remove", 1),
        "_process": ("on_update", 2),
        "_physics_process": ("on_update", 2),
        "_input": ("on_control", 2),
        "_unhandled_input": ("on_control", 2),
        "_draw": ("on_draw", 1),
    }
)
"""For each, our hook and the number of parameters that Godot gives it."""


class _Guess:
    """An attribute that does not exist, and whose AttributeError names the right one.

    Unlike `__getattr__`, it does not slow the class's other attributes. An instance or a subclass
    can still define the name for itself.
    """

    def __init__(self, owner: type, name: str, advice: str) -> None:
        self._owner, self._name, self._advice = owner, name, advice

    def __get__(self, instance: object, cls: type) -> Any:
        bound: Any = cls if instance is None else instance
        later_bases = super(self._owner, bound)
        if hasattr(later_bases, self._name):
            return getattr(later_bases, self._name)
        raise AttributeError(f"{cls.__name__} has no {self._name!r}. {self._advice}")


def add_guesses(cls: type, advice: Mapping[str, str]) -> None:
    """Makes reading each of these names an AttributeError that gives its advice."""
    for name, text in advice.items():
        setattr(cls, name, _Guess(cls, name, text))


def is_guess(owner: object, name: str) -> bool:
    return isinstance(getattr_static(owner, name, None), _Guess)


def reveal_later_bases(cls: type) -> None:
    """Gives a class what a mixin after Node2D defines under such a name, with any setter."""
    for base in filter(belongs_to_game, cls.__mro__[1:]):
        for name in NODE_ADVICE.keys() & vars(base).keys():
            if is_guess(cls, name):
                setattr(cls, name, vars(base)[name])
        for name in OVERRIDABLE & vars(base).keys():
            if not belongs_to_game(next(each for each in cls.__mro__ if name in vars(each))):
                setattr(cls, name, vars(base)[name])


def godot_callbacks(cls: type, table: Callbacks = _GODOT_CALLBACKS) -> tuple[str, ...]:
    """Returns the methods that look like Godot's callbacks, where our hook is not overridden."""
    return tuple(
        name
        for name, (ours, count) in table.items()
        if isfunction(method := getattr(cls, name, None)) and belongs_to_game(method)
        if method.__code__.co_argcount == count and not _has_own(cls, ours)
    )


def check_called(cls: type, names: tuple[str, ...], table: Callbacks = _GODOT_CALLBACKS) -> None:
    """Raises TypeError for any of these methods that the game's own code never calls."""
    for name in names:
        if not (_used_by_relatives(cls, name) or _used_by_others(cls, name)):
            ours = table[name][0]
            raise TypeError(
                f"{cls.__name__}.{name} is Godot's name for a hook, and nothing calls it. "
                f"Override {ours} instead."
            )


def _has_own(cls: type, hook: str) -> bool:
    return overrides(cls, hook) and belongs_to_game(getattr(cls, hook))


def _used_by_relatives(cls: type, name: str) -> bool:
    """Whether a method of a base or subclass names it, or may reach it by a computed name."""
    relatives = [cls]
    for each in relatives:
        relatives += each.__subclasses__()
    for base in {base for each in relatives for base in each.__mro__ if belongs_to_game(base)}:
        for own_name, member in vars(base).items():
            for function in _functions_in(member) if own_name != name else ():
                if names_in(function) & {name, "getattr"}:
                    return True
    return False


def _functions_in(member: object) -> list[FunctionType]:
    """Returns the functions of a method, a property, or what a decorator has made of one."""
    parts = [member]
    for part in parts:
        inner = [getattr(part, name, None) for name in _WRAPPED_ATTRIBUTES]
        for cell in part.__closure__ or () if isfunction(part) else ():
            with suppress(ValueError):  # The variable has no value yet.
                inner.append(cell.cell_contents)
        parts += (each for each in inner if isfunction(each) and each not in parts)
    return [part for part in parts if isfunction(part)]


def _used_by_others(cls: type, name: str) -> bool:
    """Whether the game's source has the name, but for a plain `def` or a call on `self`.

    A packaged game has no source to search, and is given the benefit of the doubt.
    """
    use = re.compile(
        rf"""(?<!def )(?<!self\.)(?<!super\(\)\.)(?<!["'])\b{name}\b"""
        rf"""|attr\(.*["']{name}["']|@.*\n\s*def {name}\b"""
    )
    files = list(_game_files(cls))
    return not files or any(use.search(path.read_text("utf-8", "replace")) for path in files)


def _game_files(cls: type) -> Iterator[Path]:
    """Yields the loaded source files in the folder of a class's top-level module or package."""
    top = getattr(sys.modules.get(cls.__module__.partition(".")[0]), "__file__", None)
    for module in list(sys.modules.values()) if top else ():
        file = getattr_static(module, "__file__", None)
        if top and isinstance(file, str) and file.endswith(".py"):
            path, folder = Path(file), Path(top).parent
            is_inside = path.is_relative_to(folder) and path.is_file()
            if is_inside and "site-packages" not in path.relative_to(folder).parts:
                yield path
