"""Loading screen: a level's files load in the background, and are released when it is left.

Enter leaves the level, which loads it again. Try saving level.tmx or one of its images meanwhile.
"""

from tussock.game import AssetGroup, Assets, Game
from tussock.scenegraph import Actions, AnimatedSprite, Node2D, SceneStack
from tussock.tiles import MapNode
from tussock.ui import Hud, Label, Panel, ProgressBar


class Loading(Hud):
    def on_add(self) -> None:
        self.files = self.system(Assets).group()
        self.preload = self.files.preload(
            images=self.files.glob("tiles/**/*.png"), maps="level.tmx", sheets="hero.json"
        )
        self.bar, self.status = ProgressBar(), Label("", role="hint")
        title = Label("Loading", role="title")
        self.add_node(Panel(title, self.bar, self.status, anchor="center", min_width=360))

    def on_update(self, dt: float) -> None:
        self.bar.value = self.preload.progress
        if self.preload.errors:
            self.status.text = f"Cannot read {self.preload.errors[0].path}"
        elif self.preload.done:
            self.system(SceneStack).replace(Level(self.files))
        else:
            self.status.text = self.preload.current or ""


class Level(Node2D):
    def __init__(self, files: AssetGroup) -> None:
        super().__init__()
        self.add_component(files)  # The scene's nodes load through it, and it ends with the scene.
        spawn = {"Spot": lambda spot: AnimatedSprite("hero.json", "walk_down", anchor=(0.5, 1))}
        self.add_node(MapNode("level.tmx", spawn=spawn))
        note = Label(f"{len(files.loaded)} files are loaded. Enter releases them.")
        self.add_node(Hud(Panel(note, anchor="bottom", margin=12)))

    def on_control(self, actions: Actions) -> None:
        if actions.pressed("ui_confirm"):
            self.system(SceneStack).replace(Loading())


def create() -> Game:
    root = Node2D()
    root.add_component(SceneStack(Loading()))
    return Game(root, caption="Loading screen")


if __name__ == "__main__":
    create().run()
