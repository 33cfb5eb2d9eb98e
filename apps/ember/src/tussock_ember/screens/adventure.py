"""The scene in which the game is played, from the last checkpoint to the end."""

from tussock.scenegraph import Node2D, Player, Players, SceneStack, until, wait
from tussock.values import Speaker

from ..progress import Progress
from ..world.land import Land
from ..world.moth import Moth
from ..world.party import Party
from .hud import Status
from .menus import Ending, PauseMenu
from .story import Story


class Adventure(Node2D):
    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self.progress = progress
        self.room = ""
        self._running = self.add_node(Node2D())
        """All that the pause menu stops."""
        self.land = self._running.add_node(Land(progress))
        self.party = self.land.add_node(Party(self.land.rooms, progress))
        self.story = self._running.add_node(Story(self.land, self.party))
        self._pause = self.add_node(PauseMenu(self._running))
        self.land.room_changed.connect(self._announce)
        self.party.all_fell.connect(lambda: self._running.run_script(self._retry()))

    def on_enter(self, value: object) -> None:
        self._status = self._running.add_node(Status(self.party.heroes, self.progress))
        self.system(Players).left.connect(self._unplugged)
        self._running.run_script(self._plot())

    def on_update(self, dt: float) -> None:
        self._status.visible = not self.story.scene
        if not self._running.paused:
            self.progress.seconds += dt

    async def _plot(self) -> None:
        story, seen = self.story, self.progress.scenes_seen
        if "opening" not in seen:
            seen.add("opening")
            await story.play(story.opening())
            self._status.announce("village")
        await until(lambda: self.room == "summit" and self.party.standing)
        await story.play(story.enter_summit() if "challenge" in seen else story.challenge())
        seen.add("challenge")
        moth = self._status.boss = self.land.find_nodes(Moth)[0]
        self.system(Speaker).play_music("music/moth.ogg")
        moth.wake()
        await moth.defeated
        if not self.party.standing:
            return  # The last hero fell with it, so the fight is about to start again.
        await story.play(story.sunrise(moth))
        for hero in self.party.heroes:
            hero.is_free = False
        self._status.queue_free()
        self._pause.queue_free()
        self.add_node(Ending(self.progress, self.land.count_sparks()))

    async def _retry(self) -> None:
        await wait(0.8)
        self.system(SceneStack).go("retry", self.progress)

    def _announce(self, room: str, music: str) -> None:
        self.room = room
        self.system(Speaker).play_music(f"music/{music}.ogg", fade=1.5)
        self._status.announce(room)

    def _unplugged(self, player: Player) -> None:
        self._pause.open()
