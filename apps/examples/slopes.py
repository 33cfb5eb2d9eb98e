"""Slopes: hills drawn in Tiled, a ladder, a plank that rocks, wall jumps and a dash.

Left and Right run, Up and Down climb, Space or A jumps, and X dashes.
"""

import math

from tussock.draw import Canvas
from tussock.game import Game
from tussock.scenegraph import (
    Actions,
    AnimatedSprite,
    BoxCollider,
    CameraFollow,
    CapsuleCollider,
    CollisionWorld,
    InputMap,
    Node2D,
    PlatformerBody,
    PlayerController,
    Sprite,
    View,
    WalkAnimation,
    WorldView,
)
from tussock.tiles import MapNode
from tussock.values import Color


class Hero(AnimatedSprite):
    def __init__(self) -> None:
        super().__init__("runner.json", anchor=(0.5, 1))
        self.can_dash = True
        self.add_component(CapsuleCollider(10, 20))
        self.body = self.add_component(
            PlatformerBody(
                100,
                acceleration=900,
                corner_correction=4,
                wall_slide_speed=40,
                wall_jump_speed=150,
                ladders="tiles",
                blocked_by=["tiles", "bounds", "plank"],
            )
        )
        self.add_component(PlayerController())
        self.add_component(WalkAnimation())
        self.add_component(CameraFollow())

    def on_control(self, actions: Actions) -> None:
        self.can_dash |= self.body.is_on_floor and not self.body.is_dashing
        if actions.pressed("dash") and self.can_dash and (way := actions.axis("move_x")):
            self.can_dash = False
            self.body.dash(math.copysign(320, way))


class Seesaw(Sprite):
    def __init__(self) -> None:
        super().__init__("seesaw.png", anchor=(0.5, 0.5))
        self.seconds = 0.0
        self.add_component(BoxCollider(layer="plank", one_way=True, turns=True))

    def on_update(self, dt: float) -> None:
        self.seconds += dt
        self.angle = 20 * math.sin(1.5 * self.seconds)


class Readout(Node2D):
    def on_draw(self, canvas: Canvas, view: View) -> None:
        body = self.root.find_nodes(Hero)[0].body
        text = "On a wall" if body.is_on_wall else "In the air"
        if body.is_on_ladder:
            text = "On a ladder"
        elif body.is_on_floor:
            text = f"Slope: {abs(body.floor_normal.angle + 90):.0f}°"
        canvas.text(text, 8, 6, size=12, color=Color.NAVY)


def create() -> Game:
    root = Node2D()
    root.add_component(CollisionWorld())
    spawn = {"Spot": lambda start: Hero(), "Seesaw": lambda place: Seesaw()}
    root.add_node(WorldView()).add_node(MapNode("slopes.tmx", spawn=spawn))
    root.add_node(Readout())
    controls = InputMap.default().merge({"dash": ["X", "Pad.X"]})
    return Game(
        root, width=320, height=240, window_size=(960, 720), caption="Slopes", input_map=controls
    )


if __name__ == "__main__":
    create().run()
