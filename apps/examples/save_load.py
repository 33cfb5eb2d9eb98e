"""Save and load: a dataclass in a slot, which is there again on the next run.

Space plants a flower, F5 saves, F9 loads and Delete removes the save.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from tussock.game import Game, SaveError, Saves
from tussock.scenegraph import Actions, InputMap, Node2D, Sprite
from tussock.ui import Hud, Label, Panel, Prompt
from tussock.values import Rect, Vec2

FIELD = Rect(20, 20, 600, 440)
START = Vec2(320, 240)


@dataclass
class Progress:
    bee: Vec2 = START
    flowers: list[Vec2] = field(default_factory=list)


class Garden(Node2D):
    def __init__(self, status: Label) -> None:
        super().__init__()
        self.status, self.heading = status, Vec2()
        self.bed = self.add_node(Node2D())
        self.bee = self.add_node(Sprite("bee.png", x=START.x, y=START.y, scale=2))

    def on_add(self) -> None:
        self.file = self.system(Saves).slot("garden", Progress)
        self.attempt(self.load)

    def on_control(self, actions: Actions) -> None:
        self.heading = actions.vector().limited(1)
        if actions.pressed("plant"):
            self.plant(self.bee.position)
        for action, job in (("save", self.save), ("load", self.load), ("delete", self.delete)):
            if actions.pressed(action):
                self.attempt(job)

    def on_update(self, dt: float) -> None:
        self.bee.position = FIELD.clamp(*self.bee.position + self.heading * 200 * dt)

    def plant(self, place: Vec2) -> None:
        self.bed.add_node(Sprite("flower.png", x=place.x, y=place.y, scale=2))

    def attempt(self, job: Callable[[], str]) -> None:
        try:
            self.status.text = job()
        except SaveError as error:
            self.status.text = error.problem

    def save(self) -> str:
        self.file.write(Progress(self.bee.position, [each.position for each in self.bed.children]))
        return "Saved"

    def load(self) -> str:
        progress = self.file.read(None)
        if progress is None:
            return "No save yet"
        self.bee.teleport(*progress.bee)
        for flower in list(self.bed.children):
            flower.queue_free()
        for place in progress.flowers:
            self.plant(place)
        return "The save was damaged: loaded the one before" if self.file.recovery else "Loaded"

    def delete(self) -> str:
        self.file.delete()
        return "Deleted"


def create() -> Game:
    keys = {"plant": ["Space"], "save": ["F5"], "load": ["F9"], "delete": ["Delete"]}
    root, status = Node2D(), Label("")
    root.add_node(Sprite("meadow.png", anchor=(0, 0), scale=2))
    root.add_node(Garden(status))
    prompts = [Prompt(action, action.title()) for action in keys]
    root.add_node(Hud(Panel(status, *prompts, anchor="bottom-start", padding=8)))
    return Game(root, name="Tussock save_load", input_map=InputMap.default().merge(keys))


if __name__ == "__main__":
    create().run()
