"""The heroes together. Two share one view, and help each other up."""

from tussock.scenegraph import Node2D, Players, Viewports, until, wait
from tussock.tiles import WorldNode
from tussock.values import Signal, Speaker, Vec2

from ..progress import Progress
from .effects import Effects, fireflies
from .hero import HEARTS, Hero

_PIT_Y = 200
"""Further down than this, a hero who is in no room has fallen out of the world."""
_REVIVE_SECONDS = 2.5
_LOST_SECONDS = 0.7
"""How long a hero may be out of view before the two are brought together."""


class Party(Node2D):
    """A node that stays between the heroes, for the camera to follow."""

    def __init__(self, rooms: WorldNode, progress: Progress) -> None:
        super().__init__()
        self._rooms, self._progress, self._lost_for = rooms, progress, 0.0
        self.heroes: list[Hero] = []
        self.all_fell: Signal[()] = Signal()

    @property
    def standing(self) -> list[Hero]:
        return [hero for hero in self.heroes if hero.hearts]

    def on_add(self) -> None:
        self.position = self._rooms.position_of(self._progress.checkpoint)
        players = list(self.system(Players))[: self._progress.players]
        for player in players:
            hero = Hero(player)
            hero.position = self.position + Vec2(-18 * player.index, 0)
            hero.fell.connect(self._fell)
            self.heroes.append(self._rooms.actors.add_node(hero))
        self.add_node(fireflies())
        for camera in (player.camera for player in players):
            camera.smoothing, camera.dead_zone, camera.look_ahead = 0.12, (16, 40), (0.3, 0)
            camera.follow(self if len(players) > 1 else self.heroes[0], (0, -24))
            camera.snap()
        self.system(Viewports).solo(players[0].camera)

    def on_late_update(self, dt: float) -> None:
        for hero in self.standing:
            if hero.y > _PIT_Y and not self._rooms.room_at(hero.x, hero.y - 30):
                hero.fall()
        if not (heroes := self.standing):
            return
        self.position = heroes[0].position.lerp(heroes[-1].position, 0.5)
        if len(heroes) > 1:
            self._keep_together(heroes, dt)

    def _keep_together(self, heroes: list[Hero], dt: float) -> None:
        view = self.system(Viewports).views[0].world_rect
        is_apart = not all(view.contains(*each.heart) for each in heroes)
        self._lost_for = self._lost_for + dt if is_apart else 0
        # The way goes to the right and up.
        leader = max(heroes, key=lambda hero: hero.x - 2 * hero.y)
        if self._lost_for > _LOST_SECONDS and leader.body.is_on_floor:
            self.gather(leader)

    def gather(self, leader: Hero) -> None:
        """Brings the other hero to this one, even if they have fallen."""
        self._lost_for = 0
        for hero in self.heroes:
            if hero is not leader:
                if not hero.hearts:
                    hero.hearts = HEARTS // 2
                    self._rooms.actors.add_node(hero)
                hero.teleport(*leader.position)
                hero.protect()
                self.system(Effects).burst(hero.heart, hero.colors, 24)
                self.system(Speaker).play("sounds/heart.ogg")

    def _fell(self, hero: Hero) -> None:
        self._progress.falls += 1
        self._rooms.actors.remove_node(hero)
        if self.standing:
            self.run_script(self._revive(hero))
        else:
            self.all_fell.emit()

    async def _revive(self, hero: Hero) -> None:
        await wait(_REVIVE_SECONDS)
        helpers = await until(lambda: [each for each in self.standing if each.body.is_on_floor])
        if not hero.hearts:
            self.gather(helpers[0])
