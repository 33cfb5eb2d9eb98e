"""What surrounds the map: the hero's panel, the log and the keys."""

from tussock.values import AnyText

from .. import strings
from ..rules import BOTTOM, HEIGHT, WIDTH, Event, Happening, Item
from ..views import FloorView
from .brush import COLUMNS, ROWS, Brush

_LEFT, _RIGHT = 2 * WIDTH + 2, COLUMNS - 3
_INSIDE = _RIGHT - _LEFT + 1
_LOG_ROWS = ROWS - HEIGHT - 1
_COLOURS = {
    **dict.fromkeys((Happening.HURT, Happening.SHOT, Happening.BURNT), "bad"),
    **dict.fromkeys((Happening.WOUND_UP, Happening.INHALED, Happening.TOOK_EMBER), "focus"),
    **dict.fromkeys((Happening.LEVELLED, Happening.HEALED, Happening.EQUIPPED), "good"),
}


def paint_hud(view: FloorView, brush: Brush) -> None:
    _paint_panel(view, brush)
    _paint_log(view, brush)
    keys = view.prompts
    hints = [
        (keys.act, strings.UNDERFOOT.get(view.underfoot, strings.WAIT)),
        (keys.explore, strings.EXPLORE),
        (keys.pack, strings.PACK),
        (keys.help, strings.HELP),
        (keys.menu, strings.MENU),
    ]
    if view.notice:
        brush.text(1, ROWS - 1, strings.NOTICES[view.notice], "bad")
    else:
        brush.hints(1, ROWS - 1, hints)


def _paint_panel(view: FloorView, brush: Brush) -> None:
    title = strings.DEPTH.format(depth=view.depth, bottom=BOTTOM)
    brush.panel(2 * WIDTH, 0, COLUMNS - 2 * WIDTH, HEIGHT, title)
    low = 3 * view.health.now <= view.health.most
    brush.text(_LEFT, 1, strings.HEALTH, "bad" if low else "text")
    brush.right(_RIGHT, 1, f"{view.health.now}/{view.health.most}", "bad" if low else "text")
    brush.bar(_LEFT, 2, _INSIDE, view.health, "health")
    brush.text(_LEFT, 3, strings.LEVEL.format(level=view.level))
    brush.bar(_RIGHT - 6, 3, 7, view.experience, "experience")
    figures = (
        (strings.DAMAGE, f"{view.damage - 2}-{view.damage}"),
        (strings.DEFENCE, str(view.defence)),
        (strings.GOLD, str(view.gold)),
    )
    for y, (label, figure) in enumerate(figures, 5):
        brush.text(_LEFT, y, label, "text_dim")
        brush.right(_RIGHT, y, figure)
    for index, item in enumerate(view.gear):
        brush.icon(_LEFT + 2 * index, 8, item.name.lower())
    if Item.EMBER in view.gear:
        brush.right(_RIGHT, 8, strings.CLIMB, "ember")
    brush.text(_LEFT, 10, strings.PACK, "text_dim")
    for index, item in enumerate(view.pack):
        brush.icon(_LEFT + 2 * index, 11, item.name.lower())
    if view.foes:
        brush.text(_LEFT, 13, strings.IN_SIGHT, "text_dim")
    for y, foe in zip(range(14, HEIGHT - 1), view.foes, strict=False):
        brush.icon(_LEFT, y, foe.kind.name.lower())
        brush.text(_LEFT + 3, y, strings.BEASTS[foe.kind][0])
        brush.bar(_RIGHT - 4, y, 5, foe.health, "health")


def _paint_log(view: FloorView, brush: Brush) -> None:
    """Paints the log, with each turn's events along a line and older turns dimmed."""
    lines: list[list[tuple[int, Event]]] = []
    x, turn = 0, None
    for event in view.log:
        width = brush.console.measure(_sentence(event))[0]
        if event.turn != turn or x + width >= COLUMNS:
            lines.append([])
            x, turn = 1, event.turn
        lines[-1].append((x, event))
        x += width + 1
    for y, line in enumerate(lines[-_LOG_ROWS:], HEIGHT):
        for x, event in line:
            colour = _COLOURS.get(event.what, "text") if event.turn >= view.turn - 1 else "text_dim"
            brush.text(x, y, _sentence(event), colour)


def _sentence(event: Event) -> AnyText:
    beast = strings.BEASTS[event.beast][1] if event.beast else ""
    item = strings.ITEMS[event.item] if event.item else ""
    return strings.EVENTS[event.what].format(beast=beast, item=item, n=event.amount)
