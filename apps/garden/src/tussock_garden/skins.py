"""How the views look: in glyphs, which a terminal can show too, or in shapes."""

from tussock.scenegraph import Easel, Gizmos
from tussock.values import Ease, Tween

from .views import GardenView, Plot, TitleView

SPROUT_RISE = Tween(8, 0, 300, ease=Ease.OUT_BACK)
"""How many pixels below its place a new sprout is: it rises a little past it, and settles."""

_ROW = 10
_SPACING = 4


def title_glyphs(view: TitleView, easel: Easel) -> None:
    console, palette = easel.console, easel.palette
    console.print_centered(5, "▲   ▲   ▲", palette["sprout"])
    console.print_centered(7, view.name, palette["focus"])
    console.print_wrapped(6, 10, console.columns - 12, view.story, palette["text"], align="center")
    console.print_centered(16, view.prompt, palette["focus"])
    console.print_centered(console.rows - 1, view.help, palette["text_dim"])


def garden_glyphs(view: GardenView, easel: Easel) -> None:
    console, palette = easel.console, easel.palette
    columns = _columns(view, console.columns)
    console.box(columns[view.at] - 1, _ROW - 1, 3, 3, palette["focus"])
    for x, plot, planted in zip(columns, view.plots, view.planted, strict=True):
        if plot is Plot.SOIL:
            console.set(x, _ROW, "·", palette["soil"])
        else:
            # A glyph cannot move within its cell, so it grows instead.
            below = easel.tween(SPROUT_RISE, planted)
            glyph = "." if below > 3 else "▴" if below > 0 else "▲"
            console.set(x, _ROW, glyph, palette["sprout"])
    _words(view, easel)


def garden_shapes(view: GardenView, easel: Easel) -> None:
    console, palette = easel.console, easel.palette
    columns = _columns(view, console.columns)
    ground = console.rect(0, _ROW, 1, 1).bottom
    for column, plot, planted in zip(columns, view.plots, view.planted, strict=True):
        x = console.rect(column, _ROW, 1, 1).center.x
        if plot is Plot.SPROUT:
            y = ground + easel.tween(SPROUT_RISE, planted) - 10
            with easel.clipped(0, 0, easel.width, ground) as canvas:
                canvas.rect(x - 1, y, 2, 12, color=palette["sprout"])
                for side in (-1, 1):
                    leaf = [(x, y + 3), (x + 3 * side, y - 4), (x + 9 * side, y - 5)]
                    canvas.polygon([*leaf, (x + 7 * side, y + 1)], color=palette["sprout"])
        easel.canvas.rect(x - 10, ground, 20, 7, color=palette["soil"])
    frame = console.rect(columns[view.at] - 1, _ROW - 1, 3, 3)
    easel.canvas.rect(
        frame.x - 2, frame.y + 6, frame.width + 4, 37, color=palette["focus"], outline=1
    )
    _words(view, easel)


def plot_gizmos(
    view: GardenView, grid: tuple[int, int], cell: tuple[int, int], out: Gizmos
) -> None:
    """A box round each plot's cell, and a cross on the gardener's."""
    if not out.on("plots"):
        return
    width, height = cell
    for plot, column in enumerate(_columns(view, grid[0])):
        x, y = column * width, _ROW * height
        out.rect("plots", "bounds", x, y, width, height)
        if plot == view.at:
            out.cross("plots", "note", x + width / 2, y + height / 2)


def _columns(view: GardenView, width: int) -> range:
    span = len(view.plots) * _SPACING
    left = (width - span) // 2 + 1
    return range(left, left + span, _SPACING)


def _words(view: GardenView, easel: Easel) -> None:
    console, palette = easel.console, easel.palette
    if view.crow is not None:
        console.set(_columns(view, console.columns)[view.crow], _ROW - 2, "v", palette["crow"])
    console.print_centered(14, view.seeds, palette["text"])
    console.print_centered(16, view.news, palette["focus"])
    console.print_centered(console.rows - 1, view.help, palette["text_dim"])
