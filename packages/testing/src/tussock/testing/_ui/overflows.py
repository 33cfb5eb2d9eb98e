"""Finds the texts of widgets that a player cannot read in full."""

from __future__ import annotations

import math
from collections.abc import Iterator

from tussock.draw import Canvas, DrawnText
from tussock.game import App, Game
from tussock.i18n import without_isolates
from tussock.scenegraph import PlayerLayer, WorldView, ancestry
from tussock.ui import OnScreenKeyboard, Root, TextEntry, Widget
from tussock.values import Rect
from tussock.values.backend import overrides

from .._overflow import Overflow, OverflowKind, encloses
from .visible import shown_roots, shown_widgets

MIN_READABLE_SIZE = 11.0
"""The least text size that a menu may shrink to, in the game's pixels: letters 8 pixels tall."""


def widget_texts(game: Game) -> Iterator[tuple[str, Rect, Overflow | None]]:
    """Yields each text that a widget paints, its place on the screen, and its fault if any."""
    for root in shown_roots(game.root)[::-1]:
        for widget, text, inside in _painted_texts(game, root):
            overflow = None
            if kind := _widget_fault(root, widget, text, inside):
                locale = widget.context.locale or game.locale
                overflow = Overflow(without_isolates(text.text), kind, widget, root.owner, locale)
            yield text.text, root.to_screen(widget, text.bounds), overflow


def _painted_texts(app: App, root: Root) -> Iterator[tuple[Widget, DrawnText, bool]]:
    """Paints each widget alone, and yields its texts and whether its `clip_rect` applies."""
    for widget in shown_widgets(root):
        if not all(each.opacity for each in ancestry(widget)):
            continue
        for hook in ("on_paint", "on_paint_over"):
            if overrides(type(widget), hook):
                language = root.context.language or app.translator
                width, height = (max(round(side), 1) for side in widget.rect.size)
                canvas = Canvas(
                    width, height, font=app.font, images=app.assets.lent_to(None), language=language
                )
                with canvas.record() as recording:
                    getattr(widget, hook)(canvas)
                for text in recording.texts:
                    yield widget, text, hook == "on_paint"


def _widget_fault(root: Root, widget: Widget, text: DrawnText, inside: bool) -> OverflowKind | None:
    if text.truncated:
        return "truncated"
    shown = text.bounds
    for each in widget.lineage():
        clip = each.clip_rect if inside or each is not widget else None
        if clip is not None and (_scrolls(each) or (each is widget and _is_typed_in(widget))):
            shown = clip
        elif clip is not None and not encloses(clip, shown):
            return "clipped"
        elif each is widget and not encloses(widget.rect, shown):
            return "outside its widget"
        if each is not root:
            shown = each.transform.bounds(shown)
    if not any(isinstance(node, WorldView) for node in ancestry(root)):
        viewports = root.system(Game).viewports
        layer = root.owner if any(isinstance(n, PlayerLayer) for n in ancestry(root)) else None
        region = viewports.screen_for(layer) or viewports.screen
        if not encloses(region.rect, root.to_screen(root, shown)):
            return "off its region"
    scale = math.prod(node.scale.y for node in ancestry(root) if isinstance(node, Root))
    if scale < 1 and min(widget.style.text_size, text.height) * scale < MIN_READABLE_SIZE:
        return "too small"
    return None


def _scrolls(widget: Widget) -> bool:
    """Returns whether the player can bring what a widget clips into view."""
    return any(overrides(type(widget), hook) for hook in ("on_reveal", "on_wheel"))


def _is_typed_in(widget: Widget) -> bool:
    """Returns whether a widget is in a text field, which scrolls along with the caret."""
    around = widget.lineage()
    return any(isinstance(each, TextEntry | OnScreenKeyboard) for each in around)
