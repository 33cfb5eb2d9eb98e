"""Pictures, and buttons that show one."""

from __future__ import annotations

import math
from collections.abc import Callable
from os import PathLike
from pathlib import PurePath
from typing import Literal, TypeAlias, Unpack, get_args

from tussock.draw import Canvas, Image
from tussock.scenegraph import Edge, Move
from tussock.values import AnyColor, AnyText, Color, Rect, UnknownNameError

from .._core.attributes import Measured, Shown
from .._core.layout import Size
from .._core.options import WidgetOptions
from .._core.spans import plain_text
from .._core.widget import Widget
from .._theme.style import Insets
from .button import Button, ButtonOptions

Fit: TypeAlias = Literal["natural", "contain", "cover", "stretch"]
Source: TypeAlias = Image | str | PathLike[str] | None


def _check_source(source: object) -> None:
    if not isinstance(source, Image | str | PathLike | None):
        raise TypeError(f"A widget's picture is an Image or an asset path, not {source!r}.")


def _check_fit(fit: str) -> None:
    if fit not in get_args(Fit):
        raise UnknownNameError("fit", fit, get_args(Fit))


def _check_zoom(zoom: float) -> None:
    if not 0 < zoom < math.inf:
        raise ValueError(f"A picture's zoom is above 0, not {zoom}.")


def _image(widget: Widget, source: Source) -> Image | None:
    if widget.context.cells:
        return None
    return source if isinstance(source, Image | None) else widget.load_asset("image", source)


def _paint(
    canvas: Canvas, image: Image, room: Rect, scale: tuple[float, float], tint: AnyColor
) -> None:
    """Draws an image centred in a room, on whole pixels so that pixel art stays even."""
    x = room.x + (room.width - image.width * scale[0]) // 2
    y = room.y + (room.height - image.height * scale[1]) // 2
    canvas.image(image, x, y, scale=scale, anchor=(0, 0), color=tint)


class Picture(Widget):
    """A widget that shows an image, and asks for the image's size times `zoom`.

    In a room of another size, `contain` scales it to fit, `natural` does so only downwards, `cover`
    fills the room and crops, and `stretch` fills it and distorts.
    """

    image = Measured[Source](_check_source)
    """The Image or asset path that it shows, or None."""
    zoom = Measured[float](_check_zoom)
    """The factor by which the size that it asks for exceeds the image's."""
    fit = Measured[Fit](_check_fit)
    """How the image fills a room of another size: `natural`, `contain`, `cover` or `stretch`."""
    tint = Shown[AnyColor]()
    """The colour that the image is multiplied by."""

    def __init__(
        self,
        image: Source = None,
        *,
        zoom: float = 1,
        fit: Fit = "natural",
        tint: AnyColor = Color.WHITE,
        **options: Unpack[WidgetOptions],
    ) -> None:
        self.image, self.zoom, self.fit, self.tint = image, zoom, fit, tint
        super().__init__(**options)

    @property
    def clip_rect(self) -> Rect | None:
        return self.mirrored(self.inner) if self.fit == "cover" else None

    @property
    def measure_uses_room(self) -> tuple[bool, bool]:
        return self.fit != "natural", self.fit != "natural"

    def on_measure(self, width: float, height: float) -> Size:
        image = _image(self, self.image)
        if image is None:
            return 0, 0
        scale = self.zoom
        if self.fit == "natural":
            # It gives no room up, or a cramped menu would lose its pictures before it shrank.
            width = max(self.max_width - self.edges.across, 0)
            height = max(self.max_height - self.edges.down, 0)
        if self.fit in ("natural", "contain"):
            scale = min(scale, width / image.width, height / image.height)
        return min(image.width * scale, width), min(image.height * scale, height)

    def on_paint(self, canvas: Canvas) -> None:
        image, room = _image(self, self.image), self.mirrored(self.inner)
        if image is None or room.is_empty:
            return
        x, y = room.width / image.width, room.height / image.height
        if self.fit != "stretch":
            even = {"natural": min(x, y, self.zoom), "contain": min(x, y), "cover": max(x, y)}
            x = y = even[self.fit]
        faded = self.context.theme["icon"].look(self.state).tint
        tint = Color.of(self.tint).tinted(faded) if self.state == "disabled" else self.tint
        _paint(canvas, image, room, (x, y), tint)


class IconButton(Button):
    """A button that shows an icon, with its text below.

    The role `icon` tints and scales the icon in each state.
    """

    default_role = "icon_button"
    measure_uses_room = False, False
    _icon_shows_text = True

    icon = Measured[Source](_check_source)
    """The Image or asset path of the icon, or None."""
    zoom = Measured[float](_check_zoom)
    """The factor that the icon is scaled by."""
    cooldown = Shown[float]()
    """How much of the button is shaded from the bottom, from 0 to 1. It still activates."""

    def __init__(
        self,
        icon: Source,
        text: AnyText = "",
        callback: Callable[[], object] | Move | Edge | None = None,
        *,
        zoom: float = 1,
        count: int | str | None = None,
        cooldown: float = 0,
        **options: Unpack[ButtonOptions],
    ) -> None:
        self.icon, self.zoom, self.cooldown, self._icon_count = icon, zoom, cooldown, count
        super().__init__(text, callback, **options)

    @property
    def count(self) -> int | str | None:
        """The number or text in its badge, or None for no badge."""
        return self._icon_count

    @count.setter
    def count(self, count: int | str | None) -> None:
        if count != self._icon_count:
            self._icon_count = count
            # A badge lies over its button, but in cells the count takes room.
            in_cells = self.in_tree and self.context.cells
            (self.relayout if in_cells else self.repaint)()

    def on_measure(self, width: float, height: float) -> Size:
        if self.context.cells:
            layout = self.lay_text(self._icon_cell_text())
            return layout.width, layout.height
        image = _image(self, self.icon)
        wide, high = (image.width * self.zoom, image.height * self.zoom) if image else (0, 0)
        if self.text and self._icon_shows_text:
            layout = self.lay_text(self.text, spans=self._button_spans)
            wide, high = max(wide, layout.width), high + self.style.gap + layout.height
        over = Widget.on_measure(self, width, height)
        return max(wide, over[0]), max(high, over[1])

    def on_paint(self, canvas: Canvas) -> None:
        theme, room = self.context.theme, self.mirrored(self.inner)
        if self.context.cells:
            self.paint_text(canvas, self._icon_cell_text(), room, self.text_align)
            waiting = self.rect._replace(width=self.width * min(max(self.cooldown, 0), 1))
            theme["cooldown"].look(self.state).draw(canvas, self.mirrored(waiting))
            return
        captioned = self.text and self._icon_shows_text
        line = (
            min(self.lay_text(self.text, spans=self._button_spans).height, room.height)
            if captioned
            else 0
        )
        above = room._replace(height=room.height - (line + self.style.gap if line else 0))
        if (image := _image(self, self.icon)) and not above.is_empty:
            look = theme["icon"].look(self.state)
            scale = min(self.zoom, above.width / image.width, above.height / image.height)
            _paint(canvas, image, above, (scale * look.scale,) * 2, look.tint)
        if self.cooldown > 0:
            shade = self.rect.grown(-Insets.of(theme["cooldown"].padding).top)
            high = shade.height * min(self.cooldown, 1)
            shade = shade._replace(y=shade.bottom - high, height=high)
            theme["cooldown"].look(self.state).draw(canvas, shade)
        if captioned:
            below = room._replace(y=room.bottom - line, height=line)
            self.paint_text(canvas, self.text, below, self.text_align, spans=self._button_spans)
        if self.count is not None:
            self._icon_paint_count(canvas, str(self.count))

    def _icon_cell_text(self) -> str:
        """Returns what stands for it in cells: its text, else its name, else its file's name."""
        file = PurePath(self.icon).stem if isinstance(self.icon, str | PathLike) else "?"
        words = plain_text(self, self.text, self.context.language) or self.name or file
        return words if self.count is None else f"{words} ({self.count})"

    def _icon_paint_count(self, canvas: Canvas, count: str) -> None:
        style = self.context.theme["badge"]
        look, pad = style.look(self.state), Insets.of(style.padding)
        lines, overhang = (1, 1) if style.pixelated else (1.15, 3)
        high = math.ceil(style.text_size * lines + pad.down)
        wide = max(math.ceil(self.lay_text(count, style=style).width + pad.across), high)
        badge = self.mirrored(Rect(self.width - wide + overhang, -overhang, wide, high))
        look.draw(canvas, badge)
        self.paint_text(canvas, count, badge, "center", style=style, color=look.color)
