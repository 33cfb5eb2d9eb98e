"""Countryside: every map at once, and the rules of the game."""

from tussock.scenegraph import CollisionWorld, Node2D, Player, WorldView
from tussock.values import Vec2

from .. import strings
from ..art import CREAM, GOLD, Art
from ..items import ITEMS
from ..progress import Progress, Spot
from .cave import darken
from .figure import SOUND_REACH
from .hero import Hero
from .lamb import Lamb
from .place import Place
from .scenery import Sparkles
from .things import Door, Granny, Pen, Pickup, Sign, Star, Trigger

_RUNNING_SECONDS = 10
_STAR_PITCHES = (0.75, 1, 4 / 3)
"""The chords of D, G and C, which suit the meadow's tune."""
_MAP_SPACING = 4096
"""The distance between maps, which lie side by side.

No camera on one can see the next, so each player can be on a different one.
"""


class Countryside(WorldView):
    def __init__(self, art: Art, progress: Progress) -> None:
        super().__init__()
        self._art, self.progress = art, progress
        self.add_component(CollisionWorld(pairs=[("hero", "trigger")]))
        self.places = {
            name: self.add_node(Place(art, name, progress, x=n * _MAP_SPACING))
            for n, name in enumerate(art.maps)
        }
        self.meadow = self.places["meadow"]
        darken(self.places["cave"])
        self.heroes: list[Hero] = []
        self.lambs = self.find_nodes(Lamb)
        self.star_count = sum(len(list(level.objects("Star"))) for level in art.maps.values())
        (self._pen,) = self.find_nodes(Pen)
        (self.granny,) = self.find_nodes(Granny)
        self._sparkles = self.add_node(Sparkles(art))
        for trigger in self.find_nodes(Trigger):
            trigger.touched.connect(self._touch)
        for lamb in self.lambs:
            lamb.met.connect(self._befriend)
            if lamb.key in progress.lambs:
                lamb.is_home, lamb.pasture = True, self._pen.collider.bounds.grown(-12)
                n = progress.lambs.index(lamb.key)
                self.meadow.admit(lamb, lamb.pasture.position + Vec2(8 + 20 * n, 18 + n % 2 * 22))
            else:
                self._restore_position(lamb, progress.strays.get(lamb.key))

    @property
    def is_all_home(self) -> bool:
        stars, lambs = self.progress.stars, self.progress.lambs
        return len(stars) >= self.star_count and len(lambs) >= len(self.lambs)

    def on_update(self, dt: float) -> None:
        # Hiding the cave while no one is there saves each view the work of its lighting.
        cave = self.places["cave"]
        if cave.visible and not any(hero.parent is cave.actors for hero in self.heroes):
            cave.visible = False

    def add_hero(self, player: Player) -> Hero:
        hero = Hero(self._art, player, self.progress)
        self.heroes.append(hero)
        if not self._restore_position(hero, self.progress.heroes.get(player.index)):
            start = self.meadow.position_of("start")
            self.meadow.admit(hero, start + Vec2(18 * player.index - 18, 0))
        for lamb in self.place_of(hero).here(Lamb):
            if lamb.is_astray and self.progress.leaders.get(lamb.key) == player.index:
                lamb.follow(hero, lambs_ahead=len(self.flock_of(hero)))
        return hero

    def record_positions(self) -> Progress:
        """Writes everyone's position to the progress. An empty seat keeps the one it had."""
        progress = self.progress
        for hero in self.heroes:
            progress.heroes[hero.player.index] = self._spot_of(hero)
            progress.running[hero.player.index] = hero.running_seconds
        outside = [lamb for lamb in self.lambs if not lamb.is_home]
        progress.strays = {lamb.key: self._spot_of(lamb) for lamb in outside}
        progress.leaders = {lamb.key: lamb.leader.player.index for lamb in outside if lamb.leader}
        return progress

    def place_of(self, node: Node2D) -> Place:
        return next(place for place in self.places.values() if node.parent is place.actors)

    def flock_of(self, hero: Hero) -> list[Lamb]:
        return [lamb for lamb in self.lambs if lamb.leader is hero]

    def errand_for(self, hero: Hero) -> Vec2 | None:
        """The nearest point of the world at which a hero can be of use."""
        here = self.place_of(hero)
        errands = self._errands_in(here, hero) or [
            door.collider.bounds.center
            for door in here.here(Door)
            if self.places[door.to] is self.meadow or self._errands_in(self.places[door.to], hero)
        ]
        return min(errands, key=hero.world_position.distance_to, default=None)

    def can_talk(self, hero: Hero) -> bool:
        return hero.feet in self.granny.collider.contacts

    def use(self, hero: Hero, item: str) -> None:
        match item:
            case "apple":
                hero.spend(item)
                hero.running_seconds += _RUNNING_SECONDS
                hero.sound("crunch")
            case "feather":
                hero.spend(item)
                self._travel(hero, "meadow", "start")
            case "bell":
                self._ring(hero)
        self._sparkles.burst(hero.world_position - Vec2(0, 12), CREAM)

    def _spot_of(self, node: Node2D) -> Spot:
        return Spot(self.place_of(node).name, node.position)

    def _restore_position(self, node: Node2D, spot: Spot | None) -> bool:
        """Puts a figure where it was saved, unless the map has changed so that it cannot be."""
        place = self.places.get(spot.place) if spot else None
        if not (spot and place and place.is_ground(spot.position)):
            return False
        place.admit(node, spot.position)
        return True

    def _ring(self, hero: Hero) -> None:
        hero.sound("bell")
        astray = [lamb for lamb in self.place_of(hero).here(Lamb) if lamb.is_astray]
        near = [lamb for lamb in astray if lamb.position.distance_to(hero.position) < SOUND_REACH]
        for lamb in near:
            self._befriend(lamb, hero)
        hero.told.emit(strings.ANSWERED if near else strings.UNANSWERED)

    def _errands_in(self, place: Place, hero: Hero) -> list[Vec2]:
        errands = [star.collider.bounds.center for star in place.here(Star)]
        errands += [lamb.feet.bounds.center for lamb in place.here(Lamb) if lamb.is_astray]
        if place is self.meadow and self.flock_of(hero):
            errands.append(self._pen.collider.bounds.center)
        return errands

    def _befriend(self, lamb: Lamb, hero: Hero) -> None:
        lamb.follow(hero, lambs_ahead=len(self.flock_of(hero)))
        lamb.bleat()
        if hero.feet in self._pen.collider.contacts:
            self._bring_home(hero)
        else:
            hero.told.emit(strings.LAMB_FOLLOWS)

    def _touch(self, trigger: Trigger, hero: Hero) -> None:
        match trigger:
            case Star():
                self.progress.stars.append(trigger.key)
                hero.sound("star", _STAR_PITCHES[len(self.progress.stars) % len(_STAR_PITCHES)])
                self._sparkles.burst(trigger.world_position - Vec2(0, 10), GOLD)
                trigger.queue_free()
            case Pickup():
                self.progress.pickups.append(trigger.key)
                hero.take(trigger.item)
                hero.sound("pickup")
                hero.told.emit(strings.FOUND.format(item=ITEMS[trigger.item].name))
                trigger.queue_free()
            case Sign():
                hero.told.emit(trigger.text)
            case Door():
                self._travel(hero, trigger.to)
            case Pen():
                self._bring_home(hero)

    def _travel(self, hero: Hero, to: str, spot: str = "door") -> None:
        place = self.places[to]
        for lamb in self.flock_of(hero):
            lamb.navigator.stop()
            place.admit(lamb, place.position_of(spot) - Vec2(0, 4))
        place.admit(hero, place.position_of(spot))
        hero.sound("whoosh")
        hero.arrived.emit(to)

    def _bring_home(self, hero: Hero) -> None:
        flock = self.flock_of(hero)
        for lamb in flock:
            lamb.settle(self._pen.collider.bounds)
            self.progress.lambs.append(lamb.key)
            self._sparkles.burst(lamb.world_position - Vec2(0, 8), CREAM)
        if flock:
            hero.sound("home")
            hero.told.emit(strings.LAMBS_HOME.format(n=len(flock)))
