"""Errors for the names that users of other engines try on an App."""

from functools import cached_property
from types import MappingProxyType
from typing import Any

_CLOSE, _START = "Call close().", "Override on_start, which runs once the window is open."
_UPDATE = "Override on_update(self, dt), or attach a function with @app.on.update."
_CANVAS = "Draw on the canvas that on_draw is given. Its size is app.width by app.height."
_SHOWN = "Each frame is shown after on_draw returns."
_ADD = "Only a Game has nodes: call game.root.add_node(node)."

ADVICE = MappingProxyType(
    {
        "update": _UPDATE,
        "draw": "Override on_draw(self, canvas), or attach a function with @app.on.draw.",
        "setup": _START,
        "init": _START,
        "start": "Call run(), or start_loop() to call each frame yourself.",
        "mainloop": "Call run().",
        "quit": _CLOSE,
        "exit": _CLOSE,
        "screen": _CANVAS,
        "display": _CANVAS,
        "canvas": _CANVAS,
        "blit": "Call canvas.image(...) in on_draw.",
        "clear": "Each frame is cleared to app.background before on_draw.",
        "flip": _SHOWN,
        "event": "Override on_event(self, event), or attach a function with @app.on.event.",
        "get_pressed": 'Call is_down("Space"), or is_pressed for a new press.',
        "is_key_pressed": 'Call is_down("Space"), or is_pressed for a new press.',
        "is_action_pressed": "Call app.actions.down(name), or pressed(name) for a new press.",
        "get_size": "Read width and height.",
        "set_caption": "Set app.caption.",
        "set_fullscreen": "Set app.fullscreen.",
        "set_mouse_visible": "Set app.cursor_visible.",
        "set_update_rate": "Pass tick_rate to the constructor.",
        "add_child": _ADD,
        "get_tree": "A Game's tree starts at game.root.",
        "show_view": "A Game changes scene through game.scenes, its SceneStack.",
        "change_scene_to_file": "A Game changes scene through game.scenes, its SceneStack.",
        "show_stats": "In an App it is app.debug.show_stats.",
    }
)


class Guess:
    """An attribute that does not exist, and whose AttributeError names the right one.

    Unlike `__getattr__`, it does not slow the class's other attributes. An instance or a subclass
    can still define the name for itself.
    """

    def __init__(self, owner: type, name: str) -> None:
        self._owner, self._name = owner, name

    def __get__(self, app: object, cls: type) -> Any:
        later_bases = super(self._owner, cls if app is None else app)
        if hasattr(later_bases, self._name):
            return getattr(later_bases, self._name)
        raise AttributeError(f"{cls.__name__} has no {self._name!r}. {ADVICE[self._name]}")


def add_guesses(cls: type) -> None:
    for name in ADVICE:
        setattr(cls, name, Guess(cls, name))


def keep_own_attributes(cls: type, app: type) -> None:
    """Lets a mixin that comes after App use a name such as `clock`, as a subclass can."""
    for base in cls.__mro__[cls.__mro__.index(app) + 1 :]:
        for name, member in vars(base).items():
            ours = vars(app).get(name)
            if isinstance(ours, cached_property) and getattr(cls, name) is ours:
                setattr(cls, name, member)
