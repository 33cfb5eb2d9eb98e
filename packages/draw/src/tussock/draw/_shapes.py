"""The canvas's shapes."""

import math
import struct
from collections.abc import Callable, Iterable

from tussock.values import AnyColor, Color

from ._gradients import Gradient, box_quads, fill_of
from ._polylines.line import Cap, Join, Points, Thickness, pack_polyline
from ._quads import QuadKind, Quads
from ._recorder import (
    BLOCK,
    OUTLINE,
    POLYGON,
    POLYLINE,
    pack_call,
    pack_four_rects,
    pack_point,
    pack_rect,
    rgba_of,
    saturated,
)
from ._scopes import ScopedCanvas

Point = tuple[float, float]

WHITE = Color.WHITE
PACK_ERRORS = (TypeError, OverflowError, struct.error)
_SOLID, _ROUNDED = int(QuadKind.SOLID), int(QuadKind.ROUNDED)
_NOT_NUMBERS = "A draw call's positions, sizes and z must be numbers."
# A thin line on a whole coordinate lies exactly between two rows; this gives it that row.
_NUDGE = 1 / 32
_HUGE = 1e38


class ShapeCanvas(ScopedCanvas):
    """The base of Canvas that draws shapes. An `outline` is a thickness, and 0 fills a shape."""

    # Games make these calls by the thousand. They write 0.0 for 0, since a float is packed faster,
    # and conditions for min() and max(), which each cost a fifth of a call.

    __slots__ = ()

    def point(self, x: float, y: float, *, color: AnyColor = WHITE, z: float = 0.0) -> None:
        """Draws a square of one unit whose top-left is (x, y)."""
        self.rect(x, y, 1.0, 1.0, color=color, z=z)

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        *,
        color: AnyColor | Gradient = WHITE,
        outline: float = 0,
        radius: float = 0,
        z: float = 0.0,
    ) -> None:
        """Draws a rectangle whose top-left is (x, y), with round corners if it has a `radius`.

        It is filled, unless `outline` gives the thickness of a border inside its edges.
        """
        if outline or radius:
            if type(color) is Gradient:
                self._gradient_box(x, y, width, height, radius, outline, color, z)
                return
            if width < 0:
                x, width = x + width, -width
            if height < 0:
                y, height = y + height, -height
            half = (height if height < width else width) / 2
            if not half > 0:
                return
            if radius > 0:
                radius, outline = half if half < radius else radius, 0.0 if outline < 0 else outline
                self._quad(
                    x, y, width, 0.0, 0.0, height, width, height, radius, outline,
                    color, 0, _ROUNDED, z,
                )  # fmt: skip
                return
            if 0 < outline < half:
                self._border(x, y, width, height, outline, color, z)
                return
        if type(color) is Color:
            rgba = color.rgba
        elif type(color) is Gradient:
            self._gradient_box(x, y, width, height, 0.0, 0.0, color, z)
            return
        else:
            rgba = rgba_of(color)
        try:
            self._write(pack_rect(x, y, width, height, rgba, self._state, z))
        except PACK_ERRORS:
            self._write_saturated(pack_rect, x, y, width, height, rgba, self._state, z)

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        *,
        color: AnyColor | Gradient = WHITE,
        outline: float = 0.0,
        z: float = 0.0,
    ) -> None:
        """Draws an antialiased circle whose centre is (x, y).

        It is filled, unless `outline` gives the thickness of a ring inside its edge.
        """
        if radius > 0:
            size, outline = 2.0 * radius, 0.0 if outline < 0 else outline
            if type(color) is Gradient:
                self._gradient_box(x - radius, y - radius, size, size, radius, outline, color, z)
                return
            self._quad(
                x - radius, y - radius, size, 0.0, 0.0, size, size, size, radius, outline,
                color, 0, _ROUNDED, z,
            )  # fmt: skip

    def line(
        self,
        x1: float,
        y1: float,
        x2: float,
        y2: float,
        *,
        color: AnyColor = WHITE,
        thickness: float = 1.0,
        z: float = 0.0,
    ) -> None:
        """Draws a line with square ends. It is antialiased unless horizontal or vertical."""
        dx, dy = x2 - x1, y2 - y1
        length = math.hypot(dx, dy)
        if not (length > 0.0 and thickness > 0.0):
            return
        vx, vy = -dy / length * thickness, dx / length * thickness
        x, y = x1 - vx * 0.5, y1 - vy * 0.5
        if dx and dy:
            self._quad(x, y, dx, dy, vx, vy, length, thickness, 0.0, 0.0, color, 0, _ROUNDED, z)
        else:
            x, y = x + _NUDGE, y + _NUDGE
            self._quad(x, y, dx, dy, vx, vy, 0.0, 0.0, 0.0, 0.0, color, 0, _SOLID, z)

    def triangle(
        self,
        a: Point,
        b: Point,
        c: Point,
        *,
        color: AnyColor = WHITE,
        outline: float = 0.0,
        z: float = 0.0,
    ) -> None:
        """Draws a triangle, as `polygon` does."""
        self.polygon((a, b, c), color=color, outline=outline, z=z)

    def quad(
        self,
        a: Point,
        b: Point,
        c: Point,
        d: Point,
        *,
        color: AnyColor = WHITE,
        outline: float = 0.0,
        z: float = 0.0,
    ) -> None:
        """Draws a quadrilateral from its corners in order, as `polygon` does."""
        self.polygon((a, b, c, d), color=color, outline=outline, z=z)

    def polygon(
        self, points: Iterable[Point], *, color: AnyColor = WHITE, outline: float = 0, z: float = 0
    ) -> None:
        """Draws a polygon, convex or not, with no antialiasing.

        It is filled, unless `outline` gives the thickness of a line that is centred on its edges.
        """
        # Only the corners are recorded here. A frame's polygons are triangulated together.
        try:
            corners = [pack_point(x, y) for x, y in points]
        except struct.error:
            raise TypeError(_NOT_NUMBERS) from None
        kind, fewest = (OUTLINE, 2) if outline > 0 else (POLYGON, 3)
        if len(corners) >= fewest:
            polygons = self._recorder.polygons[kind]
            self._quad(
                0.0, 0.0, 0.0, 0.0, 0.0, 0.0, len(polygons), len(corners), outline, 0.0,
                color, 0, kind, z,
            )  # fmt: skip
            polygons.append(b"".join(corners))

    def polyline(
        self,
        points: Points,
        *,
        color: AnyColor | Gradient = WHITE,
        thickness: Thickness = 1.0,
        join: Join = "round",
        cap: Cap = "round",
        closed: bool = False,
        z: float = 0.0,
    ) -> None:
        """Draws a line through points, with no antialiasing. A gradient runs along it.

        `thickness` is a number, a (first, last) pair, or one number for each point.
        """
        stops, color = (color.stops, WHITE) if type(color) is Gradient else ((), color)
        if line := pack_polyline(points, thickness, join, cap, closed, stops):
            lines = self._recorder.polylines
            self._quad(
                0.0, 0.0, 0.0, 0.0, 0.0, 0.0, len(lines), 0.0, 0.0, 0.0, color, 0, POLYLINE, z
            )
            lines.append(line)

    def _gradient_box(
        self,
        x: float, y: float, width: float, height: float, radius: float, outline: float,
        gradient: Gradient, z: float,
    ) -> None:  # fmt: skip
        if width < 0:
            x, width = x + width, -width
        if height < 0:
            y, height = y + height, -height
        if not (0 < width < _HUGE and 0 < height < _HUGE):
            return
        half = (height if height < width else width) / 2
        radius = min(radius, half) if radius > 0 else 0
        outline = outline if 0 < outline < half else 0
        if radius or outline:
            scale = self._pixel_scale(self.transform) if radius else 1.0
            self._block(box_quads(gradient, width, height, radius, outline, scale), x, y, WHITE, z)
        else:
            fill, kind = fill_of(gradient)
            self._quad(
                x, y, width, 0.0, 0.0, height, 0.0, 0.0, fill.width, fill.height,
                WHITE, self._recorder.texture_id(fill), kind, z,
            )  # fmt: skip

    def _block(self, quads: Quads, x: float, y: float, color: AnyColor, z: float) -> None:
        blocks = self._recorder.blocks
        self._quad(x, y, 1.0, 0.0, 0.0, 1.0, len(blocks), 0.0, 0.0, 0.0, color, 0, BLOCK, z)
        blocks.append(quads)

    def _border(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        outline: float,
        color: AnyColor,
        z: float,
    ) -> None:
        rgba, state = color.rgba if type(color) is Color else rgba_of(color), self._state
        top, side = y + outline, height - 2 * outline
        call = (
            x, y, width, outline, rgba, state, z,
            x, top, outline, side, rgba, state, z,
            x + width - outline, top, outline, side, rgba, state, z,
            x, y + height - outline, width, outline, rgba, state, z,
        )  # fmt: skip
        try:
            self._write(pack_four_rects(*call))
        except PACK_ERRORS:
            self._write_saturated(pack_four_rects, *call)

    def _quad(
        self,
        x: float, y: float, ux: float, uy: float, vx: float, vy: float,
        a: float, b: float, c: float, d: float,
        color: AnyColor, texture: int, kind: int, z: float,
    ) -> None:  # fmt: skip
        """Records one quad: its origin, u and v, the four numbers of its source, and the rest."""
        rgba, state = color.rgba if type(color) is Color else rgba_of(color), self._state
        try:
            self._write(pack_call(x, y, ux, uy, vx, vy, a, b, c, d, rgba, texture, kind, state, z))
        except PACK_ERRORS:
            call = x, y, ux, uy, vx, vy, a, b, c, d, rgba, texture, kind, state, z
            self._write_saturated(pack_call, *call)

    def _write_saturated(self, pack: Callable[..., bytes], *call: object) -> None:
        """Writes a call that failed to pack because of a huge float, or says what else is wrong."""
        try:
            self._write(pack(*saturated(*call)))
        except (TypeError, struct.error):
            raise TypeError(_NOT_NUMBERS) from None
