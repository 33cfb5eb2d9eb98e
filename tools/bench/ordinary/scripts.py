"""Scripts that wait in each way, as ticks with nothing drawn. No peer has them."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from ordinary.comparison import Comparison, Frame
from tussock.scenegraph import Node2D, Stage, first_of, until, wait
from tussock.values import Signal

SIZES = 100, 10_000
WAITS: dict[str, Callable[[], Awaitable[Any]]] = {
    "waiting": lambda: wait(1e6),
    "listening": Signal[()],
    "racing": lambda: first_of(wait(1e6), Signal[()]()),
    "watching": lambda: until(lambda: False),
    "ticking": wait,
}


def scripts(make: Callable[[], Awaitable[Any]], count: int, on_one_node: bool = False) -> Frame:
    async def repeat() -> None:
        while True:
            await make()

    stage = Stage(Node2D())
    stage.start()
    for _ in range(count):
        (stage.root if on_one_node else stage.root.add_node(Node2D())).run_script(repeat())
    return partial(stage.tick, 1 / 60)


MORE = [
    *(Comparison(f"scripts_{k}", SIZES, partial(scripts, make), {}) for k, make in WAITS.items()),
    Comparison("scripts_on_one", SIZES, partial(scripts, WAITS["waiting"], on_one_node=True), {}),
]
