"""A round of meadow, played in a real window, is the same round with no window."""

import subprocess
import sys

from .processes import TIMEOUT, running

TUSSOCK = sys.executable, "-c", "from tussock.cli import main; main()"

# The caption tells the test how far the game has got, and the last line is its state.
WATCHED = """
import tussock_meadow
from tussock_meadow.world.hero import Hero

def create():
    game = tussock_meadow.create(480, 320)
    walked = set()

    @game.on.update
    def tell(dt):
        places = [tuple(hero.position) for hero in game.root.find_nodes(Hero)]
        walked.update(places)
        state = "walked" if len(walked) > 20 else "adventure" if places else "title"
        if game.caption != f"Meadow {state}":
            game.caption = f"Meadow {state}"

    @game.on.stop
    def report():
        poses = [(node.x, node.y) for node in game.root.walk()]
        print(game.clock.ticks, game.width, game.mouse_position, game.random.random(), poses)

    return game

if __name__ == "__main__":
    create().run()
"""


def test_a_round_in_a_window_ends_in_the_same_state_headless(desktop, cleanup, tmp_path):
    script, replay, log = tmp_path / "watched.py", tmp_path / "round.replay", tmp_path / "log"
    script.write_text(WATCHED)
    env = desktop.env | {"TUSSOCK_HOME": str(tmp_path), "TUSSOCK_SPEAKER": "silent"}
    env |= {"TUSSOCK_SEED": "", "TUSSOCK_RENDERER": "soft", "PYTHONHASHSEED": "1"}
    output = cleanup.enter_context(log.open("wb"))
    game = cleanup.enter_context(
        running(sys.executable, script, "--record", replay, env=env, stdout=output)
    )
    window = desktop.window("Meadow title")
    desktop.activate(window)
    desktop.xdotool("key", "Return", "sleep", 0.2, "key", "Return")
    desktop.window("Meadow adventure")
    desktop.xdotool("sleep", 0.5, "key", "Escape", "sleep", 0.2, "windowsize", window, 520, 340)
    desktop.point(window, 30, 40)
    desktop.xdotool("keydown", "Right")
    try:
        desktop.xdotool("key", "space")
        desktop.window("Meadow walked")
    finally:
        desktop.xdotool("keyup", "Right")
    desktop.close(window)
    assert game.wait(TIMEOUT) == 0
    (state,) = log.read_text().splitlines()

    def play(*options, **more):
        command = *TUSSOCK, "replay", replay, script, *options
        return subprocess.check_output(command, env=env | more, text=True).splitlines()

    played = [state, f"Played {state.split()[0]} ticks, each as it was recorded."]
    assert play("--headless", PYTHONHASHSEED="2", DISPLAY="") == played
    assert play(PYTHONHASHSEED="3") == played
