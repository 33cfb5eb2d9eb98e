"""The emitters of explosions and engine trails."""

from functools import cache, partial

from tussock.fx import Emitter
from tussock.scenegraph import Node2D
from tussock.values import Color, Vec2

from ..art import Art

EXHAUST_RATE = 120
_HEATS = (0, 0, 0, 0, 0.1, 0.3, 0.8)
"""How near to white the streaks of an explosion are."""

_glowing = partial(Emitter, blend="add", drag=2.6, alpha_curve=[1, 1, 0.5, 0])


class Sparks(Node2D):
    """Every explosion, from three emitters."""

    def __init__(self, art: Art) -> None:
        super().__init__()
        self.streaks = self.add_node(
            _glowing(
                image=art.spark,
                face_velocity=True,
                lifetime=(0.6, 1.3),
                size=(0.25, 0.58),
                size_curve=[1, 0.65],
            )
        )
        self._flashes = self.add_node(_glowing(image=art.glow, speed=0, lifetime=0.17))
        self._rings = self.add_node(
            _glowing(image=art.ring, speed=0, lifetime=0.22, size_curve=[0.08, 0.45])
        )

    def burst(self, at: Vec2, color: Color, size: float) -> None:
        """A flash, a shock wave and a shower. A small drone has a `size` of 1."""
        self.shower(at, color, size)
        for emitter in (self._flashes, self._rings):
            emitter.emit(1, at, color=color, size=size**0.5)

    def shower(self, at: Vec2, color: Color, size: float) -> None:
        force = size**0.3
        self.streaks.emit(int(32 * size), at, color=_heated(color), speed=(50 * force, 470 * force))


@cache
def _heated(color: Color) -> tuple[Color, ...]:
    return tuple(color.lerp(Color.WHITE, heat) for heat in _HEATS)


def exhaust(art: Art, color: Color) -> Emitter:
    """Returns a ship's engine trail, in the pixels of the ship's image."""
    return _glowing(
        x=-22,
        image=art.spark,
        color=color,
        rate=EXHAUST_RATE,
        direction=180,
        spread=24,
        speed=(50, 260),
        face_velocity=True,
        lifetime=0.55,
        size_curve=[1, 0.4],
    )
