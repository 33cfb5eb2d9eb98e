"""EventDispatcher: takes events to an app's input, its window state and its hooks."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import fields, replace

from tussock.draw.backend import effects_of
from tussock.scenegraph import Input
from tussock.values import (
    Event,
    Key,
    KeyPressed,
    MouseMoved,
    MousePressed,
    MouseReleased,
    WindowExposed,
    WindowFullscreen,
    WindowResized,
    WindowVisible,
)

from ._decorators import HookCaller
from ._replay.steps import REFIT
from ._run import Run

_WORD_START = re.compile(r"\B(?=[A-Z])")


class EventDispatcher:
    """Records each event, feeds it to the input, and calls `on_event` and the event's own hook."""

    def __init__(
        self, run: Run, input: Input, hooks: HookCaller, key_pressed: Callable[[Key], None]
    ) -> None:
        self._run, self._input, self._hooks, self._key_pressed = run, input, hooks, key_pressed
        self.reported_fit = run.window.fit
        """The last fit that `on_window_resized` was called for."""

    def deliver(self, event: Event) -> None:
        run = self._run
        run.recorder.event(event)
        if isinstance(event, MouseMoved | MousePressed | MouseReleased):
            x, y = run.window.fit.transform.inverse().apply(event.x, event.y)
            event = replace(event, x=x, y=y)
        for each in self._input.feed(event):
            if not run.closing:
                self._dispatch(each)

    def through_effects(self, event: Event) -> Event:
        """Returns an event with its mouse position on what the screen's effects show under it.

        That is the event to record, so that a replay holds on a renderer that has no effects.
        """
        run = self._run
        if not (
            isinstance(event, MouseMoved | MousePressed | MouseReleased)
            and run.mouse_follows_effects
            and not run.resimulating
            and hasattr(run.window.renderer, "compile_shader")
        ):
            return event
        fit = run.window.fit
        x, y = fit.transform.inverse().apply(event.x, event.y)
        seen = u, v = x / fit.width, y / fit.height
        for each in reversed(effects_of(self._hooks.app)):
            u, v = each.source_uv(u, v)
        x, y = fit.transform.apply(u * fit.width, v * fit.height)
        return event if (u, v) == seen else replace(event, x=x, y=y)

    def deliver_refit(self) -> None:
        """Reports a change of fit that came with no event, as from a new scale mode."""
        self._run.recorder.step(REFIT)
        self._report_fit()

    def _report_fit(self) -> None:
        window = self._run.window
        self.reported_fit, window.needs_picture = window.fit, True
        self._run.awake.request()
        self._hooks.call("window_resized", window.fit.width, window.fit.height)

    def _dispatch(self, event: Event) -> None:
        run, window = self._run, self._run.window
        if isinstance(event, WindowResized):
            window.refit()
        elif isinstance(event, WindowFullscreen):
            window.set_fullscreen(event.fullscreen)
        self._hooks.call("event", event)
        if run.closing:
            return
        match event:
            case KeyPressed(key, repeat):
                if not repeat:
                    run.key_is_waiting = True
                    self._key_pressed(key)
                return
            case WindowResized(width, height):
                if width and height:
                    self._report_fit()
                return
            case WindowExposed():
                window.needs_picture = True
            case WindowVisible(visible):
                window.visible, window.needs_picture = visible, True
        name = _WORD_START.sub("_", type(event).__name__).lower()
        if type(event).__module__ == Event.__module__ and name != "event":
            self._hooks.call(name, *(getattr(event, field.name) for field in fields(event)))
