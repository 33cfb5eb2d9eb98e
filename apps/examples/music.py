"""Music: two looping songs that crossfade, a bus's volume and pause, and a menu with sounds.

The arrows choose and adjust, and Enter confirms.
"""

from tussock.game import Game
from tussock.scenegraph import Node2D, Sprite
from tussock.ui import Button, Label, Menu, Panel, Slider, Sounds, Toggle, default_theme
from tussock.values import Speaker

FADE = 1.5
SOUNDS = Sounds(move="blip.wav", activate="coin.wav", adjust="blip.wav")


class Jukebox(Menu):
    def __init__(self) -> None:
        self.playing = Label("", role="title", text_align="center")
        self.pause = Toggle("Pause", self.set_paused)
        panel = Panel(
            self.playing,
            Button("Day", lambda: self.choose("day.ogg")),
            Button("Night", lambda: self.choose("night.ogg")),
            Button("Stop", lambda: self.choose(None)),
            Slider("Volume", self.set_volume, value=100, minimum=0, maximum=100, step=10),
            self.pause,
            min_width=300,
        )
        super().__init__(panel, theme=default_theme().with_sounds(SOUNDS))

    def on_add(self) -> None:
        self.speaker = self.system(Speaker)
        self.choose("day.ogg")

    def choose(self, song: str | None) -> None:
        if song:
            self.speaker.play_music(song, fade=FADE)
        else:
            self.speaker.stop_music(FADE)
        self.playing.text, self.pause.value = song or "Silence", False
        self.set_paused(False)

    def set_volume(self, percent: float) -> None:
        self.speaker.bus("music").volume = percent / 100

    def set_paused(self, paused: bool) -> None:
        if paused:
            self.speaker.bus("music").pause()
        else:
            self.speaker.bus("music").resume()


def create() -> Game:
    root = Node2D()
    root.add_node(Sprite("meadow.png", anchor=(0, 0), scale=2))
    root.add_node(Jukebox())
    return Game(root, caption="Music")


if __name__ == "__main__":
    create().run()
