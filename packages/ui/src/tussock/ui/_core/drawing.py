"""The component that draws a Menu or Hud, and its outlines for the debug view."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from operator import attrgetter
from types import MethodType
from typing import TYPE_CHECKING, cast

from tussock.draw import Canvas, Shader
from tussock.scenegraph import Clock, Component, Gizmos, View, Viewports, ancestry, is_drawn
from tussock.values import Rect, Transform
from tussock.values.backend import overrides

from .._cells.theme import CellTheme
from .cell_painter import CellPainter
from .painter import PaintCall, Painter
from .widget import Widget

if TYPE_CHECKING:
    from .root import Root

OVERDRAW = 4
"""How far outside its rectangle a widget may paint, in pixels, as a shadow or a badge does."""


class RootDrawing(Component):
    """Draws its root's widgets, in pixels or in cells, under the root's own `on_draw`."""

    def __init__(self) -> None:
        self.painter: Painter | CellPainter = Painter()
        self._is_laid_out = False
        self._clock: Clock | None = None

    def on_attach(self) -> None:
        root = cast("Root", self.node)
        self._clock = root.find_system(Clock)
        self._before_draw = root.system(Viewports).about_to_draw.connect(self._lay_out)
        if all(node.band is None for node in ancestry(root)):
            root.band = root.default_band
        root._root_layout_queued = False
        root._root_request_layout()

    def on_detach(self) -> None:
        self._before_draw.disconnect()
        self.painter = Painter()

    def on_assets_reloaded(self) -> None:
        cast("Root", self.node)._widget_invalidate()

    def on_draw(self, canvas: Canvas, view: View) -> None:
        root = cast("Root", self.node)
        drawn_at = None
        if not (self._is_laid_out and root.is_arranged):
            drawn_at = root.transform
            root.lay_out()
        self._is_laid_out = False
        game_time, clock = canvas.time, self._clock
        if clock and root.time_mode == "real":  # Text that waves or shakes goes on doing so.
            canvas.time += clock.real_seconds - clock.seconds
        with canvas.in_language(root.context.language or canvas.language):
            if window := root._root_region.window:
                self._draw_cells(root, canvas, view, window.rect)
            else:
                self._draw_pixels(root, canvas, drawn_at)
        canvas.time = game_time

    def on_debug_draw(self, gizmos: Gizmos) -> None:
        root = cast("Root", self.node)
        if gizmos.on("ui") and root.visible:
            root.lay_out()
            _outline_widgets(root, root, root.rect, gizmos)

    def _lay_out(self) -> None:
        """Lays out before the frame. In `on_draw` it is too late for the ordinary nodes inside."""
        root = cast("Root", self.node)
        self._is_laid_out = root.visible and is_drawn(root)
        if self._is_laid_out:
            root.lay_out()

    def _draw_pixels(self, root: Root, canvas: Canvas, drawn_at: Transform | None) -> None:
        """`drawn_at` is the root's transform on the canvas, where a late layout may change it."""
        if not isinstance(self.painter, Painter):
            self.painter = Painter()
        if drawn_at is None or root.transform == drawn_at or not drawn_at.determinant:
            self.painter.draw(canvas, partial(_paint_calls, root))
        else:
            with canvas.transformed(drawn_at.inverse() @ root.transform):
                self.painter.draw(canvas, partial(_paint_calls, root))

    def _draw_cells(self, root: Root, canvas: Canvas, view: View, window: Rect) -> None:
        """Cells cannot be scaled or turned, so only the root's position is kept."""
        if not isinstance(self.painter, CellPainter):
            self.painter = CellPainter()
        if (in_force := view.transform @ root.world_transform).determinant:
            calls, theme = partial(_paint_calls, root, window), cast(CellTheme, root.context.theme)
            with canvas.transformed(in_force.inverse() @ root._root_to_screen(view)):
                self.painter.draw(canvas, calls, window, theme, root.look)


def _paint_calls(
    widget: Widget,
    clip: Rect | None = None,
    transform: Transform = Transform(),  # noqa: B008
    opacity: float = 1.0,
    shader: Shader | None = None,
) -> Iterator[PaintCall]:
    """Yields the calls that paint a subtree, back to front, but for what is clipped away."""
    if clip is not None and not transform.bounds(widget.rect.grown(OVERDRAW)).overlaps(clip):
        return
    kind, state, size = type(widget), widget._widget_paint, (widget.width, widget.height)
    if widget.look.back is not None:
        yield PaintCall(
            state, MethodType(_paint_back, widget), transform, opacity, clip, size, shader
        )
    inside = clip
    if (own := widget.clip_rect) is not None:
        inside = transform.bounds(own) if clip is None else transform.bounds(own).intersection(clip)
    if overrides(kind, "on_paint"):
        yield PaintCall(state, widget.on_paint, transform, opacity, inside, size, shader)
    for child in sorted(widget.widgets, key=attrgetter("z")):
        nearest = child.shader if isinstance(child.shader, Shader) else shader
        placed, faded = transform @ child.transform, opacity * child.opacity
        yield from _paint_calls(child, inside, placed, faded, nearest)
    if overrides(kind, "on_paint_over"):
        yield PaintCall(state, widget.on_paint_over, transform, opacity, clip, size, shader)


def _paint_back(widget: Widget, canvas: Canvas) -> None:
    widget.look.draw(canvas, widget.rect)


def _outline_widgets(root: Widget, parent: Widget, clip: Rect, gizmos: Gizmos) -> None:
    """Outlines the part of each widget that is in sight. The focus has a trigger's colour."""
    for widget in parent.widgets:
        to_root = widget.transform_to(root)
        if not (box := to_root.bounds(widget.rect).intersection(clip)).is_empty:
            gizmos.rect("ui", "trigger" if widget.focused else "bounds", *box)
        inner = widget.clip_rect
        inner = clip if inner is None else to_root.bounds(inner).intersection(clip)
        _outline_widgets(root, widget, inner, gizmos)
