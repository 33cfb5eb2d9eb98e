"""A Screen with a pause menu, which knows nothing of terminals, for the tests to play in one."""

from tussock.game import Game
from tussock.scenegraph import InputMap, Quit, SceneStack, Screen, Skins
from tussock.ui import Button, Hud, Label, Menu, Panel, Slider, TextEntry, Toggle


class Play(Screen):
    skins = Skins(glyphs=lambda view, easel: easel.console.print(1, 1, f"hero at {view}"))
    at = 0

    def __init__(self):
        super().__init__()
        self.add_node(Hud(Label(lambda: f"Steps: {abs(self.at)}", anchor="bottom-end")))
        rows = Toggle("Sound"), Slider("Speed", value_text=str), TextEntry(caption="Name")
        self.add_node(Menu(Panel(*rows, Button("Quit", Quit())), toggle="pause", role="shaded"))

    def on_input(self, actions):
        self.at += actions.step[0] if actions.step else 0

    def view(self):
        return self.at

    def on_debug_draw(self, gizmos):
        gizmos.label("names", "note", "Ada", 8, 32)


controls = InputMap.default().merge({"pause": "Escape"})
Game(SceneStack(Play()), console=(48, 14), pacing="turns", input_map=controls).run()
