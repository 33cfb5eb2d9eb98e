"""EmptyStage: what an App has in place of a Game's tree of nodes."""

from tussock.draw import Canvas
from tussock.scenegraph import Clock, Gizmos, Players, Random
from tussock.scenegraph.backend import ClockDriver, PressMemory


class EmptyStage:
    """A Stage with no nodes: it has only the players, the clock and the random numbers."""

    node_count = 0

    def __init__(self, players: Players, seed: int | None) -> None:
        self.players, self.input = players, players.input
        self.clock, self.random = Clock(), Random(seed)
        self._time = ClockDriver(self.clock)
        self._presses = PressMemory(self.input, [players.primary.actions])

    @property
    def busy(self) -> bool:
        return self.input.busy or self._time.busy

    def tick(self, dt: float, interpolate: bool) -> None:
        # With no menu to read it, the input of a hit-stop simply waits in its queue.
        if not self._time.begin(dt):
            if was_read := self.input.needs_advance:
                self.players.poll()
            self._presses.advance(dt, False, was_read)
        self._time.scale(dt)
        self._time.end(dt)

    def start(self) -> None:
        pass

    def stop(self) -> None:
        pass

    def assets_reloaded(self) -> None:
        pass

    def draw(self, canvas: Canvas, interpolation: float, inspector: object) -> None:
        pass

    def debug_draw(self, gizmos: Gizmos) -> None:
        pass
