"""The canvas's shapes."""

import math
import struct
from collections.abc import Callable, Iterable

from tussock.values import AnyColor, Color

from . import _polygons
from ._quads import QuadKind
from ._recorder import pack_call, pack_rect, saturated
from ._scopes import ScopedCanvas

Point = tuple[float, float]
Axes = tuple[float, float, float, float, float, float]
"""A quad's origin, u and v."""

WHITE = Color.WHITE
_NO_SOURCE = (0, 0, 0, 0)
# A thin line on a whole coordinate lies exactly between two rows; this gives it that row.
_NUDGE = 1 / 32


class ShapeCanvas(ScopedCanvas):
    """The base of Canvas that draws shapes. An `outline` is a thickness, and 0 fills a shape."""

    __slots__ = ()

    def point(self, x: float, y: float, *, color: AnyColor = WHITE, z: float = 0) -> None:
        """Draws a square of one unit whose top-left is (x, y)."""
        self.rect(x, y, 1, 1, color=color, z=z)

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        *,
        color: AnyColor = WHITE,
        outline: float = 0,
        radius: float = 0,
        z: float = 0.0,
    ) -> None:
        """Draws a rectangle whose top-left is (x, y), with round corners if it has a `radius`.

        It is filled, unless `outline` gives the thickness of a border inside its edges.
        """
        if outline or radius:
            self._styled_rect(x, y, width, height, color, outline, radius, z)
            return
        try:
            self._write(pack_rect(x, y, width, height, color.rgba, self._state, z))  # type: ignore[union-attr]
        except (AttributeError, TypeError, OverflowError, struct.error):
            # The general path takes a plain tuple too, and says what is wrong with anything else.
            axes = x, y, width, 0, 0, height
            self._quad(axes, _NO_SOURCE, Color.of(color), 0, QuadKind.SOLID, z)

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        *,
        color: AnyColor = WHITE,
        outline: float = 0,
        z: float = 0,
    ) -> None:
        """Draws an antialiased circle whose centre is (x, y).

        It is filled, unless `outline` gives the thickness of a ring inside its edge.
        """
        if radius > 0:
            size = 2 * radius
            axes = (x - radius, y - radius, size, 0, 0, size)
            self._quad(axes, (size, size, radius, max(outline, 0)), color, 0, QuadKind.ROUNDED, z)

    def line(
        self,
        x1: float,
        y1: float,
        x2: float,
        y2: float,
        *,
        color: AnyColor = WHITE,
        thickness: float = 1,
        z: float = 0,
    ) -> None:
        """Draws a line with square ends. It is antialiased unless horizontal or vertical."""
        dx, dy = x2 - x1, y2 - y1
        length = math.hypot(dx, dy)
        if not (length > 0 and thickness > 0):
            return
        vx, vy = -dy / length * thickness, dx / length * thickness
        x, y = x1 - vx / 2, y1 - vy / 2
        if dx and dy:
            source = (length, thickness, 0, 0)
            self._quad((x, y, dx, dy, vx, vy), source, color, 0, QuadKind.ROUNDED, z)
        else:
            self._quad((x + _NUDGE, y + _NUDGE, dx, dy, vx, vy), _NO_SOURCE, color, 0, 0, z)

    def triangle(
        self,
        a: Point,
        b: Point,
        c: Point,
        *,
        color: AnyColor = WHITE,
        outline: float = 0,
        z: float = 0,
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
        outline: float = 0,
        z: float = 0,
    ) -> None:
        """Draws a quadrilateral from its corners in order, as `polygon` does."""
        self.polygon((a, b, c, d), color=color, outline=outline, z=z)

    def polygon(
        self, points: Iterable[Point], *, color: AnyColor = WHITE, outline: float = 0, z: float = 0
    ) -> None:
        """Draws a polygon, convex or not, with no antialiasing.

        It is filled, unless `outline` gives the thickness of a line that is centred on its edges.
        """
        corners = _polygons.corners_of(points)
        if not math.isfinite(abs(sum(corners))):
            return
        triangles = _polygons.outline(corners, outline) if outline > 0 else _polygons.fill(corners)
        for a, b, c in triangles:
            u, v = b - a, c - a
            axes = (a.real, a.imag, u.real, u.imag, v.real, v.imag)
            self._quad(axes, _NO_SOURCE, color, 0, QuadKind.TRIANGLE, z)

    def _styled_rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        color: AnyColor,
        outline: float,
        radius: float,
        z: float,
    ) -> None:
        x, y, width, height = x + min(width, 0), y + min(height, 0), abs(width), abs(height)
        half = min(width, height) / 2
        if not half > 0:
            return
        if radius > 0:
            source = (width, height, min(radius, half), max(outline, 0))
            self._quad((x, y, width, 0, 0, height), source, color, 0, QuadKind.ROUNDED, z)
        elif 0 < outline < half:
            side = height - 2 * outline
            self.rect(x, y, width, outline, color=color, z=z)
            self.rect(x, y + outline, outline, side, color=color, z=z)
            self.rect(x + width - outline, y + outline, outline, side, color=color, z=z)
            self.rect(x, y + height - outline, width, outline, color=color, z=z)
        else:
            self.rect(x, y, width, height, color=color, z=z)

    def _quad(
        self,
        axes: Axes,
        source: tuple[float, float, float, float],
        color: AnyColor,
        texture: int,
        kind: int,
        z: float,
    ) -> None:
        try:
            self._write(pack_call(*axes, *source, *color, texture, kind, self._state, z))
        except (TypeError, OverflowError, struct.error):
            call = *axes, *source, *Color.of(color), texture, kind, self._state, z
            self._write_checked(pack_call, call)

    def _write_checked(self, pack: Callable[..., bytes], call: tuple[object, ...]) -> None:
        """Writes a call that the fast path refused, as it does for (r, g, b) or a huge float."""
        try:
            self._write(pack(*call))
        except OverflowError:
            self._write(pack(*saturated(*call)))
        except (TypeError, struct.error):
            raise TypeError("A draw call's positions, sizes and z must be numbers.") from None
