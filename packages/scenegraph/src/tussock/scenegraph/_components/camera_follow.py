"""CameraFollow: a camera keeps its node in view."""

from .._movement.world import WorldBounds
from .._players.players import Players
from .._tree.component import Component
from .._views.camera import Camera


class CameraFollow(Component):
    """On entering a tree, cuts a camera to its node and has it follow: by default, the camera
    of the player who owns the node. With `confine`, it keeps to the WorldBounds, if any.
    With a `zoom`, it sets the camera's.

    It takes the camera back when another node that the camera followed, such as the hero of a
    scene that was pushed and popped, has gone.
    """

    def __init__(
        self,
        camera: Camera | None = None,
        *,
        offset: tuple[float, float] = (0.0, 0.0),
        confine: bool = True,
        zoom: float | None = None,
    ) -> None:
        self._camera, self._offset, self._confine = camera, offset, confine
        self._zoom = zoom
        self._taken: Camera | None = None

    @property
    def camera(self) -> Camera:
        if self._camera:
            return self._camera
        return (self.node._node_player() or self.node.system(Players).primary).camera

    def on_attach(self) -> None:
        self._take()

    def on_update(self, dt: float) -> None:
        camera = self._taken
        if camera and camera._followed and camera._followed_in_tree and self._component_attached:
            followed = camera._followed()
            if followed is None or not followed.in_tree:
                self._take()

    def _take(self) -> None:
        camera = self._taken = self.camera
        if self._zoom is not None:
            camera.zoom = self._zoom
        camera.follow(self.node, self._offset)
        camera.snap()
        if self._confine and (world := self.node.find_system(WorldBounds)):
            world._confine(camera)
