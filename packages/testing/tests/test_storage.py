"""The Harness keeps a game away from the player's own files."""

import gc

from tussock.game import Game, Saves
from tussock.scenegraph import Node2D
from tussock.testing import Harness


class Visits(Node2D):
    def on_add(self):
        save = self.system(Saves).slot("one")
        self.count = save.read().get("count", 0) + 1
        save.write({"count": self.count})


def visit(**options):
    with Harness(Game(Visits(), name="Visits"), **options) as h:
        return h.game.root.count, h.game.storage.data


def test_a_second_run_in_the_same_home_finds_the_save(tmp_path):
    assert [visit(home=tmp_path)[0] for _ in range(2)] == [1, 2]


def test_each_run_has_a_folder_of_its_own_that_goes_with_the_game(tmp_path, monkeypatch):
    visit(home=tmp_path)
    monkeypatch.setenv("TUSSOCK_HOME", str(tmp_path))
    count, folder = visit()
    gc.collect()
    assert (count, folder.exists()) == (1, False)
    assert visit(home=tmp_path)[0] == 2
