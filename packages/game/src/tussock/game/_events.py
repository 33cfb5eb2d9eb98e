"""The EventPump: takes a platform's events to an app's input and hooks."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import TYPE_CHECKING

from tussock.values import (
    Event,
    KeyPressed,
    MouseMoved,
    MousePressed,
    MouseReleased,
    Platform,
    WindowExposed,
    WindowFullscreen,
    WindowResized,
    WindowVisible,
)

from ._presenter import Presenter
from ._replay.steps import REFIT

if TYPE_CHECKING:
    from ._app import App

_WORD_START = re.compile(r"\B(?=[A-Z])")


class EventPump:
    def __init__(self, app: App, platform: Platform, presenter: Presenter) -> None:
        self._app, self._platform, self._presenter = app, platform, presenter
        self.held: list[Event] = []
        self.keyed = False
        """Whether a key has gone down since the last tick."""
        self.fit = app.screen_fit
        """The last one that the app was told of."""

    def pump(self) -> None:
        app, events = self._app, self._platform.poll()
        if self.held:
            events, self.held = [*self.held, *events], []
        if events:
            app.stay_awake()
        for raw in filter(None, map(app._app_sift, events)):
            self.deliver(raw)
        # A switch of scale mode changes the fit with no event.
        if app._app_fit is not self.fit and app._app_fit != self.fit and not app._app_closing:
            self.refit()

    def deliver(self, event: Event) -> None:
        app = self._app
        app._app_tape.event(event)
        if isinstance(event, MouseMoved | MousePressed | MouseReleased):
            x, y = app.screen_fit.transform.inverse().apply(event.x, event.y)
            event = replace(event, x=x, y=y)
        for each in app.input.feed(event):
            if not app._app_closing:
                self._dispatch(each)

    def refit(self) -> None:
        self._app._app_tape.step(REFIT)
        self._refitted()

    def hold(self) -> Sequence[Event]:
        """Takes the platform's waiting events, and keeps them for the next `pump`."""
        self.held += (events := self._platform.poll())
        return events

    def _refitted(self) -> None:
        app = self._app
        self.fit, self._presenter.lost = app.screen_fit, True
        app.stay_awake()
        app._app_call("window_resized", app.width, app.height)

    def _dispatch(self, event: Event) -> None:
        app = self._app
        if isinstance(event, WindowResized):
            app._app_refit()
        elif isinstance(event, WindowFullscreen):
            app.fullscreen = event.fullscreen
        app._app_call("event", event)
        if app._app_closing:
            return
        match event:
            case KeyPressed(key, repeat):
                if not repeat:
                    self.keyed = True
                    app._app_key_down(key)
                return
            case WindowResized(width, height):
                if width and height:
                    self._refitted()
                return
            case WindowExposed():
                self._presenter.lost = True
            case WindowVisible(visible):
                self._presenter.visible, self._presenter.lost = visible, True
        name = _WORD_START.sub("_", type(event).__name__).lower()
        if type(event).__module__ == Event.__module__ and name != "event":
            app._app_call(name, *(getattr(event, field.name) for field in fields(event)))
