"""Shaders: wind on a subtree, ripples on one node, dusk over the world, and a flash with none.

The arrow keys fly the bee and her light. Space startles the bunnies, and Tab brings day or dusk.
The wind is in media/wind.wgsl, which reloads when you save it.
"""

from tussock.draw import Band, Canvas, Shader
from tussock.game import Game
from tussock.scenegraph import Actions, Node2D, Sprite, View, WorldView, animate
from tussock.values import Color, Key, Tween, Vec2

WATER = """
fn shade(pixel: Pixel) -> vec4f {
    let p = floor(pixel.point);
    let t = pixel.time;
    let wave = sin(p.y * 0.9 + sin(p.x * 0.13 + t * 1.5) * 2.0) * sin(p.x * 0.17 - t + p.y * 0.35);
    let depth = 1.0 - length(p - u.middle) / 70.0;
    let water = mix(pixel.color.rgb, u.deep.rgb, floor(saturate(depth) * 4.0) / 4.0);
    return vec4f(mix(water, vec3f(0.85, 0.95, 1.0), 0.7 * step(0.85, wave)), pixel.color.a);
}
"""
DUSK = """
fn shade(pixel: Pixel) -> vec4f {
    let near = 1.0 - smoothstep(8.0, 105.0, distance(pixel.point, u.light));
    let light = mix(vec3f(0.42, 0.42, 0.78), vec3f(1.4, 1.15, 0.8), near);
    return vec4f(pixel.color.rgb * mix(vec3f(1.0), light, u.amount), 1.0);
}
"""
HURT = Color.parse("#ff5470")
TREES = (26, 62), (68, 48), (128, 56), (236, 52), (290, 70), (300, 150), (22, 150), (62, 204)
FLOWERS = (100, 92), (112, 100), (84, 160), (98, 176), (262, 108), (272, 196), (190, 70), (48, 104)
BUNNIES = (70, 122), (112, 146), (216, 96), (136, 200)


class Pond(Node2D):
    def on_draw(self, canvas: Canvas, view: View) -> None:
        with canvas.shaded(None):
            canvas.rect(-64, -36, 128, 72, radius=36, color=Color.parse("#d9c58b"))
        canvas.rect(-60, -32, 120, 64, radius=32, color=Color.parse("#4fa8d8"))


class Bee(Sprite):
    def __init__(self, dusk: Shader) -> None:
        super().__init__("bee.png", x=150, y=120, z=1)
        self.dusk, self.stick = dusk, Vec2()

    def on_control(self, actions: Actions) -> None:
        self.stick = actions.vector()
        if actions.pressed("fire"):
            flash = Tween(HURT, HURT.with_alpha(0), 0.4)
            for bunny in self.root.find_nodes("bunny"):
                animate(bunny, "overlay_color", flash)

    def on_update(self, dt: float) -> None:
        self.position += self.stick * 90 * dt
        self.flip_x = self.stick.x < 0 if self.stick.x else self.flip_x
        self.dusk["light"] = self.position


class Hint(Node2D):
    def on_draw(self, canvas: Canvas, view: View) -> None:
        text = "Arrows fly    Space startles    Tab: day or dusk"
        canvas.text(text, 160, 224, size=11, align="center", outline=1)


def create() -> Game:
    root = Node2D()
    game = Game(root, width=320, height=240, window_size=(640, 480), caption="Shaders")
    dusk = Shader(DUSK, light=(150, 120), amount=1.0)
    water = Shader(WATER, middle=(204, 156), deep=Color.parse("#24589c"))
    wind = game.assets.shader("wind.wgsl", strength=2.0)
    wind.margin = 3

    world = root.add_node(WorldView(effects=[dusk]))
    world.add_node(Sprite("meadow.png", anchor=(0, 0)))
    world.add_node(Pond(x=204, y=156, shader=water))
    plants = world.add_node(Node2D(shader=wind, y_sort=True))
    for image, places in ("tree.png", TREES), ("flower.png", FLOWERS):
        for x, y in places:
            plants.add_node(Sprite(image, x=x, y=y, anchor=(0.5, 1)))
    for x, y in BUNNIES:
        world.add_node(Sprite("bunny.png", x=x, y=y, name="bunny"))
    world.add_node(Bee(dusk))
    root.add_node(Hint(band=Band.HUD))

    @game.on.key_pressed
    def change_the_hour(key: Key) -> None:
        if key is Key.TAB:
            now = dusk["amount"]
            animate(world, "amount", Tween(now, 1 - round(now), 0.8), of=dusk)

    return game


if __name__ == "__main__":
    create().run()
