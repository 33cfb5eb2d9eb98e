"""A player's hero."""

from tussock.fx import PointLight
from tussock.scenegraph import (
    Actions,
    AnimatedSprite,
    BoxCollider,
    Collider,
    HitBox,
    PlatformerBody,
    Player,
    PlayerController,
    StateMachine,
    animate,
    wait,
)
from tussock.values import Signal, Speaker, Steps, Tween, Vec2

from .effects import FLAME, FROST, Effects, embers
from .target import Target

HEARTS = 4
SAFE_SECONDS = 1.2
"""How long a hero cannot be hurt again."""
_LOOKS = (("hero_1.aseprite", FLAME, (255, 217, 160)), ("hero_2.aseprite", FROST, (184, 228, 255)))


class Hero(AnimatedSprite):
    def __init__(self, player: Player) -> None:
        sheet, self.colors, light = _LOOKS[player.index]
        super().__init__(sheet, anchor=(0.5, 1), input_owner=player)
        self.player, self.hearts = player, HEARTS
        self.fell: Signal[Hero] = Signal()
        self._safe_for = 0.0
        self.box = self.add_component(BoxCollider(9, 18, layer="hero"), "box")
        self.body = self.add_component(
            PlatformerBody(
                100,
                jump_height=53,
                acceleration=1100,
                max_fall_speed=320,
                corner_correction=4,
                ladders="tiles",
                climb_speed=70,
                blocked_by=["tiles", "bounds", "crate", "platform", "gate"],
            )
        )
        self._controller = self.add_component(PlayerController())
        self.add_component(HitBox("sword", layer="sword"), "sword").hit.connect(self._strike)
        self.states = self.add_component(StateMachine())
        for name in ("idle", "run", "jump", "fall", "climb"):
            self.states.add(name, lambda dt: self._moving_state())
        self.states.add("attack", self._attack)
        self.states.add("hurt", self._reel)
        self.states.add("cheer")
        self.add_node(PointLight(y=-16, radius=92, color=light, intensity=1.3, shadows=True))
        self.add_node(embers(6, self.colors, y=-24))
        self.body.jumped.connect(self._jumped)
        self.body.landed.connect(self._landed)
        self.frame_event.connect(self._frame_event)

    @property
    def heart(self) -> Vec2:
        """The middle of its body, in the world."""
        return self.world_position + Vec2(0, -10)

    @property
    def is_free(self) -> bool:
        """Whether its player steers it, and not a cutscene."""
        return self.find_component(PlayerController) is not None

    @is_free.setter
    def is_free(self, free: bool) -> None:
        if free != self.is_free:
            (self.add_component if free else self.remove_component)(self._controller)
            self.body.intent = Vec2()

    def on_control(self, actions: Actions) -> None:
        is_ready = self.is_free and self.states.state not in ("attack", "hurt", "climb")
        if is_ready and actions.consume("attack", 0.15):
            self.states.go("attack")

    def on_update(self, dt: float) -> None:
        self._safe_for -= dt
        if self.body.heading.x and self.states.state not in ("attack", "hurt"):
            self.flip_x = self.body.heading.x < 0
        self.speed = 0 if self.states.state == "climb" and not self.body.vy else 1
        for other in self.box.contacts:
            if other.layer == "thorns" or (isinstance(other.node, Target) and other.node.harms):
                self.hurt(other)

    def hurt(self, by: Collider) -> None:
        if self._safe_for > 0 or not self.is_free:
            return
        self.hearts -= 1
        if not self.hearts:
            self.fall()
            return
        away = 1 if self.heart.x > by.bounds.center.x else -1
        self.body.knock_back(*((0, -300) if by.layer == "thorns" else (110 * away, -170)))
        self.states.go("hurt")
        self.protect()
        self._ouch(16)

    def protect(self) -> None:
        """Makes it blink, and keeps it from harm meanwhile."""
        self._safe_for = SAFE_SECONDS
        animate(self, "opacity", Tween(0.3, 1, SAFE_SECONDS / 8, ease=Steps(2), repeat=8))

    def fall(self) -> None:
        self.hearts = 0
        self._ouch(60)
        self.fell.emit(self)

    def _ouch(self, sparks: int) -> None:
        self.system(Speaker).play("sounds/hurt.ogg")
        self.system(Effects).burst(self.heart, self.colors, sparks)
        self.system(Effects).jolt(1.8)
        self.player.rumble(0.9, 0.25)

    def _moving_state(self) -> str:
        if self.body.is_on_ladder:
            return "climb"
        if self.body.is_on_floor:
            return "run" if self.body.heading.x else "idle"
        return "jump" if self.body.vy < 0 else "fall"

    async def _attack(self) -> str:
        await self.play("attack")
        return self._moving_state()

    async def _reel(self) -> str:
        await wait(0.25)
        return self._moving_state()

    def _strike(self, other: Collider) -> None:
        if isinstance(other.node, Target):
            other.node.strike(-1 if self.flip_x else 1)
            self.system(Effects).jolt(1)
            self.player.rumble(0.45, 0.1)

    def _frame_event(self, name: str) -> None:
        self.system(Speaker).play(f"sounds/{name}.ogg", at=self)
        if self.states.state == "run":
            self.system(Effects).dust(self.world_position, 1)

    def _jumped(self) -> None:
        self.system(Speaker).play("sounds/jump.ogg", at=self)
        self.system(Effects).dust(self.world_position, 4)

    def _landed(self, speed: float) -> None:
        if speed > 150:
            self.system(Speaker).play("sounds/land.ogg", at=self)
            self.system(Effects).dust(self.world_position, 8)
