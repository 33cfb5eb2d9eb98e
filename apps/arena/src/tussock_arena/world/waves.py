"""Waves: which gates open, and what comes out of them."""

from tussock.scenegraph import Node2D, Players, Random, Sprite, Timer
from tussock.values import Speaker, Vec2

from ..art import SCALE, Art
from .drones import HULK, HUNTER, MITE, Drones
from .geometry import BOUNDS

WAVES = 6
WAVE_SECONDS = 15
_GATES = 8
_LULL_SECONDS = 4
"""The end of each wave is quiet, for gathering gems."""


class Gate(Sprite):
    def __init__(self, art: Art, angle: float) -> None:
        x, y = Vec2.from_angle(angle, 0.41)
        super().__init__(art.gate, x=x * BOUNDS.width, y=y * BOUNDS.height, scale=SCALE)
        self.open = False

    def on_update(self, dt: float) -> None:
        self.angle += (160 if self.open else 10) * dt
        self.opacity += ((1 if self.open else 0.2) - self.opacity) * 4 * dt


class Waves(Node2D):
    """Spawns the drones. More players face more gates, and later waves send more from each."""

    def __init__(self, art: Art, drones: Drones) -> None:
        super().__init__()
        self.number = 0
        self.gates = [self.add_node(Gate(art, (n + 0.5) * 360 / _GATES)) for n in range(_GATES)]
        self._drones = drones
        self._wave_timer = self.add_component(Timer(WAVE_SECONDS), "wave")
        self._wave_timer.timeout.connect(self._next_wave)
        self.add_component(Timer(1.1), "squad").timeout.connect(self._send_squads)

    @property
    def age(self) -> float:
        """The seconds since this wave began."""
        return WAVE_SECONDS - self._wave_timer.time_left

    def on_add(self) -> None:
        self._random = self.system(Random)
        self._next_wave()

    def _next_wave(self) -> None:
        self.number = min(self.number + 1, WAVES)
        self.system(Speaker).play("sounds/wave.ogg")
        count = len(self.system(Players).active) + self.number // 4
        chosen = self._random.sample(self.gates, count)
        for gate in self.gates:
            gate.open = gate in chosen

    def _send_squads(self) -> None:
        if self.age > WAVE_SECONDS - _LULL_SECONDS:
            return
        for gate in self.gates:
            if gate.open:
                self._drones.launch(MITE, 3 + self.number // 2, gate.position)
                if self._random.random() < 0.14 * self.number:
                    self._drones.launch(HUNTER, 2, gate.position)
                if self._random.random() < 0.07 * (self.number - 1):
                    self._drones.launch(HULK, 1, gate.position)
