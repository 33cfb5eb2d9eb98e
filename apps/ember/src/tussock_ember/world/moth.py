"""The boss, whose attacks are scripts in a state machine."""

from tussock.scenegraph import (
    AnimatedSprite,
    BoxCollider,
    CircleCollider,
    Node2D,
    Players,
    StateMachine,
    Targeting,
    Timer,
    Velocity,
    animate,
    wait,
)
from tussock.values import Ease, Signal, Speaker, Tween, Vec2

from .effects import FROST, Effects, embers
from .target import Target

HEALTH_PER_PLAYER = 16
_FLOOR_Y, _HOVER_Y, _LEFT_X, _RIGHT_X = 176, 82, 112, 292
"""Places in the summit's map."""


class Dust(Target):
    """A ball of the moth's dust, which a sword can burst."""

    debris = FROST

    def __init__(self, position: Vec2, velocity: Vec2) -> None:
        super().__init__(x=position.x, y=position.y)
        self.sprite = self.add_node(AnimatedSprite("dust.aseprite", "pulse"))
        self.add_node(embers(20, FROST))
        self.add_component(CircleCollider(3, layer="enemy"))
        self.add_component(Velocity(*velocity, blocked_by="tiles")).blocked.connect(self._pop)
        self.add_component(Timer(4)).timeout.connect(self.queue_free)

    def _pop(self, *_: object) -> None:
        self.system(Effects).burst(self.world_position, FROST, 8, 60)
        self.queue_free()


class Moth(Target):
    """Throws dust from one side, dives at a hero, and then lies spent for a moment."""

    harms = False
    debris = FROST

    def __init__(self, players: int = 1) -> None:
        super().__init__()
        self.health = self.full_health = HEALTH_PER_PLAYER * players
        self.defeated: Signal[()] = Signal()
        self.wings = self.sprite = self.add_node(AnimatedSprite("moth.aseprite", "fly"))
        self.add_node(embers(14, FROST, radius=22))
        self.box = self.add_component(BoxCollider(26, 38, anchor=(0.5, 0.4), layer="enemy"))
        self.box.enabled = False
        self._eyes = self.add_component(Targeting(500, "hero"))
        self.states = self.add_component(StateMachine())
        self.states.add("wait")
        for name, script in (("fly", self._fly), ("aim", self._aim), ("dive", self._dive)):
            self.states.add(name, script)
        self.states.add("rest", self._rest)

    @property
    def is_angry(self) -> bool:
        return self.health <= self.full_health / 2

    def wake(self) -> None:
        self.box.enabled = True
        self.states.go("fly")

    def defeat(self) -> None:
        self.box.enabled = self.harms = False
        self.states.go("wait")
        self.wings.play("aim")
        self.defeated.emit()

    def _prey(self) -> Vec2:
        """Returns the way to the nearest hero."""
        hero = self._eyes.target
        return hero.world_position + Vec2(0, -10) - self.world_position if hero else Vec2(0, 1)

    async def _move(self, x: float, y: float, seconds: float, ease: Ease = Ease.SMOOTH) -> None:
        await animate(self, "position", Tween(self.position, Vec2(x, y), seconds, ease=ease))

    def _throw(self, offset: Vec2, velocity: Vec2) -> None:
        assert isinstance(self.parent, Node2D)
        self.parent.add_node(Dust(self.position + offset, velocity))

    async def _fly(self) -> str:
        await self._move(_LEFT_X if self.x > 200 else _RIGHT_X, _HOVER_Y, 1.4)
        for _ in range(3 if self.is_angry else 2):
            self.system(Speaker).play("sounds/swing.ogg", at=self, pitch=0.6)
            for turn in (-28, 0, 28) if self.is_angry else (0,):
                self._throw(Vec2(), self._prey().normalized().rotated(turn) * 85)
            await wait(0.7)
        return "aim"

    async def _aim(self) -> str:
        self.system(Speaker).play("sounds/screech.ogg", at=self)
        await self._move(min(max(self.x + self._prey().x, 56), 344), _HOVER_Y - 8, 0.6)
        await wait(0.45)
        return "dive"

    async def _dive(self) -> str:
        self.harms = True
        await self._move(self.x, _FLOOR_Y - 26, 0.3, Ease.IN_QUAD)
        self.system(Speaker).play("sounds/boom.ogg", at=self)
        self.system(Effects).dust(self.world_position + Vec2(0, 26), 40)
        self.system(Effects).jolt(1.5)
        for player in self.system(Players).active:
            player.rumble(low=0.8, seconds=0.3)
        for side in (-1, 1) if self.is_angry else ():
            self._throw(Vec2(14 * side, 20), Vec2(95 * side, 0))
        return "rest"

    async def _rest(self) -> str:
        self.harms = False
        await wait(1.3 if self.is_angry else 1.7)
        return "fly"
