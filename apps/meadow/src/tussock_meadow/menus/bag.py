"""A player's inventory."""

from functools import partial

from tussock.ui import Dialog, IconButton, Label, Paragraph, Prompt, Row, Widget

from .. import strings
from ..art import Art
from ..items import ITEMS
from ..world.hero import Hero

_WIDTH, _SLOT = 340, 60


class BagMenu(Dialog):
    """A slot for each kind of item. It answers with the item to use."""

    def __init__(self, art: Art, hero: Hero) -> None:
        slots = [
            IconButton(
                art.items[item],
                callback=partial(self._use, item),
                zoom=3,
                padding=4,
                count=count if count > 1 else None,
                name=item,
                width=_SLOT,
                height=_SLOT,
            )
            for item, count in hero.bag.items()
        ]
        empty = [
            Widget(role="well", width=_SLOT, height=_SLOT) for _ in range(len(ITEMS) - len(slots))
        ]
        self._title = Label(role="heading", visible=False)
        self._about = Paragraph(strings.EMPTY_BAG, role="about", width=_WIDTH, min_height=44)
        self._verb = Prompt("ui_confirm", visible=False)
        super().__init__(
            Row(*slots, *empty, justify="spread", gap=4),
            self._title,
            self._about,
            Row(self._verb, Prompt("ui_cancel", strings.BACK), justify="end", gap=16),
            title=strings.WHOSE_BAG.format(name=hero.called),
            toggle="bag",
        )
        self.panel.gap, self.panel.padding = 4, (20, 16)
        self.focus_changed.connect(self._describe)

    def _describe(self, slot: Widget | None) -> None:
        if slot:
            item = ITEMS[slot.name]
            self._title.text, self._about.text = item.name, item.description
            self._verb.text = item.verb or ""
            self._title.visible, self._verb.visible = True, item.verb is not None

    def _use(self, item: str) -> None:
        if ITEMS[item].verb:
            self.answer(item)
