"""The screens' neon look, their scale, and the pieces that they share."""

from typing import Unpack

from tussock.draw import Align, Canvas
from tussock.scenegraph import Viewports
from tussock.ui import (
    Label,
    Look,
    ProgressBar,
    Scheme,
    Shape,
    Sounds,
    Style,
    Theme,
    Widget,
    WidgetOptions,
    default_theme,
)
from tussock.values import AnyText, Color

from ..art import CORE, EDGE, FAINT, GEM, INK, PANEL, Art

DESIGN_SIZE = (640, 480)
"""The smallest size that screens are laid out for. They are scaled to the window."""
_MENU_SOUNDS = Sounds(
    move="sounds/focus.ogg",
    activate="sounds/press.ogg",
    cancel="sounds/back.ogg",
    adjust="sounds/press.ogg",
)


def fit_zoom(viewports: Viewports, views: int = 1) -> float:
    """Returns the zoom at which a larger window shows the world larger, not more of it."""
    size = max(viewports.width / 760, viewports.height / 480)
    return size * (0.8 if views <= 1 else 0.62)


def neon() -> Theme:
    theme = default_theme(Scheme(INK, PANEL, control=PANEL, accent=GEM, meter=CORE, radius=0))
    quiet = theme["button"].but(idle=Look(color=FAINT), padding=(10, 3), text_size=14)
    button = theme["button"].but(idle=frame().idle)
    hint = Style(Look(color=FAINT), text_size=14)
    picker = theme["picker"].but(idle=Look(color=GEM), text_size=14, min_height=0)
    return theme.with_sounds(_MENU_SOUNDS).merge(
        {"panel": frame(), "button": button, "quiet": quiet, "picker": picker, "hint": hint}
    )


def frame(edge: Color = EDGE, fill: Color = PANEL) -> Style:
    return Style(Look(Shape(fill, edge), INK), padding=(8, 5), gap=3)


def label(
    text: AnyText, size: float, color: Color = INK, side: Align = "center", grow: float = 0
) -> Label:
    return Label(text, role=Style(Look(color=color), text_size=size), text_align=side, grow=grow)


def meter(color: Color, **options: Unpack[WidgetOptions]) -> ProgressBar:
    options["role"] = Style(Look(Shape(color.with_alpha(56))))
    return ProgressBar(fill=color, **options)


class Emblem(Widget):
    """A seat's ship, nose up."""

    def __init__(self, art: Art, seat: int, size: float) -> None:
        super().__init__(width=size, height=size)
        self._ship = art.ship(seat)

    def on_paint(self, canvas: Canvas) -> None:
        canvas.image(self._ship, *self.rect.center, angle=-90, scale=self.width / 88)
