"""The demo, drawn on the CPU."""

from scene import Case

from tussock.testing import Harness
from tussock_arena import create
from tussock_arena.autopilot import Autopilot

_STEER_EVERY = 10


def soft(players: int) -> Case:
    """From 45 seconds into a round. Two ticks a frame, which is what 30 frames a second needs."""
    harness = Harness(create(width=640, height=480))
    pilots = Autopilot(harness, players)
    pilots.fly(seconds=45)

    def frame() -> None:
        if pilots.battle.over:
            raise RuntimeError("The round ended during the measurement. Use fewer turns.")
        if harness.game.clock.ticks % _STEER_EVERY < 2:
            pilots.steer()
        harness.frame(2 * harness.app.dt)

    return Case(frame, device=harness.app.renderer.description)
