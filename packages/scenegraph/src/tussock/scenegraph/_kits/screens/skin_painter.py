"""SkinPainter, which runs a screen's skin when its picture is out of date, and draws it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from typing import Any, cast

from tussock.draw import Canvas, Console, Recording
from tussock.values import Palette, Rect

from ..._clock import Clock
from ..._host import Host
from ..._layers import view_of
from ..._tree.component import Component
from ..._views.view import View
from ..._views.viewports import Viewports
from .easel import Easel, SkinAssets
from .fingerprint import fingerprint

_DEFAULT_GRID = 48, 24


class SkinPainter(Component):
    """A component, so that subclasses of Screen have the hooks to themselves."""

    def __init__(self) -> None:
        self._name: str | None = None
        self._paint: Callable[[Any, Easel], object] | None = None
        self._close: Callable[[], object] | None = None
        self._console: Console | None = None
        self._recordings: list[tuple[Recording, Rect | None]] = []
        self._painted: object = None
        """All that the picture depends on, but for the time and the canvas's scale."""
        self._moving = False
        self._scale = 0.0

    def chosen(self) -> str | None:
        skins: Mapping[str, object] = self._screen.skins
        host = self._host
        return host.skin if host.skin in skins and not host.cells_only else next(iter(skins), None)

    def grid(self) -> tuple[tuple[int, int], tuple[int, int]]:
        """Returns the columns and rows, and a cell's size."""
        host, viewports = self._host, self.node.find_system(Viewports)
        cell, size = host.cell_size, host.console_size
        if viewports is None:
            return size or _DEFAULT_GRID, cell
        screen = viewports.screen
        view = view_of(self.node, self.node.input_player) or screen
        if size and view.rect == screen.rect:
            return size, cell
        columns, rows = max(int(view.width // cell[0]), 1), max(int(view.height // cell[1]), 1)
        return (min(columns, size[0]), min(rows, size[1])) if size else (columns, rows), cell

    def on_attach(self) -> None:
        self._use_skin(self.chosen())

    def on_detach(self) -> None:
        self._use_skin(None)
        self._console, self._recordings = None, []

    def on_assets_reloaded(self) -> None:
        self._painted = None

    def on_draw(self, canvas: Canvas, view: View) -> None:
        screen = self._screen
        if (name := self.chosen()) != self._name:
            self._use_skin(name)
        palette = screen.find_system(Palette) or Palette()
        if not screen.overlay:
            canvas.rect(0, 0, view.width, view.height, color=palette["background"])
        if self._paint is None:
            return
        console = self._refresh(self._paint, canvas, palette)
        for recording, clip in self._recordings:
            with nullcontext() if clip is None else canvas.clipped(*clip):
                canvas.recording(recording)
        canvas.console(console, 0, 0)
        if self._moving:
            self.stay_awake()

    @property
    def _screen(self) -> Any:
        """Its node, which is a Screen."""
        return self.node

    @property
    def _host(self) -> Host:
        return self.node.find_system(Host) or Host()

    def _use_skin(self, name: str | None) -> None:
        close = self._close
        self._name = self._paint = self._close = self._painted = None
        if close:
            close()
        if name is None:
            return
        skin: Any = self._screen.skins[name]
        made = skin() if isinstance(skin, type) else skin
        paint = getattr(made, "paint", made)
        if not callable(paint):
            raise TypeError(
                f"The skin {name!r} of {self.node!r} is a function of a view and an easel, "
                f"or a class with such a method named paint, not {skin!r}."
            )
        self._name, self._paint = name, paint
        self._close = getattr(made, "close", None) if made is not skin else None

    def _refresh(
        self, paint: Callable[[Any, Easel], object], canvas: Canvas, palette: Palette
    ) -> Console:
        view, language, (size, cell) = self._screen.view(), canvas.language, self.grid()
        locale = language.locale if language else None
        now = fingerprint(view, language), list(palette.items()), locale, canvas.font, size, cell
        # A recording's text is sharp only at the scale that it was made for.
        scale = abs(canvas.transform.determinant)
        console = self._console
        rescaled = scale != self._scale and any(piece.texts for piece, _ in self._recordings)
        stale = self._moving or any(piece.shaders_changed for piece, _ in self._recordings)
        if console is not None and now == self._painted and not (stale or rescaled):
            return console
        if console is None or (console.columns, console.rows, console.cell) != (*size, cell):
            console = self._console = Console(*size, cell=cell)
        self._painted = None
        console.clear(palette["text"])
        console.follow(canvas.font, language)
        clock = self.node.find_system(Clock) or Clock()
        assets = cast("SkinAssets | None", canvas.images)
        easel = Easel(console, palette, ms=clock.ms, canvas=canvas, assets=assets)
        self._recordings = easel._paint(paint, view)
        self._painted, self._moving, self._scale = now, easel.moving, scale
        return console
