"""Starting and following sounds. These have no peer, because the Harness opens no device."""

import wave

from scene import HEIGHT, WIDTH

from ordinary.comparison import Comparison, Frame
from ordinary.inputs import new_folder
from ordinary.ours import WINDOW, Drifter, filled, play
from tussock.game import App, Game
from tussock.scenegraph import WorldView
from tussock.values import Speaker


def _media() -> str:
    """Returns a folder that holds blip.wav, which lasts a tenth of a second."""
    folder = new_folder()
    with wave.open(str(folder / "blip.wav"), "wb") as file:
        file.setparams((1, 2, 48_000, 0, "NONE", ""))
        file.writeframes(bytes(range(96)) * 100)
    return str(folder)


def plays(count: int) -> Frame:
    """A one-file App starts so many sounds in each tick."""
    app = App(width=WIDTH, height=HEIGHT, window_size=WINDOW, media_root=_media())

    @app.on.update
    def update(dt: float) -> None:
        for i in range(count):
            app.speaker.play("blip.wav", pitch=1 + i / 100)

    return play(app)


class Buzzer(Drifter):
    def on_add(self) -> None:
        self.system(Speaker).play("blip.wav", at=self, loop=True)


def positional(count: int) -> Frame:
    """A looping sound follows each of so many moving nodes."""
    world = filled(WorldView(), Buzzer, count)
    return play(Game(world, width=WIDTH, height=HEIGHT, window_size=WINDOW, media_root=_media()))


MORE = [
    Comparison("app_sound_plays", (1, 10), plays, {}),
    Comparison("positional_sounds", (4, 60), positional, {}),
]
