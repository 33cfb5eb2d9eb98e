"""A player's ship."""

from bisect import bisect

from tussock.scenegraph import Actions, Player, Sprite
from tussock.values import Speaker, Vec2

from ..art import PILOTS, SCALE, Art
from .geometry import BOUNDS
from .sparks import EXHAUST_RATE, exhaust

FULL_SHIELDS = 3
GUN_PRICES = (0, 10, 40, 100, 200)
"""The gems that a ship must carry to have each of its guns."""

_SPEED, _DASH_SPEED = 290, 880
_DASH_SECONDS, _DASH_RECHARGE = 0.2, 1.1
_RELOAD = 0.17
_GRACE, _REBUILD = 1.3, 2.0


class Ship(Sprite):
    """A player's ship, which flies itself. The Battle resolves its collisions."""

    def __init__(self, art: Art, player: Player) -> None:
        super().__init__(art.ship(player.index), scale=1.15 * SCALE, input_owner=player)
        self.player = player
        self.tint = PILOTS[player.index]
        self.home = Vec2.from_angle((225, 315, 135, 45)[player.index], 130)
        self.score = self.kills = self.gems = 0
        self.exhaust = self.add_node(exhaust(art, self.tint))
        self._thrust = Vec2()
        self._age = 0.0
        self._dashed_at = self._fired_at = self._hit_at = -_REBUILD
        self._rebuild()

    @property
    def flying(self) -> bool:
        """Whether it is in play: not wrecked, and with its player's pad plugged in."""
        return self.shields > 0 and self.player.active

    @property
    def dashing(self) -> bool:
        return self._age - self._dashed_at < _DASH_SECONDS

    @property
    def dash_charge(self) -> float:
        return min((self._age - self._dashed_at) / _DASH_RECHARGE, 1)

    @property
    def can_dash(self) -> bool:
        return self.flying and self.dash_charge == 1

    @property
    def protected(self) -> bool:
        return self._age - self._hit_at < _GRACE

    @property
    def guns(self) -> int:
        return bisect(GUN_PRICES, self.gems)

    @property
    def loaded(self) -> bool:
        return self._age - self._fired_at >= _RELOAD

    def sound(self, name: str, pitch: float = 1) -> None:
        """Plays a sound from the part of the screen that shows this ship."""
        self.system(Speaker).play(f"sounds/{name}.ogg", at=self, pitch=pitch)

    def reload(self) -> None:
        self._fired_at = self._age
        self.sound("shot", pitch=1.2 - 0.1 * self.guns + 0.03 * self.player.index)

    def hit(self) -> None:
        self.shields -= 1
        self.sound("hurt" if self.shields else "boom")
        self._hit_at = self._age

    def on_control(self, actions: Actions) -> None:
        self._thrust = actions.vector().limited(1)
        if actions.pressed("dash") and self.can_dash:
            self._dashed_at = self._age
            self.velocity = (self._thrust or Vec2.from_angle(self.angle)).normalized() * _DASH_SPEED
            self.player.camera.shake(3, 0.2)
            self.sound("dash")

    def on_update(self, dt: float) -> None:
        self._age += dt
        if not self.shields and self._age - self._hit_at > _REBUILD:
            self._rebuild()
            self._hit_at = self._age
        if self.flying:
            self._fly(dt)
        self.exhaust.emitting = self.flying and bool(self._thrust or self.dashing)
        blinking = self.protected and self._age % 0.2 < 0.1
        self.opacity = 0 if not self.flying else 0.5 if blinking else 1

    def _fly(self, dt: float) -> None:
        if not self.dashing:
            self.velocity = self.velocity.lerp(self._thrust * _SPEED, 7 * dt)
        self.position = BOUNDS.grown(-20).clamp(*self.position + self.velocity * dt)
        if self._thrust or self.dashing:
            turn = (self.velocity.angle - self.angle + 180) % 360 - 180
            self.angle += turn * 18 * dt
        self.exhaust.rate = EXHAUST_RATE * (7 if self.dashing else 1)
        self.exhaust.spread = 90 if self.dashing else 24

    def _rebuild(self) -> None:
        self.shields = FULL_SHIELDS
        self.velocity = Vec2()
        self.angle = self.home.angle
        self.teleport(*self.home)
