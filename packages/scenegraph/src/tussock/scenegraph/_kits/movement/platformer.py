"""PlatformerBody, the mover that runs, falls and jumps."""

from __future__ import annotations

import math
from collections.abc import Iterable

from tussock.input import Actions
from tussock.values import Signal, Vec2
from tussock.values.backend import new_tuple

from ..._tree.node import Node2D
from ..._tree.queries import parent_axes
from ..collision.collider import Collider
from ..collision.shapes import Shape
from .bodies import CharacterBody
from .collisions import Collision, collisions_of, normals_of
from .ladders import Ladders
from .nearby import Nearby, Pose, Survey
from .platformer_step import update
from .platformer_system import PlatformerSystem
from .readable import readable
from .riding import note_nearby, note_new_place
from .spans import Span
from .steering import ROUNDING, ZERO, force, let_go
from .stops import PROBE, X_SIDES, Stops, sides_of


class PlatformerBody(CharacterBody):
    """A mover that runs by the x of its `intent`, falls and jumps.

    Colliders that move carry and push it, and a jump adds the velocity of the floor that it leaves.
    """

    system_class = PlatformerSystem

    __slots__ = (
        "_carried", "_cut", "_drift", "_dropped_from", "_due_to_ride", "_earlier", "_earlier_poses",
        "_extra_pieces", "_floor", "_floor_normal", "_floor_velocity", "_floor_y", "_forced_time",
        "_is_dash", "_just_placed", "_ladders", "_last_dt", "_last_floor", "_near", "_on_ceiling",
        "_on_floor", "_ridden", "_rising", "_since_floor", "_since_jump_request", "_span",
        "_span_key", "_stuck", "_survey", "_tried",
    )  # fmt: skip

    _due_to_ride: list[PlatformerBody] | None
    """Its system's list of the bodies that have a blocker near them in this tick."""
    _floor: Collider | None
    _near: Nearby | None
    """The blockers around it when it last looked."""
    _carried: Vec2
    """How far its floor has moved since its last update, in its parent's coordinates."""
    _floor_velocity: Vec2
    """Of the floor that it last stood on."""
    _drift: float
    """The sideways speed that a jump took from its floor, until it lands or meets a wall."""
    _last_floor: Collider | None
    _ridden: Collider | None
    """The last floor that carried it."""
    _floor_normal: tuple[float, float] | None
    """In the world, or None for a floor that was not found by a cast."""
    _span: Span | None
    """The part of the terrain's floor that it is walking along."""
    _span_key: object
    _stuck: tuple[object, Stops] | None
    """Its last cast move, if that got nowhere, and what stopped it."""
    _forced_time: float
    """The seconds left of a dash or a knock, in which it does not steer."""
    _dropped_from: tuple[Vec2, Vec2] | None
    """Its position on the slope that it is dropping through, and that slope's normal."""
    _tried: tuple[float, float]
    _is_dash: bool
    _on_ceiling: bool
    _last_dt: float
    _since_floor: float
    _just_placed: bool
    _on_floor: bool
    _rising: bool

    def __init__(
        self,
        speed: float,
        *,
        jump_height: float = 48.0,
        gravity: float = 900.0,
        max_fall_speed: float = 600.0,
        acceleration: float = math.inf,
        coyote_time: float = 0.1,
        jump_buffer: float = 0.1,
        max_floor_angle: float = 50.0,
        corner_correction: float = 0.0,
        wall_slide_speed: float | None = None,
        wall_jump_speed: float = 0.0,
        ladders: str | Iterable[str] = (),
        climb_speed: float = 60.0,
        blocked_by: str | Iterable[str] = "tiles",
        collider: Collider | None = None,
    ) -> None:
        if not (gravity >= 0 and jump_height >= 0 and max_fall_speed > 0 and acceleration > 0):
            raise ValueError("Gravity, jump height, fall speed and acceleration are positive.")
        extras = corner_correction, wall_slide_speed or 0.0, wall_jump_speed, climb_speed
        if not all(0 <= each < math.inf for each in extras):
            raise ValueError(
                "corner_correction, wall_slide_speed, wall_jump_speed and climb_speed must be "
                f"finite and 0 or more, not {extras}."
            )
        super().__init__(speed, blocked_by=blocked_by, collider=collider)
        self.jump_height = jump_height
        """The height of a full jump, in the parent's units."""
        self.gravity = gravity
        """The downward acceleration, in units a second, each second."""
        self.max_fall_speed = max_fall_speed
        """The fastest that it falls, in units a second."""
        self.acceleration = acceleration
        """How fast `vx` goes to the wanted speed, in units a second, each second."""
        self.coyote_time = coyote_time
        """The seconds after leaving a ledge in which a jump still works."""
        self.jump_buffer = jump_buffer
        """The seconds for which a jump waits for a landing."""
        self.max_floor_angle = max_floor_angle
        self.corner_correction = corner_correction
        """The furthest that it is moved aside to clear a corner on the way up."""
        self.wall_slide_speed = wall_slide_speed
        """The fastest that it falls while it pushes against a wall, or None for no limit."""
        self.wall_jump_speed = wall_jump_speed
        """The sideways speed of a jump off a wall, or 0 for no wall jumps."""
        self.climb_speed = climb_speed
        """The speed on a ladder."""
        self._ladders = Ladders(ladders) if ladders else None
        self.vx = 0.0
        """The speed to the right. On a slope, it is the speed along the slope."""
        self.vy = 0.0
        """The speed downward. Set it for a spring."""
        self.jumped: Signal[()] = Signal()
        """Emits when a jump leaves the ground."""
        self.landed: Signal[float] = Signal()
        """Emits the speed at which it came down, on landing."""
        self._earlier: dict[Collider, Shape] = {}
        """While it makes its own move: where the blockers that have moved since it looked were."""
        self._earlier_poses: dict[Collider, Pose] = {}
        self._survey: Survey | None = None
        """The blockers around it, during a step in which nothing else can move."""
        self._due_to_ride = None
        self._reset_body_state()

    @property
    def heading(self) -> Vec2:
        """The x of `intent`, limited to 1 either way, with a y of 0."""
        across = self.intent[0]
        return new_tuple(Vec2, (-1 if across < -1 else 1 if across > 1 else across, 0))

    @property
    def max_floor_angle(self) -> float:
        """The steepest floor, in degrees. Anything steeper is a wall."""
        return round(math.degrees(math.acos(min(ROUNDING - self._floor_y, 1.0))), 4)

    @max_floor_angle.setter
    def max_floor_angle(self, angle: float) -> None:
        if not 0 <= angle <= 89:
            raise ValueError(f"max_floor_angle must be from 0 to 89 degrees, not {angle}.")
        self._floor_y = ROUNDING - math.cos(math.radians(angle))
        self._span = self._crowd_key = None

    @property
    def is_on_floor(self) -> bool:
        """Whether its last update left it standing on something."""
        return self._on_floor

    @property
    def is_on_wall(self) -> bool:
        """Whether its last update pushed it against a wall."""
        return bool(sides_of(self._stops) & X_SIDES)

    @property
    def is_on_ceiling(self) -> bool:
        """Whether its last update bumped it on a ceiling."""
        return self._on_ceiling

    @readable
    def is_on_ladder(self) -> bool:
        """Whether it is holding on to a ladder."""
        return bool(self._ladders and self._ladders.is_held)

    @readable
    def is_dashing(self) -> bool:
        """Whether a `dash` is under way."""
        return self._is_dash and self._forced_time > ROUNDING

    @readable
    def floor_normal(self) -> Vec2:
        """The unit vector out of its floor, in the world, or zero in the air."""
        if not self._on_floor:
            return ZERO
        up = self._floor_normal or parent_axes(self.node).apply(0.0, -1.0).normalized()
        return Vec2(up[0] + 0.0, up[1] + 0.0)

    @readable
    def wall_normal(self) -> Vec2:
        """The unit vector out of the wall that stopped it, in the world, or zero if none did."""
        found = normals_of(self._stops, self.collider.world_pieces()) if self._stops else ()
        return next((normal for _, side, normal in found if side & X_SIDES), ZERO)

    @readable
    def collisions(self) -> tuple[Collision, ...]:
        """What its last update ran into or stood on, each with its point, normal and speed."""
        return collisions_of(self, self._tried, self._floor_normal if self._on_floor else None)

    @property
    def moving_platform(self) -> Node2D | None:
        """The node that it stands on or last left, if that has carried it."""
        floor = self._ridden
        return floor.node if floor and floor is self._last_floor and floor.in_tree else None

    def jump(self) -> None:
        """Jumps in this tick's update if it can, or else on landing within `jump_buffer`."""
        self._since_jump_request, self._cut, self._crowd_key = 0.0, False, None

    def cut_jump(self) -> None:
        """Ends the rise early. Call it when the button is let go, for jumps of any height."""
        self._cut, self._crowd_key = True, None

    def drop(self) -> bool:
        """Falls through the one-way platform that it stands on, or returns False if on none."""
        if not self._on_floor:
            return False
        self._through_platforms, self._crowd_key = True, None
        self._through_platforms = not self._floors()
        if self._through_platforms and self._floor_normal and self._floor_normal[0]:
            self._dropped_from = self.node.world_position, Vec2(*self._floor_normal)
        return self._through_platforms

    def knock_back(self, vx: float, vy: float, duration: float = 0.2) -> None:
        """Throws it with a velocity. For `duration` seconds it falls, but cannot steer or jump."""
        force(self, vx, vy, duration, is_dash=False)

    def dash(self, vx: float, vy: float = 0.0, duration: float = 0.15) -> None:
        """Moves it at a velocity for `duration` seconds, with no gravity. A jump ends the dash."""
        force(self, vx, vy, duration, is_dash=True)

    def on_attach(self) -> None:
        super().on_attach()
        note_new_place(self)

    def on_control(self, actions: Actions) -> None:
        # No platform has moved yet in this tick.
        if self._just_placed:
            note_nearby(self)

    def on_update(self, dt: float) -> None:
        if dt:  # While time stands still, a jump that was asked for must wait.
            update(self, dt)

    def on_teleported(self) -> None:
        self._crowd_key = None
        self._floor, self._near, self._just_placed = None, None, True
        self._on_floor, self._since_floor = False, math.inf
        self._drift, self._floor_velocity = 0.0, ZERO
        let_go(self)
        note_new_place(self)

    def on_detach(self) -> None:
        super().on_detach()
        self._reset_body_state()
        self.vx = self.vy = 0.0

    def _reset_body_state(self) -> None:
        self._floor = self._last_floor = self._ridden = self._near = None
        self._carried = self._floor_velocity = ZERO
        self._drift = self._last_dt = 0.0
        self._since_floor = self._since_jump_request = math.inf
        self._on_floor = self._on_ceiling = self._rising = self._cut = False
        self._through_platforms, self._just_placed = False, True
        self._floor_normal = self._span = self._span_key = self._stuck = None
        self._extra_pieces, self._tried = (), (0.0, 0.0)
        let_go(self)

    def _floors(self) -> Stops:
        floors: Stops = {}
        self._slide(0.0, PROBE, floors)
        return floors

    _search = CharacterBody._blockers_in

    def _blockers_in(self, area: Shape) -> list[tuple[Collider, Shape]]:
        found = self._survey.blockers_in(area) if self._survey else self._search(area)
        return list((dict(found) | self._earlier).items()) if self._earlier else found
