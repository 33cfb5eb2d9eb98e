"""The cutscenes. Each is a script, so any of them can be skipped."""

from collections.abc import Coroutine
from typing import Any

from tussock.draw import Band, Canvas
from tussock.scenegraph import (
    Actions,
    AnimatedSprite,
    Clock,
    Collider,
    Node2D,
    Players,
    Script,
    View,
    all_of,
    animate,
    wait,
    walk_to,
)
from tussock.ui import DialogueBox, DialogueLine, Hud, Prompt
from tussock.values import AnyText, Ease, Speaker, Tween, Vec2

from .. import strings
from ..theme import NIGHT, SPANS
from ..world.effects import FLAME, FROST, Effects, embers
from ..world.land import Land
from ..world.moth import Dust, Moth
from ..world.party import Party

_KEEPER = strings.KEEPER, "keeper_face.png"
_HERO = strings.HERO, "hero_face.png"
_MOTH = strings.MOTH, "moth_face.png"
_BAR_DEPTH = 16


class Story(Node2D):
    """Plays cutscenes between two dark bars, while the heroes are not the players' to steer."""

    def __init__(self, land: Land, party: Party) -> None:
        super().__init__(band=Band.HUD)
        self._land, self._party = land, party
        self.scene: Script[None] | None = None
        self.bars = 0.0
        skip = Prompt("skip", strings.SKIP, anchor="bottom-end")
        self._hint = self.add_node(Hud(skip, padding=1, visible=False))
        self._box = self.add_node(DialogueBox(rows=2, anchor="top", spans=SPANS, passes=["skip"]))
        self._box.typed.connect(self._typed)

    async def play(self, scene: Coroutine[Any, Any, None]) -> None:
        self._direct(True)
        self.scene = self.run_script(scene)
        await self.scene
        self.scene = None
        self._direct(False)

    def on_control(self, actions: Actions) -> None:
        if self.scene and self.system(Players).who_pressed("skip"):
            self.scene.skip()

    def on_draw(self, canvas: Canvas, view: View) -> None:
        for top in (0, view.height - self.bars) if self.bars else ():
            canvas.rect(0, top, view.width, self.bars, color=NIGHT)

    async def opening(self) -> None:
        keeper = self._place("keeper")
        await wait(0.5)
        await self._line_up(keeper.x - 26)
        await self._say(_KEEPER, strings.BEACON_IS_OUT)
        thief = self._land.sky.add_node(AnimatedSprite("moth.aseprite", "fly", scale=0.5))
        thief.add_node(embers(30, y=16, radius=5))
        self.system(Speaker).play("sounds/screech.ogg", volume=0.5)
        await animate(
            thief, "position", Tween(keeper + Vec2(-230, -60), keeper + Vec2(200, -110), 3)
        )
        thief.queue_free()
        await self._say(_KEEPER, strings.THIEF)
        await self._say(_HERO, strings.PROMISE)
        await self._say(_KEEPER, strings.ADVICE)

    async def enter_summit(self) -> None:
        """Shuts the gate behind the heroes."""
        self._party.gather(max(self._party.standing, key=lambda hero: hero.x))
        self.system(Speaker).stop_music(fade=1)
        await self._line_up(self._place("gate").x + 90)
        gate = self._land.rooms.node_of("gate")
        assert gate
        gate.visible = gate.component(Collider).enabled = True
        await animate(gate, "y", Tween(gate.y - 48, gate.y, 0.25, ease=Ease.IN_QUAD))
        self.system(Speaker).play("sounds/boom.ogg")
        self._land.system(Effects).dust(gate.world_position, 20)

    async def challenge(self) -> None:
        await self.enter_summit()
        await self._say(_MOTH, strings.TAUNT)

    async def sunrise(self, moth: Moth) -> None:
        effects, speaker, land = self._land.system(Effects), self.system(Speaker), self._land
        speaker.stop_music(fade=0.3)
        speaker.play("sounds/screech.ogg", pitch=0.7)
        for dust in land.find_nodes(Dust):
            dust.queue_free()
        # Only the world is slowed, so nothing stays slow if the players leave meanwhile.
        await animate(land, "time_scale", Tween(0.15, 1, 1.6))
        speaker.play("sounds/boom.ogg")
        effects.burst(moth.world_position, FROST + FLAME, 300, 320)
        for hero in self._party.heroes:
            hero.player.rumble(1, 0.6)
        self._party.gather(self._party.standing[0])
        flame = land.add_node(embers(160, radius=4))
        moth.queue_free()
        beacon = land.rooms.node_of("beacon")
        assert isinstance(beacon, AnimatedSprite)
        bowl = beacon.world_position + Vec2(0, -44)
        await all_of(
            land.shockwave(*moth.world_position),
            animate(flame, "position", Tween(moth.world_position, bowl, 2, ease=Ease.IN_OUT_BACK)),
            self._line_up(bowl.x - 40),
        )
        flame.rate, flame.radius, flame.speed = 50, 14, (20, 90)
        beacon.play("lit")
        effects.burst(bowl, FLAME, 160, 260)
        speaker.play("sounds/kindle.ogg")
        speaker.play_music("music/dawn.ogg", fade=2)
        for hero in self._party.heroes:
            hero.states.go("cheer")
        dawn = land.sky.layer("dawn")
        dawn.visible = True
        await animate(dawn, "opacity", Tween(0, 1, 3))
        await self._say(_HERO, strings.DAWN)

    def _direct(self, is_playing: bool) -> None:
        self._hint.visible = is_playing
        animate(self, "bars", Tween(round(self.bars), _BAR_DEPTH * is_playing, 0.4), whole=True)
        for hero in self._party.heroes:
            hero.is_free = not is_playing

    def _place(self, name: str) -> Vec2:
        return self._land.rooms.position_of(name)

    async def _line_up(self, x: float) -> None:
        heroes = self._party.heroes
        await all_of(*(walk_to(hero, x - 20 * seat) for seat, hero in enumerate(heroes)))
        for hero in heroes:
            hero.flip_x = False

    async def _say(self, who: tuple[AnyText, str], text: AnyText) -> None:
        await self._box.say(DialogueLine(text, speaker=who[0], portrait=who[1]))

    def _typed(self, text: str) -> None:
        if self.system(Clock).ticks % 4 == 0:
            self.system(Speaker).play("sounds/type.ogg")
