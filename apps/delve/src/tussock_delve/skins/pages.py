"""The pack, the help and the ending."""

from functools import partial

from .. import strings
from ..rules import PACK_SIZE, POWERS, Fate
from ..views import EndingView, PackView, Prompts
from .brush import COLUMNS, MAP_COLUMNS, ROWS, Brush


def paint_pack(view: PackView, brush: Brush) -> None:
    x, y = brush.dialog(52, PACK_SIZE + 7, strings.PACK)
    keys = view.prompts
    hints = [(keys.act, strings.USE), (keys.drop, strings.DROP), (keys.cancel, strings.CLOSE)]
    for slot in range(len(view.items), PACK_SIZE):
        brush.text(x + 6, y + slot, "·", "frame")
    for slot, item in enumerate(view.items):
        brush.icon(x, y + slot, item.name.lower())
        brush.choice(x + 3, y + slot, 43, strings.ITEMS[item], slot == view.chosen)
    effect = strings.EMPTY_PACK
    if view.items:
        item = view.items[view.chosen]
        effect = strings.EFFECTS[item].format(n=POWERS.get(item, 0))
    brush.text(x, y + PACK_SIZE + 1, effect)
    brush.hints(x, y + PACK_SIZE + 3, hints if view.items else hints[-1:])


def paint_help(keys: Prompts, brush: Brush) -> None:
    x, y = brush.dialog(COLUMNS, ROWS, strings.CHOICES["help"], within=COLUMNS)
    brush.text(x, y, strings.GOAL, "focus")
    for row, (action, meaning) in enumerate(strings.CONTROLS.items(), y + 2):
        brush.right(x + 7, row, getattr(keys, action, "← ↑ ↓ →"), "focus")
        brush.text(x + 10, row, meaning)
    for row, (tile, name) in enumerate(strings.LEGEND.items(), y + 3):
        brush.icon(x + 54, row, tile.name.lower())
        brush.text(x + 57, row, name)
    brush.icon(x + 54, y + 2, "hero")
    brush.text(x + 57, y + 2, strings.YOU)
    for row, tip in enumerate(strings.TIPS, y + 9):
        brush.text(x, row, tip, "text_dim")
    for index, (beast, names) in enumerate(strings.BEASTS.items()):
        left, row = x + 38 * (index // 4), y + 13 + index % 4
        brush.icon(left, row, beast.name.lower())
        brush.text(left + 3, row, names[0])
        brush.text(left + 12, row, strings.HABITS[beast], "text_dim")
    brush.hints(x, ROWS - 3, [(keys.cancel, strings.CLOSE)])


def paint_ending(view: EndingView, brush: Brush) -> None:
    x, y = brush.dialog(56, 14)
    centred = partial(brush.centred, within=MAP_COLUMNS)
    won = view.fate is Fate.WON
    brush.icon(MAP_COLUMNS // 2 - 1, y, view.killer.name.lower() if view.killer else "ember")
    centred(y + 2, strings.WON if won else strings.DIED, "focus" if won else "bad")
    detail = strings.WON_DETAIL
    if view.killer:
        detail = strings.DIED_DETAIL.format(beast=strings.BEASTS[view.killer][1], depth=view.depth)
    centred(y + 3, detail)
    centred(y + 5, strings.TURNS.format(n=view.turns), "text_dim")
    centred(y + 6, strings.KILLS.format(n=view.kills), "text_dim")
    centred(y + 8, strings.SCORE.format(n=view.score), "focus")
    brush.hints(x, y + 10, [(view.prompts.cancel, strings.CLOSE)])
