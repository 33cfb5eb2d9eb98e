"""Errors for the names that users of other engines try on an App."""

from functools import cached_property
from inspect import getattr_static, isfunction
from types import MappingProxyType

from tussock.scenegraph.backend import check_called, godot_callbacks

from ._fixed_options import is_guard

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
    }
)
_OTHER_HOOK_NAMES = MappingProxyType(
    {"update": "on_update", "draw": "on_draw", "on_mouse_scroll": "on_wheel_moved"}
)
_GODOT_CALLBACKS = MappingProxyType(
    {
        "_ready": ("on_start", 1),
        "_process": ("on_update", 2),
        "_physics_process": ("on_update", 2),
        "_input": ("on_event", 2),
        "_draw": ("on_draw", 1),
    }
)


def check_hook_names(cls: type) -> None:
    """Raises TypeError for a method that has another engine's name for one of our hooks."""
    for name, ours in _OTHER_HOOK_NAMES.items():
        if isfunction(vars(cls).get(name)):
            raise TypeError(f"The engine never calls {cls.__name__}.{name}. Name it {ours}.")


def check_godot_callbacks(cls: type) -> None:
    """Raises TypeError for a method such as `_process` that the game's own code never calls."""
    check_called(cls, godot_callbacks(cls, _GODOT_CALLBACKS), _GODOT_CALLBACKS)


def keep_own_attributes(cls: type, app: type) -> None:
    """Lets a mixin that comes after App use a name such as `clock` or `quit`, as a subclass can."""
    engine = app.__mro__
    for base in (each for each in cls.__mro__ if each not in engine):
        for name, member in vars(base).items():
            found = getattr_static(cls, name)
            is_ours = found is getattr_static(app, name, None)
            is_ours = is_ours and (name in ADVICE or isinstance(found, cached_property))
            if is_ours or (is_guard(found) and not is_guard(member)):
                setattr(cls, name, member)
