"""Moving nodes between parents, and searching the tree."""

from collections import deque

from ordinary.comparison import FEW, MANY, Comparison, Frame
from ordinary.inputs import starts
from ordinary.ours import Drifter, Thing, filled, play
from ordinary.peers import open_pygame, pygame_frame, pygame_move, pygame_things
from tussock.scenegraph import Node2D

TURNOVER = 20
"""One in so many sprites changes its parent in each tick."""
ROOMS = 10


def reparenting(count: int) -> Frame:
    """Moving sprites are handed between two parents."""
    sides = filled(Node2D(), Drifter, count), Node2D()
    waiting = deque((sprite, 0) for sprite in sides[0].children)

    class Root(Node2D):
        def on_update(self, dt: float) -> None:
            for _ in range(max(count // TURNOVER, 1)):
                sprite, side = waiting.popleft()
                sides[1 - side].add_node(sides[side].remove_node(sprite))
                waiting.append((sprite, 1 - side))

    root = Root()
    for side in sides:
        root.add_node(side)
    return play(root)


def pygame_reparenting(count: int) -> Frame:
    """A parent is a dict, which keeps the order of drawing."""
    things = pygame_things(pygame_move, starts(count))
    sides, waiting = [dict.fromkeys(things), {}], deque((thing, 0) for thing in things)
    draw = pygame_frame(things)

    def frame() -> None:
        for _ in range(max(count // TURNOVER, 1)):
            thing, side = waiting.popleft()
            sides[1 - side][thing] = sides[side].pop(thing)
            waiting.append((thing, 1 - side))
        things[:] = *sides[0], *sides[1]
        draw()

    return frame


def find_nodes(count: int) -> Frame:
    """Finds the sprites of one class, which fill one room in ten. Nothing is drawn."""
    root = Node2D()
    for room in range(ROOMS):
        root.add_node(filled(Node2D(), Thing if room else Drifter, count // ROOMS))
    return lambda: root.find_nodes(Drifter)


def pygame_find(count: int) -> Frame:
    """It searches a group for each room, as it has no tree."""
    sprites = open_pygame()[0].sprite
    wanted, other = (type(name, (sprites.Sprite,), {}) for name in ("Wanted", "Other"))
    kinds = [other if room else wanted for room in range(ROOMS)]
    rooms = [sprites.Group([kind() for _ in range(count // ROOMS)]) for kind in kinds]
    return lambda: [each for room in rooms for each in room if isinstance(each, wanted)]


MORE = [
    Comparison("reparenting", FEW, reparenting, {"pygame-ce": pygame_reparenting}),
    Comparison("find_nodes", MANY, find_nodes, {"pygame-ce": pygame_find}),
]
