"""The drawing helpers that the three looks share."""

from collections.abc import Sequence

from tussock.draw import Image
from tussock.scenegraph import Easel
from tussock.values import AnyText, Color

from ..rules import WIDTH
from ..views import Gauge

COLUMNS, ROWS = 80, 24
MAP_COLUMNS = 2 * WIDTH
LOOKS = {"glyphs": None, "sprites": "colour.json", "one-bit": "one_bit.json"}
"""The sprite sheet of each look."""

GLYPHS = {
    "hero": "@", "rat": "r", "bat": "b", "goblin": "g", "slime": "s", "archer": "a", "ogre": "O",
    "wraith": "W", "dragon": "D", "potion": "!", "elixir": "!", "fire": "?", "frost": "?",
    "blink": "?", "chart": "?", "dagger": "/", "sword": "/", "axe": "/", "leather": "[",
    "mail": "[", "gold": "$", "ember": "*", "ground": "·", "grass": '"', "door": "+", "down": ">",
    "up": "<", "spring": "{", "dry_spring": "{",
}  # fmt: skip
"""The glyph of each name. The palette has a colour of that name, and the sheets a picture."""

_PAPERS = ("background", "panel")


class Brush:
    """Draws text, panels and pictures in one look.

    Colours are the palette's names. A picture, like a cell of the map, is two columns wide.
    """

    def __init__(self, easel: Easel, look: str) -> None:
        self.easel, self.console = easel, easel.console
        self.one_bit = look == "one-bit"
        self.sheet = easel.assets.sheet(path) if (path := LOOKS[look]) else None

    def colour(self, name: str) -> Color:
        if self.one_bit:
            return Color.BLACK if name in _PAPERS else Color.WHITE
        return self.easel.palette[name]

    def image(self, name: str) -> Image:
        assert self.sheet is not None
        return self.sheet.frame_at(name, 0)

    def backdrop(self) -> None:
        if self.one_bit:
            self.easel.canvas.rect(0, 0, self.easel.width, self.easel.height, color=Color.BLACK)

    def text(self, x: int, y: int, text: AnyText, colour: str = "text") -> int:
        return self.console.print(x, y, text, self.colour(colour))

    def right(self, x: int, y: int, text: AnyText, colour: str = "text") -> None:
        self.console.print(x, y, text, self.colour(colour), align="right")

    def centred(self, y: int, text: AnyText, colour: str = "text", within: int = COLUMNS) -> None:
        self.console.print(within // 2, y, text, self.colour(colour), align="center")

    def icon(self, x: int, y: int, name: str) -> None:
        if self.sheet:
            self.console.picture(self.image(name), self.console.rect(x, y, 2, 1), layer="over")
        else:
            self.text(x, y, GLYPHS[name], name)

    def bar(self, x: int, y: int, width: int, gauge: Gauge, colour: str) -> None:
        full = -(-width * gauge.now // gauge.most)
        self.text(x, y, "□" * width, "frame")
        self.text(x, y, "■" * full, colour)

    def panel(self, x: int, y: int, width: int, height: int, title: AnyText = "") -> None:
        paper = self.colour("panel")
        self.console.fill(x, y, width, height, " ", self.colour("text"), paper)
        self.console.box(x, y, width, height, self.colour("frame"), paper)
        if title != "":
            self.console.fill(x + 2, y, self.console.measure(title)[0] + 2, 1, " ")
            self.text(x + 3, y, title, "focus")

    def dialog(
        self, width: int, height: int, title: AnyText = "", within: int = MAP_COLUMNS
    ) -> tuple[int, int]:
        """A panel in the middle of the first `within` columns. Gives its content's top-left."""
        x, y = (within - width) // 2, (ROWS - height) // 2
        self.panel(x, y, width, height, title)
        return x + 3, y + 2

    def choice(self, x: int, y: int, width: int, text: AnyText, chosen: bool) -> None:
        if chosen:
            self.console.fill(x, y, width, 1, " ", bg=self.colour("focus"))
        self.text(x + 1, y, ">" if chosen else " ", "background")
        self.text(x + 3, y, text, "background" if chosen else "text")

    def hints(self, x: int, y: int, hints: Sequence[tuple[str, AnyText]]) -> None:
        for key, meaning in hints:
            x += self.text(x, y, f"[{key}]", "focus") + 1
            x += self.text(x, y, meaning, "text_dim") + 2
