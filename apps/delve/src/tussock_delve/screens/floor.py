"""A floor of the dungeon: the screen where the game is played."""

from dataclasses import replace

from tussock.scenegraph import Gizmos, Host, Screen, ScreenActions
from tussock.tiles import GridLayout
from tussock.values import Speaker

from .. import controls
from ..adventure import Adventure
from ..rules import (
    Command,
    Drop,
    Fate,
    Happening,
    Interact,
    Step,
    Use,
    play,
    travel_step,
)
from ..skins.floor import SIZE, SKINS
from ..views import FloorView, floor_view

_TRAVEL_SECONDS = 0.045
_SOUNDS = {
    "hit": (Happening.HIT,),
    "kill": (Happening.KILLED, Happening.BLAZED),
    "hurt": (Happening.HURT, Happening.SHOT, Happening.BURNT),
    "warning": (Happening.WOUND_UP, Happening.INHALED, Happening.TOOK_EMBER),
    "pickup": (Happening.FOUND, Happening.FOUND_GOLD, Happening.EQUIPPED),
    "stairs": (Happening.DESCENDED, Happening.CLIMBED),
    "magic": (
        Happening.LEVELLED,
        Happening.HEALED,
        Happening.STRENGTHENED,
        Happening.FROZE,
        Happening.BLINKED,
        Happening.CHARTED,
    ),
}


class FloorScreen(Screen):
    """The screen of one depth. Its monsters and items are in the run, so that they are saved."""

    skins = SKINS

    def __init__(self, depth: int) -> None:
        super().__init__()
        self.depth = depth
        self._until_travel: float | None = None
        """Seconds until the next step, while the hero is exploring."""
        self._view: FloorView

    def on_add(self) -> None:
        self._adventure = self.system(Adventure)
        self._refresh()

    def on_remove(self) -> None:
        """Runs on leaving by the stairs or to the title, and when the game closes."""
        self._adventure.store()

    def on_resume(self, value: object) -> None:
        self._refresh()
        if isinstance(value, Use | Drop):
            self._play(value)

    def view(self) -> FloorView:
        return replace(self._view, prompts=controls.prompts(self))

    def on_debug_draw(self, gizmos: Gizmos) -> None:
        GridLayout(self._view.map, 0, 0, SIZE, SIZE).debug_draw(gizmos)

    def on_input(self, actions: ScreenActions) -> str | None:
        for name in ("pack", "help", "menu"):
            if actions.pressed(name):
                self._until_travel = None
                return name
        # A held key stops at the first sight of a foe, so it never costs a life.
        if actions.step and (controls.is_new_press(actions) or not self._view.foes):
            self._until_travel = None
            self._play(Step(actions.step))
        elif actions.pressed("act"):
            self._until_travel = None
            self._play(Interact())
        elif actions.pressed("explore") and not self._travel():
            self._adventure.run.tell(Happening.NOT_ALONE if self._view.foes else Happening.NOWHERE)
            self._refresh()
        return None

    def on_update(self, dt: float) -> None:
        if self._until_travel is not None:
            self.system(Host).stay_awake()
            self._until_travel -= dt
            if self._until_travel <= 0:
                self._travel()

    def _travel(self) -> bool:
        way = None if self._view.foes else travel_step(self._adventure.run)
        self._until_travel = _TRAVEL_SECONDS if way else None
        if way:
            self._play(Step(way))
        return way is not None

    def _play(self, command: Command) -> None:
        run = self._adventure.run
        turn, health = run.turn, run.hero.health
        if play(run, command):
            self._sound([event.what for event in run.log if event.turn == turn], run.fate)
        if run.hero.health < health:
            self._until_travel = None
        if run.depth != self.depth:
            self.go("down" if run.depth > self.depth else "up")
            return
        if run.fate:
            self._adventure.store()
            self.go("end")
        self._refresh()

    def _sound(self, news: list[Happening], fate: Fate | None) -> None:
        speaker = self.system(Speaker)
        for name, causes in _SOUNDS.items():
            if any(cause in news for cause in causes):
                speaker.play(f"sounds/{name}.ogg", delay=0.1 if name == "hurt" else 0)
        if fate:
            speaker.play("sounds/won.ogg" if fate is Fate.WON else "sounds/lost.ogg", delay=0.3)

    def _refresh(self) -> None:
        """Rebuilds the view, which happens once a turn and not once a frame."""
        self._view = floor_view(self._adventure.run, self._adventure.notice, controls.prompts(self))
