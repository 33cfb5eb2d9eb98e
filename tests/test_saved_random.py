"""A game's Random goes into a save, and on from where it was."""

from dataclasses import dataclass

from tussock.game import Game
from tussock.scenegraph import Node2D, RandomState
from tussock.testing import Harness


@dataclass
class Progress:
    random: RandomState


def draws(random):
    return random.gauss(0, 1), random.random(), random.numpy.random(), random.initial_seed


def test_a_saved_random_state_gives_the_same_numbers_in_a_later_run(tmp_path):
    with Harness(Game(Node2D(), name="Dice", seed=1), home=tmp_path) as h:
        draws(h.game.random)
        h.game.saves.slot("run", Progress).write(Progress(h.game.random.state))
        expected = draws(h.game.random)
    with Harness(Game(Node2D(), name="Dice", seed=2), home=tmp_path) as h:
        h.game.random.state = h.game.saves.slot("run", Progress).read().random
        assert draws(h.game.random) == expected
