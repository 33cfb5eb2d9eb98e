"""Which of its theme's sounds a Menu or Hud plays."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeAlias, get_args

from tussock.values import Speaker

if TYPE_CHECKING:
    from .widget import Widget

Cue: TypeAlias = Literal["move", "adjust", "cancel", "activate"]
"""Each outranks those before it."""

# A dragged slider changes on every tick, which would be a buzz.
_LEAST_ADJUST_SECONDS = 0.045


class Cues:
    """One sound at most for a player's input in a tick, and none for what the game does itself."""

    def __init__(self) -> None:
        self.listening = False
        self.quiet_seconds = 0.0
        self._best: tuple[Cue, str, Speaker] | None = None

    def add(self, widget: Widget, cue: Cue) -> None:
        path = getattr(widget.context.theme.sounds, cue) if self.listening else None
        if path is None or (cue == "adjust" and self.quiet_seconds > 0):
            return
        outranked = self._best and get_args(Cue).index(self._best[0]) >= get_args(Cue).index(cue)
        # The speaker is found now, as the widget's callback may take it out of the tree.
        if not outranked and (speaker := widget.find_system(Speaker)):
            self._best = cue, path, speaker

    def play(self) -> None:
        if self._best:
            (cue, path, speaker), self._best = self._best, None
            speaker.play(path)
            if cue == "adjust":
                self.quiet_seconds = _LEAST_ADJUST_SECONDS
