"""Viewports: the system that divides the screen between the players."""

from __future__ import annotations

import math

from tussock.values import Rect, Signal

from .._players.player import Player
from .._players.players import Players
from .camera import Camera
from .view import View


def split_layout(count: int, width: int, height: int) -> list[Rect]:
    """One view fills the screen, two are rows, and more are a grid in reading order.

    Edges are whole numbers, and neighbours share them.
    """
    if count <= 0:
        return []
    columns = 1 if count <= 2 else math.ceil(math.sqrt(count))
    rows = math.ceil(count / columns)
    xs = [i * width // columns for i in range(columns + 1)]
    ys = [i * height // rows for i in range(rows + 1)]
    cells = [divmod(i, columns) for i in range(count)]
    return [Rect(xs[c], ys[r], xs[c + 1] - xs[c], ys[r + 1] - ys[r]) for r, c in cells]


class Viewports:
    """Each seated player has a view through their own camera, unless one camera is solo."""

    def __init__(self, players: Players, width: int, height: int) -> None:
        self.about_to_draw: Signal[()] = Signal()
        """Before each frame, while nodes that follow a view's size can still be moved for it."""
        self._players = players
        self._solo: Camera | None = None
        self._wanted: Camera | None = None
        self._cameras: dict[Camera, tuple[float, float]] = {}
        """Those in use, each with the size of its view."""
        self._seated: tuple[Player, ...] | None = None
        self._interpolation = 1.0
        self.resize(width, height)

    def resize(self, width: int, height: int) -> None:
        """Takes effect at once. The game calls it when its size changes."""
        self.width, self.height = width, height
        self._seated = None

    def solo(self, camera: Camera) -> None:
        """From the end of this tick, one camera has the whole screen. The last request wins."""
        if not isinstance(camera, Camera):
            raise TypeError(f"solo takes the Camera to look through, not {camera!r}.")
        self._wanted = camera

    def split(self) -> None:
        """From the end of this tick, each player has a view again."""
        self._wanted = None

    @property
    def is_solo(self) -> bool:
        """The mode in force, whatever has been asked for."""
        return self._solo is not None

    @property
    def screen(self) -> View:
        """The whole screen, with no camera."""
        return View(0, 0, self.width, self.height, interpolation=self._interpolation)

    @property
    def views(self) -> list[View]:
        """The views of the world, in seat order."""
        if self._solo:
            return [self._through(self._solo, self.screen.rect, None)]
        return [self._through(each.camera, rect, each) for each, rect in self._regions()]

    def view_for(self, player: Player | None) -> View | None:
        """A player's view of the world. None for an empty seat, and for everyone when solo."""
        rect = self._region_of(player)
        return self._through(player.camera, rect, player) if player and rect else None

    def screen_for(self, player: Player | None) -> View | None:
        """A player's part of the screen with no camera, or None whenever `view_for` is."""
        rect = self._region_of(player)
        return View(*rect, player, interpolation=self._interpolation) if rect else None

    def _regions(self) -> list[tuple[Player, Rect]]:
        active = self._players.active
        return list(zip(active, split_layout(len(active), self.width, self.height), strict=True))

    def _region_of(self, player: Player | None) -> Rect | None:
        regions = () if self._solo else self._regions()
        return next((rect for each, rect in regions if each is player), None)

    def _through(self, camera: Camera, rect: Rect, player: Player | None) -> View:
        world = camera.resolve(rect.width, rect.height, self._interpolation)
        zoom = rect.width / world.width if world.width else camera.zoom
        return View(*rect, player, camera, world.x, world.y, zoom, self._interpolation)

    def _remember(self) -> None:
        for camera in self._cameras:
            camera._remember()

    def _advance(self, dt: float) -> None:
        """Runs after every node has moved, so that no camera is a tick behind."""
        if self._solo is not self._wanted or self._seated is not self._players.active:
            self._solo, self._seated = self._wanted, self._players.active
            shown = {each.camera: rect.size for each, rect in self._regions()}
            if self._solo:
                shown = {self._solo: self.screen.rect.size}
            for camera in shown:
                if camera not in self._cameras:
                    camera.snap()
            self._cameras = dict(shown)
        for camera, size in self._cameras.items():
            camera._advance(dt, size)
