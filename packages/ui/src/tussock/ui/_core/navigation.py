"""Finds the next control in a direction, among widgets that may be scrolled out of sight."""

from __future__ import annotations

from tussock.values import Rect

from .spatial import neighbor
from .widget import Widget

FAR_AWAY = 1e7


def next_control(
    root: Widget, controls: list[Widget], widget: Widget, dx: int, dy: int, wrap: bool
) -> Widget | None:
    """Returns the control that the focus moves to from a widget, or None.

    A scrolling widget is searched first and alone, as its hidden part lies over other widgets. The
    focus enters one at what is in sight, or at its far end if it wrapped there.
    """
    scopes = _scrollers(widget)
    within: dict[Widget, list[Widget]] = {scope: [] for scope in (*scopes, root)}
    for each in controls:
        if each is not widget:
            within[next(around for around in each.lineage() if around in within)].append(each)
    rects: dict[Widget, Rect] = {}
    for scope, others in within.items():
        rects = {each: visible_rect(scope, each) for each in others}
        start = visible_rect(scope, widget)
        if found := neighbor(rects, start, dx, dy, False):
            if rects[found].is_empty and (inner := _scrollers(found)):
                shown = {e: r for e, r in rects.items() if inner[0] in e.lineage() and r.width}
                return neighbor(shown, start, dx, dy, False) or found
            return found
    if not wrap:
        return None
    if scopes:
        # The other end of what it scrolls in is one more place to wrap to.
        around = visible_rect(root, scopes[-1])
        x = around.x if dx > 0 else around.right - start.width if dx else start.x
        y = around.y if dy > 0 else around.bottom - start.height if dy else start.y
        rects[widget] = start._replace(x=x, y=y)
    found = neighbor(rects, start, dx, dy, True) or widget
    for scope in _scrollers(found)[::-1]:
        if scope in found.lineage():
            rects = {
                each: visible_rect(scope, each) for each in controls if scope in each.lineage()
            }
            afar = visible_rect(scope, found).moved(-dx * FAR_AWAY, -dy * FAR_AWAY)
            found = neighbor(rects, afar, dx, dy, False) or found
    return None if found is widget else found


def visible_rect(scope: Widget, widget: Widget) -> Rect:
    """Returns the part of a widget that is not clipped away, in `scope`'s coordinates.

    A widget that is scrolled out of sight gives a point inside what clips it.
    """
    rect = widget.rect
    for each in widget.lineage():
        if each is scope:
            break
        clip = None if each is widget else each.clip_rect
        if clip is not None and clip.overlaps(rect):
            rect = rect.intersection(clip)
        elif clip is not None:
            rect = Rect(*((clip.clamp(*rect.center) + clip.center) / 2), 0, 0)
        rect = each.transform.bounds(rect)
    return rect


def _scrollers(widget: Widget) -> list[Widget]:
    """Returns the clipping widgets around a widget, innermost first."""
    return [each for each in list(widget.lineage())[1:-1] if each.clip_rect is not None]
