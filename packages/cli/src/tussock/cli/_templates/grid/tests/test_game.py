from my_game.app import create
from my_game.rules import PLANS, Room

KEYS = {"L": "Left", "R": "Right", "U": "Up", "D": "Down"}
SOLUTIONS = ["RR", "ULLDLURRRRURD", "RULDLULLUURRLLDDRRRRRRUULULD"]


def test_the_hero_pushes_one_crate_but_not_two():
    assert Room.parse("#@$.x#").after(1, 0) == Room.parse("#.@$x#")
    for plan in ("#@$$.#", "#@$#", "#@#"):
        assert Room.parse(plan).after(1, 0) == Room.parse(plan)


def test_every_room_can_be_solved(harness):
    h = harness(create())
    for plan, solution in zip(PLANS, SOLUTIONS, strict=True):
        assert h.view().room == Room.parse(plan)
        h.keys(" ".join(KEYS[letter] for letter in solution))
        assert h.view().room.solved
        h.keys("Enter")


def test_undo_takes_back_a_push(harness):
    h = harness(create())
    before = h.view()
    h.keys("Right")
    assert h.view().room.crates != before.room.crates
    h.keys("Backspace Backspace")
    assert h.view() == before


def test_the_skin_counts_the_moves(harness):
    h = harness(create())
    h.keys("Up Left")
    assert "2 moves" in h.snapshot()


def test_escape_quits(harness):
    h = harness(create())
    h.keys("Escape")
    assert not h.running
