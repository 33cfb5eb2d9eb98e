"""Plans the presses that take a menu's focus to a widget."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Hashable, Iterator
from itertools import count

from tussock.ui import Menu, Scroll, ScrollList, TextEntry, Widget
from tussock.values.backend import overrides

_STEPS = {"ui_down": (0, 1), "ui_up": (0, -1), "ui_right": (1, 0), "ui_left": (-1, 0)}
_TAB_COST = 100
"""Directions come first, as a pad has nothing else."""


def focus_state(focus: Widget) -> Hashable:
    """Returns all that a direction can change. To meet it twice is to go round in circles."""
    scrolled = tuple(each.offset for each in focus.lineage() if isinstance(each, Scroll))
    return focus, focus.index if isinstance(focus, ScrollList) else None, scrolled


def plan_route(
    menu: Menu, goal: Widget, allowed: Callable[[Widget, str], bool]
) -> dict[Widget, str]:
    """Returns the action to take at each widget on the cheapest way to the goal, if any."""
    order = count(1)
    came_by: dict[Widget, tuple[Widget, str] | None] = {}
    queue: list[tuple[int, int, Widget | None, tuple[Widget, str] | None]]
    queue = [(0, 0, menu.focus, None)]
    while queue and goal not in came_by:
        cost, _, here, step = heapq.heappop(queue)
        if here is not None and here not in came_by:
            came_by[here] = step
            for action, there, move_cost in _moves(menu, here) if here is not goal else ():
                if allowed(here, action):
                    heapq.heappush(queue, (cost + move_cost, next(order), there, (here, action)))
    route: dict[Widget, str] = {}
    while step := came_by.get(goal):
        goal, route[step[0]] = step
    return route


def _moves(menu: Menu, here: Widget) -> Iterator[tuple[str, Widget, int]]:
    for action, (dx, dy) in _STEPS.items():
        if (dx and _uses_left_and_right(here)) or not (there := menu.neighbor(here, dx, dy)):
            continue
        rows = 0
        if dy and isinstance(here, ScrollList) and (index := here.index) is not None:
            rows = index if dy < 0 else len(here.items) - 1 - index
        yield action, there, 1 + rows
    controls = menu.controls
    yield "ui_focus_next", controls[(controls.index(here) + 1) % len(controls)], _TAB_COST


def _uses_left_and_right(widget: Widget) -> bool:
    """Returns whether left and right change a widget, so that a route must not press them."""
    if isinstance(widget, TextEntry):
        return widget.is_typing
    return overrides(type(widget), "on_step") and not isinstance(widget, Scroll | ScrollList)
