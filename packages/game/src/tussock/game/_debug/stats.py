"""The stats overlay."""

from tussock.draw import Band, Canvas, Console, Renderer
from tussock.values import Color

from .._timing import FrameMeter

_PANEL = Color(8, 10, 16, 216)
_TEXT_COLOR = Color(200, 240, 200)
_LINE = 14
_MARGIN = 6


def stats_lines(meter: FrameMeter, nodes: int, renderer: Renderer) -> tuple[str, ...]:
    """Returns the lines of the statistics. The renderer's figures are the previous frame's."""
    stats = renderer.stats
    return (
        f"{meter.fps:.0f} fps",
        f"tick {meter.tick_ms:.2f} ms, draw {meter.draw_ms:.2f} ms",
        f"{nodes:,} nodes, " * bool(nodes)
        + f"{stats.quads:,} quads, {stats.draw_calls} draw calls",
        renderer.description,
    )


def print_stats(canvas: Canvas, lines: tuple[str, ...], cell: tuple[int, int], width: int) -> None:
    """Draws the lines in character cells, for a game that is `width` pixels wide."""
    console = Console(max(min(max(map(len, lines)), width // cell[0]), 1), len(lines), cell)
    console.clear(_TEXT_COLOR, _PANEL.with_alpha(255))
    console.print(0, 0, "\n".join(lines))
    with canvas.in_band(Band.DEBUG):
        canvas.console(console)


def draw_stats(canvas: Canvas, lines: tuple[str, ...]) -> None:
    """Draws the lines at the top left, over everything."""
    width = max(canvas.layout(line, size=_LINE).width for line in lines)
    with canvas.in_band(Band.DEBUG):
        canvas.rect(0, 0, width + 2 * _MARGIN, len(lines) * _LINE + 2 * _MARGIN, color=_PANEL)
        for row, line in enumerate(lines):
            canvas.text(line, _MARGIN, _MARGIN + row * _LINE, size=_LINE, color=_TEXT_COLOR)
