"""The errors for setting an option of App or Game that only the constructor can take."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from inspect import getattr_static
from numbers import Real
from os import PathLike
from typing import Any, NamedTuple

from tussock.i18n import Catalogs
from tussock.scenegraph import InputMap, Node2D, SceneStack
from tussock.values import Device, Speaker, TussockError

from ._assets import Assets


class FixedOptionError(TussockError, AttributeError):
    """Raised when a game sets an option that cannot change."""


class Rule(NamedTuple):
    """Which values set an option. Any other is the game's own use of that name."""

    kinds: type | tuple[type, ...] = object
    instead: str = ""
    """What to do in a running game."""
    is_common: bool = False
    """Whether the name is so common that it is a subclass's own, whatever the value."""


_PATH, _PAIR = (str, PathLike), (tuple, list)
_SPEED = "To change the game's speed, set clock.time_scale."
_SIZE = "While it runs, set scale_mode, fullscreen or a camera's zoom."

APP_RULES = {
    "name": Rule(instead="To change the window's title, set caption."),
    "palette": Rule(instead="To recolour a running game, change the palette that it has."),
    "debug": Rule(bool, "To turn off its keys, set debug_key and stats_key to None.", True),
    "crash_replay": Rule(bool),
    "replay_files": Rule(_PAIR),
    "config": Rule(_PATH, is_common=True),
    "width": Rule(instead=_SIZE),
    "height": Rule(instead=_SIZE),
    "console": Rule(_PAIR, "While a Game runs, set console_size.", True),
    "cell": Rule(_PAIR, "While a Game runs, set cell_size.", True),
    "window_size": Rule(_PAIR, _SIZE),
    "resizable": Rule(int),
    "vsync": Rule(int, "To limit the frame rate, set max_fps."),
    "pacing": Rule(instead="To keep a turn-based game ticking, call stay_awake."),
    "tick_rate": Rule(Real, _SPEED),
    "platform": Rule(),
    "renderer": Rule(),
    "speaker": Rule((str, Speaker), is_common=True),
    "volumes": Rule(Mapping, "While it runs, set the volume of a speaker.bus(name).", True),
    "media_root": Rule(_PATH),
    "assets": Rule(Assets, is_common=True),
    "catalogs": Rule((*_PATH, Catalogs), "To change the language, set locale."),
    "seed": Rule(int, "To start the numbers again, call random.seed(number).", True),
    "input_map": Rule(InputMap, "While a Game runs, set players[0].input_map."),
}
GAME_RULES = {
    "root": Rule((Node2D, SceneStack), "To show something else, use a SceneStack or add_node."),
    "seats": Rule(int, "To close the empty ones, set players.accepting_joins."),
    "device": Rule(Device, "While it runs, call players.seat(device).", True),
    "join_policy": Rule(str, "While it runs, set players.policy."),
    "systems": Rule(_PAIR, "While it runs, add a system to the root as a component.", True),
}


class _Option:
    """An attribute that is as any other, but refuses a new value for its option."""

    def __init__(self, name: str, rule: Rule, default: Any) -> None:
        self.name, self.rule, self.default = name, rule, default
        self.__doc__ = default.__doc__ if default else None

    def __get__(self, app: Any, owner: type | None = None) -> Any:
        if app is None:
            return self
        try:
            return app.__dict__[self.name]
        except KeyError:
            if self.default:
                return self.default.__get__(app, owner)
            raise AttributeError(
                f"{type(app).__name__!r} object has no attribute {self.name!r}"
            ) from None

    def __set__(self, app: Any, value: object) -> None:
        _check(app, self.name, self.rule, value)
        app.__dict__[self.name] = value

    def __delete__(self, app: Any) -> None:
        app.__dict__.pop(self.name, None)


def guard_options(cls: type, rules: Mapping[str, Rule]) -> None:
    """Makes it an error to give these options new values on an instance of the class."""
    for name, rule in rules.items():
        found = vars(cls).get(name)
        if isinstance(found, property):
            setattr(cls, name, found.setter(_refuser(name, rule)))
        else:
            setattr(cls, name, _Option(name, rule, found))


def fix_options(app: Any, rules: Mapping[str, Rule], values: Callable[[str], object]) -> None:
    """Notes the values that an app was made with, and checks those that its class has set."""
    app.__dict__.setdefault("_app_fixed", {}).update({name: values(name) for name in rules})
    for name, rule in rules.items():
        found = app.__dict__.get(name, getattr_static(type(app), name))
        if rule.kinds is not object and not rule.is_common and not isinstance(found, _Option):
            _check(app, name, rule, found)


def is_guard(member: object) -> bool:
    return isinstance(member, _Option)


def _check(app: Any, name: str, rule: Rule, value: object) -> None:
    fixed = app.__dict__.get("_app_fixed", {})
    is_own = rule.is_common and not type(app).__module__.startswith("tussock.game.")
    if name in fixed and not is_own and isinstance(value, rule.kinds):
        if isinstance(value, SceneStack) and value.has_node:
            value = value.node
        if value != fixed[name]:
            raise _error(name, rule)


def _refuser(name: str, rule: Rule) -> Callable[[Any, object], None]:
    def refuse(app: Any, value: object) -> None:
        raise _error(name, rule)

    return refuse


def _error(name: str, rule: Rule) -> FixedOptionError:
    problem = f"{name} cannot change once the game is made. Pass {name}= to the constructor."
    return FixedOptionError(f"{problem} {rule.instead}".rstrip())
