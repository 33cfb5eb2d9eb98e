"""RumbleMixer: combines the players' rumbles, and drives the platform's motors with the result."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from tussock.scenegraph import Player, Rumble
from tussock.values import Device, Event, PadDisconnected, WindowFocused

if TYPE_CHECKING:
    from ._run import Run

MAX_COMMAND_SECONDS = 2.0
"""A longer rumble is renewed as it goes, since drivers limit how long one may be."""
RENEW_SECONDS = 1.0
"""How long before a command runs out it is renewed."""
_ROUNDING = 1e-9


class _Playing(NamedTuple):
    player: Player
    slot: int
    low: float
    high: float
    end: float


class RumbleMixer:
    """Runs each motor at the strongest of the rumbles that have not ended. No game can read it."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._players: Sequence[Player] = ()
        self._playing: list[_Playing] = []
        self._focused = True
        self.commands: dict[int, tuple[float, float, float]] = {}
        """The two strengths and the end that each running pad was last given, by slot."""

    def follow(self, players: Sequence[Player]) -> None:
        self._players = players
        for player in players:
            player.rumbled.connect(self._play)

    def update(self, events: Sequence[Event] = ()) -> None:
        """Ends the rumbles whose time, pad or focus has gone."""
        if self._run.resimulating:
            return
        for event in events:
            if isinstance(event, WindowFocused):
                self._focused = event.focused
                self._playing = self._playing if event.focused else []
            elif isinstance(event, PadDisconnected):
                self._playing = [each for each in self._playing if each.slot != event.slot]
        if self.commands:
            self._mix()

    def stop(self) -> None:
        self._playing, self._focused = [], False
        self._mix()

    def _play(self, rumble: Rumble) -> None:
        run, player = self._run, self._players[rumble.player]
        slot = player.device.slot if player.device else None
        # A replay's pads are not the viewer's.
        if slot is None or run.resimulating or run.recorder.playback or not self._focused:
            return
        if not (run.window.is_open and hasattr(run.window.platform, "rumble")):
            return
        new = _Playing(player, slot, rumble.low, rumble.high, run.now() + rumble.seconds)
        if rumble.seconds:
            if not any(_covers(each, new) for each in self._playing):
                self._playing = [each for each in self._playing if not _covers(new, each)] + [new]
        else:
            self._playing = [each for each in self._playing if each.player is not player]
        self._mix()

    def _mix(self) -> None:
        now = self._run.now()
        self._playing = [
            each
            for each in self._playing
            if each.end > now + _ROUNDING
            and each.player.device is Device.pad(each.slot)
            and each.player.rumble_strength
        ]
        for slot in sorted({each.slot for each in self._playing} | self.commands.keys()):
            send: Callable[..., None] = getattr(self._run.window.platform, "rumble")  # noqa: B009
            mixed = [each for each in self._playing if each.slot == slot]
            if not mixed:
                del self.commands[slot]
                send(slot, 0.0, 0.0, 0.0)
                continue
            low = max(each.low * each.player.rumble_strength for each in mixed)
            high = max(each.high * each.player.rumble_strength for each in mixed)
            end = max(each.end for each in mixed)
            last = self.commands.get(slot)
            if not last or last[:2] != (low, high) or last[2] < min(end, now + RENEW_SECONDS):
                end = min(end, now + MAX_COMMAND_SECONDS)
                self.commands[slot] = low, high, end
                send(slot, low, high, end - now)


def _covers(a: _Playing, b: _Playing) -> bool:
    """Returns whether `b` would add nothing to `a`."""
    return a[:2] == b[:2] and a.low >= b.low and a.high >= b.high and a.end >= b.end
