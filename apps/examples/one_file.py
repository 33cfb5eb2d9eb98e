"""A game with no subclass: plain functions attached to an App."""

from tussock.draw import Canvas
from tussock.game import App
from tussock.values import Color, MouseButton, Vec2

app = App(caption="One file", pacing="variable")
bee = Vec2(320, 240)
seeds = [Vec2(440, 240), Vec2(120, 100), Vec2(200, 380)]


@app.on.update
def fly(dt: float) -> None:
    global bee
    dx, dy = app.is_down("Right") - app.is_down("Left"), app.is_down("Down") - app.is_down("Up")
    bee += Vec2(dx, dy) * 240 * dt
    seeds[:] = [seed for seed in seeds if (seed - bee).length > 20]
    if app.is_pressed("Escape"):
        app.close()


@app.on.mouse_pressed
def sow(button: MouseButton, x: float, y: float) -> None:
    seeds.append(Vec2(x, y))


@app.on.draw
def draw(canvas: Canvas) -> None:
    for seed in seeds:
        canvas.circle(*seed, 6, color=Color.parse("#7ad07a"))
    canvas.circle(*bee, 16, color=Color.parse("#f2c14e"))
    canvas.text(f"Seeds: {len(seeds)}", 12, 12)


if __name__ == "__main__":
    app.run()
