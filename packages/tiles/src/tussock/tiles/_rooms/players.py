"""PlayerRooms, which follows each player from room to room."""

from dataclasses import dataclass

from tussock.scenegraph import Camera, Node2D, Player, Players, Viewports, ancestry
from tussock.values import Rect, Vec2

from .._data.room_index import Room
from .._data.tiled_world import TiledWorld
from .cameras import RoomCamera


@dataclass(slots=True, eq=False)
class Seat:
    """What is known of one player."""

    player: Player
    camera: RoomCamera
    room: Room | None = None
    teleports: int = 0


class PlayerRooms:
    """A player is where the node that their camera follows is, or else where that looks."""

    def __init__(self) -> None:
        self.seats: dict[int, Seat] = {}

    def advance(
        self, node: Node2D, world: TiledWorld, dt: float, pan_seconds: float | None
    ) -> list[tuple[Room, Player]]:
        """Returns who has entered which room. With `pan_seconds`, it confines their cameras."""
        entered, active, views = [], node.system(Players).active, node.system(Viewports)
        for gone in [each for each in self.seats.values() if each.player not in active]:
            self.seats.pop(gone.player.index).camera.release()
        for player in active:
            camera = player.camera
            if (seat := self.seats.get(player.index)) is None:
                seat = self.seats[player.index] = Seat(player, RoomCamera(camera))
            room, target = seat.room, camera.followed_node
            if (point := focus_of(camera)) is not None:
                x, y = node.to_local(*point)
                # A player stays in a room on its very edge, and where there is no other.
                if room is None or room.bounds.clamp(x, y) != (x, y):
                    room = world.room_at(x, y) or room
            teleports = sum(each.teleport_serial for each in ancestry(target))
            if room is not seat.room and room is not None:
                shown = (each for each in views.views if each.camera is camera)
                view = next(shown, None) if pan_seconds else None
                walked = seat.room and seat.room.bounds.grown(1).overlaps(room.bounds)
                is_pan = view and walked and teleports == seat.teleports
                seat.camera.pan_from(view.world_rect if view and is_pan else None)
                entered.append((room, player))
            seat.room, seat.teleports = room, teleports
            if pan_seconds is None or room is None:
                seat.camera.release()
            elif seat.camera.advance(node.world_transform.bounds(room.bounds), dt, pan_seconds):
                node.stay_awake()
        return entered

    def release(self) -> None:
        for seat in self.seats.values():
            seat.camera.release()
        self.seats.clear()


def focus_of(camera: Camera) -> Vec2 | None:
    """Returns the point of the world that a camera is after, whatever its bounds."""
    target = camera.followed_node
    return camera.center if target is None else target.world_position


def watched_areas(node: Node2D) -> list[tuple[Rect, Rect]]:
    """Returns, in a node's coordinates, each view with its player, and all that it could show.

    The second does not jump when a camera goes to the next room, so it decides what is freed.
    """
    to_local, areas = node.world_transform.inverse(), []
    viewports = node.system(Viewports)
    views = [(view.world_rect, view.camera) for view in viewports.views]
    if viewports.is_solo:
        unseen = [each.camera for each in node.system(Players).active if each.camera.followed_node]
        views += [
            (Rect(0, 0, 0, 0).moved(*camera.followed_node.world_position), camera)
            for camera in unseen
        ]
    for shown, camera in views:
        x, y = (camera and focus_of(camera)) or shown.center
        if not abs(x + y) < float("inf"):
            x, y = shown.center
        reach = Rect(x - shown.width, y - shown.height, 2 * shown.width, 2 * shown.height)
        areas.append((to_local.bounds(shown), to_local.bounds(reach)))
        if not shown.contains(x, y):
            areas.append((to_local.bounds(Rect(x, y, 0, 0)), to_local.bounds(shown)))
    return areas
