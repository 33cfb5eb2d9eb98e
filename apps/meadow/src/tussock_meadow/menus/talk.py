"""What Granny Teasel says, and what comes of the answers."""

from functools import partial

from tussock.ui import DialogueBox, DialogueChoice, DialogueLine
from tussock.values import AnyText

from .. import strings
from ..art import Art
from ..items import GIFTS
from ..world.hero import Hero

_FOR_A_GLOWCAP = {"apple": 3, "feather": 1}


class Talk(DialogueBox):
    """Granny's dialogue. She gives each hero one gift, and after that trades for glowcaps."""

    def __init__(self, art: Art, hero: Hero) -> None:
        super().__init__(rows=2, closable=True)
        self._hero, self._portrait = hero, art.granny.subimage(0, 2, 16, 16)
        self.closed.connect(self.queue_free)
        if not any(gift in hero.bag for gift in GIFTS):
            gifts = [
                DialogueChoice(
                    strings.TAKE[gift],
                    callback=partial(hero.take, gift),
                    then=[self._line(strings.GIVEN[gift]), self._hint()],
                )
                for gift in GIFTS
            ]
            self.say(
                self._line(strings.GREETING.format(name=hero.called)),
                self._line(strings.PLIGHT),
                self._line(strings.OFFER, *gifts, DialogueChoice(strings.NOT_NOW)),
            )
        elif "glowcap" in hero.bag:
            thanks = [self._line(strings.THANKS)]
            swaps = [
                DialogueChoice(strings.SWAP[item], callback=partial(self._trade, item), then=thanks)
                for item in _FOR_A_GLOWCAP
            ]
            self.say(self._line(strings.BARGAIN, *swaps, DialogueChoice(strings.NOT_NOW)))
        else:
            self.say(self._hint())

    def _line(self, text: AnyText, *choices: DialogueChoice) -> DialogueLine:
        return DialogueLine(text, speaker=strings.GRANNY, portrait=self._portrait, choices=choices)

    def _hint(self) -> DialogueLine:
        return self._line(strings.HINT.format(name=self._hero.called))

    def _trade(self, item: str) -> None:
        self._hero.spend("glowcap")
        self._hero.take(item, _FOR_A_GLOWCAP[item])
