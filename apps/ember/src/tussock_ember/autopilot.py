"""Plays the game through a Harness, with nothing but the keys and pads that a person has."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from tussock.scenegraph import CollisionWorld, SceneStack
from tussock.values import Rect

from .screens.adventure import Adventure
from .screens.menus import Ending
from .world.hero import Hero
from .world.moth import Moth
from .world.target import Target
from .world.things import Lift

if TYPE_CHECKING:
    from tussock.testing import Harness

_KEYS = ("Left", "Right", "Up", "Space", "X")
_BUTTONS = ("Pad.Left", "Pad.Right", "Pad.Up", "Pad.A", "Pad.X")


class Move(NamedTuple):
    across: float = 0
    climb: bool = False
    jump: bool = False
    attack: bool = False


def autoplay(harness: Harness) -> None:
    """Plays with two heroes as far as the rope bridge, where the first swings at its bat."""
    pilots = Autopilot(harness, players=2)
    pilots.play(lambda: pilots.heroes[0].x > 1075)
    harness.hold("Right+Space", ticks=6)
    harness.hold("Right+Space+X", ticks=5)


class Autopilot:
    """Starts from the title, with the first player at the keyboard and a second on a pad."""

    def __init__(self, harness: Harness, players: int = 1, *, skips: bool = True) -> None:
        self._harness, self._skips, self._held = harness, skips, set[str]()
        harness.keys("Enter" if players == 1 else "Down Enter Pad.A")
        self._scenes = harness.game.root.component(SceneStack)
        harness.until(lambda: isinstance(self._scenes.top, Adventure) and not self._scenes.fading)

    @property
    def adventure(self) -> Adventure:
        assert isinstance(self._scenes.top, Adventure)
        return self._scenes.top

    @property
    def heroes(self) -> list[Hero]:
        return self.adventure.party.heroes

    @property
    def room(self) -> str:
        return self.adventure.room

    def has_won(self) -> bool:
        return isinstance(self.adventure.children[-1], Ending)

    def play(self, until: Callable[[], object], seconds: float = 300) -> bool:
        """Plays until something is true, and returns whether it came true in time."""
        for _ in range(round(seconds / self._harness.app.dt)):
            if until():
                break
            self.steer()
            self._harness.step()
        self._hold(set())
        return bool(until())

    def steer(self) -> None:
        """Sets every player's controls for what they see now. No time passes."""
        wanted = set[str]()
        if self.adventure.story.scene:
            wanted = {"Tab" if self._skips else "Enter"} - self._held
        elif not self._scenes.fading:
            for hero, names in zip(self.heroes, (_KEYS, _BUTTONS), strict=False):
                if hero.hearts:
                    across, climb, jump, attack = self._decide(hero)
                    # A button must be let go before it can be pressed again.
                    jump = (jump and names[3] not in self._held) or hero.body.vy < -80
                    attack = attack and names[4] not in self._held
                    down = across < -3, across > 3, climb, jump and not climb, attack
                    wanted |= {name for name, is_down in zip(names, down, strict=True) if is_down}
        self._hold(wanted)

    def _hold(self, wanted: set[str]) -> None:
        for name in sorted(wanted ^ self._held):
            (self._harness.press if name in wanted else self._harness.release)(name)
        self._held = wanted

    def _decide(self, hero: Hero) -> Move:
        move = self._duel(hero) or self._ladder(hero) or self._lift(hero) or self._onward(hero)
        for other in hero.system(CollisionWorld).in_box(
            Rect(hero.x - 26, hero.y - 28, 52, 30), ["enemy", "crate"]
        ):
            way = other.node.world_x - hero.x
            is_in_the_way = (
                other.layer == "crate" and way * move.across > 0 and other.bounds.y < hero.y - 8
            )
            is_threat = isinstance(other.node, Target) and other.node.harms
            if (is_in_the_way or is_threat) and not hero.body.is_on_ladder:
                must_turn = (way < 0) != hero.flip_x
                return Move(
                    way * 9 * must_turn if hero.body.is_on_floor else move.across,
                    attack=not must_turn,
                )
        return move

    def _duel(self, hero: Hero) -> Move | None:
        """Keeps clear of the moth's dive, and closes in once it is down."""
        if self.room != "summit":
            return None
        moth = self.adventure.land.find_nodes(Moth)[0]
        way = moth.world_x - hero.x
        if moth.states.state == "rest":
            is_placed = abs(way) < 32 and (way < 0) == hero.flip_x
            return Move(0 if is_placed else way, attack=is_placed)
        side = 1 if moth.x < 200 else -1
        return Move(way + side * (120 if moth.states.state == "fly" else 48))

    def _ladder(self, hero: Hero) -> Move | None:
        """Makes for a ladder that leads up from here."""
        terrain = self.adventure.land.rooms.terrain
        reach = 200 if self.room == "tower" else 20
        for left, _, right, _ in terrain.ladders_in(
            hero.x - reach, hero.y - 3, hero.x + reach, hero.y - 0.01
        ):
            way = (left + right) / 2 - hero.x
            lift = hero.body.moving_platform
            if not (isinstance(lift, Lift) and lift.position.distance_to(lift.end) > 4):
                return Move(way, climb=abs(way) < 6)
        return None

    def _lift(self, hero: Hero) -> Move | None:
        """Waits for a lift that starts from this floor, and rides it to its end."""
        for lift in self.adventure.land.rooms.load(self.room).find_nodes(Lift):
            start = lift.world_position - lift.position + lift.start
            if hero.body.moving_platform is lift:
                return (
                    None if lift.position.distance_to(lift.end) < 4 else Move(lift.world_x - hero.x)
                )
            if -60 < hero.x - start.x < 24 and abs(hero.y - start.y) < 8:
                is_here = lift.position.distance_to(lift.start) < 1
                return Move(start.x - (0 if is_here else 32) - hero.x)
        return None

    def _onward(self, hero: Hero) -> Move:
        """Runs to the right, and jumps over walls and thorns. The second hero keeps behind."""
        leader = self.adventure.party.standing[0]
        if hero is not leader and abs(leader.x - hero.x) < 34 and hero.body.is_on_floor:
            return Move()
        thorns = hero.system(CollisionWorld).in_box(Rect(hero.x, hero.y - 4, 10, 24), "thorns")
        return Move(9, jump=hero.body.is_on_floor and bool(hero.body.is_on_wall or thorns))
