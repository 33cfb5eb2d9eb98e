"""Finds text that a player cannot read in full."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, TypeAlias

from tussock.draw import Canvas, DrawnText, Frame
from tussock.game import App, Game
from tussock.i18n import without_isolates
from tussock.scenegraph import Player, PlayerLayer, WorldView, ancestry
from tussock.ui import OnScreenKeyboard, Root, TextEntry, Widget
from tussock.values import Rect
from tussock.values.backend import overrides

from .sight import is_shown, shown_roots, shown_widgets

OverflowKind: TypeAlias = Literal[
    "truncated", "clipped", "off its region", "outside its widget", "too small"
]

READABLE_SIZE = 11.0
"""The least text size that a menu may shrink to, in the game's pixels: letters 8 pixels tall."""
_SLACK = 1.5
"""Layout rounds to whole pixels, and a line's box is a little larger than its ink."""


@dataclass(frozen=True, slots=True)
class Overflow:
    """One text that cannot be read in full."""

    text: str
    kind: OverflowKind
    widget: Widget | None
    """None if the text is drawn by hand."""
    player: Player | None
    """None if it is everyone's."""
    locale: str

    def __repr__(self) -> str:
        where = "drawn by hand" if self.widget is None else f"in {self.widget!r}"
        whose = f"player {self.player.index}" if self.player else "everyone"
        return f"{self.text!r} is {self.kind} ({where}, for {whose}, in {self.locale})"


def find_overflows(
    app: App, draw: Callable[[], Frame], locale: str | None = None
) -> list[Overflow]:
    """Checks what a started app shows now. `draw` gives its frame, and is called once.

    With a `locale`, the game and every player are in it meanwhile. No time passes.
    """
    with _speaking(app, locale):
        frame, found = draw(), []
        game = app if isinstance(app, Game) else None
        painted: list[tuple[str, Rect]] = []
        for root in shown_roots(game.root)[::-1] if game else ():
            for widget, text, inside in _painted_texts(app, root):
                painted.append((text.text, root.to_screen(widget, text.bounds)))
                if kind := _widget_fault(root, widget, text, inside):
                    spoken = widget.context.locale or app.locale
                    found.append(
                        Overflow(without_isolates(text.text), kind, widget, root.owner, spoken)
                    )
        found += _hand_drawn(app, frame, painted)
    return list(dict.fromkeys(found))


@contextmanager
def _speaking(app: App, locale: str | None) -> Iterator[None]:
    if locale is None:
        yield
        return
    own = {each: each.locale for each in app.players} if isinstance(app, Game) else {}
    before = app.locale
    try:
        app.locale = locale
        for player in own:
            player.locale = None
        yield
    finally:
        app.locale = before
        for player, theirs in own.items():
            player.locale = theirs


def _painted_texts(app: App, root: Root) -> Iterator[tuple[Widget, DrawnText, bool]]:
    """Each widget is painted alone, in its own coordinates. True if its `clip_rect` applies."""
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
        elif clip is not None and not _holds(clip, shown):
            return "clipped"
        elif each is widget and not _holds(widget.rect, shown):
            return "outside its widget"
        if each is not root:
            shown = each.transform.bounds(shown)
    if not any(isinstance(node, WorldView) for node in ancestry(root)):
        viewports = root.system(Game).viewports
        layer = root.owner if any(isinstance(n, PlayerLayer) for n in ancestry(root)) else None
        region = viewports.screen_for(layer) or viewports.screen
        if not _holds(region.rect, root.to_screen(root, shown)):
            return "off its region"
    scale = math.prod(node.scale.y for node in ancestry(root) if isinstance(node, Root))
    if scale < 1 and min(widget.style.text_size, text.height) * scale < READABLE_SIZE:
        return "too small"
    return None


def _scrolls(widget: Widget) -> bool:
    """Whether the player can bring what it clips into view."""
    return any(overrides(type(widget), hook) for hook in ("on_reveal", "on_wheel"))


def _is_typed_in(widget: Widget) -> bool:
    """A field slides its text along with the caret."""
    around = widget.lineage()
    return any(isinstance(each, TextEntry | OnScreenKeyboard) for each in around)


def _hand_drawn(app: App, frame: Frame, painted: list[tuple[str, Rect]]) -> Iterator[Overflow]:
    to_screen = app.screen_fit.transform.inverse()
    views = app.viewports.views if isinstance(app, Game) else []
    regions = {to_screen.bounds(Rect(*app.screen_fit.area)): None} | {
        view.rect: view.player for view in views if len(views) > 1
    }
    in_world = list(_world_texts(app))
    for text in frame.texts:
        bounds, clip = to_screen.bounds(text.bounds), to_screen.bounds(Rect(*text.clip))
        if _among(painted, text.text, bounds):
            continue
        kind: OverflowKind
        if _among(in_world, text.text, bounds):
            if not (text.truncated and text.visible):
                continue
            kind = "truncated"
        elif text.truncated:
            kind = "truncated"
        elif _holds(clip, bounds):
            continue
        elif any(_same(clip, region) for region in regions):
            kind = "off its region"
        elif text.visible and not _holds(clip, bounds._replace(y=clip.y)):
            # A line that would fit if it were higher or lower is taken to be scrolling past.
            kind = "clipped"
        else:
            continue
        player = next((each for rect, each in regions.items() if each and _holds(rect, clip)), None)
        yield Overflow(
            without_isolates(text.text),
            kind,
            None,
            player,
            (player and player.locale) or app.locale,
        )


def _world_texts(app: App) -> Iterator[tuple[str, Rect]]:
    if not isinstance(app, Game):
        return
    for world in filter(is_shown, app.root.find_nodes(WorldView)):
        screen = app.viewports.screen
        size = round(screen.width), round(screen.height)
        canvas = Canvas(
            *size, font=app.font, images=app.assets.lent_to(None), language=app.translator
        )
        world.draw(canvas, screen)
        yield from ((text.text, text.bounds) for text in canvas.finish().texts)


def _among(known: list[tuple[str, Rect]], text: str, bounds: Rect) -> bool:
    return any(text == other and _same(bounds, rect) for other, rect in known)


def _same(first: Rect, second: Rect) -> bool:
    return _holds(first, second) and _holds(second, first)


def _holds(outer: Rect, inner: Rect) -> bool:
    room = outer.grown(_SLACK)
    across = room.x <= inner.x and inner.right <= room.right
    return across and room.y <= inner.y and inner.bottom <= room.bottom
