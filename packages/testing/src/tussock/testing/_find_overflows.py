"""Finds text that a player cannot read in full."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tussock.draw import Canvas, Frame
from tussock.game import App, Game
from tussock.i18n import without_isolates
from tussock.scenegraph import WorldView
from tussock.values import Rect

from ._extras import ui_is_imported
from ._nodes import is_shown
from ._overflow import Overflow, OverflowKind, encloses


def find_overflows(
    app: App, draw: Callable[[], Frame], locale: str | None = None
) -> list[Overflow]:
    """Returns the texts of a started app that cannot be read in full.

    `draw` gives the app's frame, and is called once. With a `locale`, the game and every player are
    in it meanwhile. No time passes.
    """
    with _in_locale(app, locale):
        frame, found, painted = draw(), list[Overflow](), list[tuple[str, Rect]]()
        if isinstance(app, Game) and ui_is_imported():
            from ._ui.overflows import widget_texts

            for text, place, overflow in widget_texts(app):
                painted.append((text, place))
                found += [overflow] if overflow else []
        found += _hand_drawn(app, frame, painted)
    return list(dict.fromkeys(found))


@contextmanager
def _in_locale(app: App, locale: str | None) -> Iterator[None]:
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
        elif encloses(clip, bounds):
            continue
        elif any(_same(clip, region) for region in regions):
            kind = "off its region"
        elif text.visible and not encloses(clip, bounds._replace(y=clip.y)):
            # A line that would fit if it were higher or lower is taken to be scrolling past.
            kind = "clipped"
        else:
            continue
        player = next(
            (each for rect, each in regions.items() if each and encloses(rect, clip)), None
        )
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
    return encloses(first, second) and encloses(second, first)
