"""Finds a widget the way that a player would name it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

from tussock.i18n import without_isolates
from tussock.scenegraph import Node2D, NotFoundError, Player
from tussock.ui import Menu, Root, ScrollList, Widget
from tussock.ui.backend import plain_text
from tussock.values import AnyText

from .visible import covering_scene, describe, shown_roots, shown_widgets

WidgetQuery: TypeAlias = AnyText | type[Widget] | Widget


class Match(NamedTuple):
    root: Root
    widget: Widget
    row: int | None = None
    """The row's index, in a ScrollList that was found by a row's text."""


def locate(top: Node2D, what: WidgetQuery, player: Player | None) -> Match:
    """Returns the one match that is frontmost for its player. Players' menus are side by side."""
    __tracebackhide__ = True
    found: list[Match] = []
    hidden_for: set[Player | None] = set()
    roots = shown_roots(top, player)
    for root in sorted(roots, key=lambda each: covering_scene(each) is not None):
        if None in hidden_for or (hidden_for and root.owner in (None, *hidden_for)):
            continue
        if found and covering_scene(root) and not covering_scene(found[0].root):
            break
        matches = list(_matches(root, what))
        if matches and isinstance(root, Menu):
            hidden_for.add(root.owner)
        found += matches
    # A button is meant rather than the heading that says the same.
    controls = [each for each in found if each.widget.focusable]
    parts = [each for each in found if any(w.focusable for w in each.widget.lineage())]
    found = controls or parts or found
    if len(found) == 1:
        return found[0]
    wanted = f"of class {what.__name__}" if isinstance(what, type) else repr(what)
    whose = f" for player {player.index}" if player else ""
    several = len({each.root.owner for each in found}) > 1 and not player
    advice = " Say whose, with player=." if several else ""
    raise NotFoundError(
        f"Expected one widget {wanted} on the screen{whose} and found {len(found)}.{advice}\n"
        + describe(top, player)
    )


def _matches(root: Root, what: WidgetQuery) -> Iterator[Match]:
    for widget in shown_widgets(root):
        if isinstance(what, type):
            fits = isinstance(widget, what)
        elif isinstance(what, Widget):
            fits = widget is what
        elif isinstance(widget, ScrollList) and what != widget.name:
            if (row := _row(widget, what)) is not None:
                yield Match(root, widget, row)
            continue
        else:
            fits = bool(what and what == widget.name) or _has_caption(widget, widget.caption, what)
        if fits:
            yield Match(root, widget)


def _row(rows: ScrollList[Any], what: AnyText) -> int | None:
    if (row := rows.find(what)) is not None or not isinstance(what, str):
        return row
    return next(
        (i for i in range(len(rows.items)) if without_isolates(rows.row_text(i)) == what), None
    )


def _has_caption(widget: Widget, caption: AnyText | None, what: AnyText) -> bool:
    if caption is None:
        return False
    source = caption if isinstance(caption, str) else caption.in_language(None)
    if isinstance(what, str):
        return without_isolates(what) in (
            without_isolates(source),
            without_isolates(widget.translate(caption)),
            without_isolates(plain_text(widget, caption, None)),
            without_isolates(plain_text(widget, caption, widget.context.language)),
        )
    return without_isolates(widget.translate(what)) == without_isolates(widget.translate(caption))
