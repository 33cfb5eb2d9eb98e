"""Context: the theme, font and language that a widget takes from around it."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import cast

from tussock.draw import Font
from tussock.i18n import Translator
from tussock.scenegraph import Host, Node2D, Player
from tussock.text import FontStack
from tussock.values import Direction, Language

from .._cells.grid import CellGrid
from .._cells.theme import CellTheme
from .._theme.default import Scheme, default_theme
from .._theme.style import Insets, Sides, Theme


@dataclass(frozen=True, slots=True)
class Context:
    """The theme, font, language and reading direction that a widget inherits."""

    theme: Theme
    """The theme in force, or in a terminal, its counterpart in cells."""
    font: Font
    """The font for styles that have none of their own."""
    language: Language | None
    """What translates its text, or None outside a game."""
    locale: str | None
    """The locale of `language`, or None."""
    direction: Direction
    """The reading direction, `ltr` or `rtl`."""
    revision: int = 0
    """A number that goes up when a catalog is reloaded, so that text is measured again."""
    cells: CellGrid | None = None
    """A cell's size where only characters can be shown, or None. Sizes are then whole cells."""

    def themed(self, theme: Theme) -> Context:
        """Returns a copy with this theme, converted to cells in a terminal."""
        if self.cells is None:
            return replace(self, theme=theme)
        in_cells = theme.variant(CellTheme, self.cells)
        return replace(self, theme=in_cells, font=in_cells.metrics)

    def space(self, length: float, axis: int) -> float:
        """Returns a gap as it is laid out, across (axis 0) or down (axis 1)."""
        return length if self.cells is None else self.cells.space(length, axis)

    def insets(self, sides: Sides) -> Insets:
        """Returns a margin as it is laid out: in a terminal, rounded to whole cells."""
        insets = Insets.of(sides)
        return insets if self.cells is None else self.cells.insets(insets)


def game_context(node: Node2D, player: Player | None) -> Context:
    """Returns the context of an outermost Menu or Hud, in this player's language if any."""
    host = node.find_system(Host)
    language = (player and player.language) or node.find_system(Translator)
    font = (host and host.font) or _default_font()
    context = Context(
        resolve_theme(node.find_system(Theme) or (host and host.theme), node, font),
        font,
        language,
        language.locale if language else None,
        language.direction if language else "ltr",
        language.catalogs.revision if isinstance(language, Translator) else 0,
        CellGrid(*host.cell_size) if host and host.cells_only else None,
    )
    return context.themed(context.theme) if context.cells else context


def resolve_theme(theme: object, node: Node2D, font: Font) -> Theme:
    """Returns the theme for a Theme, an asset path, "pixel" or None, where `font` is the game's."""
    if isinstance(theme, Theme):
        return theme
    if theme and theme != "pixel":
        return cast(Theme, node.load_asset("theme", cast(str, theme)))
    if theme or getattr(font, "is_bitmap", False):
        return _built_in_theme(bool(theme), cast(Hashable, font))
    return default_theme()


@lru_cache(maxsize=4)
def _built_in_theme(pixel: bool, font: Font) -> Theme:
    """Saves making and hashing a Scheme in every frame."""
    return default_theme(Scheme(pixel=pixel, font=font))


@cache
def _default_font() -> Font:
    return FontStack()
