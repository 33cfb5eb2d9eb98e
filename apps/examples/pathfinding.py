"""Pathfinding: a Navigator finds its own way round whatever is solid in a map.

Click somewhere to send the bunny there, or press Space to send it to the next star.
"""

from tussock.draw import Canvas
from tussock.game import Game
from tussock.scenegraph import Actions, BoxCollider, InputMap, Node2D, Sprite, View
from tussock.tiles import MapNode, Navigator
from tussock.values import Color, Vec2


class Bunny(Sprite):
    def __init__(self) -> None:
        super().__init__("bunny.png", anchor=(0.5, 1))
        self.add_component(BoxCollider(10, 6))
        self.navigator = self.add_component(Navigator(110, blocked_by="tiles"))


class Guide(Node2D):
    """Gives the bunny its orders, and draws its route."""

    def __init__(self, level: MapNode) -> None:
        super().__init__()
        self.map, self.orders = level, 0
        self.refused: Vec2 | None = None

    def on_add(self) -> None:
        (bunny,) = self.map.find_nodes(Bunny)
        self.navigator, level = bunny.navigator, self.map.level
        self.stars = [level.object_position(star) for star in level.objects("Star")]

    def on_control(self, actions: Actions) -> None:
        if actions.pressed("click"):
            self.send(actions.mouse.position)
        elif actions.pressed("fire"):
            self.send(self.stars[self.orders % len(self.stars)])

    def send(self, goal: Vec2) -> None:
        self.orders += 1
        self.refused = None if self.navigator.go_to(*goal) else goal

    def on_draw(self, canvas: Canvas, view: View) -> None:
        if self.navigator.following and (path := self.navigator.path):
            for along in range(round(path.length), round(self.navigator.distance), -8):
                canvas.circle(*path.point_at(along), 2)
        if self.refused:
            canvas.circle(*self.refused, 6, color=Color.RED, outline=2)
            canvas.text("No way there", *self.refused + Vec2(0, 8), size=14, align="center")


def create() -> Game:
    root = Node2D()
    level = root.add_node(MapNode("level.tmx", spawn={"Spot": lambda start: Bunny()}))
    root.add_node(Guide(level))
    controls = InputMap.default().merge({"click": "Mouse.Left"})
    return Game(root, caption="Pathfinding", input_map=controls)


if __name__ == "__main__":
    create().run()
