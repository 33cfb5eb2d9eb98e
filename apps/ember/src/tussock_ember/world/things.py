"""The things that the maps place, apart from enemies."""

from tussock.fx import PointLight, Unlit
from tussock.physics import Chain, RigidBody
from tussock.scenegraph import (
    AnimatedSprite,
    BoxCollider,
    CircleCollider,
    Collider,
    Node2D,
    Sprite,
    animate,
)
from tussock.tiles import PlacedObject
from tussock.values import Ease, Speaker, Tween, TweenSequence, Vec2

from ..progress import Progress
from .effects import FLAME, SPLINTERS, Effects, embers
from .hero import HEARTS, Hero
from .target import Target

_FIRELIGHT = (255, 176, 112)
_CRYSTAL_LIGHT = (112, 192, 255)
_LIFT_SPEED = 55


def _firelight(radius: float, y: float = 0) -> PointLight:
    light = PointLight(y=y, radius=radius, color=_FIRELIGHT)
    animate(light, "intensity", Tween(1.15, 1.4, 0.17, repeat="loop", yoyo=True))
    return light


class Spark(AnimatedSprite):
    def __init__(self, key: str, progress: Progress) -> None:
        super().__init__("spark.aseprite", "spin")
        self.shader, self._key, self._progress = Unlit(), key, progress
        self.add_component(CircleCollider(7, layer="thing", sensor=True)).hit.connect(self._taken)

    def _taken(self, hero: Collider) -> None:
        self._progress.sparks.add(self._key)
        self.system(Speaker).play("sounds/spark.ogg", at=self)
        self.system(Effects).burst(self.world_position, FLAME, 8, 70)
        self.queue_free()


class Heart(Sprite):
    """Waits for a hero who has lost one."""

    def __init__(self, position: Vec2) -> None:
        super().__init__("heart.png", x=position.x, y=position.y)
        self.shader = Unlit()
        self._box = self.add_component(CircleCollider(7, layer="thing", sensor=True))
        animate(self, "elevation", Tween(0, 3, 0.6, ease=Ease.SMOOTH, repeat="loop", yoyo=True))

    def on_update(self, dt: float) -> None:
        for hero in (each.node for each in self._box.contacts):
            if isinstance(hero, Hero) and hero.hearts < HEARTS and not self.is_queued:
                hero.hearts += 1
                self.system(Speaker).play("sounds/heart.ogg", at=self)
                self.queue_free()


class Crate(Target):
    """Can be pushed and stood on. One blow sends it flying, and the next lets out a heart."""

    health, harms, debris, sound = 2, False, SPLINTERS, "sounds/crate.ogg"

    def __init__(self) -> None:
        super().__init__()
        self.sprite = self.add_node(Sprite("crate.png"))
        self.add_component(BoxCollider(16, 16, anchor=(0.5, 0.5), layer="crate"))
        blockers = ["tiles", "crate", "platform", "hero"]
        self.body = self.add_component(RigidBody(mass=1, blocked_by=blockers))

    def recoil(self, direction: int) -> None:
        self.body.apply_impulse((110 * direction, -150), at=self.world_position + Vec2(0, -2))

    def defeat(self) -> None:
        assert self.parent
        self.parent.add_node(Heart(self.position))
        self.queue_free()


class FireBowl(AnimatedSprite):
    """A checkpoint, which a hero lights by touching it."""

    def __init__(self, key: str, progress: Progress) -> None:
        super().__init__("checkpoint.aseprite", "cold", anchor=(0.5, 1))
        self._key, self._progress = key, progress
        box = self.add_component(BoxCollider(16, 64, layer="thing", sensor=True))
        box.hit.connect(self._touched)

    def _touched(self, other: Collider) -> None:
        self._progress.checkpoint = self._key
        if isinstance(other.node, Hero):
            other.node.hearts = HEARTS
        if self.animation == "cold":
            self.play("lit")
            self.add_node(_firelight(100, y=-20))
            self.add_node(embers(10, y=-18))
            self.system(Speaker).play("sounds/kindle.ogg", at=self)
            self.system(Effects).burst(self.world_position + Vec2(0, -16), FLAME, 30)


class Sign(Sprite):
    """Its name is that of the hint that shows while a hero is near."""

    def __init__(self) -> None:
        super().__init__("sign.png", anchor=(0.5, 1))
        self.add_component(BoxCollider(64, 48, layer="thing", sensor=True))


class Lift(Node2D):
    """Goes to the end of a line and back, and rests at each end."""

    def __init__(self, obj: PlacedObject) -> None:
        super().__init__()
        self.add_node(Sprite("lift.png", y=6))
        self.add_node(PointLight(y=8, radius=56, color=_CRYSTAL_LIGHT))
        self.add_component(BoxCollider(46, 6, anchor=(0.5, 0), layer="platform", one_way=True))
        self.start, self.end = start, end = obj.outline
        seconds = start.distance_to(end) / _LIFT_SPEED
        out, back = (Tween(*way, seconds, ease=Ease.SMOOTH) for way in ((start, end), (end, start)))
        animate(self, "position", TweenSequence(0.6, out, 0.6, back, repeat="loop"))


def bridge(obj: PlacedObject) -> Chain:
    start, end = (point - obj.position + Vec2(0, 2) for point in obj.outline)
    links = round(start.distance_to(end) / 12)
    return Chain(start, end, links, sag=5, mass=2, layer="platform", image="plank.png")


def thorns(obj: PlacedObject) -> Node2D:
    node = Node2D(width=obj.width, height=obj.height)
    node.add_component(BoxCollider(layer="thorns", sensor=True))
    return node


def torch() -> Node2D:
    node = AnimatedSprite("torch.aseprite", "burn")
    node.add_node(_firelight(88, y=-4))
    return node


def crystal() -> Node2D:
    node = Sprite("crystal.png", anchor=(0.5, 1))
    node.add_node(PointLight(y=-12, radius=76, color=_CRYSTAL_LIGHT, intensity=1.5, shadows=True))
    return node


def gate() -> Node2D:
    """Returns a gate that is raised into the wall above it."""
    node = Sprite("gate.png", anchor=(0.5, 1), visible=False)
    node.add_component(BoxCollider(layer="gate")).enabled = False
    return node
