"""Viewports, the system that divides the screen between the players."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import lru_cache

from tussock.values import Rect, Signal

from .._camera import Camera
from .._players.player import Player
from .._players.players import Players
from .view import View


def split_layout(count: int, width: int, height: int) -> list[Rect]:
    """Returns the rectangles of `count` views: the whole screen, two rows, or a grid.

    A grid is in reading order. Edges are whole numbers, and neighbours share them.
    """
    if count <= 0:
        return []
    columns = 1 if count <= 2 else math.ceil(math.sqrt(count))
    rows = math.ceil(count / columns)
    xs = [i * width // columns for i in range(columns + 1)]
    ys = [i * height // rows for i in range(rows + 1)]
    cells = [divmod(i, columns) for i in range(count)]
    return [Rect(xs[c], ys[r], xs[c + 1] - xs[c], ys[r + 1] - ys[r]) for r, c in cells]


_kept_layout = lru_cache(maxsize=8)(split_layout)


class Viewports:
    """The system that gives each seated player a view through their own camera, or one to all."""

    def __init__(self, players: Players, width: int, height: int) -> None:
        self.about_to_draw: Signal[()] = Signal()
        """Emits before each frame, while nodes that follow a view's size can still be moved for it.
        """
        self.frame_count = 0
        """A number that goes up with each frame, for work that all of its views can share."""
        self._players = players
        self._solo: Camera | None = None
        self._wanted: Camera | None = None
        self._seated: tuple[Player, ...] | None = None
        self._interpolation = 1.0
        self._drawn: dict[Player | None, View] | None = None
        """The views of the world that the frame being drawn has asked for, or None outside one."""
        self.resize(width, height)

    def resize(self, width: int, height: int) -> None:
        """Sets the screen's size, at once. The game calls it when its size changes."""
        self.width = width
        """The width of the whole screen, in the game's units."""
        self.height = height
        """The height of the whole screen, in the game's units."""
        self._seated = None

    def solo(self, camera: Camera) -> None:
        """Gives one camera the whole screen, from the end of this tick. The last request wins."""
        if not isinstance(camera, Camera):
            raise TypeError(f"solo takes the Camera to look through, not {camera!r}.")
        self._wanted = camera

    def split(self) -> None:
        """Gives each player a view again, from the end of this tick."""
        self._wanted = None

    @property
    def is_solo(self) -> bool:
        """Whether one camera has the whole screen now, whatever has been asked for."""
        return self._solo is not None

    @property
    def screen(self) -> View:
        """A view of the whole screen, with no camera."""
        return View(0, 0, self.width, self.height, interpolation=self._interpolation)

    @property
    def views(self) -> list[View]:
        """The views of the world, in seat order."""
        if self._solo:
            return [self._through(self._solo, self.screen.rect, None)]
        return [self._through(each.camera, rect, each) for each, rect in self._regions()]

    def view_for(self, player: Player | None) -> View | None:
        """Returns a player's view of the world, or None for an empty seat and while solo."""
        rect = self._region_of(player)
        return self._through(player.camera, rect, player) if player and rect else None

    def screen_for(self, player: Player | None) -> View | None:
        """Returns a player's part of the screen with no camera, or None whenever `view_for` is."""
        rect = self._region_of(player)
        return View(*rect, player, interpolation=self._interpolation) if rect else None

    def fresh_views(self) -> list[View]:
        """Returns `views` worked out again, where a frame would reuse those that it has."""
        if self._drawn:
            self._drawn.clear()
        return self.views

    def _regions(self) -> list[tuple[Player, Rect]]:
        active = self._players.active
        return list(zip(active, _kept_layout(len(active), self.width, self.height), strict=True))

    def _region_of(self, player: Player | None) -> Rect | None:
        regions = () if self._solo else self._regions()
        for each, rect in regions:
            if each is player:
                return rect
        return None

    def _through(self, camera: Camera, rect: Rect, player: Player | None) -> View:
        known = {} if self._drawn is None else self._drawn
        if (view := known.get(player)) is None:
            shown = camera.resolve(rect.width, rect.height, self._interpolation)
            angle = camera.resolve_angle(self._interpolation)
            x, y, width, _ = shown
            zoom = rect.width / width if width else camera.zoom
            if angle:
                x, y = shown.center - (shown.size / 2).rotated(angle)
            view = View(*rect, player, camera, x, y, zoom, self._interpolation, angle)
            known[player] = view
        return view


class CameraDriver:
    """Moves the cameras that the viewports have in use, for the Stage."""

    def __init__(self, viewports: Viewports) -> None:
        self._viewports = viewports
        self._view_sizes: dict[Camera, tuple[float, float]] = {}

    @property
    def moving(self) -> bool:
        return any(camera.moving for camera in self._view_sizes)

    def begin_frame(self, interpolation: float) -> None:
        """From here to `end_frame`, a camera is resolved again only to draw a WorldView."""
        self._viewports._interpolation, self._viewports._drawn = interpolation, {}

    def end_frame(self) -> None:
        self._viewports._interpolation, self._viewports._drawn = 1.0, None

    def store_previous(self) -> None:
        for camera in self._view_sizes:
            camera.store_previous()

    def advance(self, dt: float, least_dt: Callable[[Camera], float] | None = None) -> None:
        """Runs after every node has moved, so that no camera is a tick behind."""
        views = self._viewports
        if views._solo is not views._wanted or views._seated is not views._players.active:
            views._solo, views._seated = views._wanted, views._players.active
            sizes = {each.camera: rect.size for each, rect in views._regions()}
            if views._solo:
                sizes = {views._solo: views.screen.rect.size}
            for camera in sizes:
                if camera not in self._view_sizes:
                    camera.snap()
            self._view_sizes = dict(sizes)
        for camera, size in self._view_sizes.items():
            camera.advance(max(dt, least_dt(camera)) if least_dt else dt, size)
