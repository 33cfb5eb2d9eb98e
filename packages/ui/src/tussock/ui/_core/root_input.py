"""The component that gives a Menu or Hud each player's input."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import cast

from tussock.scenegraph import Clock, Component, Input, Offer
from tussock.values import WindowFocused

from .feedback import Feedback
from .hotkeys import SharedKeys, read_hotkeys
from .pointer import Pointer
from .root import Root


class RootInput(Component, ABC):
    """What the input of a Menu and a Hud share: hotkeys, the mouse and feedback.

    Components intercept after their node, so a subclass's own `on_intercept` comes first.
    """

    def __init__(self, root: Root) -> None:
        self.pointer, self.keys = Pointer(), SharedKeys()
        self.feedback = root._root_feedback = Feedback()

    @abstractmethod
    def read(self, offer: Offer) -> None:
        """Acts on one player's input for this tick, whether or not the root is listening."""

    def read_hotkeys(self, offer: Offer) -> set[str]:
        listeners = cast(Root, self.node)._root_listeners
        return read_hotkeys(listeners, offer, self.keys, self.feedback)

    def reset(self) -> None:
        """Cancels every press that is under way."""
        self.pointer.cancel()
        self.feedback.end_flashes()

    def on_attach(self) -> None:
        self._clock = self.node.system(Clock)

    def on_detach(self) -> None:
        self.reset()

    def on_intercept(self, offer: Offer) -> None:
        root, feedback = cast(Root, self.node), self.feedback
        if offer.events and root.visible:
            root.last_used_by = offer.player
            # Leaving the window releases what was held, which the player did not mean as a click.
            state = root.find_system(Input)
            if state and any(isinstance(e, WindowFocused) and not e.focused for e in state.events):
                self.reset()
        self.keys.begin(self._clock.ticks)
        feedback.is_reading_input = root.visible
        try:
            self.read(offer)
        finally:
            feedback.is_reading_input = False
        if self.pointer.is_pressed:
            offer.await_release()
        self.keys.take_used(offer)
        feedback.play_pending_sound()

    def on_update(self, dt: float) -> None:
        if self.feedback.advance(dt):
            self.stay_awake()
