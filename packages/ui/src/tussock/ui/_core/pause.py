"""Keeps a node paused for as long as any menu asks."""

from __future__ import annotations

from tussock.scenegraph import Component, Node2D


class _Holds(Component):
    """On the paused node, so that every menu finds the same count."""

    count = 0
    was_paused = False


def hold(node: Node2D) -> None:
    holds = node.find_component(_Holds) or node.add_component(_Holds())
    if not holds.count:
        holds.was_paused, node.paused = node.paused, True
    holds.count += 1


def release(node: Node2D) -> None:
    """The last release leaves it as the first hold found it."""
    holds = node.component(_Holds)
    holds.count -= 1
    if not holds.count and not holds.was_paused:
        node.paused = False
