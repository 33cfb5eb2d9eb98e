"""Input glyphs: prompts that follow the device in use, and the keyboard's layout.

The keys are positions, so W A S D reads Z Q S D on a French keyboard. Press A on a pad to take
over, and Enter to go back to the keyboard. A glyph lights up while it is held.
"""

from tussock.draw import Canvas
from tussock.game import Game
from tussock.scenegraph import Binding, InputMap, Node2D, View
from tussock.values import AnyButton, Color, Device, Key, PadButton, Vec2, control_name

NIGHT, CARD, CREAM, EDGE, GOLD = map(
    Color.parse, ("#171528", "#29254a", "#fff6dd", "#8389a3", "#fde385")
)
FACES = {
    PadButton.A: Color.parse("#7ad07a"),
    PadButton.B: Color.parse("#f27a72"),
    PadButton.X: Color.parse("#6cb8f0"),
    PadButton.Y: Color.parse("#f2c84b"),
}
DPAD = {"Pad.Up": -90, "Pad.Left": 180, "Pad.Down": 90, "Pad.Right": 0}
BINDINGS = {
    "move_x": Binding(pairs=[("A", "D"), ("Pad.Left", "Pad.Right")]),
    "move_y": Binding(pairs=[("W", "S"), ("Pad.Up", "Pad.Down")]),
}
BUTTONS = {
    "jump": ["Space", "Pad.A"],
    "use": ["E", "Pad.X"],
    "drop": ["Q", "Pad.B"],
    "map": ["M", "Pad.Y"],
    "pause": ["Escape", "Pad.Start"],
}
ROWS = {
    "Walk": [("move_y", -1), ("move_x", -1), ("move_y", 1), ("move_x", 1)],
    **{action.title(): [(action, 0)] for action in BUTTONS},
}


def draw_glyph(canvas: Canvas, button: AnyButton, label: str, held: bool) -> float:
    """Draws from the origin rightwards, and returns the width."""
    width = max(canvas.layout(label, size=20).width + 20, 40)
    if isinstance(button, Key):
        canvas.rect(0, -17, width, 38, color=EDGE, radius=7)
        y = 1 if held else -3
        canvas.rect(0, y - 17, width, 35, color=GOLD if held else CREAM, radius=7)
    elif (angle := DPAD.get(control_name(button))) is not None:
        canvas.rect(0, -7, 40, 14, color=EDGE, radius=3)
        canvas.rect(13, -20, 14, 40, color=EDGE, radius=3)
        arm = Vec2.from_angle(angle, 13)
        canvas.rect(13 + arm.x, arm.y - 7, 14, 14, color=GOLD if held else CREAM, radius=3)
        return 40
    else:
        face = FACES.get(button, CREAM) if isinstance(button, PadButton) else CREAM
        canvas.rect(0, -20, width, 40, color=GOLD if held else face, radius=20)
        y = 0
    canvas.text(label, width / 2, y, size=20, color=NIGHT, align="center", valign="center")
    return width


class Legend(Node2D):
    def on_draw(self, canvas: Canvas, view: View) -> None:
        game = self.system(Game)
        player = game.players.primary
        device = player.device or Device.KEYBOARD
        heading = "Keyboard" if device is Device.KEYBOARD else "Gamepad"
        canvas.text(heading, 320, 22, size=32, color=GOLD, align="center")
        for row, (name, bindings) in enumerate(ROWS.items()):
            x, y = 290.0, 106 + 62 * row
            canvas.rect(130, y - 27, 380, 54, color=CARD, radius=10)
            canvas.text(name, 150, y, size=24, color=CREAM, valign="center")
            for action, way in bindings:
                button = player.input_map.button_for(action, device, way)
                if isinstance(button, Key | PadButton):
                    label, held = player.prompt(action, way), game.input.down(button, device)
                    with canvas.translated(x, y):
                        x += draw_glyph(canvas, button, label, held) + 10


def create() -> Game:
    input_map = InputMap.default().merge(BINDINGS).merge(BUTTONS)
    return Game(
        Legend(),
        caption="Input glyphs",
        background=NIGHT,
        input_map=input_map,
        join_policy="takeover",
    )


if __name__ == "__main__":
    create().run()
