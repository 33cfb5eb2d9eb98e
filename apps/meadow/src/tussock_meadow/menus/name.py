"""Where a player gives their name."""

from tussock.ui import Button, Dialog, Picture, Row, TextEntry

from .. import strings
from ..art import Art
from ..world.hero import Hero

MAX_NAME_LENGTH = 10


class NameMenu(Dialog):
    """Asks for a player's name. A blank keeps the hero's own, and Cancel changes nothing."""

    def __init__(self, art: Art, hero: Hero) -> None:
        seat = hero.player.index
        self._hero = hero
        self._entry = TextEntry(
            hero.typed_name or "",
            lambda _: self._accept(),
            placeholder=strings.HEROES[seat],
            max_length=MAX_NAME_LENGTH,
            name="name",
            min_width=220,
            grow=1,
        )
        super().__init__(
            Row(Picture(art.heroes[seat].frames[0], zoom=2), self._entry, gap=12),
            Button(strings.READY, self._accept, anchor="center", min_width=140),
            title=strings.ASK_NAME,
        )

    def _accept(self) -> None:
        self._hero.rename(self._entry.value.strip())
        self.close()
