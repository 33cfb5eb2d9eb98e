"""Lists the menus and widgets that are on the screen, and for which player."""

from __future__ import annotations

from collections.abc import Iterator

from tussock.i18n import without_isolates
from tussock.scenegraph import Node2D, Player, SceneStack, ancestry
from tussock.ui import Menu, Root, ScrollList, Widget
from tussock.ui.backend import plain_text

from .._nodes import is_shown


def shown_roots(top: Node2D, player: Player | None = None) -> list[Root]:
    """Returns the menus and HUDs on screen, front to back. A player also sees everyone's."""
    roots = [
        node
        for node in top.walk()
        if isinstance(node, Root)
        and is_shown(node)
        and (not player or node.owner in (None, player))
    ]
    for root in roots:
        root.lay_out()
    return roots[::-1]


def shown_widgets(widget: Widget) -> Iterator[Widget]:
    """Yields a widget and the visible ones in it, scrolled out of view or not, in tree order."""
    yield widget
    for child in widget.widgets:
        yield from shown_widgets(child)


def covering_scene(root: Root) -> Node2D | None:
    """Returns the top scene of a stack in which this root lies lower down, or None."""
    for node in ancestry(root):
        stack = node.parent.find_system(SceneStack) if node.parent else None
        if stack and node in stack.scenes[:-1]:
            return stack.top
    return None


def open_menus(top: Node2D, player: Player | None) -> list[Menu]:
    """Returns the menus that get the player's input, in the order that they do."""
    return [
        root
        for root in shown_roots(top, player)
        if isinstance(root, Menu) and root.is_listening and not covering_scene(root)
    ]


def describe(top: Node2D, player: Player | None = None) -> str:
    """Returns the UI as an outline, with the frontmost root first."""
    lines = []
    for root in shown_roots(top, player):
        for widget in shown_widgets(root):
            words = [type(widget).__name__]
            if widget.caption is not None:
                caption = plain_text(widget, widget.caption, widget.context.language)
                words.append(repr(without_isolates(caption)))
            if widget.name:
                words.append(f"name={widget.name!r}")
            if widget is root:
                words.append(f"(player {root.owner.index})" if root.owner else "(everyone)")
            words += ["[focused]"] * widget.focused + ["[disabled]"] * (not widget.enabled)
            indent = "  " * (len(list(widget.lineage())) - 1)
            lines.append(indent + " ".join(words))
            if isinstance(widget, ScrollList):
                lines += [
                    f"{indent}  row {i} {without_isolates(widget.row_text(i))!r}"
                    for i in widget.shown
                ]
    return "\n".join(lines) or "No Menu or Hud is on the screen."
