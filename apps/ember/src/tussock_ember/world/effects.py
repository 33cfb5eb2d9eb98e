"""The particles, shakes and pauses that make a blow felt."""

from collections.abc import Sequence

from tussock.fx import Emitter, Unlit
from tussock.scenegraph import Clock, Component, Node2D, Players
from tussock.values import Vec2

FLAME = ("#fff2b0", "#ffb03a", "#ff6a2b")
FROST = ("#d8fbff", "#5fd4ff", "#2f7fd0")
SPLINTERS = ("#c88a52", "#96583f", "#63383a")
SHELL = ("#dc8078", "#c4475a", "#fff2b0")


class Effects(Component):
    """A system with the emitters that everything in the world shares."""

    def __init__(self, parent: Node2D) -> None:
        self._sparks = Emitter(image="pixel.png", gravity=(0, 220), drag=2.5, size=(1, 2.6), z=3)
        self._sparks.shader = Unlit()
        self._dust = Emitter(image="pixel.png", gravity=(0, -25), drag=5, size_curve=[3, 1], z=3)
        parent.add_node(self._sparks)
        parent.add_node(self._dust)

    def burst(self, at: Vec2, colors: Sequence[str], count: int = 14, speed: float = 130) -> None:
        self._sparks.emit(count, at=at, color=list(colors), speed=(speed / 4, speed))

    def dust(self, at: Vec2, count: int) -> None:
        self._dust.emit(count, at=at, color="#c9b8c8", direction=-90, spread=170, speed=(15, 60))

    def jolt(self, strength: float) -> None:
        """Stops the game for a moment and shakes the camera. A sword's blow has a strength of 1."""
        self.node.system(Clock).freeze(0.06 * strength)
        self.node.system(Players).primary.camera.shake(2 * strength, 0.2 * strength)


def embers(
    rate: float, colors: Sequence[str] = FLAME, *, y: float = 0, radius: float = 3
) -> Emitter:
    """Returns the sparks that rise from a fire."""
    return Emitter(
        image="pixel.png",
        rate=rate,
        y=y,
        radius=radius,
        color=list(colors),
        direction=-90,
        spread=70,
        speed=(8, 10 + 5 * radius),
        lifetime=(0.5, 1.2),
    )


def fireflies() -> Emitter:
    """Returns specks of light that drift in an area a little larger than the view."""
    return Emitter(
        image="pixel.png",
        rate=7,
        prewarm=4,
        area=(520, 200),
        color=["#fff2b0", "#e8ff9a"],
        speed=(2, 9),
        lifetime=(3, 5),
        alpha_curve=[0, 1, 0.3, 1, 0],
    )
