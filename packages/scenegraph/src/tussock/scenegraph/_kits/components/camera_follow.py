"""CameraFollow, by which a camera keeps a node in view."""

from ..._camera import Camera
from ..._players.players import Players
from ..._tree.component import Component
from ..movement.world import WorldBounds


class CameraFollow(Component):
    """A component that has a camera follow its node, cutting to it on entering a tree.

    With `confine`, the camera keeps to the WorldBounds, if any. Each of `zoom`, `smoothing`,
    `dead_zone`, `look_ahead` and `angle` that is given sets the camera's. It takes the camera back
    when another node that the camera followed, such as the hero of a scene that was pushed and
    popped, has gone.
    """

    def __init__(
        self,
        camera: Camera | None = None,
        *,
        offset: tuple[float, float] = (0.0, 0.0),
        confine: bool = True,
        zoom: float | None = None,
        smoothing: float | tuple[float, float] | None = None,
        dead_zone: float | tuple[float, float] | None = None,
        look_ahead: float | tuple[float, float] | None = None,
        angle: float | None = None,
    ) -> None:
        self._camera, self._offset, self._confine = camera, offset, confine
        self._settings = {
            "zoom": zoom,
            "smoothing": smoothing,
            "dead_zone": dead_zone,
            "look_ahead": look_ahead,
            "angle": angle,
        }
        self._taken: Camera | None = None

    @property
    def camera(self) -> Camera:
        """The camera that was given, or else that of the player who owns the node."""
        if self._camera:
            return self._camera
        return (self.node.input_player or self.node.system(Players).primary).camera

    def on_attach(self) -> None:
        self._take()

    def on_update(self, dt: float) -> None:
        if self._taken and self._taken.target_lost and self.in_tree:
            self._take()

    def _take(self) -> None:
        camera = self._taken = self.camera
        for name, value in self._settings.items():
            if value is not None:
                setattr(camera, name, value)
        camera.follow(self.node, self._offset)
        camera.snap()
        if self._confine and (world := self.node.find_system(WorldBounds)):
            world.confine(camera)
