"""What the stock effects add to a frame. No peer has them."""

from collections.abc import Callable, Iterator

from measure import measure_together
from scene import HEIGHT, WIDTH
from tables import Goal

from ordinary import ours
from ordinary.comparison import Frame
from ordinary.inputs import OPENED
from tussock.draw import Effect, Shader
from tussock.fx import Bloom, Blur, Crt
from tussock.game import Game
from tussock.scenegraph import WorldView

Chain = Callable[[], list[Shader | Effect]]


def with_effects(chain: Chain, views: int) -> Frame:
    """Plays 100 sprites, with effects over the screen, or over each view if there are several."""
    world = WorldView()
    ours.filled(world, ours.Drifter, 100)
    game = Game(world, width=WIDTH, height=HEIGHT, window_size=ours.WINDOW, seats=views)
    harness = ours.start(game)
    for _ in range(views - 1):
        harness.join()
    game.viewports.split()
    (world if views > 1 else game).effects = chain()
    return harness.frame


def stock_effects(turns: int) -> Iterator[Goal]:
    chains: dict[str, Chain] = {
        "nothing": list,
        "Bloom and Crt": lambda: [Bloom(), Crt()],
        "Blur(100)": lambda: [Blur(100)],
    }
    for views, where in (1, "the screen"), (4, "each of four views"):
        with OPENED:
            frames = {name: with_effects(chain, views) for name, chain in chains.items()}
            ms = measure_together(frames, turns)
        bare = ms.pop("nothing")
        for name, taken in ms.items():
            yield Goal(f"ms added by {name} over {where}", taken - bare, most=views)
