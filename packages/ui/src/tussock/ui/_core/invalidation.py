"""Carries a change in a widget up to the containers whose layout it spoils.

New content, such as a label's text, often has the size of the old. Its widget is therefore only
noted as unsettled, and is measured when a container's layout is next wanted. That holds only
for the stock containers, since a game's own may read the content itself.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from .root import Root
    from .widget import Widget


def invalidate_containers(widget: Widget) -> None:
    """Drops the layout of every widget around this one."""
    for container in _request_layout(widget):
        container._widget_layout.invalidate()


def unsettle(widget: Widget) -> None:
    """Does what `relayout` does, but leaves the containers' layout for `settle` to decide on."""
    layout = widget._widget_layout
    size = layout.sizes.get((0, 0))
    if size is None or not layout.arranged or any(layout.uses_room):
        widget.relayout()
        return
    widget.repaint()
    layout.sizes, layout.places, layout.arranged, layout.former_size = {}, {}, False, size
    is_spoiled = False
    for container in _request_layout(widget):
        container._widget_layout.unsettled[widget] = None
        if is_spoiled := is_spoiled or _has_game_layout(container):
            container._widget_layout.invalidate()


def settle(container: Widget) -> None:
    """Measures the unsettled widgets in a container, and drops the layout that they spoil."""
    unsettled = container._widget_layout.unsettled
    for widget in list(unsettled):
        layout = widget._widget_layout
        size = layout.former_size and widget.measure()
        former, layout.former_size = layout.former_size, None
        unsettled.pop(widget, None)
        if former is None:
            continue
        if size == former and not any(layout.uses_room):
            widget._widget_set_rect(widget.x, widget.y, widget.width, widget.height)
        else:
            invalidate_containers(widget)


def _has_game_layout(widget: Widget) -> bool:
    """Whether a game wrote one of its layout hooks, which may then read more than sizes."""
    for hook in (widget.on_measure, widget.on_arrange):
        if not str(getattr(hook, "__module__", "")).startswith("tussock."):
            return True
    return False


def _request_layout(widget: Widget) -> list[Widget]:
    """Has a widget's root lay out at the end of this tick, and returns the widgets around it."""
    lineage = list(widget.lineage())
    if lineage[-1]._widget_is_root:
        cast("Root", lineage[-1])._root_request_layout()
    return lineage[1:]
