"""The world: the sky, the rooms, and the systems that they share."""

from tussock.fx import Bloom, Lighting, Shockwave
from tussock.game import Assets
from tussock.physics import PhysicsWorld
from tussock.scenegraph import AnimatedSprite, CollisionWorld, Player, WorldView, animate
from tussock.tiles import Factory, MapNode, Room, WorldNode
from tussock.values import Color, Signal, Tween

from ..progress import Progress
from . import things
from .effects import Effects
from .enemies import Bat, Beetle
from .moth import Moth

_LAYERS = ("hero", "sword", "enemy", "thorns", "thing", "crate", "platform", "gate")
_CONTACTS = (
    *(("hero", other) for other in ("enemy", "thorns", "thing")),
    *(("sword", other) for other in ("enemy", "crate")),
)


def _factories(progress: Progress) -> dict[str, Factory | None]:
    return {
        "Bat": lambda obj: Bat(),
        "Beacon": lambda obj: AnimatedSprite("beacon.aseprite", "cold", anchor=(0.5, 1), z=-1),
        "Beetle": lambda obj: Beetle(),
        "Bridge": things.bridge,
        "Checkpoint": lambda obj: things.FireBowl(obj.key, progress),
        "Crate": lambda obj: things.Crate(),
        "Crystal": lambda obj: things.crystal(),
        "Gate": lambda obj: things.gate(),
        "Keeper": lambda obj: AnimatedSprite("keeper.aseprite", "idle", anchor=(0.5, 1)),
        "Lift": things.Lift,
        "Moth": lambda obj: Moth(progress.players),
        "Sign": lambda obj: things.Sign(),
        "Spark": lambda obj: (
            None if obj.key in progress.sparks else things.Spark(obj.key, progress)
        ),
        "Thorns": things.thorns,
        "Torch": lambda obj: things.torch(),
    }


class Land(WorldView):
    def __init__(self, progress: Progress) -> None:
        super().__init__(effects=[Bloom(threshold=0.88, strength=1.5, radius=16)])
        self.add_component(CollisionWorld(layers=_LAYERS, pairs=_CONTACTS))
        self.add_component(PhysicsWorld())
        self.lighting = self.add_component(Lighting(ambient=Color.WHITE, wall_depth=12))
        self.sky = self.add_node(MapNode("sky.tmx"))
        self.rooms = self.add_node(
            WorldNode("ember.world", spawn=_factories(progress), confine_cameras=True)
        )
        self.add_component(Effects(self))
        self.room: Room | None = None
        """The room that the camera is in. Nothing moves in the others."""
        self.room_changed: Signal[str, str] = Signal()
        """Emits that room's name, and the name of its music."""
        self.rooms.room_entered.connect(self._entered)
        self.rooms.room_loaded.connect(self._pause_other_rooms)

    def count_sparks(self) -> int:
        """Returns how many there are in all the rooms, collected or not."""
        maps = (self.system(Assets).map(room.path) for room in self.rooms.layout.rooms)
        return sum(len(each.objects(class_name="Spark")) for each in maps)

    async def _change_light(self, color: Color, seconds: float, is_indoors: bool) -> None:
        self.sky.visible = self.sky.visible or not is_indoors
        fade = Tween(self.lighting.ambient, color, seconds)
        if await animate(self, "ambient", fade, of=self.lighting):
            self.sky.visible = not is_indoors

    def _entered(self, room: Room, player: Player) -> None:
        if room is not self.room:
            properties = self.rooms.load(room).level.properties
            seconds = 0.8 if self.room else 0.01
            self.run_script(
                self._change_light(properties["ambient"], seconds, properties["indoors"])
            )
            self.room = room
            self._pause_other_rooms(room)
            self.room_changed.emit(room.name, properties["music"])

    def _pause_other_rooms(self, changed: Room) -> None:
        for room, node in self.rooms.loaded.items():
            node.paused = room is not self.room

    async def shockwave(self, x: float, y: float) -> None:
        wave, effects = Shockwave(center=(x, y), radius=240), self.effects
        self.effects = [wave, *effects]
        await animate(self, "progress", Tween(0, 1, 1), of=wave)
        self.effects = effects
