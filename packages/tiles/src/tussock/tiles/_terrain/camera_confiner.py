"""Keeps the players' cameras inside a map."""

from tussock.scenegraph import Component, Players
from tussock.values import Rect

from .tile_world import TileWorld


class CameraConfiner(Component):
    """Gives the cameras the bounds of its node's TileWorld, while that node is in the game."""

    _bounds: Rect | None = None

    def on_attach(self) -> None:
        # There is no terrain if the map has failed to load.
        if terrain := self.node.find_component(TileWorld):
            self._bounds = terrain.bounds
            for player in self.node.system(Players):
                player.camera.bounds = self._bounds

    def on_assets_reloaded(self) -> None:
        if old := self._bounds:
            self._bounds = self.node.component(TileWorld).bounds
            self._replace_bounds(old, self._bounds)

    def on_detach(self) -> None:
        """Hands the cameras to a map that stays: the next level, or one under a popped scene."""
        old, self._bounds = self._bounds, None
        found = (node.find_component(CameraConfiner) for node in self.node.root.walk())
        others = [each._bounds for each in found if each and each._bounds]
        self._replace_bounds(old, others[-1] if others else None)

    def _replace_bounds(self, old: Rect | None, new: Rect | None) -> None:
        """Leaves alone any camera that the game has given other bounds."""
        for player in self.node.system(Players) if old else ():
            if player.camera.bounds == old:
                player.camera.bounds = new
