import pytest

from my_game.app import create
from my_game.nodes import SPEED, Bee


def test_the_bee_flies_right(harness):
    h = harness(create())
    bee = h.find(Bee)
    start = bee.x
    h.hold("Right", ticks=60)
    assert bee.x - start == pytest.approx(SPEED)
