"""Moving sprites under each kind of time scale. `unscaled_crowd` is the one to compare with."""

from collections.abc import Callable
from itertools import count as counter

from ordinary.comparison import Comparison, Frame
from ordinary.ours import Thing, filled, play
from tussock.scenegraph import Clock, Node2D, Velocity


def _case(name: str, change: Callable[[Node2D, int], object]) -> Comparison:
    """Makes a case in which `change` is given the crowd's parent and the number of each tick."""

    def ours(count: int) -> Frame:
        crowd, ticks = filled(Node2D(), Thing, count), counter()
        for each in crowd.children:
            each.add_component(Velocity(0.5, 0.25))

        class Root(Node2D):
            def on_update(self, dt: float) -> None:
                change(crowd, next(ticks))

        root = Root()
        root.add_node(crowd)
        return play(root)

    return Comparison(name, (100, 2_000), ours, {})


def _slow_game(crowd: Node2D, tick: int) -> None:
    crowd.system(Clock).time_scale = 0.25


def _vary_parent(crowd: Node2D, tick: int) -> None:
    crowd.time_scale = 1 - tick % 10 / 20


def _slow_each(crowd: Node2D, tick: int) -> None:
    for each in () if tick else crowd.children:
        each.time_scale = 0.5


def _vary_each(crowd: Node2D, tick: int) -> None:
    for number, each in enumerate(() if tick else crowd.children):
        each.time_scale = 0.5 + number / 1e6


MORE = [
    _case("unscaled_crowd", lambda crowd, tick: None),
    _case("slow_game", _slow_game),
    _case("tweened_scale", _vary_parent),
    _case("equal_scales", _slow_each),
    _case("different_scales", _vary_each),
]
