"""Scripts in a whole game, with its sounds and replays."""

from pathlib import Path

from tussock.game import Game
from tussock.scenegraph import Node2D, Random, first_of, wait
from tussock.testing import Harness
from tussock.values import Signal

MEDIA = Path(__file__).parents[2] / "apps" / "examples" / "media"


class Wanderer(Node2D):
    def on_add(self):
        self.poked = Signal()
        self.run_script(self.wander())

    def on_control(self, actions):
        if actions.pressed("fire"):
            self.poked.emit()

    async def wander(self):
        while True:
            index, _ = await first_of(self.poked, wait(self.system(Random).random() / 4))
            self.x += 1 if index else 100


def test_a_replay_gives_the_same_scripts():
    first, second = Wanderer(), Wanderer()
    with Harness(Game(first), record=True) as h:
        h.keys("wait*40 Space wait*40 Space wait*40")
        recording = h.recording()
    with Harness.replay(Game(second), recording):
        assert second.x == first.x > 205


def test_a_skip_drops_sounds_but_keeps_music(harness):
    game = Game(Node2D())
    h = harness(game)

    async def concert():
        await wait(1)
        game.speaker.play_music(MEDIA / "day.ogg")
        voice = game.speaker.play(MEDIA / "boom.wav")
        await voice.finished
        return voice

    script = game.root.run_script(concert())
    script.skip()
    h.step()
    assert script.result.done
    assert game.speaker.music.playing
