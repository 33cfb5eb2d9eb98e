"""Emitter, a Swarm that makes, moves and draws its own particles."""

from __future__ import annotations

import logging
import math
from collections.abc import Mapping
from operator import index
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tussock.scenegraph import UPRIGHT, Node2D, NodeOptions, Random, Swarm
from tussock.values import Color, Signal, Transform, UnknownNameError

from . import checks
from .attributes import SettingTypes
from .births import Sweep, give_birth
from .motion import AGE, LIFETIME, NEW_ROW, VELOCITY, advance
from .painter import ROWS, TINTS, Painter, particles_of
from .schedule import Schedule
from .settings import BIRTH_SETTINGS, CHECKS, LOOK_SETTINGS, MAX_PARTICLES, Settings, check_settings

_log = logging.getLogger("tussock.assets")
_FIELDS: dict[str, int | slice] = {"velocities": VELOCITY, "ages": AGE, "lifetimes": LIFETIME}
_DRAWN = {"angles": np.float32, "scales": np.float32, "colors": np.uint8, "frames": np.int32}
_check_count = checks.whole(MAX_PARTICLES)
# Ages add up in single precision, and a life of one second must still end in its sixtieth tick.
_ROUNDING = 1e-4


class Emitter(Swarm, SettingTypes):
    """A node that emits particles, such as sparks, smoke or rain.

    Its keywords are a node's and the settings, such as `rate`, `burst`, `lifetime`, `speed`,
    `gravity`, `image` and `color_curve`. Each setting is an attribute too. `file` is the asset path
    of a TOML file of settings, which the keywords override. With no `seed`, one is made from the
    game's, and the game's own random numbers are left alone.
    """

    draws_columns = False

    def __init__(
        self,
        file: str | PathLike[str] | None = None,
        *,
        emitting: bool = True,
        auto_free: bool = False,
        linger: bool = False,
        seed: int | None = None,
        **options: Any,
    ) -> None:
        if not isinstance(file, str | PathLike | None):
            raise TypeError(f"An emitter's file is a path, not {file!r}. An image goes in image=.")
        node = {name: options.pop(name) for name in NodeOptions.__annotations__ if name in options}
        self._emitter_file = file
        self._emitter_loaded: Mapping[str, Any] = {}
        self._emitter_given: dict[str, Any] = {}
        self._emitter_painter = Painter()
        super().__init__((), **node)
        self.add_component(self._emitter_painter)
        self.add_column(ROWS, NEW_ROW.shape, fill=NEW_ROW)
        self.auto_free = auto_free
        """Whether it frees itself when it has finished."""
        self.linger = linger
        """Whether its particles live on when `queue_free` takes it or an ancestor away."""
        self.finished: Signal[()] = Signal()
        """Emits when it has stopped emitting and its last particle has gone."""
        self._emitter_given = check_settings(options)
        self._emitter_painter.settings = Settings(self._emitter_given)
        self._emitter_seed = None if seed is None else abs(index(seed))
        self._emitter_random: np.random.Generator | None = None
        self._emitter_wanted = emitting
        """What `emitting` was last set to, which it is again when it next enters a tree."""
        self._emitter_schedule = Schedule() if emitting else None
        self._emitter_busy = False
        self._emitter_pose: Transform | None = None
        """Its place in its particles' space a tick ago, or None if it did not come from there."""
        self._emitter_warmed: tuple[int, Transform] | None = None
        """The count and the pose of a prewarming that no tick has followed yet."""
        self._emitter_early: list[tuple[int, Any, dict[str, Any]]] = []
        """The calls of `emit` outside a tree, which are made again where the node ends up."""

    @property
    def emitting(self) -> bool:
        """Whether `rate` and `burst` are at work. Setting it starts or stops them."""
        return self._emitter_schedule is not None

    @emitting.setter
    def emitting(self, emitting: bool) -> None:
        self._emitter_wanted = emitting
        self._emitter_schedule = (self._emitter_schedule or Schedule()) if emitting else None
        if emitting:
            self.stay_awake()

    def restart(self) -> None:
        """Drops the particles and starts again, with its burst and its prewarming."""
        self.count, self.emitting = 0, False
        self.emitting = True
        self._emitter_prewarm()

    def emit(self, count: int, at: tuple[float, float] | None = None, **settings: Any) -> None:
        """Adds particles at once, whether or not it is emitting.

        `at` is a place in the world, or with `local` in the node, to use instead of the node's own.
        The keywords replace the settings of birth, such as `color` and `speed`, for these alone.
        """
        count, place = _check_count(count), None if at is None else checks.point(at)
        for name in settings:
            if name not in BIRTH_SETTINGS:
                raise UnknownNameError("setting of birth", name, BIRTH_SETTINGS)
        own, changes = self._emitter_painter.settings, check_settings(settings)
        if not self.in_tree:
            self._emitter_early.append((count, place, changes))
        pose = UPRIGHT if own.local else self.world_transform
        pose = Transform(*place, *pose[2:]) if place else pose
        ages = np.zeros(max(min(count, own.max_particles - self.count), 0))
        self._emitter_add(Settings(vars(own) | changes), ages, Sweep(pose, pose, 0.0))
        self._emitter_busy = True
        self.stay_awake()

    def __getitem__(self, name: str) -> NDArray[Any]:
        """Returns a column. Those that the curves decide are worked out, and are read-only."""
        if name in _FIELDS:
            return super().__getitem__(ROWS)[:, _FIELDS[name]]
        if name not in _DRAWN:
            return super().__getitem__(name)
        column = getattr(particles_of([self._emitter_painter]), name)
        values: NDArray[Any] = np.zeros(self.count, _DRAWN[name]) if column is None else column
        values.flags.writeable = False
        return values

    def on_add(self) -> None:
        self._emitter_load()
        self.count, self._emitter_random, self._emitter_pose = 0, None, None
        self._emitter_schedule = Schedule() if self._emitter_wanted else None
        self._emitter_prewarm()
        early, self._emitter_early = self._emitter_early, []
        for count, place, changes in early:
            self.emit(count, place, **changes)

    def on_remove(self) -> None:
        if self.linger and self.count and not self.local and (freed := _freed_with(self)):
            self._emitter_leave_particles(*freed)

    def on_assets_reloaded(self) -> None:
        try:
            self._emitter_load()
        except (ValueError, UnknownNameError) as error:  # A sheet may have lost the animation.
            _log.warning("%r keeps its old look: %s", self, error)

    def on_teleported(self) -> None:
        self._emitter_pose = None

    def on_late_update(self, dt: float) -> None:
        painter, schedule = self._emitter_painter, self._emitter_schedule
        settings = painter.settings
        is_due = schedule is not None and (settings.rate or settings.burst)
        if not (is_due or self._emitter_busy or self.count):
            return
        if self._emitter_warmed:
            self._emitter_follow(*self._emitter_warmed)
        if painter.was_paused:
            self._emitter_pose, painter.was_paused = None, False
        self._emitter_step(dt)
        painter.dt = dt
        self._emitter_busy = bool(self.count or (is_due and self._emitter_schedule))
        if self._emitter_busy:
            painter.awake_timer.requested = True
        else:
            self._emitter_pose = None
            self.finished.emit()
            # A listener may have started it again.
            if (
                self.auto_free
                and not self._emitter_busy
                and self._emitter_schedule in (None, schedule)
            ):
                self.queue_free()

    def _emitter_leave_particles(self, parent: Node2D, nodes: list[Node2D]) -> None:
        """Gives the particles to a new emitter, which is drawn as they were under `nodes`."""
        top = nodes[-1]
        heir = Emitter(x=top.x, y=top.y, z=top.z, emitting=False, auto_free=True)
        heir.opacity = math.prod(each.opacity for each in nodes)
        heir.shader = next((each.shader for each in nodes if each.shader is not None), None)
        heir.band = next((each.band for each in nodes if each.band is not None), None)
        heir._emitter_loaded, heir._emitter_given = self._emitter_loaded, self._emitter_given
        parent.add_node(heir)
        old, new = self._emitter_painter, heir._emitter_painter
        new.is_tinted, new.turns, new.dt = old.is_tinted, old.turns, old.dt
        names = ["positions", ROWS]
        if old.is_tinted:
            heir.add_column(TINTS, (4,), np.uint8, 255)
            names.append(TINTS)
        heir.spawn(self.count, **{name: self[name] for name in names})
        heir.stay_awake()

    def _emitter_step(self, dt: float) -> None:
        """Moves the particles, adds those that were born meanwhile, and drops the dead."""
        settings, schedule = self._emitter_painter.settings, self._emitter_schedule
        column = super().__getitem__
        if self._emitter_early:
            self._emitter_early.clear()
        if self.count:
            advance(
                column("positions"), column(ROWS), dt, complex(*settings.gravity), settings.drag
            )
        pose = None
        if schedule:
            pose = UPRIGHT if settings.local else self.world_transform
            ages = schedule.advance(settings, dt, max(settings.max_particles - self.count, 0))
            if ages is not None:
                start = (self._emitter_pose or pose) if dt else pose
                self._emitter_add(settings, ages, Sweep(start, pose, dt))
            if schedule.is_over:
                self._emitter_schedule = None
        self._emitter_pose, rows = pose, column(ROWS)
        alive = rows[:, LIFETIME] - rows[:, AGE] > _ROUNDING
        if np.count_nonzero(alive) < len(alive):
            self.keep(alive)

    def _emitter_add(self, settings: Settings, ages: NDArray[np.float64], sweep: Sweep) -> None:
        painter, first, column = self._emitter_painter, self.count, super().__getitem__
        if not painter.is_tinted and settings.color != Color.WHITE:
            painter.is_tinted = True
            self.add_column(TINTS, (4,), np.uint8, 255)
        if settings.rotation or settings.spin or sweep.end.vx or sweep.end.vy < 0:
            painter.turns = True
        self._emitter_random = self._emitter_random or self._emitter_generator()
        self.count = first + len(ages)
        tints = column(TINTS)[first:] if painter.is_tinted else None
        new = column("positions")[first:], column(ROWS)[first:], tints
        give_birth(settings, self._emitter_random, ages, sweep, *new)

    def _emitter_generator(self) -> np.random.Generator:
        if self._emitter_seed is not None:
            return np.random.default_rng(self._emitter_seed)
        # One that has never run has no serial number, and is told from others by its place.
        own = self._emitter_painter.serial or hash(self.world_position)
        game = self.find_system(Random)
        return np.random.default_rng([abs(game.initial_seed) if game else 0, abs(own), 1])

    def _emitter_prewarm(self) -> None:
        settings = self._emitter_painter.settings
        if settings.prewarm and self._emitter_schedule:
            early, self._emitter_early, self._emitter_pose = self._emitter_early, [], None
            self._emitter_step(settings.prewarm)
            self._emitter_early, self._emitter_busy = early, True
            self._emitter_warmed = self.count, self.world_transform

    def _emitter_follow(self, count: int, pose: Transform) -> None:
        """Brings prewarmed particles along, for a node that was placed just after it was added."""
        if not self._emitter_painter.settings.local:
            self.positions[:count] += self.world_position - pose[:2]
        self._emitter_warmed = self._emitter_pose = None

    def _emitter_load(self) -> None:
        if self._emitter_file is not None:
            self._emitter_loaded = self.load_asset("emitter", self._emitter_file)
        self._emitter_apply(restyle=True)

    def _emitter_set(self, name: str, value: object) -> None:
        before = self._emitter_given
        self._emitter_given = before | check_settings({name: value})
        try:
            self._emitter_apply(restyle=name in LOOK_SETTINGS)
        except Exception:
            self._emitter_given = before
            self._emitter_apply(restyle=False)
            raise

    def _emitter_apply(self, restyle: bool) -> None:
        painter = self._emitter_painter
        old, new = painter.settings, Settings({**self._emitter_loaded, **self._emitter_given})
        painter.settings = new
        if old.local != new.local:  # The particles' positions would be read in the wrong space.
            self.count, self._emitter_pose = 0, None
        if restyle:
            painter.restyle()
        if new.rate != old.rate or new.burst != old.burst:
            self.stay_awake()


def _freed_with(node: Node2D) -> tuple[Node2D, list[Node2D]] | None:
    """Returns the ancestor that stays when a node is freed, and the nodes below it, inmost first.

    It returns None if the node is only removed, is hidden, or goes with its whole world.
    """
    nodes, found = [node], None
    while (parent := nodes[-1].parent) is not None and nodes[-1].visible:
        if nodes[-1].is_queued:
            found = parent, nodes[:]
        nodes.append(parent)
    if found and parent is None and not any(each.is_world_origin for each in found[1]):
        return found
    return None


def _setting(name: str) -> property:
    return property(
        lambda self: getattr(self._emitter_painter.settings, name),
        lambda self, value: self._emitter_set(name, value),
        doc=f"The setting `{name}`.",
    )


for _name in CHECKS:
    setattr(Emitter, _name, _setting(_name))
